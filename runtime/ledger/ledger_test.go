package ledger_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime/ledger"
)

var monday = time.Date(2030, 1, 7, 0, 0, 0, 0, time.UTC)

func TestAppendsNeitherMixNorJoinATornLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent", ledger.FileName)
	record := ledger.Record{Time: monday, Rule: "a", Outcome: ledger.Blocked, Detail: strings.Repeat("x\n", 4000)}
	require.NoError(t, ledger.Append(path, record, record))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	require.NoError(t, os.Truncate(path, info.Size()-9))

	var group sync.WaitGroup
	for range 50 {
		group.Go(func() { assert.NoError(t, ledger.Append(path, record, record)) })
	}
	group.Wait()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	summary, err := ledger.Summarize(bytes.NewReader(data), time.Time{})
	require.NoError(t, err)
	assert.Equal(t, 1, summary.Torn)
	assert.Equal(t, 101, summary.Rules[0].Blocked)
}

// history writes a rule's outcomes, by their first letters, one week a word.
func history(t *testing.T, rule, weeks string) (out string) {
	for i, week := range strings.Fields(weeks) {
		for _, letter := range week {
			outcome := map[rune]ledger.Outcome{'b': ledger.Blocked, 'p': ledger.Passed, 'a': ledger.Allowed, 'w': ledger.Watched}[letter]
			line, err := json.Marshal(ledger.Record{Time: monday.AddDate(0, 0, 7*i), Rule: rule, Outcome: outcome})
			require.NoError(t, err)
			out += string(line) + "\n"
		}
	}
	return out
}

func TestSummarizeSince(t *testing.T) {
	lines := "garbage\n\n{}\n" + `{"ts":"2030-0` + history(t, "g", "b bpa p")
	summary, err := ledger.Summarize(strings.NewReader(lines), time.Time{})
	require.NoError(t, err)
	assert.Equal(t, []int{3, 2}, []int{summary.Torn, summary.Rules[0].Blocked})
	summary, err = ledger.Summarize(strings.NewReader(lines), monday.AddDate(0, 0, 7))
	require.NoError(t, err)
	assert.Equal(t, []ledger.Week{
		{Start: monday.AddDate(0, 0, 7), Counts: ledger.Counts{Blocked: 1, Passed: 1, Allowed: 1}}, {Start: monday.AddDate(0, 0, 14), Counts: ledger.Counts{Passed: 1}},
	}, summary.Rules[0].Weeks)
}

func ExampleSummarize() {
	summary, err := ledger.Summarize(strings.NewReader(`{"ts":"2027-01-04T09:00:00Z","rule":"release","outcome":"blocked"}
{"ts":"2027-01-04T09:05:00Z","rule":"release","outcome":"passed"}`), time.Time{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Rules[0].Rule, summary.Rules[0].BlockRate())
	// Output: release 0.5
}

func TestAWatchedFindingIsNoBlockAndNoEscape(t *testing.T) {
	path := filepath.Join(t.TempDir(), ledger.FileName)
	require.NoError(t, os.WriteFile(path, []byte(history(t, "g", "p p p p p p p p p p p p wp p")), 0o600))
	require.NoError(t, ledger.Compact(path, monday))
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	summary, err := ledger.Summarize(bytes.NewReader(data), time.Time{})
	require.NoError(t, err)
	rule := summary.Rules[0]
	assert.Equal(t, ledger.Counts{Passed: 14, Watched: 1}, rule.Counts)
	assert.Equal(t, []any{0.0, 0.0, ""}, []any{rule.BlockRate(), rule.EscapeRate(), rule.Advice})
}
