package phrase

import (
	"cmp"
	"slices"
	"sync"

	"github.com/employee/employee/internal/match/text"
)

// Words finds whole words in any inflection, and never inside another word. It
// is safe for concurrent use.
type Words struct {
	sequences sequences
	pool      sync.Pool
}

// CompileWords builds the matcher for a list of words or short phrases.
func CompileWords(entries []string) *Words {
	w := &Words{sequences: sequences{trie: newTrie()}}
	var f text.Folded
	for i, entry := range entries {
		f.Reset(entry)
		w.sequences.add(&f, int32(i))
	}
	w.pool.New = func() any { return newScratch(len(w.sequences.trie.nodes)) }
	return w
}

// maxHits bounds the occurrences that are listed. A text has up to three readings.
const maxHits = 300_000

// FindAll returns every occurrence in s, in order. A word before a slash names
// a directory, and does not count. If there may be too many to list, it returns
// one hit that is unsure.
func (w *Words) FindAll(s string) []Hit {
	work := w.pool.Get().(*scratch)
	defer w.pool.Put(work)
	work.text.Reset(s)
	var found []Hit
	for _, reading := range work.text.Readings() {
		complete := w.sequences.search(work, reading, func(entry, start, end int32) {
			namesDir := int(end) < len(work.text.Bytes) && work.text.Bytes[end] == '/'
			if !namesDir && len(found) <= maxHits {
				found = append(found, Hit{Entry: int(entry), Start: int(start), End: int(end)})
			}
		})
		if len(found) > maxHits {
			return []Hit{{Entry: found[0].Entry, Unsure: true}}
		}
		if complete {
			continue
		}
		if possible := w.sequences.trie.among(work.known); len(possible) > 0 {
			return []Hit{{Entry: int(possible[0]), Unsure: true}}
		}
	}
	slices.SortFunc(found, func(a, b Hit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Entry, b.Entry)) })
	return slices.CompactFunc(found, func(a, b Hit) bool { return a.Start == b.Start && a.Entry == b.Entry })
}
