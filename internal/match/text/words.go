package text

import (
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Span is a stretch of folded text.
type Span struct{ Start, End int32 }

// Reading is one way to cut a text into words. "GitHub" may be one word or
// two, and an invisible character may hide in a word or stand for a space, so
// matchers try each reading that a text has.
type Reading uint8

// The readings, from the fewest cuts to the most.
const (
	Whole Reading = iota
	AtHumps
	AtHidden
)

var (
	allReadings = []Reading{Whole, AtHumps, AtHidden}
	noHumps     = []Reading{Whole, AtHidden}
)

// Readings lists the readings that differ for this text.
func (f *Folded) Readings() []Reading {
	switch {
	case len(f.hidden) > 0 && len(f.humps) > 0:
		return allReadings
	case len(f.hidden) > 0:
		return noHumps
	case len(f.humps) > 0:
		return allReadings[:2]
	}
	return allReadings[:1]
}

// At returns the bytes of a span.
func (f *Folded) At(s Span) []byte { return f.Bytes[s.Start:s.End] }

// AppendWords appends the text's runs of letters and digits. Each Chinese or
// Japanese character is a word, as those scripts have no spaces.
func (f *Folded) AppendWords(words []Span, reading Reading) []Span {
	var humps, hidden []int32
	if reading >= AtHumps {
		humps = f.humps
	}
	if reading >= AtHidden {
		hidden = f.hidden
	}
	b := f.Bytes
	if len(b) > longText {
		words = slices.Grow(words, countWords(b)+len(humps)+len(hidden))
	}
	if reading == Whole && f.isASCII {
		return appendASCIIWords(words, b)
	}
	for i := 0; i < len(b); {
		start := i
		limit := len(b)
		if reading != Whole {
			limit = min(nextCut(&humps, start, limit), nextCut(&hidden, start, limit))
		}
		i = wordEnd(b[:limit], i)
		if i > start {
			words = append(words, Span{int32(start), int32(i)})
			continue
		}
		i++ // No word starts here, so the whole character is skipped.
		if b[start] >= utf8.RuneSelf {
			for i < len(b) && !utf8.RuneStart(b[i]) {
				i++
			}
		}
	}
	return words
}

// appendASCIIWords finds the edges of words as bits, 64 bytes at a time. A loop over each
// word's letters would end at a place that no processor can predict.
func appendASCIIWords(words []Span, b []byte) []Span {
	start := -1
	for base := 0; base < len(b); base += 64 {
		var letters uint64
		for i, c := range b[base:min(base+64, len(b))] {
			var bit uint64
			if inWord[c] {
				bit = 1
			}
			letters |= bit << (i & 63)
		}
		before := letters << 1
		if start >= 0 {
			before |= 1
		}
		for edges := letters ^ before; edges != 0; edges &= edges - 1 {
			at := base + bits.TrailingZeros64(edges)
			if start < 0 {
				start = at
				continue
			}
			words = append(words, Span{int32(start), int32(at)})
			start = -1
		}
	}
	if start >= 0 {
		words = append(words, Span{int32(start), int32(len(b))})
	}
	return words
}

// longText is the length from which room is made at once. Growing by steps leaves four times as much garbage.
const longText = 64 << 10

// countWords estimates the words of folded text.
func countWords(b []byte) int {
	const firstOfChinese = 0xE3 // The first byte of U+3000.
	count, wasInWord := 0, false
	for _, c := range b {
		isInWord := inWord[c] || c >= utf8.RuneSelf
		if isInWord && !wasInWord || c >= firstOfChinese {
			count++
		}
		wasInWord = isInWord
	}
	return count
}

var inWord = func() (is [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		is[c] = true
	}
	return is
}()

func nextCut(cuts *[]int32, after, none int) int {
	for ; len(*cuts) > 0; *cuts = (*cuts)[1:] {
		if cut := int((*cuts)[0]); cut > after {
			return cut
		}
	}
	return none
}

func wordEnd(b []byte, start int) int {
	i := start
	for i < len(b) {
		c := b[i]
		if inWord[c] {
			i++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRune(b[i:])
		if r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			if i == start {
				i += size
			}
			break
		}
		isAlphanumeric := unicode.IsLetter(r) || unicode.IsDigit(r)
		if !isAlphanumeric {
			continuesWord := i > start && unicode.IsMark(r) // A mark starts no word.
			if !continuesWord {
				break
			}
		}
		i += size
	}
	return i
}

// IsFiller reports whether a word is an article, a possessive or a quantifier:
// a word that changes no instruction's meaning to a matcher.
func (f *Folded) IsFiller(word Span) bool {
	switch string(f.At(word)) {
	case "a", "an", "the", "my", "your", "his", "her", "its", "our", "their",
		"all", "any", "some", "each", "every", "both", "such", "this", "that", "these", "those":
		return true
	case "s":
		return word.Start > 0 && f.Bytes[word.Start-1] == '\''
	}
	return false
}
