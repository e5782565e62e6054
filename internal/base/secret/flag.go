package secret

import (
	"slices"
	"strings"
)

// passwordFlags are the short options that take a password, by a word of the command that has them.
var passwordFlags = [...]struct{ flag, word string }{{"-p", "sshpass"}, {"-p", "login"}, {"-a", "redis-cli"}, {"-P", "sqlcmd"}}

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
	switch {
	case flag == "--user" && start > end || flag == "-u":
		return s.afterUser(at, start)
	case strings.HasPrefix(flag, "-u"):
		return s.afterUser(at, at+len("-u"))
	case strings.HasPrefix(flag, "-p") && flag != "-p":
		return s.afterMySQLFlag(at)
	case start == end || s.byteAt(start) == '-':
		return Finding{}, false
	case strings.HasPrefix(flag, "--"):
		return s.valueAt(start, labelOf(flag), bare)
	}
	for _, known := range passwordFlags {
		if flag == known.flag && s.isFlagOf(at, known.word) && !isPorts(s.bareValue(start)) {
			return s.valueAt(start, label{flag, passwordName}, inSetting)
		}
	}
	return Finding{}, false
}

// isFlagOf reports an option with a word before it, and no other command or use of that option between.
func (s *scanner) isFlagOf(at int, word string) bool {
	_, between, found := strings.Cut(s.commandBefore(at), word+" ")
	return found && !strings.Contains(between, s.text[at:at+2]) && !strings.Contains(between, "ssh ")
}

func (s *scanner) commandBefore(at int) string {
	line := s.lineBefore(at)
	return line[strings.LastIndexAny(line, ";&|")+1:]
}

// afterUser reads the user:password of curl.
func (s *scanner) afterUser(flag, start int) (Finding, bool) {
	if !strings.Contains(s.lineBefore(flag), "curl ") {
		return Finding{}, false
	}
	start, _ = s.afterQuote(start)
	f, ok := inUserInfo(s.bareValue(start)+"@host.", false)
	return Finding{Start: start + f.Start, End: start + f.End, Kind: "a password for curl", Doubtful: f.Doubtful}, ok
}

// afterMySQLFlag reads a password that is joined to -p.
func (s *scanner) afterMySQLFlag(at int) (Finding, bool) {
	isClient := func(word string) bool {
		slash := strings.LastIndexByte(word, '/')
		return strings.Contains(word[slash+1:], "mysql") && (slash < 0 || strings.Contains(word, "bin/"))
	}
	line := s.lineBefore(at)
	if !strings.Contains(line, "mysql") || !slices.ContainsFunc(strings.Fields(line), isClient) || isPorts(s.bareValue(at+2)) {
		return Finding{}, false
	}
	return s.valueAt(at+2, label{"-p", passwordName}, bare)
}

// isPorts reports what -p publishes in Docker, such as 3306:3306.
func isPorts(value string) bool {
	value = strings.TrimSuffix(value, "/tcp")
	return strings.Contains(value, ":") && all(value, func(b byte) bool { return isDigit(b) || b == ':' || b == '.' })
}
