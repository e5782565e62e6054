// Package text reads prose the way every matcher needs it: folded, cut into
// words and reduced to stems. A reused [Folded] allocates nothing for ASCII.
package text

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Folded is text without its case, accents, compatibility forms and invisible
// characters, and with each run of white space as one space.
//
// Folding works a character at a time, so that a substring of a text is still
// a substring once both are folded. Composing (NFKC) would break that.
type Folded struct {
	Bytes []byte

	humps  []int32 // camelCase boundaries
	hidden []int32 // where invisible characters stood
	last   letterCase
	// isASCII is set if Bytes is known to be.
	isASCII bool
}

type letterCase uint8

const (
	uncased letterCase = iota
	lower
	upper
)

// Fold returns the folded form of s.
func Fold(s string) string {
	f := Folded{Bytes: make([]byte, 0, len(s))}
	f.Reset(s)
	return string(f.Bytes)
}

// Blank reports whether s has nothing that a reader would see.
func Blank(s string) bool {
	for _, r := range s {
		if r > ' ' && r < 0x7F {
			return false
		}
		unseen := isSpace(r) || isInvisible(r) || isAccent(r)
		if !unseen && Fold(string(r)) != " " { // A lone ´ folds to a space.
			return false
		}
	}
	return true
}

// Reset makes f the folded form of s.
func (f *Folded) Reset(s string) { f.fold(s, nil) }

// Origins returns, for each byte of Fold(s) and for its end, the offset in s
// that it came from.
func Origins(s string) []int32 {
	origins := make([]int32, 0, len(s)+1)
	new(Folded).fold(s, &origins)
	return append(origins, int32(len(s)))
}

func (f *Folded) fold(s string, origins *[]int32) {
	f.Bytes = slices.Grow(f.Bytes[:0], len(s))
	f.humps = f.humps[:0]
	f.hidden = f.hidden[:0]
	f.last = uncased
	f.isASCII = true
	for i := 0; i < len(s); {
		start := i
		if origins == nil && isLower(s[i]) {
			i += plainRun(s[i:])
			f.Bytes = append(f.Bytes, s[start:i]...)
			f.last = lower
			if s[i-1] == ' ' {
				f.last = uncased
			}
			continue
		}
		if origins == nil && isPlainMark(s[i]) { // A shell command is full of these.
			f.Bytes = append(f.Bytes, s[i])
			f.last = uncased
			i++
			continue
		}
		if origins == nil && s[i] >= '0' && s[i] <= '9' {
			f.Bytes = append(f.Bytes, s[i])
			f.last = lower
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		i += size
		if !f.addCommon(r) {
			f.addParts(r, s[start:i], s[i:])
		}
		for origins != nil && len(*origins) < len(f.Bytes) {
			*origins = append(*origins, int32(start))
		}
	}
}

// plainRun counts the lower-case letters and single spaces that open s. It does
// not branch on which of the two it reads, as no processor can predict that.
func plainRun(s string) int {
	var before uint8
	for i := range len(s) {
		kind := plainKinds[s[i]]
		if kind+before > 1 {
			return i
		}
		before = kind
	}
	return len(s)
}

// plainKinds has 0 for a lower-case letter, 1 for a space and 2 for the rest.
var plainKinds = func() (kinds [256]uint8) {
	for c := range kinds {
		if !isLower(byte(c)) {
			kinds[c] = 2
		}
	}
	kinds[' '] = 1
	return kinds
}()

// addParts appends what a character decomposes to; rest is the text after it.
func (f *Folded) addParts(r rune, encoded, rest string) {
	parts := decompose(r, encoded)
	if parts == nil {
		f.add(r, rest)
	}
	for _, part := range string(parts) {
		f.add(part, rest)
	}
}

// decompose returns nil for a character that has no parts, and for a Hangul syllable.
func decompose(r rune, encoded string) []byte {
	if r < utf8.RuneSelf {
		return nil
	}
	return norm.NFKD.PropertiesString(encoded).Decomposition()
}

// add appends one decomposed character; rest is the text after it.
func (f *Folded) add(r rune, rest string) {
	end := int32(len(f.Bytes))
	switch {
	case isSpace(r):
		if end == 0 || f.Bytes[end-1] != ' ' {
			f.Bytes = append(f.Bytes, ' ')
		}
		f.last = uncased
		return
	case isInvisible(r):
		isNewPlace := len(f.hidden) == 0 || f.hidden[len(f.hidden)-1] != end
		if isNewPlace {
			f.hidden = append(f.hidden, end)
		}
		return
	case isAccent(r):
		return
	case unicode.IsUpper(r):
		followsAcronym := f.last == upper && startsWord(rest)
		if f.last == lower || followsAcronym {
			f.humps = append(f.humps, end)
		}
		f.last = upper
	case unicode.IsLower(r) || unicode.IsDigit(r):
		f.last = lower
	default:
		f.last = uncased
	}
	r = unicode.ToLower(unicode.ToUpper(r))
	switch r {
	case 'ß':
		f.Bytes = append(f.Bytes, "ss"...)
	case '‘', '’', 'ʼ':
		f.Bytes = append(f.Bytes, '\'')
	case '‐', '‒', '–', '−':
		f.Bytes = append(f.Bytes, '-')
	default:
		f.Bytes = utf8.AppendRune(f.Bytes, r)
		f.isASCII = f.isASCII && r < utf8.RuneSelf
	}
}

// startsWord tells the D of "HRData" from the R of "PRs", given what follows.
func startsWord(rest string) bool {
	if rest == "" || !isLower(rest[0]) {
		return false
	}
	hasSecondLetter := len(rest) > 1 && isLower(rest[1])
	return rest[0] != 's' || hasSecondLetter
}

func isLower(c byte) bool { return c-'a' < 26 }

// isPlainMark reports ASCII punctuation.
func isPlainMark(c byte) bool {
	return c >= '!' && c <= '/' || c >= ':' && c <= '@' || c >= '[' && c <= '`' || c >= '{' && c <= '~'
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u2800' }

func isInvisible(r rune) bool {
	switch {
	case r < 0xA0:
		return r < ' ' || r >= 0x7F
	case r < 0x600: // Latin, Greek, Cyrillic and Hebrew are spared the tables.
		return r == '\u00AD' || r == '\u034F'
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// isAccent leaves out the breve, which makes a letter of its own in Cyrillic,
// and the iota subscript, which folds to a letter.
func isAccent(r rune) bool {
	return r >= 0x300 && r <= 0x36F && r != 0x306 && r != 0x345
}

// Swelling returns the bytes that folding makes of the characters which stand for whole words, such as ㍿.
func Swelling(s string) int {
	const longestLetter = 9 // That of a Hangul syllable.
	size := 0
	for _, r := range s {
		mayBeWord := r >= 0x3200 && r <= 0x33FF || r >= 0xFDF0 && r <= 0xFDFF
		if !mayBeWord {
			continue
		}
		if parts := decompose(r, string(r)); len(parts) > longestLetter {
			size += len(parts)
		}
	}
	return size
}
