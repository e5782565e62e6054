package model

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// vocabulary is that of an uncased BERT: whole words, and pieces that go on from another after "##".
type vocabulary struct {
	ids                 map[string]int32
	start, end, unknown int32
}

func parseVocabulary(data []byte) (*vocabulary, int, error) {
	lines := strings.Split(strings.TrimRight(string(data), "\r\n"), "\n")
	v := &vocabulary{ids: make(map[string]int32, len(lines))}
	for i, line := range lines {
		v.ids[strings.TrimSuffix(line, "\r")] = int32(i)
	}
	for name, id := range map[string]*int32{"[CLS]": &v.start, "[SEP]": &v.end, "[UNK]": &v.unknown} {
		var isThere bool
		if *id, isThere = v.ids[name]; !isThere {
			return nil, 0, errors.New("it has no " + name)
		}
	}
	return v, len(lines), nil
}

// encode returns a text's tokens, or nil if it is not English. The model has pieces for
// any text, but finds all of one foreign language alike, and would admit it.
func (v *vocabulary) encode(text string) []int32 {
	tokens := []int32{v.start}
	var words, whole, foreign int
	for _, word := range wordsOf(text) {
		before := len(tokens)
		tokens = v.appendPieces(tokens, word)
		if !strings.ContainsFunc(word, unicode.IsLetter) {
			continue
		}
		words++
		switch {
		case strings.ContainsFunc(word, isForeignLetter):
			return nil
		case isForeignWord(word):
			foreign++
		case len(tokens)-before == 1:
			whole++
		}
	}
	isMostlyPieces := words >= 2 && whole == 0 || words >= 4 && 3*whole < words
	hasForeignWords := foreign > 0 && 2*whole < words || foreign >= 2 && 5*foreign > words
	if words == 0 || isMostlyPieces || hasForeignWords {
		return nil
	}
	return append(tokens, v.end)
}

// isForeignLetter lets Latin letters pass that have no accent to take off, such as ß.
func isForeignLetter(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }

// isForeignWord knows the commonest words of other languages that the vocabulary has whole.
func isForeignWord(word string) bool {
	const words = " der die das den dem des ein eine einen und oder fur mit von zu zum zur ist nicht auf im " +
		"le la les un une du de et ou pour avec dans sur est au aux ce " +
		"el los las una del y para con por que en es al su il lo gli di della che e o os da dos em um uma nao het een van voor och att "
	return strings.Contains(words, " "+word+" ")
}

// wordsOf cuts a text at spaces and punctuation, in lower case and without accents.
func wordsOf(text string) []string {
	var spaced strings.Builder
	for _, r := range norm.NFD.String(strings.ToLower(text)) {
		switch {
		case unicode.IsSpace(r):
			spaced.WriteByte(' ')
		case unicode.In(r, unicode.Mn, unicode.C) || r == utf8.RuneError:
		case unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r):
			spaced.WriteString(" " + string(r) + " ")
		default:
			spaced.WriteRune(r)
		}
	}
	return strings.Fields(spaced.String())
}

// appendPieces takes the longest piece each time. A word that cannot be put together is unknown as a whole.
func (v *vocabulary) appendPieces(tokens []int32, word string) []int32 {
	const longestWord = 100
	before, prefix := len(tokens), ""
	if utf8.RuneCountInString(word) > longestWord {
		return append(tokens, v.unknown)
	}
	for word != "" {
		end := len(word)
		id, isPiece := v.ids[prefix+word]
		for !isPiece && end > 1 {
			end--
			id, isPiece = v.ids[prefix+word[:end]]
		}
		if !isPiece {
			return append(tokens[:before], v.unknown)
		}
		tokens, word, prefix = append(tokens, id), word[end:], "##"
	}
	return tokens
}
