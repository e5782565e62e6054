package secret

import "strings"

// schemes stand before the credential of an Authorization header.
var schemes = [...]string{"Bearer ", "Basic ", "Token ", "ApiKey ", "Api-Key ", "Key ", "Bot ", "OAuth ", "SSWS ", "Splunk "}

// valueAt judges the value that starts at a place, with quotes or without.
func (s *scanner) valueAt(at int, l label, spelt spelling) (Finding, bool) {
	if l.class == plainName {
		return Finding{}, false
	}
	if s.byteAt(at) == '{' { // As ODBC quotes.
		return s.judged(at+1, s.bareValue(at+1), l, apart)
	}
	start, quote := s.afterQuote(at)
	for _, scheme := range schemes {
		if s.hasFold(start, scheme) {
			return s.afterScheme(start + len(scheme))
		}
	}
	if quote != 0 {
		if s.closesString(at) {
			return Finding{}, false
		}
		if value, closed := s.quotedValue(start, quote); closed {
			return s.judged(start, value, l, quoted)
		}
		spelt = bare
	}
	value := s.bareValue(start)
	next := s.span(start+len(value), isBlank)
	if spelt == onOwnLine && next < len(s.text) && !s.isAny(next, "\r\n#") {
		spelt = bare
	}
	return s.judged(start, value, l, spelt)
}

// stringAt judges the value at a place only if it is in quotes.
func (s *scanner) stringAt(at int, l label) (Finding, bool) {
	start, quote := s.afterQuote(at)
	if quote == 0 || s.closesString(at) {
		return Finding{}, false
	}
	if s.hasFold(start, "Basic ") {
		return s.afterScheme(start + len("Basic "))
	}
	value, _ := s.quotedValue(start, quote)
	return s.judged(start, value, l, nearby)
}

// eachString judges a string and those that follow it in a list. It keeps all findings but the last, which it returns.
func (s *scanner) eachString(at int, l label) (Finding, bool) {
	f, ok := s.stringAt(at, l)
	isInList := s.isAny(s.spanBack(at, longestGap, isSpace)-1, "[(")
	for ok && isInList && s.byteAt(f.End+1) == ',' {
		next, found := s.stringAt(s.spanUpTo(f.End+2, longestGap, isSpace), l)
		if !found {
			break
		}
		s.keep(f)
		f = next
	}
	return f, ok
}

// wrapped judges a value that is in brackets or on the next line, where other things than values stand too.
func (s *scanner) wrapped(at int, l label) (Finding, bool) {
	start := s.afterOpeners(at)
	switch {
	case start == at:
		return Finding{}, false
	case s.isString(start):
		return s.eachString(start, l)
	}
	value := s.bareValue(start)
	end := start + len(value)
	if end < len(s.text) && !s.isAny(end, "\r\n]") {
		return Finding{}, false
	}
	return s.judged(start, value, l, apart)
}

// afterOpeners steps over line ends, opening brackets and a list's bullet.
func (s *scanner) afterOpeners(at int) int {
	at = s.spanUpTo(at, longestGap, func(b byte) bool { return isSpace(b) || b == '(' || b == '[' })
	if s.has(at, "- ") {
		return at + len("- ")
	}
	return at
}

// afterQuote steps over an opening quote, which is escaped if the text is JSON, and has a prefix in b"…".
func (s *scanner) afterQuote(at int) (start int, quote byte) {
	start = at
	if s.isAny(at, `\bruL@`) {
		start++
	}
	if isQuote(s.byteAt(start)) {
		return start + 1, s.text[start]
	}
	return at, 0
}

func (s *scanner) isString(at int) bool {
	_, quote := s.afterQuote(at)
	return quote != 0
}

// closesString reports a quote that ends the string which the name is in, as in input("Password: ").
func (s *scanner) closesString(at int) bool {
	if !isQuote(s.byteAt(at)) || !s.isAny(at+1, ")]},;+.% ") {
		return false
	}
	return strings.Count(s.lineBefore(at), s.text[at:at+1])%2 == 1
}

// quotedValue returns the text up to a closing quote on the same line.
func (s *scanner) quotedValue(start int, quote byte) (value string, closed bool) {
	end := s.span(start, func(b byte) bool { return b != quote && b != '\n' })
	if s.byteAt(end) != quote {
		return "", false
	}
	return strings.TrimSuffix(s.text[start:end], `\`), true
}

func isInBareValue(b byte) bool { return isInURL(b) && b != '&' && b != ';' && b != ',' }

const closingMarks = ".:)]}"

// bareValue returns the unquoted value at a place, without the marks of a sentence or a list after it.
func (s *scanner) bareValue(start int) string {
	// A value inside another is read again, but only so often that the time stays linear.
	if start < s.valueEnd && s.valueBytes > 4*(start+longestURL) {
		return ""
	}
	end := s.span(start, isInBareValue)
	s.valueEnd, s.valueBytes = end, s.valueBytes+end-start
	return strings.TrimRight(s.text[start:end], closingMarks)
}

// afterTail steps over the rest of a secret that has & or a comma in it. It stops at the next setting.
func (s *scanner) afterTail(end int) int {
	for s.isAny(end, "&,") {
		next := s.span(end+1, func(b byte) bool { return isInBareValue(b) && b != '=' && b != ':' })
		part := strings.TrimRight(s.text[end+1:next], closingMarks)
		if part == "" || s.isAny(next, "=:") {
			break
		}
		end += 1 + len(part)
	}
	return end
}

// judged prefers a token's own format, which has a better name and is never in doubt.
func (s *scanner) judged(start int, value string, l label, spelt spelling) (Finding, bool) {
	if value == "" {
		return Finding{}, false
	}
	v := l.judge(value, spelt)
	if v == none {
		return Finding{}, false
	}
	if f, ok := s.token(start); ok && f.End == start+len(value) {
		return f, true
	}
	return v.at(start, start+len(value), kindUnder(l.name))
}

// afterScheme finds the credential of an Authorization header.
func (s *scanner) afterScheme(start int) (Finding, bool) {
	const header = "an Authorization header"
	value := s.bareValue(start)
	if len(value) >= 8 && strings.HasSuffix(value, "=") { // Base64 with its padding.
		return sure.at(start, start+len(value), kindUnder(header))
	}
	return s.judged(start, value, label{header, keyName}, bare)
}
