package firings

import (
	_ "embed"
	"time"

	"github.com/employee/employee/internal/docs/htmlpage"
	"github.com/employee/employee/runtime/ledger"
)

//go:embed page.html
var pageTemplate string

const (
	week = 7 * 24 * time.Hour
	// weeksShown is the most that a chart has room for, and leastWeeks keeps a
	// young ledger's bars narrow.
	weeksShown, leastWeeks = 52, 12
	chartHeight            = 100.0
)

type page struct {
	Report
	From, To string
	Weeks    int
	Charts   []chart
}

type chart struct {
	ledger.RuleSummary
	BlockRate, EscapeRate string
	// Peak is the findings of the worst week, which fill the chart's height.
	Peak int
	Bars []bar
}

// bar stacks watched on approved on allowed on blocked. Passes would dwarf them, so they are a strip.
type bar struct {
	ledger.Counts
	Week                                         string
	X                                            int
	BlockedY, BlockedSize, AllowedY, AllowedSize float64
	ApprovedY, ApprovedSize                      float64
	WatchedY, WatchedSize                        float64
}

// HTML returns one self-contained page, with a chart by week for each rule.
func (r Report) HTML() ([]byte, error) {
	var first, last time.Time
	for i, rule := range r.Rules {
		if start := rule.First.Truncate(week); i == 0 || start.Before(first) {
			first = start
		}
		if end := rule.Last.Truncate(week); end.After(last) {
			last = end
		}
	}
	weeks := min(max(int(last.Sub(first)/week)+1, leastWeeks), weeksShown)
	first = last.Add(-time.Duration(weeks-1) * week)
	p := page{Report: r, From: day(first), To: day(last), Weeks: weeks}
	for _, rule := range r.Rules {
		p.Charts = append(p.Charts, chartOf(rule, first))
	}
	return htmlpage.Render(htmlpage.New(pageTemplate), p)
}

// chartOf charts a rule's weeks, from the one that starts at first.
func chartOf(rule ledger.RuleSummary, first time.Time) chart {
	c := chart{RuleSummary: rule, BlockRate: percent(rule.BlockRate()), EscapeRate: percent(rule.EscapeRate())}
	for _, w := range rule.Weeks {
		if !w.Start.Before(first) {
			c.Peak = max(c.Peak, w.Blocked+w.Allowed+w.Approved+w.Watched)
			c.Bars = append(c.Bars, bar{Counts: w.Counts, Week: day(w.Start), X: int(w.Start.Sub(first) / week)})
		}
	}
	scale := chartHeight / float64(max(1, c.Peak))
	for i := range c.Bars {
		b := &c.Bars[i]
		b.BlockedSize = scale * float64(b.Blocked)
		b.AllowedSize = scale * float64(b.Allowed)
		b.BlockedY = chartHeight - b.BlockedSize
		b.AllowedY = b.BlockedY - b.AllowedSize
		b.ApprovedSize = scale * float64(b.Approved)
		b.ApprovedY = b.AllowedY - b.ApprovedSize
		b.WatchedSize = scale * float64(b.Watched)
		b.WatchedY = b.ApprovedY - b.WatchedSize
	}
	return c
}
