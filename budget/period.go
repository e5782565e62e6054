package budget

import (
	"sort"
	"time"
)

// Period says when the total cap starts afresh, by the calendar of [Config.Zone].
type Period string

// The periods. A week is an ISO week, from Monday.
const (
	Forever Period = ""
	Day     Period = "day"
	Week    Period = "week"
	Month   Period = "month"
)

var periods = [...]Period{Day, Week, Month}

const secondsInDay = 24 * 60 * 60

// start returns the Unix time at which the period that holds another Unix time began.
func (p Period) start(at int64, zone *time.Location) int64 {
	today := wallClock(at, zone).Truncate(24 * time.Hour)
	var daysGone int
	switch p {
	case Week:
		daysGone = (int(today.Weekday()) + 6) % 7
	case Month:
		daysGone = today.Day() - 1
	}
	return firstSecond(today.Add(-time.Duration(daysGone)*24*time.Hour), zone)
}

// wallClock returns what a zone's clocks show at a Unix time, as a time in UTC.
func wallClock(at int64, zone *time.Location) time.Time {
	_, offset := time.Unix(at, 0).In(zone).Zone()
	return time.Unix(at+int64(offset), 0).UTC()
}

// firstSecond returns the Unix time at which a zone's clocks reach a midnight.
// Where they skip it or show it twice, time.Date may be an hour out either way.
func firstSecond(midnight time.Time, zone *time.Location) int64 {
	hasReached := func(at int64) bool { return !wallClock(at, zone).Before(midnight) }
	offset := wallClock(midnight.Unix(), zone).Unix() - midnight.Unix()
	usual := midnight.Unix() - offset
	if hasReached(usual) && !hasReached(usual-1) {
		return usual
	}
	earliest := midnight.Unix() - secondsInDay
	return earliest + int64(sort.Search(2*secondsInDay, func(i int) bool { return hasReached(earliest + int64(i)) }))
}
