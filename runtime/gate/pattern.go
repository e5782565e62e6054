package gate

import (
	"context"
	"regexp"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/slip"
)

// Pattern finds the lines that match a regular expression. One that could never
// match as it was meant to is an error, as it is in a contract.
func Pattern(expr string) (Predicate, error) {
	if found := slip.Pattern(expr); found != nil {
		return nil, found.Err("the pattern " + safe.Quote(expr))
	}
	pattern, err := regexp.Compile(expr)
	if err != nil {
		return nil, err
	}
	message := "matches the pattern " + safe.Excerpt(expr, 80)
	return (&patternCheck{pattern: pattern, message: message, cost: costOf(pattern)}).find, nil
}

type patternCheck struct {
	pattern *regexp.Regexp
	message string
	cost    patternCost
}

func (c *patternCheck) find(ctx context.Context, in Input) ([]Finding, error) {
	if err := c.cost.spend(ctx, in.Text); err != nil {
		return nil, err
	}
	var findings []Finding
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(in.Text, "\ufeff")) {
		number++
		if len(findings) <= maxFindings && c.pattern.MatchString(strings.TrimRight(line, "\r\n")) {
			findings = append(findings, Finding{Line: number, Message: c.message})
		}
	}
	return findings, nil
}
