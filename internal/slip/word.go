package slip

import (
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/spelling"
	"github.com/employee/employee/internal/base/textsearch"
)

// Word checks one of a gate's words or mentions, which may be a short phrase.
func Word(word string) *Slip {
	isEmphasis := strings.HasPrefix(word, "*") && strings.HasSuffix(word, "*")
	hasStar := strings.HasPrefix(word, "*") || strings.HasSuffix(word, "*")
	switch {
	case spelling.LettersAndDigits(word) == "":
		return &Slip{"has no letter or digit, so it would never match", "use a pattern gate"}
	case hasStar && !isEmphasis, textsearch.ContainsAny(word, `\b`, `\s`, `\w`, ".*", ".+", "(?", "]+"):
		return &Slip{"has a wildcard or a regular expression, but is read as whole words", "list the words, whose inflections match too, or use a pattern gate"}
	case listsWords(word):
		found := listSlip()
		found.Hint += "; a phrase matches without its punctuation"
		return found
	}
	return nil
}

// listsWords spares the comma of "1,000", and a mark at either end.
func listsWords(word string) bool {
	items := 0
	for item := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '\n' || strings.ContainsRune(separators, r) }) {
		opening, _ := ends(item)
		if strings.ContainsFunc(item, unicode.IsLetter) && (items == 0 || !unicode.IsDigit(opening)) {
			items++
		}
	}
	return items > 1
}

// Escape checks the text that lets a line through a gate.
func Escape(text string) *Slip { return first(text, lineBreak, quotedText, hiddenCharacter) }
