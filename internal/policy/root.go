package policy

import (
	"path/filepath"
	"slices"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
)

// rootRule has no check of its own: the other rules' paths are relative to its directory.
type rootRule struct{}

const rootField = "enforcement.root"

func (rootRule) fields() []Field {
	return []Field{
		{Path: rootField, Enforcement: Enforcement{Rule: "entries and gates", Effect: "their paths are relative to this"}, IsTerm: true, Compare: compareRoots},
		{Path: "enforcement.base", IsTerm: true, Compare: compareBases},
	}
}

func (rootRule) check(*evaluation) {}

func (rootRule) prompt(*prompt.Prompt) {}

// RootOf returns the directory that the paths in one of an agent's layers are relative to.
func RootOf(agent, layer *contract.Contract) string {
	if layer.Enforcement.Root == "" {
		layer = agent
	}
	return HomeOf(layer)
}

// HomeOf returns a file's own root, or else its directory. Its gates' commands run there.
// A root is read from the directory that the file is really in, as its parents are.
func HomeOf(c *contract.Contract) string {
	root := filepath.FromSlash(c.Enforcement.Root)
	if filepath.IsAbs(root) {
		return filepath.Clean(root)
	}
	spelt := filepath.Join(filepath.Dir(c.Path), root)
	if root == "" || c.Path == "" {
		return spelt
	}
	target, err := filepath.EvalSymlinks(c.Path)
	if err != nil || target == c.Path { // What is not on disk, such as a pipe, is no link.
		return spelt
	}
	meant := filepath.Join(filepath.Dir(target), root)
	if paths.Resolve(meant) == paths.Resolve(spelt) { // Calls are likely to spell it as the contract's path does.
		return spelt
	}
	return meant
}

// compareBases reports what the key does to a parent. Else it shows as an agent that comes or goes.
func compareBases(d *compare.Diff) {
	if d.BeforeIsInherited && d.Before.Enforcement.Base != d.After.Enforcement.Base && d.After.Body != "" {
		before, after := d.Texts()
		d.Add(compare.Review, "changed, and only a base's body is in the prompt", before, after)
	}
}

func compareRoots(d *compare.Diff) {
	before, after := d.BeforeRoot, d.AfterRoot
	switch {
	case before == after:
	case goesByRoot(d.Before):
		d.Add(compare.Widened, "changed, so paths stand for other files", before, after)
	default:
		d.Add(compare.Neutral, "changed", before, after)
	}
}

// goesByRoot reports whether a file has a rule that would mean something else under another root.
func goesByRoot(c *contract.Contract) bool {
	texts := []string{}
	for _, spelling := range Spellings(c) {
		texts = append(texts, spelling.Text)
	}
	for _, g := range c.Enforcement.Gates {
		if len(g.Paths) > 0 {
			return true
		}
		if when := ConditionOf(g); when != nil {
			for _, named := range when.Entries {
				texts = append(append(texts, named.Text), c.Enforcement.Aliases[named.Text]...)
			}
		}
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		for _, a := range entry.Read(text).Acts {
			if len(a.RootedGlobs()) > 0 {
				return true
			}
		}
		return false
	})
}
