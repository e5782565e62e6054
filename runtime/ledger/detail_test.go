package ledger_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime/ledger"
)

func lineOf(t *testing.T, rule string, outcome ledger.Outcome, detail string) string {
	line, err := json.Marshal(ledger.Record{Time: monday, Rule: rule, Outcome: outcome, Detail: detail})
	require.NoError(t, err)
	return string(line) + "\n"
}

func TestTheFirstReleasesApprovalsAreNoEscapes(t *testing.T) {
	lines := lineOf(t, "approval", ledger.Allowed, `guardrails.required_approval[0] "deploy"`) +
		lineOf(t, "g", ledger.Allowed, "enforcement.gates[0] at line 4") +
		lineOf(t, "g", ledger.Allowed, "escape at line 2; enforcement.gates[0] at line 4") +
		lineOf(t, "g", ledger.Allowed, "escape at line 2")
	rules := summaryOf(t, ledgerWith(t, []byte(lines)), time.Time{}).Rules
	assert.Equal(t, ledger.Counts{Approved: 1}, rules[0].Counts)
	assert.Equal(t, ledger.Counts{Approved: 2, Allowed: 1}, rules[1].Counts)
	assert.Empty(t, rules[1].Causes)
}

func TestCauses(t *testing.T) {
	for detail, want := range map[string][]string{
		`a.b[0] "open safes"`:             {"open safes"},
		`a.b; c.d`:                        {"a.b", "c.d"},
		`a.b[0] "x; y"; c.d; a.b[1] "z"`:  {"c.d", "x; y", "z"},
		`a.b[0] "say "hi""; c.d[0] "so…"`: {`say "hi"`, "so…"},
		`a.b[0] "x"; c.d[3] "x"`:          {"x"},
		`a.b[0] "x"; a.b[1] "cut sh…`:     {"x"},
		`a.b[0] "x"; a.…`:                 {"x"},
	} {
		summary, err := ledger.Summarize(strings.NewReader(lineOf(t, "prohibited", ledger.Blocked, detail)), time.Time{})
		require.NoError(t, err)
		var names []string
		for _, cause := range summary.Rules[0].Causes {
			names = append(names, cause.Name)
		}
		assert.Equal(t, want, names, detail)
	}
}

func TestCausesOutlastCompaction(t *testing.T) {
	const times = 10_000 // Enough to pass the findings that a compaction keeps whole.
	lines := lineOf(t, "approval", ledger.Blocked, `a.b[0] "deploy"; a.b[1] "merge"`) +
		lineOf(t, "approval", ledger.Blocked, `a.b[1] "merge"`) +
		lineOf(t, "approval", ledger.Approved, `a.b[0] "deploy"`)
	path := ledgerWith(t, []byte(strings.Repeat(lines, times)))
	size := sizeOf(t, path)
	want := []ledger.Cause{{Name: "merge", Blocked: 2 * times}, {Name: "deploy", Blocked: times, Approved: times}}
	for range 3 {
		assert.Equal(t, want, summaryOf(t, path, time.Time{}).Rules[0].Causes)
		require.NoError(t, ledger.Compact(path, monday))
	}
	assert.Less(t, sizeOf(t, path), size)
}
