// Package typography knows the characters that word processors, web pages and
// input methods put in place of ASCII ones.
package typography

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	doubleQuotes = "“”„‟«»「」『』〝〞＂″"
	singleQuotes = "‘’‚‛‹›´＇′"

	// Quotes are the quotation marks that YAML and the shell take for letters.
	Quotes = doubleQuotes + singleQuotes
)

// IsASCII is the cheap test that spares most text the rest of this package.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// IsQuote reports one of the [Quotes].
func IsQuote(r rune) bool { return r >= utf8.RuneSelf && strings.ContainsRune(Quotes, r) }

// IsDash reports what stands for one hyphen or for two.
func IsDash(r rune) bool { return '‐' <= r && r <= '―' || r == '−' || r == '－' }

// IsFullWidth reports the wide form of an ASCII character.
func IsFullWidth(r rune) bool { return '！' <= r && r <= '～' }

// IsInvisible reports a character, beyond ASCII, that takes no room.
func IsInvisible(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// IsLetter reports a letter of ASCII.
func IsLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// Plain respells the typography in and around ASCII text. Prose in another
// script keeps its marks, as do the names of files in it.
func Plain(s string) string {
	if IsASCII(s) {
		return s
	}
	runes := []rune(s)
	var out strings.Builder
	before := ' '
	for i, r := range runes {
		plain := plainFor(r, before, runes[i+1:])
		out.WriteString(plain)
		if plain != "" {
			before, _ = utf8.DecodeLastRuneInString(plain)
		}
	}
	return strings.TrimSpace(out.String())
}

func plainFor(r, before rune, rest []rune) string {
	after := ' '
	if len(rest) > 0 {
		after = narrow(rest[0])
	}
	touchesASCII := isPrintable(before) || isPrintable(after)
	switch {
	case r < utf8.RuneSelf:
	case IsInvisible(r) && (touchesASCII || before == ' '):
		return ""
	case strings.ContainsRune(doubleQuotes, r):
		return `"`
	case IsQuote(r):
		return "'"
	case IsDash(r):
		return plainDash(r, before, rest)
	case !touchesASCII:
	case r == '。' && isPrintable(before):
		return ". "
	case r == '，' || r == '、':
		return ", "
	case r == '；':
		return "; "
	case IsFullWidth(r) && isPrintable(before), IsFullWidth(r) && before == ' ':
		return string(narrow(r))
	}
	return string(r)
}

// plainDash leaves the dashes of prose, and one that could be either "-" or "--".
func plainDash(r, before rune, rest []rune) string {
	isLong := r == '–' || r == '—' || r == '―'
	if !isLong {
		return "-"
	}
	letters := countLetters(rest)
	opensWord := before == ' '
	opensPair := opensWord && len(rest) > 1 && (rest[0] == r || rest[0] == '-') && IsLetter(rest[1])
	closesPair := before == '-' && letters > 0
	opensShortFlag := opensWord && 0 < letters && letters <= 2 && (letters == len(rest) || rest[letters] != '-')
	joinsWords := r == '–' && IsLetter(before) && letters > 0
	if opensPair || closesPair || opensShortFlag || joinsWords {
		return "-"
	}
	return string(r)
}

func countLetters(runes []rune) int {
	for i, r := range runes {
		if !IsLetter(r) {
			return i
		}
	}
	return len(runes)
}

func narrow(r rune) rune {
	if IsFullWidth(r) {
		return r - '！' + '!'
	}
	return r
}

func isPrintable(r rune) bool { return '!' <= r && r <= '~' }
