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
	for at := 0; at < len(text); at++ {
		if !mayOpen(text, at) {
			continue
		}
		f, ok := s.findAt(at)
		if !ok {
			continue
		}
		s.keep(f)
		next := f.End
		if f.Doubtful { // It may have a sure one inside.
			next = f.Start
		}
		at = max(at, next-1)
	}
	return s.found
}

// keep adds a finding. One that is known by what follows it may reach back over earlier ones.
func (s *scanner) keep(f Finding) {
	for len(s.found) > 0 && s.found[len(s.found)-1].End > f.Start {
		last := s.found[len(s.found)-1]
		f.Start, f.End, f.Doubtful = min(f.Start, last.Start), max(f.End, last.End), f.Doubtful && last.Doubtful
		s.found = s.found[:len(s.found)-1]
	}
	s.found = append(s.found, f)
}

// FindUnder is [Find] for the whole value of a key, as in YAML or JSON. A [Container] says which key counts.
func FindUnder(key, value string) []Finding {
	if isCommand(key) {
		return findAfter(key, value)
	}
	found := Find(value)
	if len(found) == 0 && strings.Contains(value, "/") && strings.Contains(strings.ToLower(key), "webhook") {
		found = inOwnWebhook(value)
	}
	if len(found) > 0 || !hasStem(lastOfName(key)) {
		return found
	}
	l := labelOf(lastOfName(key))
	if l.class == plainName {
		return nil
	}
	trimmed := strings.TrimSpace(value)
	start := strings.Index(value, trimmed)
	if f, ok := l.judge(trimmed, whole).at(start, start+len(trimmed), kindUnder(key)); ok {
		return []Finding{f}
	}
	return nil
}

// findAfter returns the secrets of a value that goes on from another text.
func findAfter(before, value string) (found []Finding) {
	for _, f := range Find(before + value) {
		if f.End > len(before) {
			f.Start, f.End = max(0, f.Start-len(before)), f.End-len(before)
			found = append(found, f)
		}
	}
	return found
}

// IsDistinctive reports a secret that can be hidden wherever it turns up. A password such as "production" is also a word of the rules.
func IsDistinctive(value string, f Finding) bool {
	isOrdinary := !has(value, isDigit) && len(value) < 16 && all(value, isInName) || isAmount(value)
	return len(value) >= 6 && (looksRandom(value) || !f.Doubtful && !isOrdinary)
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

// MaskRandom stars out each word that looks random, in a text whose names cannot be trusted to say which are secrets.
func MaskRandom(text string) string {
	s := scanner{text: text}
	for start := 0; start < len(text); {
		end := s.span(start, isInName)
		if looksRandom(text[start:end]) {
			s.keep(Finding{Start: start, End: end})
		}
		start = end + 1
	}
	return replace(text, s.found, StarOut)
}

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
	hide := func(f Finding) {
		out.WriteString(text[copied:f.Start])
		out.WriteString(with(text[f.Start:f.End]))
		copied = f.End
	}
	for _, f := range found {
		if f.Kind != privateKeyKind {
			hide(f)
			continue
		}
		for _, part := range keyMaterial(text, f) {
			hide(part)
		}
	}
	out.WriteString(text[copied:])
	return out.String()
}

// scanner remembers how far it has looked, so that no stretch is read twice over.
type scanner struct {
	text  string
	found []Finding
	// nameEnd, valueEnd and tokenEnd are where the last name, bare value and token's body stopped.
	nameEnd, valueEnd, tokenEnd int
	// valueBytes is the length of all bare values that were read.
	valueBytes int
}

// mayOpen rules out nearly every place at which [scanner.findAt] finds nothing.
func mayOpen(text string, at int) bool {
	return isMark[text[at]] || at+2 < len(text) && isOpening[hashOfThree(text[at:])]
}

var isMark = [256]bool{':': true, '=': true, '@': true, '-': true}

// isOpening has the first three bytes of each word that opens a secret, by their hash.
var isOpening [1 << 15]bool

func hashOfThree(s string) uint { return hashOf(s[0], s[1], s[2]) }

func hashOf(a, b, c byte) uint { return (uint(a)<<10 ^ uint(b)<<5 ^ uint(c)) % uint(len(isOpening)) }

func init() {
	for _, word := range append(stems[:], "bea", "ide", "coo", "hoo", "dis") {
		upper := strings.ToUpper(word)
		for _, spelt := range [...]string{word, upper, upper[:1] + word[1:]} {
			isOpening[hashOfThree(spelt)] = true
		}
	}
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
	case rest[0] == ':':
		return s.botToken(at)
	case rest[0] == '=':
		return s.parameter(at)
	case rest[0] == '@':
		return s.inDataSource(at)
	case strings.HasPrefix(rest, pemBegin):
		return s.privateKey(at)
	}
	if s.startsWord(at) {
		if f, ok := s.findAtWord(at); ok {
			return f, true
		}
	}
	if s.startsStem(at) {
		return s.named(at)
	}
	return Finding{}, false
}

func (s *scanner) findAtWord(at int) (Finding, bool) {
	switch {
	case s.text[at] == '-':
		return s.afterFlag(at)
	case s.hasFold(at, "Bearer "):
		return s.afterScheme(at + len("Bearer "))
	case s.hasFold(at, "Cookie:"):
		return s.inCookies(at + len("Cookie:"))
	case s.has(at, "auth=("):
		return s.inLoginPair(at + len("auth=("))
	case s.hasFold(at, "identified "):
		return s.afterIdentified(at)
	case s.has(at, "hooks.") || s.has(at, "discord"):
		return s.inBareWebhook(at)
	}
	return s.token(at)
}

func (s *scanner) startsStem(at int) bool {
	for _, stem := range stems {
		if s.hasFold(at, stem) {
			return true
		}
	}
	return false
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

// spanUpTo is [scanner.span] for a run of at most so many bytes.
func (s *scanner) spanUpTo(from, most int, fits func(byte) bool) int {
	to := from
	for to < len(s.text) && to-from < most && fits(s.text[to]) {
		to++
	}
	return to
}

func (s *scanner) afterBlanks(at int) int { return s.spanUpTo(at, longestGap, isBlank) }

func (s *scanner) lineBefore(at int) string {
	before := s.text[max(0, at-longestLine):at]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// byteAt returns 0 for a place outside the text.
func (s *scanner) byteAt(at int) byte {
	if at < 0 || at >= len(s.text) {
		return 0
	}
	return s.text[at]
}

func (s *scanner) isAny(at int, bytes string) bool {
	return strings.IndexByte(bytes, s.byteAt(at)) >= 0
}

func (s *scanner) has(at int, word string) bool { return strings.HasPrefix(s.text[at:], word) }

// hasFold is [scanner.has] in any case, for a word that starts with a letter.
func (s *scanner) hasFold(at int, word string) bool {
	const lowerCase = 0x20
	end := at + len(word)
	return end <= len(s.text) && s.text[at]|lowerCase == word[0]|lowerCase && strings.EqualFold(s.text[at:end], word)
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
