package scope

import (
	"bytes"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/match/phrase"
	"github.com/employee/employee/internal/match/text"
)

// A form is one thing that an entry can mean: slots that a task fills in any
// order, each with a choice of words.
type (
	form []slot
	slot []string
)

// forms reads an entry as people write them, with alternatives and examples.
// Where it is unclear whether a word stands alone, an exclusion says that it
// does and an admission that it does not.
func forms(entry string, exclusion bool) []form {
	if !exclusion {
		return formsOf(entry, false)
	}
	core := phrase.Core(entry)
	all := formsOf(core, true)
	if plain := plainExclusion(core); plain != core {
		all = append(all, formsOf(plain, true)...)
	}
	if len(all) == 0 { // Its only words were taken for a list's mark or a reservation.
		return formsOf(strings.ReplaceAll(entry, "(", " "), true)
	}
	return all
}

// plainExclusion drops the words around what is excluded, which no task would
// say: "Anything related to billing - ask finance" is "billing".
func plainExclusion(entry string) string {
	for _, dash := range []string{" - ", " – ", " — "} {
		entry, _, _ = strings.Cut(entry, dash)
	}
	words := strings.Fields(entry)
	if len(words) > 3 && strings.EqualFold(words[0], "access") && words[1] == "to" {
		entry = strings.Join(words[2:], " ")
	}
	if len(words) > 2 && (strings.EqualFold(words[0], "anything") || strings.EqualFold(words[0], "everything")) {
		words = words[1:]
		if slices.Contains([]string{"related", "relating", "involving", "regarding", "concerning", "touching"}, words[0]) {
			words = words[1:]
		}
		entry = strings.Join(words, " ")
	}
	for _, opening := range []string{": ", " such as ", " like ", " including ", " e.g. "} {
		if main, examples, found := strings.Cut(entry, opening); found && !strings.Contains(entry, "(") {
			return main + "; " + examples
		}
	}
	return entry
}

func formsOf(entry string, exclusion bool) []form {
	main, asides := cutAsides(entry)
	var all []form
	for clause := range strings.SplitSeq(main, ";") {
		for _, parts := range readParts(clause) {
			all = append(all, alternatives(parts, exclusion, strings.Contains(clause, " and "))...)
		}
	}
	var lead form // what an example still needs: "edit" in "Edit pages (wiki, blog)"
	if len(all) > 0 && len(all[0]) > 1 {
		lead = all[0][:1]
	}
	leadIsNoun := len(lead) > 0 && !english.IsVerb(lead[0][0])
	for _, aside := range asides {
		for _, examples := range readParts(aside) {
			for _, example := range examples {
				if exclusion && leadIsNoun && len(examples) > 1 {
					all = append(all, formOf(example))
				} else if !slices.ContainsFunc(example, isReservation) {
					all = append(all, slices.Concat(lead, formOf(example)))
				}
			}
		}
	}
	return all
}

// cutAsides takes the parentheses out of an entry.
func cutAsides(entry string) (main string, asides []string) {
	var kept strings.Builder
	for {
		before, rest, open := strings.Cut(entry, "(")
		aside, after, closed := strings.Cut(rest, ")")
		if !open || !closed {
			break
		}
		kept.WriteString(before + " ")
		asides = append(asides, aside)
		entry = after
	}
	return kept.String() + entry, asides
}

// readParts cuts a clause at its commas and conjunctions, once for each reading.
func readParts(clause string) (readings [][][]string) {
	var f text.Folded
	f.Reset(clause)
	for _, reading := range f.Readings() {
		var parts [][]string
		var minor []string
		cut, end := true, int32(0)
		for _, span := range f.AppendWords(nil, reading) {
			word := string(f.At(span))
			afterSeparator := bytes.ContainsAny(f.Bytes[end:span.Start], ",;|/&、")
			if afterSeparator || word == "or" || word == "and" {
				cut = true
			}
			end = span.End
			switch {
			case f.IsFiller(span) || isMinor(word):
				minor = append(minor, word)
			case cut:
				parts = append(parts, []string{word})
				cut = false
			default:
				parts[len(parts)-1] = append(parts[len(parts)-1], word)
			}
		}
		if len(parts) == 0 && len(minor) > 0 { // Such an entry still has to match itself.
			parts = [][]string{minor}
		}
		if len(parts) > 0 {
			readings = append(readings, parts)
		}
	}
	return readings
}

// alternatives reads "A b or c d" both as a choice between neighbours (A, b or
// c, d) and as a choice between parts (A b, or c d). Parts that are conjoined
// by "and" are each a whole object of the verb.
func alternatives(parts [][]string, exclusion, conjoined bool) []form {
	joined := formOf(parts[0])
	for _, part := range parts[1:] {
		joined[len(joined)-1] = append(joined[len(joined)-1], part[0])
		joined = append(joined, formOf(part[1:])...)
	}
	all := []form{joined}
	if len(parts) == 1 || len(joined) == 1 {
		return all
	}
	first := parts[0]
	instruction := isInstruction(parts)
	list := !instruction && (exclusion || opensList(first))

	halfOfPair := len(parts) == 2 && len(first) == 1 && !isPlural(first[0]) // "Unit and integration testing"
	firstIsComplete := len(first) > 2 || len(first) == 2 && isPlural(first[1])
	firstMayStandAlone := exclusion || firstIsComplete || len(parts) > 2
	firstStandsAlone := len(first) > 1 && firstMayStandAlone
	if firstStandsAlone || list && !halfOfPair {
		all = append(all, formOf(first))
	}

	verbTakesEachPart := instruction && conjoined
	leadsEachPart := exclusion || len(first) == 2 || verbTakesEachPart
	for _, part := range parts[1:] {
		switch {
		case list || hasOwnVerb(part, first):
			all = append(all, formOf(part))
		case len(first) > 1 && (leadsEachPart || len(part) > 1):
			all = append(all, slices.Concat(joined[:1], formOf(part)))
		}
	}
	return all
}

// isInstruction reports parts such as "Clean tools and floors", whose verb each
// later part needs.
func isInstruction(parts [][]string) bool {
	first, last := parts[0], parts[len(parts)-1]
	if !english.IsVerb(first[0]) {
		return false
	}
	verbsShareObject := english.IsVerb(parts[1][0]) && len(last) > 1
	return len(first) > 1 || verbsShareObject
}

// opensList reports the first part of a list of things, such as "Bug fixes and upgrades".
func opensList(first []string) bool {
	isShortAct := len(first) <= 2 && namesAct(first[len(first)-1])
	return isShortAct || isPlural(first[0])
}

// hasOwnVerb reports a part that opens with a verb in the same form as the first part's.
func hasOwnVerb(part, first []string) bool {
	return len(part) > 1 && english.IsVerb(part[0]) && isGerund(part[0]) == isGerund(first[0])
}

func formOf(words []string) form {
	f := make(form, len(words))
	for i, word := range words {
		f[i] = slot{word}
	}
	return f
}
