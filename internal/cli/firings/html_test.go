package firings

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime/ledger"
)

var now = time.Date(2027, 1, 6, 12, 0, 0, 0, time.UTC)

func firing(rule string, outcome ledger.Outcome, weeksAgo int) string {
	at := now.AddDate(0, 0, -7*weeksAgo)
	return fmt.Sprintf(`{"ts":%q,"rule":%q,"outcome":%q}`+"\n", at.Format(time.RFC3339), rule, outcome)
}

func pageOf(t *testing.T, lines string, since time.Time) string {
	summary, err := ledger.SummarizeAt(strings.NewReader(lines), since, now)
	require.NoError(t, err)
	html, err := Report{Agent: "a\u202eb", Since: since, Now: now, Summary: summary}.HTML()
	require.NoError(t, err)
	return string(html)
}

func TestThePageStatesItsPeriod(t *testing.T) {
	lines := firing("g", ledger.Blocked, 2)
	assert.Contains(t, pageOf(t, "", time.Time{}), "No firings yet, as of 2027-01-06.")
	assert.Contains(t, pageOf(t, lines, time.Time{}), "All firings on record, as of 2027-01-06.")
	assert.Contains(t, pageOf(t, lines, time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)), "Firings since 2026-12-01, as of")
	assert.Contains(t, pageOf(t, lines, now.Add(-time.Hour)), "No firings since 2027-01-06 11:00 UTC, as of")
}

func TestChartsHaveEveryFindingOfALongLedger(t *testing.T) {
	for _, weeks := range []int{1, 12, 52, 53, 104, 105, 300} {
		lines := firing("g", ledger.Blocked, weeks-1)
		for ago := range weeks {
			lines += firing("g", ledger.Passed, ago)
		}
		page := pageOf(t, lines, time.Time{})
		assert.Contains(t, page, "1 finding, at most 1 in", weeks)
		assert.NotContains(t, page, "No findings", weeks)
		assert.NotContains(t, page, "wrong clock", weeks)
		assert.LessOrEqual(t, strings.Count(page, "<g "), mostBars, weeks)
	}
}

func TestAWrongClockBlanksNoChart(t *testing.T) {
	for _, weeksAgo := range []int{-200_000, -60, -2, 3000, 100_000} {
		page := pageOf(t, firing("g", ledger.Blocked, 1)+firing("h", ledger.Blocked, weeksAgo), time.Time{})
		assert.Contains(t, page, "From 2026-12-28: 1 blocked, 0 passed", weeksAgo)
		assert.Contains(t, page, "in no chart: 1 firing dated", weeksAgo)
		assert.NotContains(t, page, "No findings", weeksAgo)
	}
}

func TestChartsShareOneScale(t *testing.T) {
	page := pageOf(t, strings.Repeat(firing("g", ledger.Blocked, 0), 10)+firing("h", ledger.Allowed, 0), time.Time{})
	assert.Contains(t, page, `height="100.0" fill="var(--blocked)"`)
	assert.Contains(t, page, `height="10.0" fill="var(--allowed)"`)
}

func TestAdviceComesFirst(t *testing.T) {
	lines := ""
	for ago := range 15 {
		lines += firing("g", ledger.Passed, ago)
	}
	beforeTable, _, _ := strings.Cut(pageOf(t, lines, time.Time{}), "<table")
	assert.Contains(t, beforeTable, "demotion")
}

func TestNoNameTurnsThePageAround(t *testing.T) {
	page := pageOf(t, firing("g\u202e<b>", ledger.Blocked, 0), time.Time{})
	assert.Contains(t, page, `<h1>Ledger of a\u202eb</h1>`)
	assert.NotContains(t, page, "\u202e")
	assert.NotContains(t, page, "<b>")
}
