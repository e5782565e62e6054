package lint

import (
	"strings"
	"sync"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/scope"
)

// meanings remembers what entries mean, as the contracts of one repository share most of theirs.
// It is safe for concurrent use.
type meanings struct {
	mu     sync.Mutex
	byText map[string]*entry.Entry
	// exclusions has the *scope.Matcher, and prohibitions the []reading, of each parent.
	exclusions, prohibitions sync.Map
}

// These bound its memory.
const (
	maxMeanings       = 1 << 14
	maxRememberedText = 256
)

func (m *meanings) of(text string) *entry.Entry {
	m.mu.Lock()
	meaning := m.byText[text]
	m.mu.Unlock()
	if meaning != nil {
		return meaning
	}
	text = strings.Clone(text) // Or it would keep its whole file in memory.
	meaning = new(entry.Read(text))
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byText == nil {
		m.byText = map[string]*entry.Entry{}
	}
	if len(m.byText) < maxMeanings && len(text) <= maxRememberedText {
		m.byText[text] = meaning
	}
	return meaning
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
			all = append(all, reading{spelling, m.of(spelling.Text), parent})
		}
	}
	m.prohibitions.Store(parent, all)
	return all
}
