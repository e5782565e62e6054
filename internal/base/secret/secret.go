// Package secret finds credentials in text, and hides them.
//
// A secret is known by its form or by its place, and never by looking random
// alone, so a commit hash is none. Nor is a placeholder or a variable's name.
// The text is read once and no expression is compiled, as every hook call and
// every lint comes through here.
package secret

import (
	"strings"
	"unicode/utf8"
)

// Finding is one secret.
type Finding struct {
	// Start and End are byte offsets.
	Start, End int
	// Kind names it without quoting it, as in "a GitHub token".
	Kind string
	// Doubtful marks what may be a default or a test's value, such as "hunter".
	// It is worth hiding, but not worth refusing a call for.
	Doubtful bool
}

// Stars stands in for a secret. It is valid in a URL, and says nothing of length.
const Stars = "********"

// Find returns the secrets of a text in order. They do not overlap.
func Find(text string) []Finding {
	s := scanner{text: text}
	var found []Finding
	for at := 0; at < len(text); at++ {
		if !mayOpen(text, at) {
			continue
		}
		f, ok := s.findAt(at)
		if !ok {
			continue
		}
		// A secret that is known by what follows it may reach back over an earlier one.
		for len(found) > 0 && found[len(found)-1].End > f.Start {
			f.Start = min(f.Start, found[len(found)-1].Start)
			found = found[:len(found)-1]
		}
		found = append(found, f)
		at = max(at, f.End-1)
	}
	return found
}

// FindUnder is [Find] for the whole value of a key, as in YAML or JSON.
func FindUnder(key, value string) []Finding {
	found := Find(value)
	if len(found) == 0 && strings.HasPrefix(value, "http") && strings.Contains(strings.ToLower(key), "webhook") {
		return inOwnWebhook(value)
	}
	class := classOf(key)
	if len(found) > 0 || class == plainName {
		return found
	}
	trimmed := strings.TrimSpace(value)
	start := strings.Index(value, trimmed)
	if f, ok := judge(class, trimmed, quoted).at(start, start+len(trimmed), kindUnder(key)); ok {
		return []Finding{f}
	}
	return nil
}

// Hide returns a text with [Stars] for each secret.
func Hide(text string) string { return HideFound(text, Find(text)) }

// HideUnder is [Hide] for the whole value of a key.
func HideUnder(key, value string) string { return HideFound(value, FindUnder(key, value)) }

// HideFound is [Hide] for secrets that were found already.
func HideFound(text string, found []Finding) string {
	return replace(text, found, func(string) string { return Stars })
}

// Mask is [Hide] with a star for each character, so that lines and columns stay.
func Mask(text string) string { return replace(text, Find(text), StarOut) }

// StarOut returns a star for each character but the line ends.
func StarOut(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\r' {
			return r
		}
		return '*'
	}, text)
}

func replace(text string, found []Finding, with func(string) string) string {
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	copied := 0
	for _, f := range found {
		out.WriteString(text[copied:f.Start])
		out.WriteString(with(text[f.Start:f.End]))
		copied = f.End
	}
	out.WriteString(text[copied:])
	return out.String()
}

// scanner remembers how far it has looked, so that no stretch is read twice over.
type scanner struct {
	text string
	// valueEnd and tokenEnd are where the last bare value and the last token's body stopped.
	valueEnd, tokenEnd int
}

// mayOpen rules out nearly every place at which [scanner.findAt] finds nothing.
func mayOpen(text string, at int) bool {
	return isMark[text[at]] || at+2 < len(text) && isOpening[hashOfThree(text[at:])]
}

var isMark = [256]bool{':': true, '=': true, '@': true, '-': true}

// isOpening has the first three bytes of each word that opens a secret, by their hash.
var isOpening [1 << 14]bool

func hashOfThree(s string) int { return (int(s[0])<<7 ^ int(s[1])<<4 ^ int(s[2])) % len(isOpening) }

func init() {
	isOpening[hashOfThree("Bearer")] = true
	for i := range tokenFormats {
		for prefix := range strings.SplitSeq(tokenFormats[i].prefixes, " ") {
			isOpening[hashOfThree(prefix)] = true
			tokenStarts[prefix[0]] = append(tokenStarts[prefix[0]], tokenStart{prefix, &tokenFormats[i]})
		}
	}
}

func (s *scanner) findAt(at int) (Finding, bool) {
	rest := s.text[at:]
	switch {
	case strings.HasPrefix(rest, "://"):
		return s.inURL(at)
	case rest[0] == ':' || rest[0] == '=':
		return s.assigned(at)
	case rest[0] == '@':
		return s.inDataSource(at)
	case strings.HasPrefix(rest, pemBegin):
		return s.privateKey(at)
	case !s.startsWord(at):
		return Finding{}, false
	case rest[0] == '-':
		return s.afterFlag(at)
	case strings.HasPrefix(rest, "Bearer "):
		return s.afterScheme(at + len("Bearer "))
	}
	return s.token(at)
}

// startsWord also holds after an escape such as \n or %3D, which ends in a letter.
func (s *scanner) startsWord(at int) bool {
	before := s.text[:at]
	switch {
	case at == 0 || !isAlphanumeric(before[at-1]):
		return true
	case at >= 2 && before[at-2] == '\\':
		return true
	}
	return at >= 3 && before[at-3] == '%'
}

// span returns where a run of fitting bytes ends.
func (s *scanner) span(from int, fits func(byte) bool) int {
	for from < len(s.text) && fits(s.text[from]) {
		from++
	}
	return from
}

// spanBack returns where a run of at most so many fitting bytes starts.
func (s *scanner) spanBack(to, most int, fits func(byte) bool) int {
	from := to
	for from > 0 && to-from < most && fits(s.text[from-1]) {
		from--
	}
	for from < to && !utf8.RuneStart(s.text[from]) {
		from++
	}
	return from
}

func isDigit(b byte) bool        { return '0' <= b && b <= '9' }
func isUpper(b byte) bool        { return 'A' <= b && b <= 'Z' }
func isLower(b byte) bool        { return 'a' <= b && b <= 'z' }
func isLetter(b byte) bool       { return isUpper(b) || isLower(b) }
func isAlphanumeric(b byte) bool { return isLetter(b) || isDigit(b) }
func isBlank(b byte) bool        { return b == ' ' || b == '\t' }
func isQuote(b byte) bool        { return b == '"' || b == '\'' || b == '`' }

func has(s string, fits func(byte) bool) bool {
	for i := range len(s) {
		if fits(s[i]) {
			return true
		}
	}
	return false
}

func all(s string, fits func(byte) bool) bool {
	return !has(s, func(b byte) bool { return !fits(b) })
}
