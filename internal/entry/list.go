package entry

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/typography"
)

// OtherSpellings returns what to look for in prose besides an entry's own text:
// the items of a list, or the text without its typography.
func OtherSpellings(text string) []string {
	if len(text) > maxLength {
		return nil
	}
	text = strings.TrimSpace(text)
	plain := plainText(text)
	if items := listedPhrases(plain); items != nil {
		return items
	}
	if plain != text && plain != "" {
		return []string{plain}
	}
	return nil
}

// plainText takes off what came along when an entry was pasted.
func plainText(text string) string {
	text = typography.Plain(text)
	if command, hasPrompt := strings.CutPrefix(text, "$ "); hasPrompt && strings.IndexFunc(command, unicode.IsLetter) == 0 {
		text = command
	}
	if strings.Count(text, `"`) == 1 {
		return strings.Trim(text, `"`)
	}
	return text
}

// listedPhrases returns the items of "send_invoice, issue refunds", which no
// request would spell out as a whole. It returns nil unless each can stand alone.
func listedPhrases(text string) []string {
	if strings.Contains(text, "{") || !strings.ContainsAny(text, ",;|_") && typography.IsASCII(text) {
		return nil
	}
	items := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(",;|，、；", c) })
	if len(items) == 1 {
		items = strings.Fields(text)
		if slices.ContainsFunc(items, func(item string) bool { return !isIdentifier(item) }) {
			return nil
		}
	}
	for i, item := range items {
		items[i] = strings.Trim(item, ` "'.。`)
	}
	if len(items) < 2 || slices.ContainsFunc(items, func(item string) bool { return !standsAlone(item) }) {
		return nil
	}
	return items
}

func isIdentifier(word string) bool { return strings.Contains(strings.Trim(word, "_"), "_") }

// standsAlone reports an identifier, or a verb and any object, that gives no advice and sets no condition.
func standsAlone(item string) bool {
	words := strings.Fields(strings.ToLower(item))
	switch {
	case len(words) > 1:
		isAdvice := words[0] == "use" || slices.Contains(words, "instead") || slices.Contains(words, "first")
		return len(words) <= maxWords && english.IsVerb(words[0]) && !isAdvice
	case typography.IsASCII(item):
		return isIdentifier(item) || english.IsVerb(strings.ToLower(item))
	}
	// In Chinese, these characters mark a negation, a condition, an order of events or advice.
	const grammar = "不禁勿别未非如若请须应先后前时"
	length := utf8.RuneCountInString(item)
	isChinese := !strings.ContainsFunc(item, func(c rune) bool { return !unicode.Is(unicode.Han, c) })
	return isChinese && 4 <= length && length <= 6 && !strings.ContainsAny(item, grammar)
}
