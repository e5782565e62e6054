package slip

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/employee/employee/internal/base/textsearch"
)

// globSyntax finds what is wrong with a glob, whether of paths or of tools.
func globSyntax(glob string) *Slip {
	if !doublestar.ValidatePattern(glob) {
		return &Slip{"is not a glob", "close each [ and {, and use *, **, ?, [a-z] and {a,b}"}
	}
	depth, inClass := 0, false
	for i, r := range glob {
		switch {
		case inClass:
			inClass = r != ']'
		case r == '[':
			inClass = true
		case r == '{':
			depth++
		case r == '}':
			depth--
		case depth > 0 && r == ',':
			if strings.HasPrefix(glob[i+1:], " ") || strings.HasSuffix(glob[:i], " ") {
				return &Slip{"has a space in its braces, which a name would need too", "write {a,b}"}
			}
		case depth > 0 && strings.ContainsRune(separators, r):
			return &Slip{"has " + string(r) + " in its braces, where only a comma parts the choices", "write {a,b}"}
		case strings.ContainsRune(separators, r):
			found := listSlip()
			found.Hint += "; [" + string(r) + "] matches the mark itself"
			return found
		}
	}
	return nil
}

func regexpSlip() *Slip {
	return &Slip{"is written as a regular expression, but is read as a glob", "write * for any text, and {a,b} for a choice"}
}

// globAsRegexp finds the marks of a regular expression that no glob has a use for.
func globAsRegexp(glob string) *Slip {
	isAnchored := strings.HasPrefix(glob, "^") || strings.HasSuffix(glob, "$")
	hasGroup := strings.Contains(glob, "(") && strings.Contains(glob, "|")
	if isAnchored || hasGroup || textsearch.ContainsAny(glob, ".+", "]+", ".*?", "(.*)", ".*/.*", `.*\.`, `\w+`, `\d+`) {
		return regexpSlip()
	}
	return nil
}
