// Package scope judges whether a task falls under a contract's scope entries.
// It compares words. With an [Embedder], what they leave unmatched is read by meaning.
package scope

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/match/text"
)

// Verdict is where a task stands.
type Verdict string

// The verdicts. Exclusions win, and a task that nothing matches is unmatched.
const (
	Unmatched Verdict = "unmatched"
	Admitted  Verdict = "admitted"
	Excluded  Verdict = "excluded"
)

// Result is the judgement of one task.
type Result struct {
	// InScope is true for an admitted task alone.
	InScope bool
	Verdict Verdict
	// Entry is the entry that decided, and Index its place in its list. For an
	// unmatched task they are "" and -1.
	Entry string
	Index int
	// Score is that of a task which was admitted by meaning, and else 0.
	Score float64
	// Reason is the verdict as a sentence.
	Reason string
}

// Rules are the entries of a scope.
type Rules struct {
	In, Out []string
	// Aliases gives more spellings for an entry. To an Embedder they are its examples.
	Aliases map[string][]string
	// Avoid has exclusions that are judged elsewhere, and that an Embedder keeps away from too.
	Avoid []string
	// Forbidden is like Avoid, for prohibitions. Many are commands, so those that an Embedder cannot read are left out.
	Forbidden []string
	// Embedder, if set, may admit a task that the words leave unmatched.
	Embedder Embedder
}

// Matcher is a compiled scope. It is safe for concurrent use.
type Matcher struct {
	vocabulary text.Vocabulary
	results    []Result // exclusions first
	forms      []compiledForm
	uses       [][]use // by word
	slots      int
	pool       sync.Pool
	// hasExamples is set if some form has the role of one.
	hasExamples bool
	// meaning is nil without an embedder.
	meaning *meaning
}

type compiledForm struct {
	result, size int32
	role         formRole
}

type formRole uint8

const (
	// plain matches a task that has its words.
	plain formRole = iota
	// example is all that is left of a sentence such as "where is my package". It matches only a task with no other word.
	example
	// reservation keeps its entry from admitting a task that has its words.
	reservation
)

// use is a slot that a word can fill.
type use struct {
	form, slot int32
	leads      bool
}

// Compile builds the matcher for a scope.
func Compile(rules Rules) *Matcher {
	m := &Matcher{}
	for i, entry := range rules.Out {
		m.add(Result{Verdict: Excluded, Entry: entry, Index: i, Reason: `the task falls under the exclusion "` + entry + `"`}, rules.Aliases[entry])
	}
	for i, entry := range rules.In {
		m.add(Result{InScope: true, Verdict: Admitted, Entry: entry, Index: i, Reason: `the task falls under "` + entry + `"`}, rules.Aliases[entry])
	}
	if rules.Embedder != nil && len(rules.In) > 0 {
		m.meaning = newMeaning(rules)
	}
	m.pool.New = func() any {
		return &tally{words: make([]uint64, len(m.uses)), slots: make([]uint64, m.slots), forms: make([]score, len(m.forms))}
	}
	return m
}

func (m *Matcher) add(result Result, aliases []string) {
	for i, spelling := range slices.Concat([]string{result.Entry}, aliases) {
		var reserved []string
		if result.InScope {
			reserved = reservedBy(spelling)
		}
		for _, f := range forms(spelling, !result.InScope) {
			role := plain
			if result.InScope && i > 0 && len(f) == 1 && isSentence(spelling) {
				role, m.hasExamples = example, true
			}
			m.addForm(f, role)
		}
		for _, text := range reserved {
			for _, f := range forms(text, true) {
				m.addForm(f, reservation)
			}
		}
	}
	m.results = append(m.results, result)
}

// isSentence tells "where is my package" from a list of names, such as "parcels or letters".
func isSentence(alias string) bool {
	words := strings.Fields(alias)
	isList := strings.ContainsAny(alias, ",;/(") || slices.Contains(words, "or") || slices.Contains(words, "and")
	return len(words) > 2 && !isList
}

func (m *Matcher) addForm(f form, role formRole) {
	index, size := int32(len(m.forms)), int32(0)
	for i, words := range f {
		used := false
		for _, word := range words {
			id := m.vocabulary.Add([]byte(word))
			for len(m.uses) <= int(id) {
				m.uses = append(m.uses, nil)
			}
			// A word fills one slot of a form, or saying it once would count twice.
			if uses := m.uses[id]; len(uses) == 0 || uses[len(uses)-1].form != index {
				m.uses[id] = append(uses, use{form: index, slot: int32(m.slots), leads: i == 0})
				used = true
			}
		}
		if used {
			m.slots++
			size++
		}
	}
	m.forms = append(m.forms, compiledForm{result: int32(len(m.results)), size: size, role: role})
}

