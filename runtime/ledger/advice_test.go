package ledger_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime/ledger"
)

func adviceAt(t *testing.T, lines string, since, now time.Time) string {
	summary, err := ledger.SummarizeAt(strings.NewReader(lines), since, now)
	require.NoError(t, err)
	return summary.Rules[0].Advice
}

func weeksOn(weeks int) time.Time { return monday.AddDate(0, 0, 7*weeks) }

func TestAdvice(t *testing.T) {
	const quiet = "p p p p p p p p p p p p p p"
	for _, c := range []struct{ rule, weeks, want string }{
		{"g", quiet, "demotion"},
		{"g", "b p p p p p p p p p p p p p", "demotion"},
		{"g", "p b p p p p p p p p p p p p", ""},
		{"g", "p p p p p p p p p p p p wp p", ""},
		{"g", "p p p", ""},
		{"lifecycle", quiet, ""},
		{"budget", quiet, ""},
		{"prohibited", quiet, ""},
		{"domain", quiet, ""},
		{"g", "bb bba bb ab ab aa ab", "from 14% of findings to 62%"},
		{"g", "aab aab aab aab aab aab aab", ""},
		{"g", "p p p aab aab aab aab", ""},
		{"g", "p p b aab aab aab aab", ""},
	} {
		lastWeek := len(strings.Fields(c.weeks)) - 1
		advice := adviceAt(t, history(t, c.rule, c.weeks), time.Time{}, weeksOn(lastWeek))
		assert.Contains(t, advice, c.want, c)
		assert.Equal(t, c.want == "", advice == "", c)
	}
}

func TestAdviceDoesNotDependOnThePeriodCounted(t *testing.T) {
	flat := history(t, "g", "aab aab aab aab aab aab paab aab aab aab")
	rising := history(t, "g", "bbb bbb bbb bbb bbb bbb aab aab aab aab")
	for week := range 10 {
		assert.Empty(t, adviceAt(t, flat, weeksOn(week), weeksOn(9)))
		assert.Contains(t, adviceAt(t, rising, weeksOn(week), weeksOn(9)), "from 0% of findings to 67%")
	}
}

func TestOldEscapesAreNotRising(t *testing.T) {
	lines := history(t, "g", "bbb bbb bbb aab aab aab aab")
	assert.Contains(t, adviceAt(t, lines, time.Time{}, weeksOn(6)), "rising")
	assert.Empty(t, adviceAt(t, lines, time.Time{}, weeksOn(30)))
}

func TestAWrongClockChangesNoAdvice(t *testing.T) {
	for _, year := range []string{"0001", "1970", "2031", "9999"} {
		stray := `{"ts":"` + year + `-01-01T00:00:00Z","rule":"g","outcome":"passed"}` + "\n"
		assert.Empty(t, adviceAt(t, stray+history(t, "g", "p p p"), time.Time{}, weeksOn(2)), year)
		assert.Contains(t, adviceAt(t, stray+history(t, "g", "bbb aa aa aa aa"), time.Time{}, weeksOn(4)), "rising", year)
	}
}
