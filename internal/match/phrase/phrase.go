// Package phrase finds a contract's entries in text. Matchers know words and
// not grammar: "do not deploy" contains "deploy".
package phrase

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/match/text"
)

// Hit is an entry found in a text. Start and End are offsets into the folded
// text; [text.Origins] leads back to the source.
type Hit struct {
	Entry      int
	Start, End int
	// Unsure is set if the search met its limit, and knows only that the text has
	// each of the entry's words. Such a hit has no offsets.
	Unsure bool
}

// Matcher finds entries as substrings, as words in order and as commands. Its
// time does not grow with the number of entries. It is safe for concurrent use.
type Matcher struct {
	substrings *automaton
	sequences  sequences
	commands   commands
	pool       sync.Pool
}

// Compile builds the matcher for a list of entries.
func Compile(entries []string) *Matcher { return compile(entries, nil) }

// FindEach is [Matcher.Find] for each of some texts. It compiles only the
// entries that could be in one, as for a few texts compiling is all the cost.
func FindEach(entries, texts []string) [][]Hit {
	var among text.Vocabulary
	var f text.Folded
	var words []text.Span
	for _, s := range texts {
		f.Reset(s)
		for _, reading := range f.Readings() {
			words = f.AppendWords(words[:0], reading)
			for _, word := range words {
				among.Add(f.At(word))
			}
		}
	}
	m := compile(entries, &among)
	found := make([][]Hit, len(texts))
	for i, s := range texts {
		found[i] = m.Find(s)
	}
	return found
}

// compile leaves out what cannot match text in the given words, if there are any.
func compile(entries []string, among *text.Vocabulary) *Matcher {
	m := &Matcher{
		sequences: sequences{trie: newTrie()},
		commands:  commands{tokens: map[string]text.WordID{}, exact: subsets{newTrie()}, loose: subsets{newTrie()}},
	}
	var patterns []pattern
	var f text.Folded
	for i, entry := range entries {
		for _, spelling := range spellings(entry) {
			f.Reset(spelling)
			if among != nil && !couldBeAmong(&f, among) {
				continue
			}
			folded := strings.TrimSpace(string(f.Bytes))
			if folded == "" {
				continue
			}
			patterns = append(patterns, pattern{folded, int32(i)})
			if isWords(folded) {
				m.sequences.add(&f, int32(i))
			}
			if among == nil {
				m.commands.add(folded, "", int32(i), &m.sequences.vocabulary)
				// "Use sudo" names a program and "use real data" none, so only a program matches.
				m.commands.add(commandIn(folded), asProgram, int32(i), &m.sequences.vocabulary)
			}
		}
	}
	m.substrings = newAutomaton(patterns)
	m.sequences.starters = m.sequences.vocabulary.OpeningsOf(func(word text.WordID) bool {
		return m.sequences.trie.follow(0, word) != 0 || m.commands.loose.follow(0, word) != 0
	})
	m.pool.New = func() any {
		return newScratch(max(len(m.sequences.trie.nodes), len(m.commands.exact.nodes), len(m.commands.loose.nodes)))
	}
	return m
}

// Find returns one hit for each entry that is in s as a substring or as words,
// in the entries' order.
func (m *Matcher) Find(s string) []Hit {
	found, _ := m.find(s, false)
	return found
}

// FindInAction is Find, and also reports whether s might hold an entry as a
// command, and so is worth parsing for [Matcher.FindInCommand].
func (m *Matcher) FindInAction(s string) (found []Hit, parse bool) { return m.find(s, true) }

func (m *Matcher) find(s string, action bool) (_ []Hit, parse bool) {
	if s == "" || len(m.substrings.sorted) == 0 {
		return nil, false
	}
	work := m.pool.Get().(*scratch)
	defer m.pool.Put(work)
	var found hits
	work.text.Reset(s)
	m.substrings.search(work.text.Bytes, &found)
	var possible []int32
	for _, reading := range work.text.Readings() {
		if !m.sequences.search(work, reading, found.add) {
			possible = append(possible, m.sequences.trie.among(work.known)...)
		}
		if action && reading == text.Whole {
			parse = m.commands.mightMatch(s, work)
		}
	}
	sure := len(found.list)
	for _, entry := range possible {
		found.add(entry, 0, 0)
	}
	for i := sure; i < len(found.list); i++ {
		found.list[i].Unsure = true
	}
	return found.sorted(), parse
}

// FindSubstrings is Find without words, for a file's path.
func (m *Matcher) FindSubstrings(s string) []Hit {
	var found hits
	m.substrings.search([]byte(text.Fold(s)), &found)
	return found.sorted()
}

// HasPipelines reports whether some entry joins commands with "|".
func (m *Matcher) HasPipelines() bool { return m.commands.hasPipe }

// FindInCommand returns the entries whose first word is among a command's
// arguments, with their other words after it in any order. The hits have no
// offsets. An argument "|" joins the commands of a pipeline. If the meter runs
// out, some may be missing.
func (m *Matcher) FindInCommand(args []string, meter *effort.Meter) []Hit {
	const stepsForArgument, stepsForByte, stepsForHit = 150, 15, 2000
	work := m.pool.Get().(*scratch)
	defer m.pool.Put(work)
	tokens := make([]string, 0, 8)
	work.known = work.known[:0]
	for i, arg := range args {
		if !meter.Spend(stepsForArgument + stepsForByte*len(arg)) {
			return nil
		}
		work.text.Reset(arg)
		if string(work.text.Bytes) != arg { // Most are folded already, and need no copy.
			arg = string(work.text.Bytes)
		}
		tokens = argumentTokens(arg, tokens[:0])
		if i == 0 {
			tokens = append(tokens, asProgram+tokens[len(tokens)-1])
		}
		for _, token := range tokens {
			if id := m.commands.tokens[token]; id != text.Unknown {
				work.known = append(work.known, id)
			}
		}
	}
	var found hits
	m.commands.exact.search(work.known, work, meter, func(entry int32) bool {
		found.add(entry, 0, 0)
		return meter.Spend(stepsForHit)
	})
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
	h.list = append(h.list, Hit{Entry: int(entry), Start: int(start), End: int(end)})
}

func (h *hits) sorted() []Hit {
	if len(h.list) < 2 {
		return h.list
	}
	slices.SortFunc(h.list, func(a, b Hit) int { return cmp.Compare(a.Entry, b.Entry) })
	return h.list
}
