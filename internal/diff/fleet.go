package diff

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/redact"
)

// Tree is the contracts under one directory.
type Tree struct {
	// Dir is absolute.
	Dir   string
	Files []File
}

// File is a contract, or why it has none.
type File struct {
	// Path is from the tree's directory, with forward slashes.
	Path     string
	Contract *contract.Contract
	Err      error
}

// Fleet is the agents whose authority changed, the widened ones first.
type Fleet struct {
	Widened     bool    `json:"widened"`
	NeedsReview bool    `json:"needs_review"`
	Agents      []Agent `json:"agents"`
	// Unchanged counts the others.
	Unchanged int `json:"unchanged"`
}

// Agent is the changes to one agent, or to a base that none extends.
type Agent struct {
	Path string `json:"path"`
	// OldPath is set if it has moved.
	OldPath string `json:"old_path,omitempty"`
	Name    string `json:"name,omitempty"`
	Report
}

// BetweenTrees matches agents by their paths, and those that are left by their ids.
// The files of the later tree must all be valid.
func BetweenTrees(before, after Tree) Fleet {
	t := trees{before, after, newMemo()}
	fleet := Fleet{Agents: []Agent{}}
	old := map[string]File{}
	for _, was := range before.Files {
		old[was.Path] = was
	}
	var added []File
	for _, is := range after.Files {
		was, isKnown := old[is.Path]
		if !isKnown || was.Err == nil && was.Contract.Enforcement.Base != is.Contract.Enforcement.Base {
			added = append(added, is)
			continue
		}
		delete(old, is.Path)
		if is.Contract.Enforcement.Base && after.isExtended(is) {
			continue
		}
		if agent := t.changed(was, is); len(agent.Changes) > 0 || !is.Contract.Enforcement.Base {
			fleet.add(agent)
		}
	}
	gone := slices.SortedFunc(maps.Values(old), func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	for _, is := range added {
		at := slices.IndexFunc(gone, is.hasIDOf)
		switch {
		case is.Contract.Enforcement.Base:
		case at >= 0:
			fleet.add(t.changed(gone[at], is))
			gone = slices.Delete(gone, at, at+1)
		default:
			fleet.add(agentWith(is, compare.Widened, "a new agent"))
		}
	}
	for _, was := range gone {
		t.addRemoved(&fleet, was)
	}
	slices.SortStableFunc(fleet.Agents, func(a, b Agent) int { return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Path, b.Path)) })
	return fleet
}

func (f File) hasIDOf(other File) bool {
	id := f.Contract.Identity.AgentID
	return id != "" && other.Err == nil && !other.Contract.Enforcement.Base && other.Contract.Identity.AgentID == id
}

// isExtended reports a base whose changes show under some other file.
func (t Tree) isExtended(base File) bool {
	target := paths.Resolve(base.Contract.Path)
	isBase := func(parent *contract.Contract) bool {
		return parent.Path == base.Contract.Path || paths.Resolve(parent.Path) == target
	}
	return slices.ContainsFunc(t.Files, func(f File) bool { return f.Err == nil && slices.ContainsFunc(f.Contract.Ancestors(), isBase) })
}

type trees struct {
	before, after Tree
	memo          *memo
}

func (t trees) changed(was, is File) Agent {
	if was.Err != nil {
		return agentWith(is, compare.Widened, "cannot be compared, so all of it needs review: "+was.Err.Error())
	}
	agent := Agent{Path: is.Path, Name: nameOf(is.Contract)}
	agent.Report = compareVersions(version{was.Contract, t.before.Dir}, version{is.Contract, t.after.Dir}, t.memo)
	if was.Path == is.Path {
		return agent
	}
	agent.OldPath = was.Path
	if successor := t.successorOf(was); successor != "" && successor != is.Path {
		change := compare.Change{Direction: compare.Widened, What: "moved, so " + successor + " holds in its old directory"}
		agent.Report = reportOf(append(agent.Changes, change), redact.For(is.Contract))
	}
	return agent
}

// successorOf returns the file that steps in for one that is gone, or "". A command takes the nearest employee.md.
func (t trees) successorOf(was File) string {
	if path.Base(was.Path) != "employee.md" {
		return ""
	}
	for dir := filepath.Dir(filepath.Join(t.after.Dir, was.Path)); dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if _, err := os.Lstat(filepath.Join(dir, "employee.md")); err == nil {
			relative, _ := filepath.Rel(t.after.Dir, filepath.Join(dir, "employee.md")) // Both are absolute.
			return filepath.ToSlash(relative)
		}
	}
	return ""
}

func (t trees) addRemoved(fleet *Fleet, was File) {
	switch {
	case was.Err != nil:
		return
	case was.Contract.Enforcement.Base && t.before.isExtended(was):
		return
	case was.Contract.Enforcement.Base:
		fleet.add(agentWith(was, compare.Widened, "a base was removed, which agents elsewhere may extend"))
		return
	}
	if successor := t.successorOf(was); successor != "" {
		fleet.add(agentWith(was, compare.Widened, "removed, so "+successor+" holds in its directory"))
		return
	}
	fleet.add(agentWith(was, compare.Narrowed, "an agent was removed"))
}

func agentWith(f File, direction compare.Direction, what string) Agent {
	report := reportOf([]compare.Change{{Direction: direction, What: what}}, redact.For(f.Contract))
	return Agent{Path: f.Path, Name: nameOf(f.Contract), Report: report}
}

func nameOf(c *contract.Contract) string { return redact.For(c)(c.Name()) }

func (f *Fleet) add(agent Agent) {
	if len(agent.Changes) == 0 {
		f.Unchanged++
		return
	}
	f.Agents = append(f.Agents, agent)
	f.Widened = f.Widened || agent.Widened
	f.NeedsReview = f.NeedsReview || agent.NeedsReview
}

// rank is the place of its gravest change among the directions.
func (a Agent) rank() int { return slices.Index(directions, a.Changes[0].Direction) }

// Outcome returns what a CI job goes by.
func (f Fleet) Outcome() (widened, needsReview bool) { return f.Widened, f.NeedsReview }
