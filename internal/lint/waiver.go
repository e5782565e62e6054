package lint

import (
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/lint/report"
)

// source is a file's text and the waivers in it.
type source struct {
	snippets       report.Snippets
	waivers        map[int][]string // the rules waived on each line
	unknownWaivers []contract.Diagnostic
}

// sourceOf reads comments such as "# employee-lint: allow rule, rule -- why".
// One covers its own line or, if it stands alone, the next line with content.
func sourceOf(validated contract.Report) *source {
	const opening = "employee-lint:"
	lines := validated.Lines
	s := &source{snippets: report.Snippets{Lines: lines}, waivers: map[int][]string{}}
	covered := 0
	for _, start := range validated.Comments(opening) {
		line := []rune(lines[start.Line-1])
		_, comment, _ := strings.Cut(string(line[start.Column-1:]), opening)
		comment, _, _ = strings.Cut(comment, " -- ")
		if rules := waivedRules(comment); rules != nil {
			covered = nextWithContent(lines, max(covered, start.Line))
			s.waivers[covered] = append(s.waivers[covered], rules...)
		} else if len(s.unknownWaivers) < maxWarnings {
			s.unknownWaivers = append(s.unknownWaivers, contract.Diagnostic{
				Severity: contract.Warning,
				Rule:     "unknown-waiver",
				Message:  safe.Quote(strings.TrimSpace(comment)) + " waives nothing",
				Hint:     "write # employee-lint: allow RULE, with an id from docs/rules.md",
				Start:    start,
				End:      contract.Position{Line: start.Line, Column: len(line) + 1},
			})
		}
	}
	return s
}

// nextWithContent returns the first line, from a given one, that is neither blank nor only a comment.
func nextWithContent(lines []string, number int) int {
	for ; number <= len(lines); number++ {
		if content := strings.TrimSpace(lines[number-1]); content != "" && content[0] != '#' {
			break
		}
	}
	return number
}

// waivedRules reads "allow rule, rule". It returns nil unless each is a rule.
func waivedRules(comment string) []string {
	words := strings.Fields(strings.ReplaceAll(comment, ",", " "))
	if len(words) < 2 || words[0] != "allow" {
		return nil
	}
	rules := words[1:]
	if slices.ContainsFunc(rules, func(rule string) bool { return Rules[rule] == "" }) {
		return nil
	}
	return rules
}

func (s *source) waives(d contract.Diagnostic) bool {
	return d.Severity == contract.Warning && slices.Contains(s.waivers[d.Start.Line], d.Rule)
}

func (s *source) finding(d contract.Diagnostic) report.Finding {
	return report.Finding{Diagnostic: d, Snippet: s.snippets.Of(d)}
}
