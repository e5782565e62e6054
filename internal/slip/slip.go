// Package slip finds values that are well formed, and yet can never match what
// their author meant. A slip stops a contract from loading, so each test is
// narrow, and where an honest value could trip one its hint says how to spell that.
package slip

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/employee/employee/internal/base/typography"
)

// Slip is what is wrong with a value, and what to do.
type Slip struct {
	// Message continues a sentence that starts with the value's name.
	Message, Hint string
}

// Err returns the slip as an error about the named value.
func (s *Slip) Err(name string) error {
	if s.Hint == "" {
		return fmt.Errorf("%s %s", name, s.Message)
	}
	return fmt.Errorf("%s %s (%s)", name, s.Message, s.Hint)
}

// first returns the first slip that some checks find in a value.
func first(value string, checks ...func(string) *Slip) *Slip {
	for _, check := range checks {
		if found := check(value); found != nil {
			return found
		}
	}
	return nil
}

func isQuote(r rune) bool { return r == '"' || r == '\'' || r == '`' || typography.IsQuote(r) }

func ends(value string) (opening, closing rune) {
	opening, _ = utf8.DecodeRuneInString(value)
	closing, _ = utf8.DecodeLastRuneInString(value)
	return opening, closing
}

func quoteSlip(quote rune) *Slip {
	return &Slip{"has the quotation mark " + string(quote) + " as a part of its text, so it would never match", "delete the marks; YAML's own are one pair of straight quotes"}
}

// quotedName finds a quotation mark at either end of what is never written with one.
func quotedName(name string) *Slip {
	opening, closing := ends(name)
	switch {
	case isQuote(opening):
		return quoteSlip(opening)
	case isQuote(closing):
		return quoteSlip(closing)
	}
	return nil
}

// quotedText finds typographic quotes around all of a text that may have others.
func quotedText(text string) *Slip {
	opening, closing := ends(text)
	if !typography.IsQuote(opening) || !isQuote(closing) {
		return nil
	}
	inner := strings.TrimFunc(text, isQuote)
	if strings.ContainsRune(inner, closing) || !strings.ContainsFunc(inner, unicode.IsLetter) {
		return nil
	}
	return quoteSlip(opening)
}

func characterSlip(r rune) *Slip {
	if typography.IsInvisible(r) || unicode.IsSpace(r) || unicode.IsControl(r) {
		return &Slip{fmt.Sprintf("has the invisible character %U, so it would never match", r), "type it anew"}
	}
	return &Slip{fmt.Sprintf("has %c (%U) in place of an ASCII character, so it would never match", r, r), "type it anew, in ASCII"}
}

// hiddenCharacter finds what cannot be seen beside ASCII. Emoji and some scripts have such characters of their own.
func hiddenCharacter(value string) *Slip {
	if typography.IsASCII(value) {
		return nil
	}
	for i, r := range value {
		_, before := ends(value[:i])
		after, _ := ends(value[i+min(utf8.RuneLen(r), len(value)-i):])
		isHidden := typography.IsInvisible(r) && !unicode.Is(unicode.Variation_Selector, r) || r == '\u00a0' || r == '\u202f'
		if isHidden && (before < utf8.RuneSelf || after < utf8.RuneSelf) {
			return characterSlip(r)
		}
	}
	return nil
}

func lineBreak(value string) *Slip {
	if strings.ContainsAny(value, "\n\r") {
		return &Slip{"has a line break, so it would never match", "write it on one line"}
	}
	return nil
}

// separators are what people put between the items of a list.
const separators = ",;|，、；｜"

func listSlip() *Slip {
	return &Slip{"is several values in one, so it would match none of them", "give each its own entry"}
}
