package secret

import "strings"

// longestName bounds how far back a key is read.
const longestName = 64

func isInName(b byte) bool { return isAlphanumeric(b) || b == '_' || b == '-' }

// assigned finds the secret that follows the colon or equals sign at a place,
// if the key before it says that it is one.
func (s *scanner) assigned(at int) (Finding, bool) {
	if f, ok := s.botToken(at); ok {
		return f, true
	}
	nameEnd := s.spanBack(at, longestName, isBlank)
	nameEnd = s.spanBack(nameEnd, 3, func(b byte) bool { return isQuote(b) || b == '\\' || b == ']' || b == '*' })
	nameStart := s.spanBack(nameEnd, longestName, isInName)
	name := strings.TrimLeft(s.text[nameStart:nameEnd], "-")
	isTight := s.text[at] == '=' && nameEnd == at
	isParameter := isTight && nameStart > 0 && strings.IndexByte("?&;", s.text[nameStart-1]) >= 0
	class := classOf(name)
	if isParameter {
		class = max(class, classOfParameter(name))
	}
	isPartOfAddress := s.text[at] == ':' && nameStart > 0 && s.text[nameStart-1] == ':' // As in an ARN.
	if class == plainName || isPartOfAddress {
		return Finding{}, false
	}
	operator := s.text[at:s.span(at, func(b byte) bool { return b == ':' || b == '=' || b == '>' })]
	if operator != ":" && operator != "=" && operator != ":=" && operator != "=>" {
		return Finding{}, false
	}
	start := at + len(operator)
	isSetting := isTight && (isParameter || !has(name, isLower) || s.text[nameStart] == '-')
	switch {
	case isSetting:
		return s.valueAt(start, name, class, inSetting)
	case operator == ":" && s.startsLine(nameStart):
		return s.valueAt(s.afterBlockMark(s.span(start, isBlank)), name, class, onOwnLine)
	}
	if strings.HasPrefix(s.text[start:], "** ") { // It closes a bold label in Markdown.
		start += len("**")
	}
	return s.valueAt(s.span(start, isBlank), name, class, bare)
}

// classOfParameter knows the names that hold a secret only in a URL or a connection string.
func classOfParameter(name string) nameClass {
	switch strings.ToLower(name) {
	case "pwd", "pass":
		return passwordName
	case "sig", "signature", "x-amz-signature", "x-goog-signature", "sharedaccesssignature", "auth", "appid":
		return vagueName
	case "key", "code":
		return randomName
	}
	return plainName
}

func (s *scanner) startsLine(at int) bool {
	indent := s.spanBack(at, longestName, func(b byte) bool { return isBlank(b) || b == '-' })
	return indent == 0 || s.text[indent-1] == '\n'
}

// afterBlockMark steps over the | or > that puts a YAML value on the next line.
func (s *scanner) afterBlockMark(at int) int {
	end := s.span(at, func(b byte) bool { return b == '|' || b == '>' || b == '-' || b == '\r' })
	if end == at || end == len(s.text) || s.text[end] != '\n' {
		return at
	}
	return s.span(end+1, isBlank)
}

// valueAt judges the value that starts at a place.
func (s *scanner) valueAt(start int, name string, class nameClass, spelt spelling) (Finding, bool) {
	start, quote := s.afterQuote(start)
	for _, scheme := range [...]string{"Bearer ", "bearer ", "Basic ", "Token ", "token "} {
		if strings.HasPrefix(s.text[start:], scheme) {
			return s.afterScheme(start + len(scheme))
		}
	}
	if quote != 0 {
		end := s.span(start, func(b byte) bool { return b != quote && b != '\n' })
		if end < len(s.text) && s.text[end] == quote {
			value := strings.TrimSuffix(s.text[start:end], `\`)
			return s.unlessKnown(start, value, name, judge(class, value, quoted))
		}
		spelt = bare // The quote closes a string that the key was in.
	}
	value := s.bareValue(start)
	rest := s.text[s.span(start+len(value), isBlank):]
	if spelt == onOwnLine && rest != "" && strings.IndexByte("\r\n#", rest[0]) < 0 {
		spelt = bare
	}
	return s.unlessKnown(start, value, name, judge(class, value, spelt))
}

// afterQuote steps over an opening quote, which is escaped if the text is JSON.
func (s *scanner) afterQuote(at int) (start int, quote byte) {
	start = at
	if strings.HasPrefix(s.text[at:], `\`) {
		start++
	}
	if start < len(s.text) && isQuote(s.text[start]) {
		return start + 1, s.text[start]
	}
	return at, 0
}

// bareValue returns the unquoted value at a place, without the marks of a sentence or a list after it.
func (s *scanner) bareValue(start int) string {
	if start < s.valueEnd { // It is part of one that was judged already.
		return ""
	}
	end := s.span(start, func(b byte) bool { return isInURL(b) && b != '&' && b != ';' && b != ',' })
	if end-start > longestURL {
		s.valueEnd = end
	}
	return strings.TrimRight(s.text[start:end], ".:)]}")
}

// unlessKnown prefers a token's own format, which has a better name and is never in doubt.
func (s *scanner) unlessKnown(start int, value, name string, v verdict) (Finding, bool) {
	if value == "" {
		return Finding{}, false
	}
	if f, ok := s.token(start); ok && f.End == start+len(value) {
		return f, true
	}
	return v.at(start, start+len(value), kindUnder(name))
}

// afterScheme finds the credential of an Authorization header.
func (s *scanner) afterScheme(start int) (Finding, bool) {
	value := s.bareValue(start)
	isPadded := len(value) >= 8 && strings.HasSuffix(value, "=")
	return s.unlessKnown(start, value, "an Authorization header", max(judge(keyName, value, bare), verdictIf(isPadded, sure)))
}

// afterFlag finds a secret that is an option's argument.
func (s *scanner) afterFlag(at int) (Finding, bool) {
	if at > 0 && !isSpace(s.text[at-1]) {
		return Finding{}, false
	}
	end := s.span(at, isInName)
	if end == at+1 { // A list's bullet.
		return Finding{}, false
	}
	flag, start := s.text[at:end], s.span(end, isBlank)
	line := s.text[s.spanBack(at, 200, func(b byte) bool { return b != '\n' }):at]
	switch {
	case strings.HasPrefix(flag, "-p") && len(flag) > 2 && strings.Contains(line, "mysql"):
		return s.valueAt(at+2, "-p", passwordName, bare)
	case start == end:
		return Finding{}, false
	case flag == "-p" && strings.HasSuffix(line, "sshpass "):
		return s.valueAt(start, flag, passwordName, inSetting)
	case (flag == "-u" || flag == "--user") && strings.Contains(line, "curl "):
		start, _ = s.afterQuote(start)
		f, ok := inUserInfo(s.bareValue(start)+"@host.", false)
		return Finding{Start: start + f.Start, End: start + f.End, Kind: "a password for curl", Doubtful: f.Doubtful}, ok
	case strings.HasPrefix(flag, "--") && IsName(flag) && !strings.HasPrefix(s.text[start:], "-"):
		return s.valueAt(start, flag, classOf(flag), bare)
	}
	return Finding{}, false
}
