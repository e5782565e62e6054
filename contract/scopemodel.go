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
	maxModelledTexts = 300
	maxModelledSize  = 16 << 10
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
	count, size := 0, 0
	for _, entry := range slices.Concat(c.Scope.InScope, c.Scope.OutOfScope, c.ExcludedTaskTypes) {
		count += 1 + len(c.Enforcement.Aliases[entry])
		size += len(entry) + len(strings.Join(c.Enforcement.Aliases[entry], ""))
		if count > maxModelledTexts || size > maxModelledSize {
			f.at(c.Field("scope.in_scope"), Error, "limit", "has more than 300 texts or 16 KiB with the exclusions and aliases, which is the limit under a scope_model", "")
			return
		}
	}
}