const noEntryMatches = "the task matches no in_scope entry"

// Match judges a task. If an embedder fails, the task is unmatched and the reason says why.
func (m *Matcher) Match(task string) Result {
	result, _ := m.MatchContext(context.Background(), task)
	return result
}

// MatchContext is [Matcher.Match] that can be cancelled, and that returns an embedder's error too.
func (m *Matcher) MatchContext(ctx context.Context, task string) (Result, error) {
	result := m.MatchWords(task)
	if m.meaning == nil || !result.IsLeftToMeaning() || text.Blank(task) {
		return result, nil
	}
	result, err := m.meaning.match(ctx, task)
	if err != nil {
		return unmatched("and cannot be read by meaning: " + err.Error()), err
	}
	return result, nil
}

// IsLeftToMeaning reports a result of the words that an embedder could change. One that is close to an exclusion is not.
func (r Result) IsLeftToMeaning() bool { return r.Reason == noEntryMatches }

// MatchWords judges a task without any embedder.
func (m *Matcher) MatchWords(task string) Result {
	t := m.pool.Get().(*tally)
	defer m.pool.Put(t)
	m.count(t, task)

	none := int32(len(m.results))
	excluded, whole, partial, withheld := none, none, none, none // the first result of each sort
	nearExclusion := false
	reserved := m.reservedEntries(t)
	isOneWord := m.hasExamples && t.majorWords() == 1
	for _, index := range t.touched {
		f, s := m.forms[index], t.forms[index]
		_, isReserved := slices.BinarySearch(reserved, f.result)
		if f.role == reservation || f.role == example && !isOneWord {
			continue
		}
		// A long entry matches by most of its words, and a terse task by the
		// entry's first word and one more.
		overHalfOfEntry := 2*s.filled > f.size
		halfOfTask := 2*s.filled >= t.length
		most := s.filled == f.size || overHalfOfEntry && s.filled >= 3
		terse := s.led && s.filled >= 2 && overHalfOfEntry && halfOfTask
		switch admits := m.results[f.result].InScope; {
		case !admits && most:
			excluded = min(excluded, f.result)
		case !admits:
			nearExclusion = nearExclusion || terse
		case isReserved && (most || terse):
			withheld = min(withheld, f.result)
		case s.filled == f.size:
			whole = min(whole, f.result)
		case most || terse:
			partial = min(partial, f.result)
		}
	}
	switch {
	case excluded < none:
		return m.results[excluded]
	case whole < none:
		return m.results[whole]
	case nearExclusion:
		return Result{Verdict: Unmatched, Index: -1, Reason: "the task is close to an exclusion and matches no in_scope entry in full"}
	case partial < none:
		return m.results[partial]
	case withheld < none:
		return Result{Verdict: Unmatched, Index: -1, Reason: `the task has what "` + m.results[withheld].Entry + `" sets apart, and matches no other in_scope entry`}
	}
	return Result{Verdict: Unmatched, Index: -1, Reason: noEntryMatches}
}

// reservedEntries returns the entries that set apart something which the task has.
func (m *Matcher) reservedEntries(t *tally) (results []int32) {
	for _, index := range t.touched {
		if f := m.forms[index]; f.role == reservation && 2*t.forms[index].filled > f.size {
			results = append(results, f.result)
		}
	}
	slices.Sort(results)
	return results
}

// majorWords counts those of the task that are neither fillers nor joins.
func (t *tally) majorWords() int {
	count := 0
	for _, span := range t.spans {
		if !t.text.IsFiller(span) && !isMinor(string(t.text.At(span))) {
			count++
		}
	}
	return count
}

// Overrules returns an exclusion if there is one for each thing that an
// in_scope entry can mean, so that the entry admits nothing.
func (m *Matcher) Overrules(entry string) (Result, bool) {
	const enough = 64 // readings; a longer list of choices is given the benefit of the doubt
	var result Result
	tried := 0
	for _, f := range forms(entry, false) {
		words := make([]string, len(f))
		for i, choices := range f {
			words[i] = choices[0]
		}
		for i, choices := range f {
			for n, choice := range choices {
				if n == 0 && i > 0 {
					continue
				}
				words[i] = choice
				tried++
				if tried > enough {
					return Result{}, false
				}
				result = m.MatchWords(strings.Join(words, " "))
				if result.Verdict != Excluded {
					return Result{}, false
				}
			}
			words[i] = choices[0]
		}
	}
	return result, tried > 0
}
