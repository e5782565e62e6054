package firings

import (
	"slices"
	"time"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/runtime/ledger"
)

const (
	week = 7 * 24 * time.Hour
	// mostBars is what a chart has room for, and leastBars keeps a young ledger's bars narrow.
	mostBars, leastBars = 52, 12
	// longestGap parts a ledger's history from the lines of a clock that was years behind.
	longestGap = 53 * week
)

// axis is the stretch of time that all charts share.
type axis struct {
	// first and last are the starts of weeks.
	first, last time.Time
	weeksInBar  int
	Bars        int
}

func axisOf(r Report) axis {
	weeks := believableWeeks(r)
	if len(weeks) == 0 {
		weeks = []time.Time{r.Now.UTC().Truncate(week)}
	}
	a := axis{first: weeks[0], last: weeks[len(weeks)-1]}
	span := int(a.last.Sub(a.first)/week) + 1
	a.weeksInBar = (span + mostBars - 1) / mostBars
	a.Bars = (span + a.weeksInBar - 1) / a.weeksInBar
	if a.Bars < leastBars && r.Since.IsZero() { // Before --since, an empty bar would be untrue.
		a.first = a.first.Add(-time.Duration(leastBars-a.Bars) * week)
		a.Bars = leastBars
	}
	return a
}

// believableWeeks returns the starts of the weeks with firings, in order, without
// those in the future and those before the last long gap.
func believableWeeks(r Report) []time.Time {
	latest := r.Now.Add(ledger.ClockSlack)
	var weeks []time.Time
	for _, rule := range r.Rules {
		for _, w := range rule.Weeks {
			if !w.Start.After(latest) {
				weeks = append(weeks, w.Start)
			}
		}
	}
	slices.SortFunc(weeks, time.Time.Compare)
	for i := len(weeks) - 1; i > 0; i-- {
		if weeks[i].Sub(weeks[i-1]) > longestGap {
			return weeks[i:]
		}
	}
	return weeks
}

// barOf returns the bar that has a week, if any has.
func (a axis) barOf(start time.Time) (x int, ok bool) {
	if start.Before(a.first) || start.After(a.last) {
		return 0, false
	}
	return int(start.Sub(a.first)/week) / a.weeksInBar, true
}

func (a axis) startOf(x int) time.Time { return a.first.AddDate(0, 0, 7*x*a.weeksInBar) }

// Unit is the length of a bar.
func (a axis) Unit() string {
	if a.weeksInBar == 1 {
		return "a week"
	}
	return english.Count(a.weeksInBar, "week")
}

func (a axis) FirstDay() string { return day(a.first) }
func (a axis) LastDay() string  { return day(a.last.AddDate(0, 0, 6)) }
