package secret

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/employee/employee/internal/base/textsearch"
)

// These are the shapes of values that stand under a secret's name and are something else.

func isMixed(value string) bool { return has(value, isDigit) && has(value, isLetter) }
func isHex(b byte) bool         { return isDigit(b) || 'a' <= b && b <= 'f' || 'A' <= b && b <= 'F' }

func isCapitalized(word string) bool {
	return len(word) > 1 && isUpper(word[0]) && !has(word[1:], isUpper)
}

// isCaption reports the word that labels a field in some language, such as "Wachtwoord".
func isCaption(word string) bool {
	return isCapitalized(word) && len(word) <= 16 || has(word, func(b byte) bool { return b >= utf8.RuneSelf })
}

// isSlug reports a name of several short parts, such as "db-pass-v2" or "AES-256-GCM".
func isSlug(value string) bool {
	parts := strings.FieldsFunc(value, func(r rune) bool { return r == '-' || r == '_' || r == '/' || r == '.' })
	isOdd := func(part string) bool {
		letters := strings.TrimRight(part, "0123456789")
		return !all(letters, isLetter) || len(part)-len(letters) > 5
	}
	return len(parts) > 1 && !slices.ContainsFunc(parts, isOdd) && !looksRandom(value)
}

func isKeyFile(value string) bool {
	endings := []string{".pem", ".key", ".json", ".p8", ".p12", ".pfx", ".jks", ".der", ".asc", ".txt"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(value, ending) })
}

// isMeasure reports "8-char", "72-hour" and "8-64".
func isMeasure(value string) bool {
	number, unit, found := strings.Cut(value, "-")
	isUnit := all(unit, func(b byte) bool { return isLower(b) || b == '-' }) || len(unit) <= 3 && all(unit, isDigit)
	return found && number != "" && len(number) <= 3 && all(number, isDigit) && isUnit
}

// isAmount reports a number with a fraction, or a version.
func isAmount(value string) bool {
	return strings.Contains(value, ".") && all(strings.TrimPrefix(value, "~"), func(b byte) bool { return isDigit(b) || b == '.' })
}

// isAboutLogin reports a route, a selector, a message's key or the rules of a form's field.
func isAboutLogin(value string) bool {
	if looksRandom(value) {
		return false
	}
	words := wordsOf(value)
	isRules := strings.Contains(value, "|") && textsearch.HasAny(words, "required", "nullable", "sometimes", "min", "max")
	isInLocator := func(b byte) bool { return isLetter(b) || strings.IndexByte("/#.[]=:_-", b) >= 0 }
	isLocator := strings.ContainsAny(value, "/#.[") && all(value, isInLocator) && textsearch.HasAny(words, "password", "pw", "pwd", "login")
	return isRules || isLocator
}

// isWordsAndNumber reports a code that people read, such as SUMMER2027SALE.
func isWordsAndNumber(value string) bool {
	words := strings.FieldsFunc(value, func(r rune) bool { return r >= utf8.RuneSelf || !isLetter(byte(r)) })
	isOdd := func(word string) bool { return all(word, isHex) || !strings.ContainsAny(word, "aeiouyAEIOUY") }
	return !slices.ContainsFunc(words, isOdd) && !looksRandom(value)
}

// hasDigitForLetter reports a spelling such as "P4ss", which no variable has.
func hasDigitForLetter(value string) bool {
	for i := 1; i+2 < len(value); i++ {
		if isLetter(value[i-1]) && isDigit(value[i]) && isLower(value[i+1]) && isLower(value[i+2]) {
			return true
		}
	}
	return false
}

// hasDigitWithin reports a word such as "Xk7p", which a caption seldom has.
func hasDigitWithin(word string) bool {
	letters := strings.TrimFunc(word, func(r rune) bool { return r >= utf8.RuneSelf || !isLetter(byte(r)) })
	return len(letters) > 3 && all(letters, isAlphanumeric) && has(letters, isDigit)
}

// isFingerprint reports what could be the public ID of an OpenPGP key.
func isFingerprint(value string) bool {
	return (len(value) == 16 || len(value) == 40) && all(value, isHex)
}

func isUUID(value string) bool {
	return len(value) == 36 && strings.Count(value, "-") == 4 && all(value, func(b byte) bool { return isHex(b) || b == '-' })
}
