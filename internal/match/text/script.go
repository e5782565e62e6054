package text

import "unicode/utf8"

// addCommon appends a letter of the commonest scripts outside ASCII, and reports false for any other
// character. It gives what Unicode's tables would, in a tenth of the time.
func (f *Folded) addCommon(r rune) bool {
	switch {
	case r >= 'а' && r <= 'я' && r != 'й':
		f.Bytes = utf8.AppendRune(f.Bytes, r)
		f.last = lower
	case r >= 0x4E00 && r <= 0x9FFF: // Chinese characters.
		f.Bytes = utf8.AppendRune(f.Bytes, r)
		f.last = uncased
	case isHangul(r):
		f.Bytes = appendJamo(f.Bytes, r)
		f.last = uncased
	default:
		return false
	}
	f.isASCII = false
	return true
}

const firstSyllable, lastSyllable = 0xAC00, 0xD7A3

func isHangul(r rune) bool { return r >= firstSyllable && r <= lastSyllable }

// appendJamo appends the letters of a Hangul syllable. Unicode computes them, and has them in no table.
func appendJamo(out []byte, syllable rune) []byte {
	const firstLead, firstVowel, noTail = 0x1100, 0x1161, 0x11A7
	const vowels, tails = 21, 28
	index := syllable - firstSyllable
	out = utf8.AppendRune(out, firstLead+index/(vowels*tails))
	out = utf8.AppendRune(out, firstVowel+index/tails%vowels)
	if tail := index % tails; tail > 0 {
		out = utf8.AppendRune(out, noTail+tail)
	}
	return out
}

// Weight returns the length of an ASCII text that takes as long to fold and cut into words.
func Weight(s string) int {
	const short, perFurtherByte = 128, 6
	if len(s) < short { // Counting would cost more than it can matter.
		return len(s)
	}
	return len(s) + perFurtherByte*(len(s)-utf8.RuneCountInString(s))
}
