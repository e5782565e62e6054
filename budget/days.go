package budget

import (
	"cmp"
	"slices"
	"time"
)

// keptSeconds is how long a day's spend is kept: longer than any month.
const keptSeconds = 33 * secondsInDay

// spentIn returns the spend of the current period. A day that was added up in
// another zone may lie across the period's start, and then all of it counts.
func (a *Account) spentIn(p Period, now time.Time, zone *time.Location) Amount {
	if p == Forever {
		return a.Spent
	}
	days := a.days(now)
	start := p.start(effectiveTime(days, now), zone)
	var spent Amount
	for i := range days {
		if days[i].Last >= start {
			spent = spent.plus(days[i].Spent)
		}
	}
	return spent
}

// effectiveTime returns the Unix time to count by. A clock that was set back
// stays in the later day, so it frees nothing.
func effectiveTime(days []DaySpend, now time.Time) int64 {
	if len(days) == 0 {
		return now.Unix()
	}
	return max(now.Unix(), days[len(days)-1].First)
}

// record adds a cost that is known to fit.
func (a *Account) record(cost Amount, now time.Time, zones []*time.Location) {
	// A tracker in memory with no period does not read the clock.
	if !now.IsZero() && !cost.IsZero() {
		a.addToDay(cost, now, zones)
	}
	a.Spent = a.Spent.plus(cost)
}

func (a *Account) addToDay(cost Amount, now time.Time, zones []*time.Location) {
	days := a.days(now)
	at := effectiveTime(days, now)
	if len(days) == 0 || mayCrossMidnight(days[len(days)-1].First, at, zones) {
		days = slices.DeleteFunc(days, func(day DaySpend) bool { return day.Last < at-keptSeconds })
		days = append(days, DaySpend{First: at, Last: at})
	}
	today := &days[len(days)-1]
	today.Last = max(today.Last, at)
	today.Spent = today.Spent.plus(cost)
	a.Days = days
	a.Day, a.Week, a.Month = Window{}, Window{}, Window{}
}

// mayCrossMidnight reports whether a day begins between two Unix times in any of
// the zones. Where none is known, one may.
func mayCrossMidnight(from, to int64, zones []*time.Location) bool {
	for _, zone := range zones {
		if from < Day.start(to, zone) {
			return true
		}
	}
	return len(zones) == 0
}

// unrecord takes back a cost that was recorded at some time. If the clock had
// been set back then, the cost stays in the later day.
func (a *Account) unrecord(cost Amount, at time.Time) {
	a.Spent = a.Spent.Sub(cost)
	for i, day := range slices.Backward(a.Days) {
		if day.First <= at.Unix() && at.Unix() <= day.Last {
			a.Days[i].Spent = day.Spent.Sub(cost)
			return
		}
	}
}

// days returns the account's days, working them out for one of format 1.
func (a *Account) days(now time.Time) []DaySpend {
	if a.Day == (Window{}) {
		return a.Days
	}
	return a.daysOfWindows(now)
}

// daysOfWindows cuts all spend into stretches at the starts of the three windows.
// Nothing says when in a stretch the money went, so it may have been at its end.
func (a *Account) daysOfWindows(now time.Time) []DaySpend {
	windows := []Window{a.Day, a.Week, a.Month, {Spent: a.Spent}}
	slices.SortStableFunc(windows, func(x, y Window) int { return cmp.Compare(y.Start, x.Start) })
	last := min(max(now.Unix(), a.Day.Start), a.Day.Start+secondsInDay-1)
	var days []DaySpend
	var counted Amount
	for _, window := range windows {
		spent := window.Spent.Sub(counted)
		if len(days) == 0 || !spent.IsZero() {
			days = append(days, DaySpend{First: window.Start, Last: max(last, window.Start), Spent: spent})
		}
		counted = counted.plus(spent)
		last = window.Start - 1
	}
	slices.Reverse(days)
	return days
}
