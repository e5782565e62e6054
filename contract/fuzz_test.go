package contract_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/employee/employee/contract"
)

func FuzzValidate(f *testing.F) {
	const rules = "guardrails:\n  prohibited_actions: [a b, \"c\"]\n"
	example, err := os.ReadFile(filepath.Join("..", "examples", "billing-dev.md"))
	require.NoError(f, err)
	for _, seed := range []string{
		string(example), head + rules, "# T\n---\n" + head + rules + "...\n# Body\n> - x\n", "```yaml\n" + head + rules + "```\n",
		head + "x: &a {max_spend_per_task: 1_0.5}\nguardrails:\n  <<: [*a]\n  prohibited_actions:\n  - |\n    x\n  - !!str y #z\n",
		`{"role":{"title":"\ud83d\ude00","level":"mid"},"lifecycle":{"status":"active","end_date":"2031-01-01 10:00 UTC"}}`,
		head + "enforcement:\n  gates: [{id: a, why: b, kind: schema, schema: {properties: {n: {minimum: 1e3, $ref: '#'}}}}]\n  tests: [{cost: .5, expect: ask}]\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		report, declared := contract.Validate([]byte(text), today), contract.Declared([]byte(text))
		require.Equal(t, report.Contract == nil, slices.ContainsFunc(report.Diagnostics, func(d contract.Diagnostic) bool { return d.Severity == contract.Error }))
		for _, d := range report.Diagnostics {
			require.True(t, d.Start.Line >= 1 && d.Start.Line <= len(report.Lines) && d.Start.Column >= 1 && d.End.Column > d.Start.Column, "%s is not in the file", d)
		}
		if utf8.ValidString(text) && !strings.ContainsAny(text, "\r\ufeff") {
			windows := []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))
			require.Equal(t, report.Diagnostics, contract.Validate(windows, today).Diagnostics)
			require.Equal(t, declared, contract.Declared(windows))
		}
		if c := report.Contract; c != nil {
			_, err := json.Marshal(c.Field(""))
			require.NoError(t, err)
			// Whatever a plain YAML reader takes for a prohibition is one.
			var plain struct {
				Guardrails struct {
					Prohibited []string `yaml:"prohibited_actions"`
				}
			}
			if yaml.Load([]byte(text), &plain) == nil && len(plain.Guardrails.Prohibited) > 0 {
				require.Len(t, c.Guardrails.ProhibitedActions, len(plain.Guardrails.Prohibited))
			}
		}
	})
}
