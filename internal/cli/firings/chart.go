package firings

import (
	"fmt"

	"github.com/employee/employee/runtime/ledger"
)

const (
	chartHeight = 100.0
	// leastHeight keeps one finding in sight beside a thousand.
	leastHeight = 2.0
)

type chart struct {
	Rule string
	// Findings are those of all bars, and Peak those of the tallest.
	Findings, Peak int
	Bars           []bar
	strays         int
}

// bar stacks the findings. Passes would dwarf them, so they are a strip below.
type bar struct {
	X        int
	Title    string
	Segments []segment
}

type segment struct {
	Outcome   ledger.Outcome
	count     int
	Y, Height float64
}

func chartOf(rule ledger.RuleSummary, a axis) chart {
	c := chart{Rule: rule.Rule}
	counts := make([]ledger.Counts, a.Bars)
	for _, w := range rule.Weeks {
		if x, ok := a.barOf(w.Start); ok {
			counts[x].Add(w.Counts)
		} else {
			c.strays += w.Total()
		}
	}
	for x, n := range counts {
		if n.Total() > 0 {
			c.Findings += n.Findings()
			c.Peak = max(c.Peak, n.Findings())
			c.Bars = append(c.Bars, barOf(n, x, a))
		}
	}
	return c
}

func barOf(n ledger.Counts, x int, a axis) bar {
	b := bar{X: x, Title: "From " + day(a.startOf(x)) + ": "}
	for _, s := range []segment{
		{Outcome: ledger.Blocked, count: n.Blocked},
		{Outcome: ledger.Allowed, count: n.Allowed},
		{Outcome: ledger.Approved, count: n.Approved},
		{Outcome: ledger.Watched, count: n.Watched},
	} {
		if s.count > 0 {
			b.Segments = append(b.Segments, s)
			b.Title += fmt.Sprintf("%d %s, ", s.count, s.Outcome)
		}
	}
	b.Title += fmt.Sprintf("%d passed", n.Passed)
	return b
}

// scaleTo sizes the bars so that peak findings fill the chart's height.
func (c *chart) scaleTo(peak int) {
	for _, b := range c.Bars {
		top := chartHeight
		for i := range b.Segments {
			s := &b.Segments[i]
			s.Height = max(leastHeight, chartHeight*float64(s.count)/float64(peak))
			top -= s.Height
			s.Y = max(0, top)
		}
	}
}
