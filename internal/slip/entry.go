package slip

import (
	"slices"
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/base/typography"
)

// Entry checks a prohibition, an approval or an alias. The grammar of entries
// reads through most typography, so this is only what it would have to guess at.
func Entry(entry string) *Slip {
	if typography.IsASCII(entry) && !strings.ContainsAny(entry, `^$\|(*/`) {
		return nil
	}
	return first(typography.Plain(entry), longDashFlag, brokenSettingsRule, entryAsRegexp)
}

// longDashFlag finds "git push –force", whose dash may have been one hyphen or two.
func longDashFlag(entry string) *Slip {
	for _, dash := range []string{"–", "—"} {
		_, rest, found := strings.Cut(entry, " "+dash)
		opening, _ := ends(rest)
		closesAside := strings.Contains(strings.ReplaceAll(rest, " "+dash, ""), dash)
		if found && typography.IsLetter(opening) && !closesAside {
			return &Slip{"has " + dash + " where a flag has hyphens, so the flag would be misread", "write - or --; a dash in a sentence takes a space on both sides or on neither"}
		}
	}
	return nil
}

// settingsTools are the tools whose rules in Claude Code's settings take an argument.
var settingsTools = []string{"Bash", "PowerShell", "Read", "Edit", "Write", "WebFetch"}

func brokenSettingsRule(entry string) *Slip {
	name, argument, hasArgument := strings.Cut(entry, "(")
	at := slices.IndexFunc(settingsTools, func(tool string) bool { return strings.EqualFold(tool, strings.TrimSpace(name)) })
	if !hasArgument || at < 0 {
		return nil
	}
	tool := settingsTools[at]
	isRuleOnly := strings.ContainsAny(argument, "*:") || tool == "Bash"
	switch {
	case name == tool && !strings.Contains(argument, ")"):
		return &Slip{"opens a rule of Claude Code's settings and does not close it", "add the ), and quote a rule that has a comma"}
	case name != tool && isRuleOnly && strings.HasSuffix(argument, ")"):
		return &Slip{"is nearly a rule of Claude Code's settings, and would match nothing", "start it with " + tool + "("}
	}
	return nil
}

// entryAsRegexp leaves alone sentences and code spans, which may well speak of one.
func entryAsRegexp(entry string) *Slip {
	const mostWords = 4
	if strings.Count(entry, " ") >= mostWords || strings.ContainsAny(entry, "`\"'") || settingsRule(entry) != nil {
		return nil
	}
	isAnchored := strings.HasPrefix(entry, "^") || strings.HasSuffix(entry, "$") && strings.Contains(entry, `\.`)
	isDelimited := len(entry) > 2 && entry[0] == '/' && strings.Count(entry, "/") == 2 && strings.Contains(entry, " -") && strings.HasSuffix(entry, "/")
	hasClass := strings.HasPrefix(entry, `\b`) && strings.HasSuffix(entry, `\b`) || textsearch.ContainsAny(entry, `\s+`, `\w+`, `\d+`, "(?i)")
	if isAnchored || isDelimited || hasClass || textsearch.ContainsAny(entry, `.*\.`, ".*-", "_.*", "(.*)") || hasChoice(entry) {
		return &Slip{"is written as a regular expression, but is read as words, a command or a path", "write * for any text and give each choice its own entry, or use a gate of kind pattern"}
	}
	return nil
}

// hasChoice finds "git (push|pull)" and "git push|git pull", and spares "curl|sh".
func hasChoice(entry string) bool {
	left, right, found := strings.Cut(entry, "|")
	if !found || strings.HasPrefix(right, "|") {
		return false
	}
	inGroup := strings.Count(left, "(") > strings.Count(left, ")") && !strings.HasSuffix(left, " ")
	program, _, hasArguments := strings.Cut(left, " ")
	return inGroup || hasArguments && strings.HasPrefix(strings.TrimSpace(right), program+" ")
}

// Scope checks an entry of a scope, which is matched by its words.
func Scope(entry string) *Slip {
	isWord := func(r rune) bool { return r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) }
	if strings.ContainsFunc(entry, isWord) {
		return nil
	}
	return &Slip{"has no word, so it would match no task", "name the work; without in_scope, no task has to match an entry"}
}
