package slip

import (
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/base/typography"
)

// Tool checks the name of a tool or a program, or a glob for some.
func Tool(name string) *Slip {
	name = strings.TrimSpace(name)
	if isPlainName(name) {
		return nil
	}
	return first(name, quotedName, lineBreak, settingsRule, toolAsRegexp, toolGlob, toolTypography, spacedTool)
}

// Grant is [Tool] for an entry of tool_access, which the standard lets be prose
// such as "Jira (read only)". That grants nothing, and the linter says so.
func Grant(name string) *Slip {
	if isProse(strings.TrimSpace(name)) {
		return quotedText(name)
	}
	return Tool(name)
}

// isPlainName is true of nearly every name, and spares it all other tests.
func isPlainName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !typography.IsLetter(r) && (r < '0' || r > '9') && r != '_' && r != '-'
	})
}

// isProse reports words that are no list of names, no glob and no rule of a host's settings.
func isProse(name string) bool {
	if settingsRule(name) != nil || strings.ContainsAny(name, "*{_") {
		return false
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(separators, r) }
	for item := range strings.FieldsFuncSeq(name, isSeparator) {
		if strings.Contains(strings.TrimSpace(item), " ") || strings.ContainsFunc(item, isIdeograph) {
			return true
		}
	}
	return false
}

func settingsRule(name string) *Slip {
	tool, _, hasArgument := strings.Cut(name, "(")
	isRule := hasArgument && isPlainName(tool) && unicode.IsUpper(rune(tool[0]))
	if !isRule {
		return nil
	}
	return &Slip{"is a rule of Claude Code's settings, but only names are read here", "name the tool or the program alone, and put the rule in prohibited_actions or required_approval"}
}

// toolAsRegexp spares "github.*", as some servers have dots in their names.
func toolAsRegexp(name string) *Slip {
	if strings.HasPrefix(name, ".*") || textsearch.ContainsAny(name, "_.*", "-.*", ".*_") {
		return regexpSlip()
	}
	return globAsRegexp(name)
}

func toolGlob(name string) *Slip {
	switch {
	case name == "":
		return &Slip{"has no name, so it would never match", "name a tool"}
	case strings.HasPrefix(name, "!"):
		return &Slip{"starts with !, which leaves nothing out of a list of tools", "list the tools that you mean, or put this one in prohibited_actions"}
	case strings.HasSuffix(name, ".") || strings.HasSuffix(name, ":"):
		return &Slip{"ends in a mark that no tool's name has", "delete it"}
	}
	return globSyntax(name)
}

func toolTypography(name string) *Slip {
	for _, r := range name {
		isOfWord := unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !typography.IsFullWidth(r) && !typography.IsInvisible(r)
		if unicode.IsControl(r) || r > unicode.MaxASCII && !isOfWord {
			return characterSlip(r)
		}
	}
	return nil
}

// spacedTool spares a program's path, whose directories may have spaces.
func spacedTool(name string) *Slip {
	if !strings.Contains(name, " ") || strings.ContainsAny(name, `/\`) {
		return nil
	}
	return &Slip{
		"has a space, but is no label of enforcement.tools, so it would never match",
		"give each tool or program its own entry, with no arguments; ? matches a space in a name",
	}
}

// Label checks the name that enforcement.tools gives to some tools.
func Label(name string) *Slip { return first(name, quotedText, hiddenCharacter) }
