package phrase

import "github.com/employee/employee/internal/match/text"

// maxGap is how many other words may stand between an entry's neighbours.
const maxGap = 2

// sequences finds entries' whole words, in order, in any inflection.
type sequences struct {
	vocabulary text.Vocabulary
	trie       trie
	// starters, if set, has the words that some entry starts with.
	starters *text.Openings
}

func (q *sequences) add(f *text.Folded, entry int32) {
	for _, reading := range f.Readings() {
		at := int32(0)
		for _, slot := range slots(f, reading, &q.vocabulary) {
			at = q.trie.extend(at, slot...)
		}
		if at != 0 {
			q.trie.end(at, entry)
		}
	}
}

// progress is a partial match: a trie node, where the match began, and the
// number of the word that reached the node.
type progress struct{ node, start, word int32 }

// A search may try so many partial matches, and so many more for each word. Only entries
// that repeat their words, against a text that does too, come near it.
const (
	baseTries    = 200_000
	triesForWord = 4
)

// search reports each match in one reading of the text, and whether it got to the end.
// Either way, it leaves the text's known words in the scratch, from the first that may start an entry.
func (q *sequences) search(s *scratch, reading text.Reading, report func(entry, start, end int32)) (complete bool) {
	s.words = s.text.AppendWords(s.words[:0], reading)
	s.live, s.known = s.live[:0], s.known[:0]
	tries := baseTries + triesForWord*len(s.words)
	n := int32(0)
	words := s.words
	for q.starters != nil && len(words) > 0 && !q.starters.MayHave(s.text.At(words[0])) {
		words = words[1:]
	}
	for _, word := range words {
		if s.text.IsFiller(word) {
			continue
		}
		n++
		id := q.vocabulary.Lookup(s.text.At(word))
		if id == text.Unknown {
			continue
		}
		s.known = append(s.known, id)
		if tries < 0 {
			continue
		}
		tries -= len(s.live)
		stale := 0
		for stale < len(s.live) && n-s.live[stale].word > maxGap+1 {
			stale++
		}
		s.live = s.live[:copy(s.live, s.live[stale:])]

		// Newest first, so that a node reached twice keeps its shortest match.
		s.tick++
		for i := len(s.live); i >= 0; i-- {
			from := progress{start: word.Start}
			if i > 0 {
				from = s.live[i-1]
			}
			for l := q.trie.follow(from.node, id); l != 0; l = q.trie.links[l].next {
				to := q.trie.links[l].node
				tries -= 1 + len(q.trie.nodes[to].entries)
				if s.reached[to] == s.tick {
					continue
				}
				s.reached[to] = s.tick
				for _, entry := range q.trie.nodes[to].entries {
					report(entry, from.start, word.End)
				}
				if q.trie.nodes[to].words != 0 {
					s.live = append(s.live, progress{to, from.start, n})
				}
			}
		}
	}
	return tries >= 0
}

// scratch is the memory of one search, pooled so that a miss allocates nothing.
type scratch struct {
	text        text.Folded
	words       []text.Span
	known, rest []text.WordID
	live        []progress
	reached     []uint64 // for each node, the tick at which it was last reached
	tick        uint64
}

func newScratch(nodes int) *scratch { return &scratch{reached: make([]uint64, nodes)} }
