package entry

import (
	"strings"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/entry/act"
)

// readPackage reads "install `left-pad`" and "install Docker".
func (s *spanReader) readPackage(tokens []token) []*act.Act {
	object := trimIgnorable(tokens[1:])
	if len(object) > 2 && object[1].kind == code && object[0].kind == word && !isPreposition(object[0]) { // "a generic `x` package"
		object = object[1:]
	}
	if len(object) == 0 || strings.ContainsAny(object[0].text, " (){}=") {
		return nil
	}
	name, rest := object[0], trimIgnorable(object[1:])
	isCalledOne := has(rest, "package", "dependency", "library", "gem", "crate") || strings.HasPrefix(name.text, "@") && strings.Contains(name.text, "/")
	installs := strings.HasPrefix(tokens[0].key, "install")
	isInCode := name.kind == code && !strings.Contains(name.text, ".") && strings.ToLower(name.text) == name.text
	isOneWord := len(rest) == 0 && name.kind == word && !isGenericNoun(name)
	isLone := isOneWord && (installs || s.isOfPackages() && !isPlural(name))
	if isFlagToken(name) || !strings.ContainsFunc(name.text, isASCIILetter) {
		return nil
	}
	if !isInCode && !isCalledOne && !isLone {
		return nil
	}
	isPlainlyName := isInCode || isUpper(name.text[0]) || program.Knows(name.key)
	isSure := installs && isPlainlyName || isCalledOne && !tokens[0].is("use")
	if !isSure { // It may as well be a word of some code, or a kind of software.
		s.unread = append(s.unread, tokens)
	}
	return []*act.Act{{Deed: &act.Package{Name: strings.TrimRight(strings.ToLower(name.text), "-*")}}}
}

func (r *reader) isOfPackages() bool {
	return textsearch.ContainsAny(strings.ToLower(r.text), "librar", "package", "dependenc", "utilit", "framework", "client", "sdk")
}
