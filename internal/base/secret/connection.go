package secret

import "strings"

// connectionKeys end the names of settings that stand beside a password in the strings of ODBC, JDBC and ADO.NET.
var connectionKeys = [...]string{
	"server", "host", "hostname", "port", "source", "database", "name", "catalog", "driver", "dsn", "provider",
	"uid", "user", "username", "id", "encrypt", "certificate", "sslmode", "timeout",
}

// inConnection reads the password of such a string, which may have any mark but a semicolon, and that too if it is quoted.
func (s *scanner) inConnection(name, equals int, l label) (Finding, bool) {
	if l.class != passwordName || s.byteAt(equals) != '=' {
		return Finding{}, false
	}
	start, end, next := s.settingValue(equals + 1)
	if !s.followsSetting(name) && !s.precedesSetting(next) {
		return Finding{}, false
	}
	value := s.text[start:end]
	mayBeTemplate := s.byteAt(equals+1) == '{' && !strings.ContainsAny(value, ";#@$%^&~")
	mayBeExpression := start == equals+1 && strings.ContainsAny(value, ".([") && isCode(value)
	if mayBeTemplate || mayBeExpression {
		return s.judged(start, value, l, nearby)
	}
	return s.judged(start, value, l, inSetting)
}

// settingValue returns where a setting's value starts and ends, and the place after the mark that closes it.
func (s *scanner) settingValue(at int) (start, end, next int) {
	closer := s.byteAt(at)
	switch {
	case closer == '{':
		closer = '}'
	case !isQuote(closer):
		end = s.afterBareSetting(at)
		return at, end, end
	case s.closesString(at):
		return at, at, at
	}
	isInside := func(b byte) bool { return b != closer && b != '\n' && !isQuote(b) }
	end = s.spanUpTo(at+1, longestName, isInside)
	for s.byteAt(end) == closer && s.byteAt(end+1) == closer && end-at < longestName { // Doubled, it stands for itself.
		end = s.spanUpTo(end+2, longestName, isInside)
	}
	if s.byteAt(end) != closer {
		return at, at, at
	}
	return at + 1, end, end + 1
}

// afterBareSetting goes past a space only for a word with a digit and a semicolon after it, as a sentence or a command may go on there.
func (s *scanner) afterBareSetting(start int) int {
	end := s.afterTail(start + len(s.bareValue(start)))
	next := end
	for s.byteAt(next) == ' ' && next-start < longestName {
		word := s.text[next+1 : s.spanUpTo(next+1, longestName, isInBareValue)]
		if !has(word, isDigit) {
			break
		}
		next += 1 + len(word)
	}
	if end > start && s.byteAt(next) == ';' {
		return next
	}
	return end
}

func (s *scanner) followsSetting(name int) bool {
	semicolon := s.spanBack(name, 1, isBlank) - 1
	if s.byteAt(semicolon) != ';' {
		return false
	}
	start := s.spanBack(semicolon, longestLine, func(b byte) bool { return b != ';' && b != '\n' })
	return isSetting(s.text[start:semicolon])
}

func (s *scanner) precedesSetting(at int) bool {
	if s.byteAt(at) != ';' {
		return false
	}
	end := s.spanUpTo(at+1, longestName, func(b byte) bool { return isLetter(b) || b == ' ' })
	return s.byteAt(end) == '=' && isSetting(s.text[at+1:end+1])
}

func isSetting(text string) bool {
	key, _, hasValue := strings.Cut(text, "=")
	_, last := cutLastWord(key)
	return hasValue && isAmong(last, connectionKeys[:])
}
