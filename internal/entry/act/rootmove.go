package act

import (
	"slices"

	"github.com/employee/employee/internal/call/unknown"
)

// RootMove is a change of the project's root.
type RootMove struct {
	// Names are the directories on the way from one root to the other. One that is not known is the unknown mark.
	Names []string
	// StaysInRepository is set if both roots are sure to be in one work tree.
	StaysInRepository bool
}

// IsChangedBy reports whether the act may stop other calls once the root has moved.
func (a *Act) IsChangedBy(move RootMove) bool {
	if len(a.RootedGlobs()) > 0 || a.Except.Project || a.Except.Temp && move.changesTemp() {
		return true
	}
	switch deed := a.Deed.(type) {
	case *Files:
		return move.changesPlace(deed.Place)
	case *Named:
		return move.changesNamed(deed)
	case *Wording:
		return move.changesNamed(deed.Named)
	}
	return false
}

// changesTemp is so as the temp directory never includes the project, which may stand in it.
func (m RootMove) changesTemp() bool { return !m.StaysInRepository }

func (m RootMove) changesPlace(place Place) bool {
	switch place := place.(type) {
	case *Glob:
		return m.changesGlob(place)
	case *FileSet:
		place.parse()
		return slices.ContainsFunc(place.globs, m.changesGlob) || slices.ContainsFunc(place.unless, m.changesGlob)
	}
	return false
}

func (m RootMove) changesGlob(g *Glob) bool {
	if g.anchor != anywhere {
		return g.anchor == atRoot || g.anchor == atRootOrTop
	}
	// A match of a glob that holds anywhere may not start in the root's own path.
	if slices.Contains(m.Names, unknown.Mark) && (len(g.names) > 1 || g.mayBeDir()) {
		return true
	}
	return slices.ContainsFunc(m.Names, func(name string) bool { return matchName(g.names[0], name) })
}

// changesNamed knows the acts of the catalogue whose tests ask where the project is.
func (m RootMove) changesNamed(n *Named) bool {
	if slices.ContainsFunc(n.Includes, func(name string) bool { return m.changesNamed(Lookup(name)) }) {
		return true
	}
	switch n.Name {
	case "change submodules", "hardcode secrets":
		return true
	case "delete files", "delete directories", "add dependencies":
		return m.changesTemp()
	}
	return false
}
