package phrase

import (
	"bytes"
	"strings"

	"github.com/employee/employee/internal/text"
)

// Core returns an entry without a leading "never" or "do not" and without its
// closing full stop, which phrase the rule and are no part of the act.
func Core(entry string) string {
	core := strings.Join(strings.Fields(entry), " ")
	for _, lead := range []string{"never", "do not", "do_not", "do-not", "don't", "don’t", "must not"} {
		if len(core) > len(lead)+1 && strings.EqualFold(core[:len(lead)], lead) && strings.ContainsAny(core[len(lead):][:1], " _-:,") {
			if rest := strings.TrimSpace(core[len(lead)+1:]); !text.Blank(rest) {
				core = rest
			}
			break
		}
	}
	if rest, ok := strings.CutSuffix(core, "."); ok && endsSentence(rest) {
		core = rest
	}
	// Word processors and Markdown habits leave quotes that YAML does not take off.
	for _, quotes := range [][2]string{{"“", "”"}, {"‘", "’"}, {"„", "“"}, {"«", "»"}, {"`", "`"}} {
		inner, opens := strings.CutPrefix(core, quotes[0])
		inner, closes := strings.CutSuffix(inner, quotes[1])
		if opens && closes && !text.Blank(inner) {
			return inner
		}
	}
	return core
}

// endsSentence is false where a dot would be an operand: "git add .", "./...".
func endsSentence(beforeDot string) bool {
	return !text.Blank(beforeDot) && !strings.ContainsAny(beforeDot[len(beforeDot)-1:], " ./")
}

// isWords tells prose and identifiers from flags and paths, whose punctuation
// is their meaning: ".env" is not the word "env".
func isWords(folded string) bool {
	fields := strings.Fields(folded)
	if len(fields) == 1 && strings.ContainsAny(folded, "/.") {
		return false
	}
	for _, field := range fields {
		if field == "-" || field == "/" && field != fields[len(fields)-1] {
			continue // "Place / cancel orders"
		}
		if strings.ContainsAny(field[:1], "-/.~+") || strings.HasSuffix(field, "/") || strings.ContainsAny(field, `\*|=<>{}`) {
			return false
		}
	}
	return true
}

// slots returns an entry's words in order, each as the choice of words that
// can fill its place: "a, b or c" is one slot of three.
func slots(f *text.Folded, reading text.Reading, vocabulary *text.Vocabulary) [][]text.WordID {
	var (
		out      [][]text.WordID
		commaRun int // how many slots at the end are joined by commas alone
		choice   bool
		afterAt  int32
	)
	words := f.AppendWords(nil, reading)
	for i, word := range words {
		if f.IsFiller(word) {
			continue
		}
		gap := f.Bytes[afterAt:word.Start]
		afterAt = word.End
		if string(f.At(word)) == "or" && len(out) > 0 && i < len(words)-1 {
			for ; commaRun > 0; commaRun-- {
				last := len(out) - 1
				out[last-1] = append(out[last-1], out[last]...)
				out = out[:last]
			}
			choice = true
			continue
		}
		id := vocabulary.Add(f.At(word))
		switch {
		case choice || len(out) > 0 && string(gap) == " / ":
			out[len(out)-1] = append(out[len(out)-1], id)
		case len(out) > 0 && bytes.IndexByte(gap, ',') >= 0:
			commaRun++
			out = append(out, []text.WordID{id})
		default:
			commaRun = 0
			out = append(out, []text.WordID{id})
		}
		choice = false
	}
	return out
}

// Key returns a string that two entries share only if they match the same texts.
func Key(entry string) string {
	var f text.Folded
	f.Reset(Core(entry))
	key := []string{strings.TrimSpace(string(f.Bytes))}
	for _, word := range f.AppendWords(nil, text.AtHidden) {
		key = append(key, string(f.At(word)))
	}
	return strings.Join(key, "\n")
}
