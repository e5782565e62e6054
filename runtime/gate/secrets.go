package gate

import (
	"context"
	"strings"

	"github.com/employee/employee/internal/base/secret"
)

// Secrets finds tokens, private keys, and passwords in URLs and under keys such as
// api_key. Placeholders, variables, hashes and a test's values are none. A finding
// says what kind it is, and never quotes it.
func Secrets(ctx context.Context, in Input) ([]Finding, error) {
	if err := spend(ctx, len(in.Text), stepsForSecretsByte); err != nil {
		return nil, err
	}
	var findings []Finding
	line, counted := 1, 0
	for _, found := range secret.Find(in.Text) {
		line += strings.Count(in.Text[counted:found.Start], "\n")
		counted = found.Start
		if !found.Doubtful && len(findings) <= maxFindings {
			findings = append(findings, Finding{Line: line, Message: "has " + found.Kind, Start: found.Start, End: found.End})
		}
	}
	return findings, nil
}
