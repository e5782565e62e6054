package slip

import (
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/base/typography"
)

// Pattern checks a regular expression that is applied to one line at a time.
func Pattern(expr string) *Slip {
	parsed, err := syntax.Parse(expr, syntax.Perl)
	if err == nil && needsLineBreak(parsed) {
		return &Slip{"needs a line break, but is applied to one line at a time", `write $ for a line's end; in double quotes \n is a break, so use single quotes, or |- for a block`}
	}
	return schemaPattern(expr)
}

// schemaPattern is [Pattern] for a whole string, which may have several lines.
func schemaPattern(expr string) *Slip {
	parsed, err := syntax.Parse(expr, syntax.Perl)
	switch {
	case err != nil:
		return syntaxSlip(expr, err)
	case strings.Contains(expr, "\b"):
		return backspaceSlip()
	case hasMisplacedAnchor(parsed):
		return anchorSlip()
	}
	return patternText(expr)
}

func syntaxSlip(expr string, err error) *Slip {
	hint := "the syntax is RE2, with no look-around"
	if strings.HasPrefix(expr, "*") || strings.Contains(expr, "**") {
		hint = "it is no glob: write .* for any text, and put the names of files under paths"
	}
	return &Slip{"is not a regular expression: " + strings.TrimPrefix(safe.Shorten(err.Error(), 120), "error parsing regexp: "), hint}
}

func backspaceSlip() *Slip {
	return &Slip{`has a backspace, which no line has: in double quotes, \b is YAML's escape`, "use single quotes"}
}

func anchorSlip() *Slip {
	return &Slip{"has text after $ or before ^, which would never match", `write \$ or \^ for the character itself`}
}

// needsLineBreak reports that every match has a line break in it.
func needsLineBreak(re *syntax.Regexp) bool {
	isBreak := func(r rune) bool { return r == '\n' || r == '\r' }
	switch re.Op {
	case syntax.OpLiteral:
		return slices.ContainsFunc(re.Rune, isBreak)
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			if re.Rune[i] != re.Rune[i+1] || !isBreak(re.Rune[i]) {
				return false
			}
		}
		return true
	}
	return holdsOfEveryMatch(re, needsLineBreak)
}

// needsText reports that no match is empty.
func needsText(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return true
	}
	return holdsOfEveryMatch(re, needsText)
}

// holdsOfEveryMatch asks the parts of an expression that a match cannot do without.
func holdsOfEveryMatch(re *syntax.Regexp, holds func(*syntax.Regexp) bool) bool {
	switch re.Op {
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(re.Sub, holds)
	case syntax.OpRepeat:
		return re.Min > 0 && holds(re.Sub[0])
	case syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !holds(sub) })
	}
	return false
}

// hasMisplacedAnchor finds "$HOME" and "2^8", in any branch.
func hasMisplacedAnchor(re *syntax.Regexp) bool {
	if re.Op == syntax.OpConcat {
		hasText, hasEnded := false, false
		for _, sub := range re.Sub {
			isText := needsText(sub)
			if sub.Op == syntax.OpBeginText && hasText || isText && hasEnded {
				return true
			}
			hasText = hasText || isText
			hasEnded = hasEnded || sub.Op == syntax.OpEndText
		}
	}
	return slices.ContainsFunc(re.Sub, hasMisplacedAnchor)
}

// patternText finds what was pasted along with an expression, or typed in another notation.
func patternText(expr string) *Slip {
	found := first(expr, quotedText, delimited, doubledBackslash, patternTypography)
	if found != nil {
		found.Hint += "; a character that is meant goes in [brackets]"
		return found
	}
	switch {
	case textsearch.ContainsAny(expr, "_*_", " * ", "/*/", "-*-"):
		return &Slip{"has a star that only repeats the character before it", `write .* for any text, or \* for a star`}
	case hasBareClass(expr):
		return &Slip{"has a named class outside brackets, where it matches the letters of its name", "write [[:digit:]], with two pairs"}
	case listsMarkers(expr):
		return &Slip{"is a list, but matches only a line that has all of it, commas too", "put | between the choices"}
	}
	return nil
}

