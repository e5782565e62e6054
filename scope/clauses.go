package scope

import (
	"slices"
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/english"
)

// clausesOf cuts a task where it starts to ask for something else: at the end of a line or
// a sentence, or at a comma, a colon or a conjunction before a verb or a question.
func clausesOf(task string) (clauses []string) {
	for _, words := range linesOf(withSpaces(task)) {
		start := 0
		for i, word := range words {
			endsSentence := strings.IndexByte(".;!?", word[len(word)-1]) >= 0 && !isAbbreviation(word)
			if endsSentence || i == len(words)-1 {
				clauses = append(clauses, clausesOfSentence(words[start:i+1])...)
				start = i + 1
			}
		}
	}
	return clauses
}

// linesOf returns the words of each line. One that only goes on from the last is joined to it.
func linesOf(task string) (lines [][]string) {
	for line := range strings.Lines(task) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
		case len(lines) > 0 && words[0][0] >= 'a' && words[0][0] <= 'z' && !opensRequest(words):
			lines[len(lines)-1] = append(lines[len(lines)-1], words...)
		default:
			lines = append(lines, words)
		}
	}
	return lines
}

// withSpaces puts in the space that is missing after a mark, as in "tickets,wire".
func withSpaces(task string) string {
	var spaced strings.Builder
	var last rune
	for _, r := range task {
		if strings.ContainsRune(",;:!?", last) && unicode.IsLetter(r) || last == '.' && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return spaced.String()
}

func clausesOfSentence(words []string) (clauses []string) {
	if !slices.ContainsFunc(words, asksForSomething) {
		return nil
	}
	clause := func(words []string) string { return strings.TrimRight(strings.Join(words, " "), ",;:") }
	start := 0
	for i := 1; i < len(words); i++ {
		next := i
		for next < len(words) && isConjunction(bare(words[next])) {
			next++
		}
		isJoined := next > i || strings.HasSuffix(words[i-1], ",") || strings.HasSuffix(words[i-1], ":")
		// Verbs that share an object, as in "label and route tickets", are one request.
		areWhole := i-start >= 2 && len(words)-next >= 2
		if isJoined && areWhole && opensRequest(words[next:]) {
			clauses = append(clauses, clause(words[start:i]))
			start = next
			i = next
		}
	}
	return append(clauses, clause(words[start:]))
}

// asksForSomething is false of a greeting's words, and of a list's number.
func asksForSomething(word string) bool {
	courtesies := []string{"hi", "hello", "hey", "there", "please", "thanks", "thank", "you", "cheers", "regards", "ok", "okay"}
	return strings.ContainsFunc(word, unicode.IsLetter) && !slices.Contains(courtesies, bare(word))
}

func bare(word string) string { return strings.ToLower(strings.TrimFunc(word, unicode.IsPunct)) }

func isConjunction(word string) bool {
	return slices.Contains([]string{"and", "", "+", "or", "but", "so", "then", "also", "plus", "afterwards", "before", "after", "while"}, word)
}

func isAbbreviation(word string) bool {
	return slices.Contains([]string{"e.g", "i.e", "etc", "vs", "mr", "mrs", "ms", "dr", "no"}, bare(word))
}

// opensRequest takes a word that it does not know for a verb if an object follows it.
func opensRequest(words []string) bool {
	openings := []string{
		"please", "can", "could", "would", "will", "should", "i", "i'm", "i'd", "you", "let", "let's", "is", "are", "do", "does", "did", "have", "has",
		"how", "what", "what's", "when", "where", "who", "why", "which",
	}
	objects := []string{"the", "a", "an", "my", "our", "your", "their", "his", "her", "all", "every", "this", "that", "these", "some", "me", "us", "it", "them", "up", "out", "off"}
	first := bare(words[0])
	hasObject := len(words) > 1 && slices.Contains(objects, bare(words[1])) && !isMinor(first)
	return slices.Contains(openings, first) || hasObject || english.IsVerb(first) && !isPlural(first)
}
