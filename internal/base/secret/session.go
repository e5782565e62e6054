package secret

import "strings"

// inCookies finds the session among the cookies of a header, whose list starts at a place.
func (s *scanner) inCookies(at int) (Finding, bool) {
	end := s.spanUpTo(at, longestLine, func(b byte) bool { return b != '\n' && !isQuote(b) })
	for cookie := range strings.SplitSeq(s.text[at:end], ";") {
		name, value, _ := strings.Cut(cookie, "=")
		start := at + len(name) + len("=")
		at += len(cookie) + len(";")
		name, value = strings.ToLower(name), strings.TrimRight(value, " \r\\")
		if !strings.Contains(name, "sess") && !strings.HasSuffix(name, "sid") {
			continue // A token is known by its name anywhere.
		}
		if f, ok := judge(randomName, value, inSetting).at(start, start+len(value), "a session's cookie"); ok {
			return f, true
		}
	}
	return Finding{}, false
}

// inLoginPair finds the password of auth=("user", "password"), given the place after the bracket.
func (s *scanner) inLoginPair(at int) (Finding, bool) {
	comma := s.spanUpTo(at, longestName, func(b byte) bool { return b != ',' && b != ')' && b != '\n' })
	if s.byteAt(comma) != ',' {
		return Finding{}, false
	}
	return s.stringAt(s.afterBlanks(comma+1), label{"password", passwordName})
}
