package scope

import (
	"slices"
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/english"
)

// clausesOf cuts a task where it starts to ask for something else: at a sentence's end,
// or at a comma or a conjunction before a verb or a question.
func clausesOf(task string) []string {
	words := strings.Fields(task)
	var clauses []string
	start := 0
	for i := 1; i < len(words); i++ {
		next := i
		for next < len(words) && isConjunction(bare(words[next])) {
			next++
		}
		last := words[i-1][len(words[i-1])-1]
		endsSentence := strings.IndexByte(".;!?", last) >= 0 && !isAbbreviation(words[i-1])
		isJoined := next > i || last == ','
		isBreak := next < len(words) && (endsSentence || isJoined && opensRequest(words[next:]))
		if !isBreak {
			continue
		}
		// Verbs that share an object, as in "label and route tickets", are one request.
		if i-start < 2 || len(words)-next < 2 {
			continue
		}
		clauses = append(clauses, strings.TrimRight(strings.Join(words[start:i], " "), ",;"))
		start, i = next, next
	}
	return append(clauses, strings.Join(words[start:], " "))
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
