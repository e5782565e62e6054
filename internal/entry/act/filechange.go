package act

import (
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/unknown"
)

func (f *Files) eachChange(c *Call, yield func(Hit) bool) bool {
	for i := range c.facts.Changes {
		change := &c.facts.Changes[i]
		looksAtDisk := change.Kind == call.Delete || f.Access&(Create|Alter) != Create|Alter
		if looksAtDisk && !c.spend(1, stepsForMention) {
			return false
		}
		if !f.isOfKind(c, change) {
			continue
		}
		withCommand := func(hit Hit) bool {
			hit.Command = change.Command
			return yield(hit)
		}
		if !f.eachChanged(c, change, withCommand) {
			return false
		}
	}
	return true
}

// isOfKind reports whether a change is one of the accesses.
func (f *Files) isOfKind(c *Call, change *call.Change) bool {
	sys := c.facts.System
	switch {
	case change.Kind == call.Delete:
		return f.Access&Delete != 0
	case f.Access&(Create|Alter) == 0:
		return false
	case change.Kind == call.Link: // Its source stays as it is, until something writes through the link.
		return f.Place != nil && f.Access&Alter != 0
	case change.Command != nil && change.Command.Program() == "mkdir" && sys.IsDir(change.Path):
		return false
	case f.Access&(Create|Alter) == Create|Alter || sys.Remote || unknown.In(change.Path):
		return true
	}
	return sys.Exists(change.Path) == (f.Access&Alter != 0)
}

func (f *Files) eachChanged(c *Call, change *call.Change, yield func(Hit) bool) bool {
	verb := "write"
	switch {
	case change.Kind == call.Delete && change.Moved:
		verb = "move"
	case change.Kind == call.Delete:
		verb = "delete"
	case !change.HasContent():
		verb = "change"
	}
	filter, listed := c.facts.Listing(change.Path)
	vague := unknown.In(change.Path)
	// Only what is on disk can be listed or deleted, so there we can look.
	isSeen := !c.facts.System.Remote && !strings.HasPrefix(change.Path, unknown.Mark)
	canLook := f.Place != nil && isSeen && (listed || change.Kind == call.Delete)
	switch has := f.has(c, change.Path); {
	case has == yes:
		return yield(fileHit(c, verb, change.Path, change.Unsure && !listed))
	case has == maybe && !canLook && !change.Wholesale && c.isTemporary(c.spell(change.Path)[0]) != yes:
		return yield(fileHit(c, verb, change.Path, true))
	case canLook && (vague || c.facts.System.IsDir(change.Path)):
		below := call.Files{Path: change.Path, Tree: change.Kind == call.Delete, Filter: filter, Unsure: change.Unsure || vague}
		return f.eachBelow(c, below, Delete, func(hit Hit) bool {
			hit.What = verb + strings.TrimPrefix(hit.What, Delete.verb())
			return yield(hit)
		})
	case change.Kind == call.Delete && c.facts.System.Remote && f.isNamedBelow(c, change.Path):
		return yield(fileHit(c, verb, change.Path, true))
	}
	return true
}

// isNamedBelow is for a machine that we cannot see: the place's own path goes through a directory.
func (f *Files) isNamedBelow(c *Call, dir string) bool {
	glob, isGlob := f.Place.(*Glob)
	if !isGlob {
		return false
	}
	dir = c.spell(dir)[0]
	if glob.anchor != anywhere {
		return glob.mayBeBelow(c, dir)
	}
	return slices.Contains(glob.names[:len(glob.names)-1], path.Base(dir)) || paths.Within(c.projectRoots()[0], dir)
}
