package ledger_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime/ledger"
)

// No damage hides the record after it, even on the same line.
func FuzzSummarize(f *testing.F) {
	f.Add(`{"ts":"2030-01-07T00:00:00+14:00","rule":"a","outcome":"allowed"}` + "\r\n" + `{"ts":"20`)
	f.Add(`{"ts":"0001-01-01T00:00:00Z","rule":"a","outcome":"passed"}` + "\n\x00\x00")
	const record = `{"ts":"2030-01-01T00:00:00Z","rule":"kept","outcome":"blocked"}`
	f.Fuzz(func(t *testing.T, damage string) {
		summary, err := ledger.Summarize(strings.NewReader(damage+record), time.Time{})
		require.NoError(t, err)
		require.True(t, slices.ContainsFunc(summary.Rules, func(r ledger.RuleSummary) bool { return r.Rule == "kept" && r.Blocked > 0 }))
		_, err = json.Marshal(summary)
		require.NoError(t, err)
	})
}
