package lint

import (
	"sync"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/scope"
)

// meanings remembers what the contracts of one run share. It is safe for concurrent use.
type meanings struct {
	entry.Cache
	// exclusions has the *scope.Matcher, and prohibitions the []reading, of each parent.
	exclusions, prohibitions sync.Map
}

// matcherOf compiles a file's exclusions, and those of a parent only once.
func (m *meanings) matcherOf(c *contract.Contract, isParent bool, exclusions []string) *scope.Matcher {
	if known, isKnown := m.exclusions.Load(c); isKnown {
		return known.(*scope.Matcher)
	}
	matcher := scope.Compile(scope.Rules{Out: exclusions, Aliases: c.Enforcement.Aliases})
	if isParent {
		m.exclusions.Store(c, matcher)
	}
	return matcher
}

// prohibitionsOf reads those of a parent, once.
func (m *meanings) prohibitionsOf(parent *contract.Contract) []reading {
	if known, isKnown := m.prohibitions.Load(parent); isKnown {
		return known.([]reading)
	}
	var all []reading
	for _, spelling := range policy.Spellings(parent) {
		if spelling.Effect == policy.Deny {
			all = append(all, reading{spelling, m.Read(spelling.Text), parent})
		}
	}
	m.prohibitions.Store(parent, all)
	return all
}
