package secret

import "strings"

// Bounds on how far a name, a type or the space before a value is read.
const (
	longestName = 64
	longestGap  = 64
	longestLine = 200
)

func isInName(b byte) bool { return isAlphanumeric(b) || b == '_' || b == '-' }

// mention is a secret's name where it stands in a text.
type mention struct {
	label
	start, end int
	// next is the place after the name and the quotes or brackets that close it.
	next int
}

// named finds the value of the name that a place is in, if that is a secret's name.
func (s *scanner) named(at int) (Finding, bool) {
	if at < s.nameEnd {
		return Finding{}, false
	}
	s.nameEnd = s.span(at, isInName)
	if s.nameEnd-at > longestName {
		return Finding{}, false
	}
	m := s.mentionAt(s.spanBack(at, longestName, isInName), s.nameEnd)
	if m.class == plainName {
		return Finding{}, false
	}
	if f, ok := s.inConnection(m.start, m.end, m.label); ok {
		return f, true
	}
	// These are the ways in which a value follows its name. The first that finds one wins.
	forms := [...]func(mention) (Finding, bool){
		s.assigned, s.declared, s.operand, s.operandBefore, s.secondArgument, s.inElement, s.inPair, s.inProse,
	}
	for _, form := range forms {
		if f, ok := form(m); ok {
			return f, true
		}
	}
	return Finding{}, false
}

func (s *scanner) mentionAt(start, end int) mention {
	m := mention{label: labelOf(strings.TrimLeft(s.text[start:end], "-")), start: start, end: end}
	m.next = s.spanUpTo(end, 3, func(b byte) bool { return isQuote(b) || b == '\\' || b == ']' || b == '*' })
	if s.byteAt(start-1) == ' ' && mayEndPhrase(m.name) {
		m.label = m.after(s.text[s.spanBack(start-1, longestName, isLetter) : start-1])
	}
	if m.class == plainName && strings.HasSuffix(strings.ToLower(m.name), "s") && s.opensList(m.next) {
		m.class = classOf(m.name[:len(m.name)-1])
	}
	return m
}

// opensList reports an operator with a list after it, which is all that a plural may hold.
func (s *scanner) opensList(at int) bool {
	value := s.spanUpTo(at, longestGap, func(b byte) bool { return isSpace(b) || b == ':' || b == '=' || b == '>' })
	return s.byteAt(value) == '[' || s.has(value, "- ")
}

// parameter finds the value after the equals sign of a URL's query or a connection string.
func (s *scanner) parameter(equals int) (Finding, bool) {
	start := s.spanBack(equals, longestName, isInName)
	name := s.text[start:equals]
	l := label{name, classOfParameter(name)}
	if f, ok := s.inConnection(start, equals, l); ok {
		return f, true
	}
	if !s.isAny(start-1, "?&;") {
		return Finding{}, false
	}
	return s.valueAt(equals+1, l, inSetting)
}

// assigned reads "name: value" and "name = value".
func (s *scanner) assigned(m mention) (Finding, bool) {
	at := s.afterBlanks(m.next)
	operator := s.text[at:s.spanUpTo(at, 3, func(b byte) bool { return strings.IndexByte(":=>?", b) >= 0 })]
	switch operator {
	case ":":
		if s.byteAt(m.start-1) == ':' || s.has(m.end, ":-") { // As in an ARN, or in a shell variable with a default.
			return Finding{}, false
		}
	case "=", ":=", "=>", "?=":
	default:
		return Finding{}, false
	}
	start := at + len(operator)
	if s.has(start, "** ") { // It closes a bold label in Markdown.
		start += len("**")
	}
	isTight := operator == "=" && at == m.end
	isParameter := isTight && s.isAny(m.start-1, "?&;")
	spelt := bare
	switch {
	case isParameter || isTight && (!has(m.name, isLower) || s.text[m.start] == '-'):
		spelt = inSetting
	case operator == ":" && s.startsLine(m):
		spelt, start = onOwnLine, s.afterBlockMark(s.afterBlanks(start))
	default:
		start = s.afterBlanks(start)
	}
	f, ok := s.valueAt(start, m.label, spelt)
	switch {
	case !ok:
		return s.wrapped(start, m.label)
	case !isParameter && !isQuote(s.byteAt(f.Start-1)):
		f.End = s.afterTail(f.End)
	}
	return f, true
}

// startsLine reports the key of a line of YAML. A capital after a bullet starts a sentence.
func (s *scanner) startsLine(m mention) bool {
	indent := s.spanBack(m.start, longestGap, func(b byte) bool { return isBlank(b) || b == '-' })
	isSentence := strings.Contains(s.text[indent:m.start], "-") && isCapitalized(m.name)
	return !isSentence && (indent == 0 || s.text[indent-1] == '\n')
}

// afterBlockMark steps over the | or > that puts a YAML value on the next line.
func (s *scanner) afterBlockMark(at int) int {
	end := s.span(at, func(b byte) bool { return b == '|' || b == '>' || b == '-' || b == '\r' })
	if !s.isAny(at, "|>") || s.byteAt(end) != '\n' {
		return at
	}
	return s.span(end+1, isBlank)
}

