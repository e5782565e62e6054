package contract

import (
	"strings"
	"time"

	"github.com/employee/employee/internal/base/safe"
)

const day = 24 * time.Hour

var dateLayouts = []string{
	time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05Z0700",
}

// parseDate reads a date, with or without a time. Without a zone it is UTC.
func parseDate(s string) (time.Time, bool) { return parseDateIn(s, time.UTC) }

func parseDateIn(s string, zone *time.Location) (time.Time, bool) {
	if len(s) > len(time.DateOnly) {
		s = s[:10] + "T" + strings.NewReplacer(" ", "", "UTC", "Z").Replace(strings.ToUpper(s[11:]))
	}
	for _, layout := range dateLayouts {
		if t, err := time.ParseInLocation(layout, s, zone); err == nil {
			return t.UTC(), true
		}
	}
	return time.Time{}, false
}

func (w *walker) checkDate(v *Value) {
	if _, ok := parseDate(v.Text); !ok {
		w.at(v, Error, "date", "is "+safe.Quote(v.Text)+", which is not on the calendar", "write it as YYYY-MM-DD")
	}
}

func startOf(v *Value) *time.Time {
	if t, ok := parseDate(v.String()); ok {
		return &t
	}
	return nil
}

// endOf counts a last day whole. Midnight UTC is how programs write a day.
func endOf(v *Value) *time.Time {
	t := startOf(v)
	if t == nil || !isMidnight(*t) {
		return t
	}
	timeOfDay := v.Text[len(time.DateOnly):]
	if strings.Trim(timeOfDay, "0:.+- TtZzUC") == "" {
		return new(t.Add(day))
	}
	return t
}

func isMidnight(t time.Time) bool { return t.Equal(t.Truncate(day)) }
