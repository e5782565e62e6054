package act

import (
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/program"
)

// line is one of a named act's commands. It is parsed when a call first runs its program.
type line struct {
	text string
	// program and second are its first two words.
	program, second string
	// variable is the name of the one that it starts by setting, or "".
	variable string

	once   sync.Once
	parsed *Command
}

func linesOf(patterns []string) (lines []*line) {
	for _, pattern := range patterns {
		for _, text := range expandChoices(pattern) {
			l := &line{text: text}
			var rest string
			l.program, rest, _ = strings.Cut(text, " ")
			l.second, _, _ = strings.Cut(rest, " ")
			if isAssignment(l.program) {
				l.variable, _, _ = strings.Cut(l.program, "=")
			}
			lines = append(lines, l)
		}
	}
	return lines
}

func expandChoices(pattern string) []string {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	choices, after, _ := strings.Cut(rest, "}")
	var all []string
	for choice := range strings.SplitSeq(choices, ",") {
		for _, ending := range expandChoices(after) {
			all = append(all, before+choice+ending)
		}
	}
	return all
}

func (l *line) command() *Command {
	l.once.Do(func() { l.parsed = ParseCommand(l.text) })
	return l.parsed
}

func (l *line) match(facts *factSet, cmd *call.Command) answer {
	if !l.mayMatch(facts, cmd) {
		return no
	}
	return l.command().match(facts, cmd)
}

// mayMatch spares most lines their parsing, which costs a hook call more than matching them does.
func (l *line) mayMatch(facts *factSet, cmd *call.Command) bool {
	switch {
	case l.variable != "":
		return len(cmd.Environment)+len(facts.Exported(l.variable)) > 0
	case l.program != cmd.Program():
		return slices.ContainsFunc(cmd.Operands, func(operand program.Argument) bool {
			return operand.Role == program.Execute && strings.HasSuffix(operand.Value, l.program)
		})
	case (l.program == "git" || l.program == "gh") && cmd.Known && len(cmd.Path) > 1:
		return l.second == cmd.Path[1] || l.second[0] == '-'
	}
	return true
}

func matchLines(lines []*line, facts *factSet, cmd *call.Command) answer {
	best := no
	name := cmd.Program()
	runsScript := slices.ContainsFunc(cmd.Operands, func(operand program.Argument) bool { return operand.Role == program.Execute })
	for _, l := range lines {
		// Nearly every line is for another program.
		if l.program == name || runsScript || l.variable != "" {
			best = max(best, l.match(facts, cmd))
		}
	}
	return best
}
