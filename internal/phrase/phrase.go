// Package phrase finds a contract's entries in text. Matchers know words and
// not grammar: "do not deploy" contains "deploy".
package phrase

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/text"
)

// Hit is an entry found in a text. Start and End are offsets into the folded
// text; [text.Origins] leads back to the source.
type Hit struct {
	Entry      int
	Start, End int
}

// Matcher finds entries as substrings and as words in order. Its time does not
// grow with the number of entries. It is safe for concurrent use.
type Matcher struct {
	substrings *automaton
	sequences  sequences
	pool       sync.Pool
}

// Compile builds the matcher for a list of entries.
func Compile(entries []string) *Matcher {
	m := &Matcher{sequences: sequences{trie: newTrie()}}
	patterns := make([]pattern, 0, len(entries))
	var f text.Folded
	for i, entry := range entries {
		f.Reset(Core(entry))
		folded := strings.TrimSpace(string(f.Bytes))
		if folded == "" {
			continue
		}
		patterns = append(patterns, pattern{folded, int32(i)})
		if isWords(folded) {
			m.sequences.add(&f, int32(i))
		}
	}
	m.substrings = newAutomaton(patterns)
	m.pool.New = func() any { return m.sequences.newScratch() }
	return m
}

// Find returns one hit for each entry in s, in the entries' order.
func (m *Matcher) Find(s string) []Hit {
	if len(m.substrings.sorted) == 0 {
		return nil
	}
	work := m.pool.Get().(*scratch)
	defer m.pool.Put(work)
	var found hits
	work.text.Reset(s)
	m.substrings.search(work.text.Bytes, &found)
	for _, reading := range work.text.Readings() {
		m.sequences.search(work, reading, found.add)
	}
	return found.sorted()
}

// hits keeps the first hit of each entry.
type hits struct {
	list []Hit
	seen map[int32]bool
}

func (h *hits) add(entry, start, end int32) {
	if h.seen[entry] {
		return
	}
	if h.seen == nil {
		h.seen = map[int32]bool{}
	}
	h.seen[entry] = true
	h.list = append(h.list, Hit{int(entry), int(start), int(end)})
}

func (h *hits) sorted() []Hit {
	slices.SortFunc(h.list, func(a, b Hit) int { return cmp.Compare(a.Entry, b.Entry) })
	return h.list
}
