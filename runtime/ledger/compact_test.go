package ledger_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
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

func summaryOf(t *testing.T, path string, since time.Time) ledger.Summary {
	lines, err := ledger.Open(path)
	require.NoError(t, err)
	defer lines.Close()
	summary, err := ledger.Summarize(lines, since)
	require.NoError(t, err)
	return summary
}

func sizeOf(t *testing.T, path string) int64 {
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info.Size()
}

func ledgerWith(t *testing.T, lines []byte) string {
	path := filepath.Join(t.TempDir(), ledger.FileName)
	require.NoError(t, os.WriteFile(path, lines, 0o600))
	return path
}

// The sample was written by the first release. Never rewrite it.
func TestFormat1ReadsWhole(t *testing.T) {
	sample, err := os.ReadFile("testdata/format-1.jsonl")
	require.NoError(t, err)
	path := ledgerWith(t, sample)
	for range 2 {
		counts := map[string]ledger.Counts{}
		summary := summaryOf(t, path, time.Time{})
		for _, rule := range summary.Rules {
			counts[rule.Rule] = rule.Counts
		}
		assert.Zero(t, summary.Torn)
		assert.Equal(t, map[string]ledger.Counts{"budget": {Blocked: 1, Passed: 2}, "prohibited": {Blocked: 1, Passed: 3}, "lifecycle": {Passed: 4}}, counts)
		require.NoError(t, ledger.Compact(path, monday))
	}
}

func TestCompactingKeepsTheSummary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := []ledger.Outcome{ledger.Passed, ledger.Passed, ledger.Blocked, ledger.Allowed}
	var lines bytes.Buffer
	for i := range 30_000 {
		at := monday.Add(-time.Duration(random.Int64N(int64(800 * 24 * time.Hour)))).In(time.FixedZone("", 5*3600))
		record := ledger.Record{Time: at, Rule: fmt.Sprint("r", random.IntN(3)), Outcome: outcomes[random.IntN(4)], Detail: strings.Repeat("x", 200)}
		require.NoError(t, json.NewEncoder(&lines).Encode(record))
		if i%10_000 == 0 {
			lines.WriteString("garbage\n" + `{"ts":"20`)
		}
	}
	const newest = `{"ts":"2030-01-07T00:00:00Z","rule":"r0","outcome":"blocked","path":"a.go","detail":"at line 4","run":"t"}`
	path := ledgerWith(t, append(lines.Bytes(), newest...))
	summaries := func() (all []ledger.Summary) {
		for _, since := range []time.Time{{}, monday.Add(-5 * time.Hour), monday.AddDate(0, 0, -100), monday.AddDate(0, 0, -700)} {
			all = append(all, summaryOf(t, path, since))
		}
		return all
	}
	before := summaries()
	require.Equal(t, 6, before[0].Torn)
	for range 2 {
		require.NoError(t, ledger.Compact(path, monday))
		assert.Equal(t, before, summaries())
	}
	require.NoError(t, ledger.Compact(path, monday.AddDate(5, 0, 0)))
	assert.Equal(t, before[0], summaryOf(t, path, time.Time{}))
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Less(t, len(data), 3<<20)
	assert.True(t, bytes.HasSuffix(data, []byte(newest+"\n")))
}

func TestAppendsStayBoundedAndLoseNothing(t *testing.T) {
	const writers, appends = 8, 1500
	path := filepath.Join(t.TempDir(), ledger.FileName)
	passed := ledger.Record{Time: monday, Rule: "a", Outcome: ledger.Passed, Path: strings.Repeat("x", 3000)}
	blocked := ledger.Record{Time: monday, Rule: "a", Outcome: ledger.Blocked}
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			for range appends {
				assert.NoError(t, ledger.Append(path, passed, blocked))
			}
		})
	}
	group.Wait()
	summary := summaryOf(t, path, time.Time{})
	assert.Zero(t, summary.Torn)
	assert.Equal(t, ledger.Counts{Passed: writers * appends, Blocked: writers * appends}, summary.Rules[0].Counts)

	// While the writers ran, the file may have grown again as fast as it was compacted.
	for range 3000 {
		require.NoError(t, ledger.Append(path, passed))
	}
	assert.Less(t, sizeOf(t, path), int64(8<<20))
}

func TestAHugeLedgerIsPutAsideAndStillCounts(t *testing.T) {
	record := ledger.Record{Time: monday, Rule: "a", Outcome: ledger.Passed}
	path := ledgerWith(t, nil)
	require.NoError(t, ledger.Append(path, record))
	require.NoError(t, os.Truncate(path, 72<<20-1))
	require.NoError(t, ledger.Append(path, record))
	require.NoError(t, ledger.Append(path, record))
	assert.Less(t, sizeOf(t, path), int64(1000))
	before := summaryOf(t, path, time.Time{})
	assert.Equal(t, 3, before.Rules[0].Passed)

	require.NoError(t, ledger.Compact(path, monday))
	assert.Less(t, sizeOf(t, path+".aside"), int64(1000))
	assert.Equal(t, before, summaryOf(t, path, time.Time{}))
}
