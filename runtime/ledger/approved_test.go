package ledger

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestApprovalsGiveNoAdvice(t *testing.T) {
	var lines strings.Builder
	start := time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)
	for i := range 20 {
		outcome := Passed
		if i >= 16 {
			outcome = Approved
		}
		fmt.Fprintf(&lines, `{"ts":%q,"rule":"big","outcome":%q}`+"\n", start.Add(time.Duration(i)*week).Format(time.RFC3339), outcome)
	}
	summary, err := SummarizeAt(strings.NewReader(lines.String()), time.Time{}, start.Add(20*week))
	require.NoError(t, err)
	assert.Equal(t, Counts{Passed: 16, Approved: 4}, summary.Rules[0].Counts)
	assert.Zero(t, summary.Rules[0].EscapeRate())
	assert.Empty(t, summary.Rules[0].Advice)
}
