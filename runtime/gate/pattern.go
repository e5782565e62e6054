package gate

import (
	"context"
	"regexp"
	"strings"

	"github.com/employee/employee/internal/base/safe"
)

// Pattern finds the lines that match a regular expression.
func Pattern(expr string) (Predicate, error) {
	pattern, err := regexp.Compile(expr)
	if err != nil {
		return nil, err
	}
	message := "matches the pattern " + safe.Excerpt(expr, 80)
	return (&patternCheck{pattern: pattern, message: message}).find, nil
}

type patternCheck struct {
	pattern *regexp.Regexp
	message string
}

func (c *patternCheck) find(_ context.Context, in Input) ([]Finding, error) {
	var findings []Finding
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(in.Text, "\ufeff")) {
		number++
		if c.pattern.MatchString(strings.TrimRight(line, "\r\n")) {
			findings = append(findings, Finding{Line: number, Message: c.message})
		}
	}
	return findings, nil
}
