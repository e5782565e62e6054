package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/entry/act"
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
	case goesByRoot(d.Before, moveOf(d)):
		d.Add(compare.Widened, "changed, so paths stand for other files", before, after)
	default:
		d.Add(compare.Neutral, "changed", before, after)
	}
}

// moveOf returns the way between two roots, each of which is absolute or from the directory that is compared.
func moveOf(d *compare.Diff) act.RootMove {
	from, to := strings.Split(paths.Normal(d.BeforeRoot), "/"), strings.Split(paths.Normal(d.AfterRoot), "/")
	for len(from) > 0 && len(to) > 0 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	names := slices.Concat(from, to)
	// On the way down from above that directory, there are names that neither root spells.
	if slices.Contains(from, "..") || paths.IsAbs(d.BeforeRoot) && !paths.IsAbs(d.AfterRoot) {
		if d.AfterIsInherited && d.After.Enforcement.Root == "" { // The root is its agent's.
			names = append(names, unknown.Mark)
		} else {
			names = append(names, strings.Split(paths.Normal(filepath.ToSlash(HomeOf(d.After))), "/")...)
		}
	}
	staysBelow := filepath.IsLocal(d.BeforeRoot) && filepath.IsLocal(d.AfterRoot)
	return act.RootMove{
		Names:             slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "." || name == ".." }),
		StaysInRepository: staysBelow && repo.Find(system.Local(), filepath.ToSlash(filepath.Dir(d.After.Path))) != nil,
	}
}

// goesByRoot reports whether a file has a rule that would mean something else after a move of its root.
func goesByRoot(c *contract.Contract, move act.RootMove) bool {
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
			if a.IsChangedBy(move) {
				return true
			}
		}
		return false
	})
}
