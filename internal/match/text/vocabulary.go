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
	ids  map[string]WordID
	size WordID
	// openings has, for the first two bytes of the words, a bit for each third byte. So most
	// other words are turned away before they are stemmed or hashed.
	openings [32 * 32]uint32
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
	// An ending can change a stem's last byte, and the Russian rules may respell any but the first letter.
	if len(stem) > 3 && stem[0] < utf8.RuneSelf {
		v.openings[opening(stem)] |= 1 << (stem[2] & 31)
	} else {
		v.openings[opening(stem)] = math.MaxUint32
	}
}

// Lookup returns the id of a folded word.
func (v *Vocabulary) Lookup(word []byte) WordID {
	thirds := v.openings[opening(word)]
	if thirds == 0 || len(word) > 2 && thirds&(1<<(word[2]&31)) == 0 {
		return Unknown
	}
	var buf [longestWord]byte
	return v.ids[string(AppendStem(buf[:0], word))]
}

// MayHave reports whether some word starts with the same two bytes.
func (v *Vocabulary) MayHave(word []byte) bool { return v.openings[opening(word)] != 0 }

// Len returns the highest id.
func (v *Vocabulary) Len() int { return int(v.size) }

func opening[T string | []byte](word T) int {
	if len(word) < 2 {
		return int(word[0]&31) * 32
	}
	return int(word[0]&31)*32 + int(word[1]&31)
}
