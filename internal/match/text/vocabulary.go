package text

import (
	"math"
	"unicode/utf8"
)

// WordID stands for a word in all its inflections.
type WordID int32

// Unknown is the id of each word that a vocabulary lacks.
const Unknown WordID = 0

// Vocabulary numbers the words of a contract's entries from 1. The zero value
// is empty. Once filled, it is safe for concurrent look-ups.
type Vocabulary struct {
	ids      map[string]WordID
	size     WordID
	openings Openings
}

// Add returns the id of a folded word, and numbers it if it is new.
func (v *Vocabulary) Add(word []byte) WordID {
	if id := v.Lookup(word); id != Unknown {
		return id
	}
	if v.ids == nil {
		v.ids = map[string]WordID{}
	}
	v.size++
	stem := string(AppendStem(nil, word))
	v.set(stem)
	for _, form := range families()[stem] {
		v.set(form)
	}
	return v.size
}

func (v *Vocabulary) set(stem string) {
	v.ids[stem] = v.size
	v.openings.add(stem)
}

// Lookup returns the id of a folded word.
func (v *Vocabulary) Lookup(word []byte) WordID {
	if !v.openings.MayHave(word) {
		return Unknown
	}
	var buf [longestWord]byte
	return v.ids[string(AppendStem(buf[:0], word))]
}

// MayHave reports whether some word starts with the same two bytes.
func (v *Vocabulary) MayHave(word []byte) bool { return v.openings[opening(word)] != 0 }

// OpeningsOf returns the openings of some of the words.
func (v *Vocabulary) OpeningsOf(isWanted func(WordID) bool) *Openings {
	openings := new(Openings)
	for stem, id := range v.ids {
		if isWanted(id) {
			openings.add(stem)
		}
	}
	return openings
}

// Len returns the highest id.
func (v *Vocabulary) Len() int { return int(v.size) }

// Openings has, for the first two bytes of some words, a bit for each third byte. It turns
// most other words away before they are stemmed or hashed.
type Openings [32 * 32]uint32

func (o *Openings) add(stem string) {
	// An ending can change a stem's last byte, and the Russian rules may respell any but the first letter.
	if len(stem) > 3 && stem[0] < utf8.RuneSelf {
		o[opening(stem)] |= 1 << (stem[2] & 31)
	} else {
		o[opening(stem)] = math.MaxUint32
	}
}

// MayHave is false if a folded word is no inflection of any of the words.
func (o *Openings) MayHave(word []byte) bool {
	thirds := o[opening(word)]
	if len(word) < 3 {
		return thirds != 0
	}
	return thirds&(1<<(word[2]&31)) != 0
}

func opening[T string | []byte](word T) int {
	if len(word) < 2 {
		return int(word[0]&31) * 32
	}
	return int(word[0]&31)*32 + int(word[1]&31)
}
