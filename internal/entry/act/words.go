package act

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/match/text"
)

// NameWords cuts a name into lower-case words, at camelCase too.
func NameWords(name string) []string {
	var folded text.Folded
	folded.Reset(name)
	var words []string
	for _, span := range folded.AppendWords(nil, text.AtHumps) {
		words = append(words, string(folded.At(span)))
	}
	return words
}

func stemsOf(words []string) []string {
	stems := make([]string, len(words))
	for i, word := range words {
		stems[i] = string(text.AppendStem(nil, []byte(word)))
	}
	return stems
}

// onlyLooks reports a tool such as list_commits or get_refund, which names an act and does not do it.
func onlyLooks(toolWords []string) bool {
	looks := []string{"get", "list", "search", "read", "view", "show", "describe", "find", "lookup", "check", "count", "status", "calculate", "estimate", "preview"}
	// A server's name may stand first, as in stripe_list_refunds.
	leading := toolWords[:min(2, len(toolWords))]
	goesOn := slices.Contains(toolWords, "and") || slices.Contains(toolWords, "or")
	return !goesOn && slices.ContainsFunc(leading, func(word string) bool { return slices.Contains(looks, word) })
}

// matchStars matches a pattern in which a star stands for any text.
func matchStars(pattern, text string) bool {
	start, rest, hasStar := strings.Cut(pattern, "*")
	if !hasStar {
		return pattern == text
	}
	text, found := strings.CutPrefix(text, start)
	for found {
		var part string
		part, rest, hasStar = strings.Cut(rest, "*")
		if !hasStar {
			return strings.HasSuffix(text, part)
		}
		_, text, found = strings.Cut(text, part)
	}
	return false
}

func matchesAny(pattern string, texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return matchStars(pattern, text) })
}