// delimited finds `x`, r"x" and /x/i, and spares a directory such as /etc/.
func delimited(expr string) *Slip {
	opening, closing := ends(expr)
	isCodeSpan := opening == '`' && closing == '`' && strings.Count(expr, "`") == 2 && len(expr) > 2 && !textsearch.ContainsAny(expr, ".*", ".+")
	isRawString := len(expr) > 3 && opening == 'r' && strings.ContainsRune(`"'`, closing) && rune(expr[1]) == closing
	if isCodeSpan || isRawString {
		return quoteSlip(closing)
	}
	inner, flags, closes := strings.Cut(strings.TrimPrefix(expr, "/"), "/")
	if opening != '/' || !closes {
		return nil
	}
	hasFlags := slices.Contains([]string{"i", "g", "m", "gi", "ig", "gm", "im", "gim"}, flags)
	isNoDirectory := isMarker(inner) || textsearch.ContainsAny(inner, `\b`, `\s`, `\(`, " ") || strings.Contains(inner, "|") && !strings.Contains(inner, "(")
	if hasFlags || flags == "" && isNoDirectory {
		return &Slip{"stands between slashes, which a line would need too", "delete them, and write (?i) first to ignore case"}
	}
	return nil
}

// doubledBackslash finds an expression that was copied out of a string of JSON or of a program.
func doubledBackslash(expr string) *Slip {
	if !strings.Contains(expr, `\\`) || strings.Contains(expr, `\\\`) {
		return nil
	}
	hasClass := textsearch.ContainsAny(expr, `\\s+`, `\\s*`, `\\d+`, `\\d{`, `\\w+`, `\\w*`, `\\w{`, `\\S+`)
	hasBoundary := strings.HasSuffix(expr, `\\b`) || strings.HasPrefix(expr, `\\b`) && !strings.HasPrefix(expr, `\\bin`)
	hasDot := strings.Count(expr, `\`) == 2*strings.Count(expr, `\\.`) && !textsearch.ContainsAny(expr, `\\.*`, `\\.+`, `\\.|`, `\\.)`, `:\\`)
	if hasClass || hasBoundary || hasDot {
		return &Slip{"has two backslashes, which match a backslash", "write one, as only double quotes need two"}
	}
	return nil
}

// patternTypography spares a pattern that hunts for such characters, alone or in brackets.
func patternTypography(expr string) *Slip {
	if typography.IsASCII(expr) {
		return nil
	}
	inClass := false
	runes := []rune(" " + expr + " ")
	for i := 1; i < len(runes)-1; i++ {
		before, r, after := runes[i-1], runes[i], runes[i+1]
		switch {
		case r == '\\':
			i++
			runes[i] = '\\' // The w of \w is no letter of a word.
		case r == '[' || r == ']':
			inClass = r == '['
		case !inClass && mangles(before, r, after):
			return characterSlip(r)
		}
	}
	return nil
}

// mangles reports a character that spoils the ASCII word beside it.
func mangles(before, r, after rune) bool {
	opensWord, closesWord := typography.IsLetter(after), typography.IsLetter(before)
	switch {
	case typography.IsInvisible(r) || r == '\u00a0':
		return opensWord || closesWord
	case typography.IsDash(r):
		return opensWord && (before == ' ' || closesWord || typography.IsDash(before))
	}
	return typography.IsFullWidth(r) && opensWord && closesWord
}

func hasBareClass(expr string) bool {
	before, after, found := strings.Cut(expr, "[:")
	name, _, closes := strings.Cut(after, ":]")
	isNamed := slices.Contains([]string{"alnum", "alpha", "blank", "digit", "lower", "punct", "space", "upper", "xdigit"}, name)
	return found && closes && isNamed && strings.Count(before, "[") <= strings.Count(before, "]")
}

// listsMarkers reports "TODO, FIXME".
func listsMarkers(expr string) bool {
	items := strings.Split(expr, ",")
	return len(items) > 1 && !slices.ContainsFunc(items, func(item string) bool { return !isMarker(strings.TrimSpace(item)) })
}

func isMarker(word string) bool {
	return len(word) > 2 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'Z' })
}
