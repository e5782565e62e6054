package contract

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
)

// DefaultModel is the scope_model that `employee model fetch` downloads.
const DefaultModel = "default"

// ScopeModel returns the model that reads this file's scope by meaning: [DefaultModel], the
// path of a folder, or "" for none. A file that names none has that of its nearest parent.
func (c *Contract) ScopeModel() string {
	for _, layer := range c.Layers() {
		switch name := filepath.FromSlash(layer.Enforcement.ScopeModel); {
		case name == DefaultModel || filepath.IsAbs(name):
			return name
		case name != "":
			folder, _ := filepath.Abs(filepath.Join(filepath.Dir(layer.Path), name)) // On a failure it is "", and the words decide.
			return folder
		}
	}
	return ""
}

// The most that a model is given of one scope, as it must read all of it before the first task.
const (
	maxModelledTexts = 500
	maxModelledSize  = 32 << 10
)

func (c *Contract) checkScopeModel(f *findings) {
	name := c.Field("enforcement.scope_model")
	switch {
	case name == nil || name.Kind != String:
	case c.Enforcement.ScopeModel == "":
		f.at(name, Error, "blank", "is blank", "write default, or delete it")
	case strings.Contains(name.Text, "://") || strings.HasPrefix(name.Text, "~"):
		f.at(name, Error, "format", "must be default or a folder, not "+safe.Quote(name.Text), "write the folder's path from this file's directory")
	}
	if name == nil && len(c.ancestors) == 0 || len(c.Scope.InScope) == 0 || c.ScopeModel() == "" {
		return
	}
	var texts []string
	for _, layer := range c.Layers() {
		entries := slices.Concat(
			layer.Scope.OutOfScope, layer.ExcludedTaskTypes, layer.Guardrails.ProhibitedActions, layer.Guardrails.RequiredApproval,
			layer.OperatingPolicy.Avoid, layer.OperatingPolicy.AskFirst, layer.ReviewTriggers,
		)
		if layer == c {
			entries = append(entries, c.Scope.InScope...)
		}
		for i := 0; i < len(entries) && len(texts) <= maxModelledTexts; i++ {
			texts = append(append(texts, entries[i]), layer.Enforcement.Aliases[entries[i]]...)
		}
	}
	if len(texts) > maxModelledTexts || len(strings.Join(texts, "")) > maxModelledSize {
		const message = "has more than 500 texts or 32 KiB with the exclusions, prohibitions, approvals and aliases, which is the limit under a scope_model"
		f.at(c.Field("scope.in_scope"), Error, "limit", message, "")
	}
}