// declared reads "name: type = value" and "name type = value".
func (s *scanner) declared(m mention) (Finding, bool) {
	start := s.spanUpTo(m.end, 2, func(b byte) bool { return b == '?' || b == ':' })
	end := s.spanUpTo(start, longestGap, func(b byte) bool { return isAlphanumeric(b) || strings.IndexByte("_.&[]<>|*?' ", b) >= 0 })
	kind := strings.TrimSpace(s.text[start:end])
	if kind == "" || s.byteAt(end) != '=' {
		return Finding{}, false
	}
	isAnnotation := s.text[start] == ' ' && start > m.end && (!strings.Contains(kind, " ") || strings.ContainsAny(kind, "|&"))
	isOneWord := !strings.Contains(kind, " ") && s.text[end-1] == ' ' && s.isAny(start, " [")
	if !isAnnotation && !isOneWord {
		return Finding{}, false
	}
	value := s.afterBlanks(end + 1)
	if s.isString(value) {
		return s.valueAt(value, m.label, bare)
	}
	return s.wrapped(value, m.label)
}

// operators compare a name with a value, or give it a default.
var operators = [...]string{"===", "!==", "==", "!=", "||", "??", "?:", "or ", "in ", "not in ", "startsWith ", "endsWith ", "contains "}

// operand reads `name == "value"` and `name || "value"`.
func (s *scanner) operand(m mention) (Finding, bool) {
	at := s.spanUpTo(m.next, longestGap, func(b byte) bool { return isBlank(b) || b == ')' })
	for _, operator := range operators {
		if s.has(at, operator) {
			return s.eachString(s.afterOpeners(at+len(operator)), m.label)
		}
	}
	return Finding{}, false
}

// operandBefore reads `"value" == input.name`.
func (s *scanner) operandBefore(m mention) (Finding, bool) {
	path := s.spanBack(m.start, longestName, isDotted)
	before := strings.TrimSuffix(s.text[:path], " ")
	if !strings.HasSuffix(before, "==") && !strings.HasSuffix(before, "!=") {
		return Finding{}, false
	}
	closing := s.spanBack(len(before), 4, func(b byte) bool { return b == '=' || b == '!' || b == ' ' }) - 1
	quote := s.byteAt(closing)
	if !isQuote(quote) || s.isAny(m.end, ".([") {
		return Finding{}, false
	}
	start := s.spanBack(closing, longestLine, func(b byte) bool { return b != quote && b != '\n' })
	if s.byteAt(start-1) != quote {
		return Finding{}, false
	}
	return s.judged(start, s.text[start:closing], m.label, nearby)
}

// secondArgument reads `getenv("name", "value")`.
func (s *scanner) secondArgument(m mention) (Finding, bool) {
	opening := s.spanBack(m.start, 2, func(b byte) bool { return isQuote(b) || b == '\\' })
	if opening == m.start || s.byteAt(opening-1) != '(' || s.byteAt(m.next) != ',' {
		return Finding{}, false
	}
	at := s.spanUpTo(m.next+1, longestGap, isSpace)
	if s.has(at, "default=") {
		at += len("default=")
	}
	return s.stringAt(at, m.label)
}

// inElement reads "<name>value</name>".
func (s *scanner) inElement(m mention) (Finding, bool) {
	if s.byteAt(m.start-1) != '<' || s.byteAt(m.end) != '>' {
		return Finding{}, false
	}
	end := s.span(m.end+1, func(b byte) bool { return b != '<' && b != '\n' })
	if !s.has(end, "</") {
		return Finding{}, false
	}
	return s.judged(m.end+1, s.text[m.end+1:end], m.label, quoted)
}

// inPair reads a name that is itself a value, with a key "value" next, as in a Kubernetes env.
func (s *scanner) inPair(m mention) (Finding, bool) {
	isFiller := func(b byte) bool { return isSpace(b) || isQuote(b) || b == '\\' || b == ',' }
	key := s.spanUpTo(m.next, longestGap, isFiller)
	isPair := s.has(key, "value") || s.has(key, "Value")
	if !isPair || !s.isAny(s.spanBack(m.start, 4, isFiller)-1, ":=") {
		return Finding{}, false
	}
	operator := s.spanUpTo(key+len("value"), 3, isFiller)
	if !s.isAny(operator, ":=") {
		return Finding{}, false
	}
	return s.valueAt(s.afterBlanks(operator+1), m.label, onOwnLine)
}

// inProse reads a value that only a space, "is" or the bar of a table parts from its name.
func (s *scanner) inProse(m mention) (Finding, bool) {
	at := s.afterBlanks(m.next)
	spelt := apart
	switch {
	case s.has(m.end, ":-"): // A shell variable's default.
		at = m.end + len(":-")
	case s.has(at, "is "):
		at, spelt = s.afterBlanks(at+len("is ")), nearby
	case s.has(at, "| "):
		at, spelt = s.afterBlanks(at+len("| ")), nearby
	case at == m.next || m.class < keyName:
		return Finding{}, false
	case strings.HasSuffix(s.text[:m.start], "ENV "):
		return s.valueAt(at, m.label, inSetting)
	}
	if s.isString(at) {
		return s.stringAt(at, m.label)
	}
	value := s.bareValue(at)
	f, ok := s.judged(at, value, m.label, spelt)
	f.Doubtful = f.Doubtful || m.class < keyName || !looksRandom(value) // It may be a word of the sentence.
	return f, ok
}

// afterIdentified reads SQL's IDENTIFIED BY 'value', which may name a method in between.
func (s *scanner) afterIdentified(at int) (Finding, bool) {
	end := s.spanUpTo(at, longestGap, func(b byte) bool { return isInName(b) || b == ' ' })
	if !strings.EqualFold(s.text[end-len(" by "):end], " by ") {
		return Finding{}, false
	}
	return s.stringAt(end, label{"IDENTIFIED BY", passwordName})
}
