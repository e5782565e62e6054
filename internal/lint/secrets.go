package lint

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/policy/redact"
)

const secretHint = "name a variable in its place, such as ${API_KEY}, and revoke it if the file was shared"

// secretsOf returns the texts to hide in the snippets of a file that does not load.
func secretsOf(invalid contract.Report) []string {
	secrets := redact.PrivateValues(invalid)
	for v, found := range redact.Secrets(invalid.Field("")) {
		secrets = withSecret(secrets, v, found[0])
	}
	return secrets
}

// withSecret keeps only so many, as each snippet is searched for all of them.
func withSecret(secrets []string, v *contract.Value, f secret.Finding) []string {
	if len(secrets) >= maxWarnings {
		return secrets
	}
	return append(secrets, v.Text[f.Start:f.End])
}

// checkSecrets warns of those in the values, the comments and the body.
func (r *reviewer) checkSecrets(lines []string) {
	r.secrets = redact.PrivateValues(r.contract)
	warned := map[int]bool{}
	for v, found := range redact.Secrets(r.contract.Field("")) {
		start, _ := r.contract.Locate(v)
		warned[start.Line] = true
		r.secrets = withSecret(r.secrets, v, found[0])
		switch {
		case r.isRefusedTest(v):
		case found[0].Kind == secret.URLPassword:
			r.warn(v, "url-password", "has a password in a URL", "name a variable in its place, such as ${DB_PASSWORD}")
		default:
			r.warn(v, "secret", "has a secret: "+found[0].Kind, secretHint)
		}
	}
	body := len(lines)
	if len(r.contract.Sections) > 0 {
		body = r.contract.Sections[0].Line - 1
	}
	for i, line := range lines[:body] {
		if comment := strings.IndexByte(line, '#'); comment >= 0 && !warned[i+1] {
			r.checkText(line, comment, i+1, "a comment")
		}
	}
	r.checkText(strings.Join(lines[body:], "\n"), 0, body+1, "the Markdown body")
}

// isRefusedTest reports a value of a test that shows a secret being stopped, which needs a made-up one.
func (r *reviewer) isRefusedTest(v *contract.Value) bool {
	test, _, _ := strings.Cut(v.Path(), "]")
	return strings.HasPrefix(test, "enforcement.tests[") && r.contract.Field(test+"].expect").String() != "allow"
}

// checkText reads a text that starts on a line, from an offset on.
func (r *reviewer) checkText(text string, from, line int, place string) {
	counted := 0
	for _, f := range secret.Find(text[from:]) {
		if len(r.found) >= maxWarnings {
			return
		}
		start := from + f.Start
		line += strings.Count(text[counted:start], "\n")
		counted = start
		column := utf8.RuneCountInString(text[strings.LastIndexByte(text[:start], '\n')+1:start]) + 1
		firstLine, _, _ := strings.Cut(text[start:from+f.End], "\n")
		r.found = append(r.found, contract.Diagnostic{
			Severity: contract.Warning, Rule: "secret", Message: place + " has a secret: " + f.Kind, Hint: secretHint,
			Start: contract.Position{Line: line, Column: column},
			End:   contract.Position{Line: line, Column: column + utf8.RuneCountInString(firstLine)},
		})
	}
}

func (r *reviewer) hasNoSecret(lines []string) bool {
	if slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, "-----BEGIN") }) {
		return false // A key can start in a comment, and go on below it.
	}
	isOfSecret := func(d contract.Diagnostic) bool { return d.Rule == "secret" }
	return len(r.secrets) == 0 && len(r.found) < maxWarnings && !slices.ContainsFunc(r.found, isOfSecret)
}
