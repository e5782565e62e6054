package budget

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func zone(t require.TestingT, name string) *time.Location {
	location, err := time.LoadLocation(name)
	require.NoError(t, err)
	return location
}

func instant(t require.TestingT, stamp string) time.Time {
	parsed, err := time.Parse(time.RFC3339, stamp)
	require.NoError(t, err)
	return parsed
}

func TestPeriodsStartAtLocalMidnight(t *testing.T) {
	for _, c := range []struct {
		why, zone  string
		period     Period
		now, start string
	}{
		{"a day of 23 hours", "Europe/Berlin", Day, "2027-03-28T23:59:59+02:00", "2027-03-28T00:00:00+01:00"},
		{"a day of 25 hours", "Europe/Berlin", Day, "2027-10-31T23:59:59+01:00", "2027-10-31T00:00:00+02:00"},
		{"a week with a change", "Europe/Berlin", Week, "2027-03-28T23:59:59+02:00", "2027-03-22T00:00:00+01:00"},
		{"a month with a change", "America/New_York", Month, "2027-11-30T23:59:59-05:00", "2027-11-01T00:00:00-04:00"},
		{"a week across the new year", "Asia/Kathmandu", Week, "2027-01-03T23:59:59+05:45", "2026-12-28T00:00:00+05:45"},
		{"midnight is skipped in the west", "America/Sao_Paulo", Day, "2018-11-04T12:00:00-02:00", "2018-11-04T01:00:00-02:00"},
		{"midnight is skipped in the east", "Asia/Beirut", Day, "2021-03-28T12:00:00+03:00", "2021-03-28T01:00:00+03:00"},
		{"a month's midnight is skipped", "America/Asuncion", Month, "2023-10-20T12:00:00-03:00", "2023-10-01T01:00:00-03:00"},
		{"midnight comes twice", "America/Havana", Day, "2021-11-07T00:30:00-05:00", "2021-11-07T00:00:00-04:00"},
		{"midnight comes twice in the east", "Asia/Amman", Day, "2021-10-29T00:30:00+02:00", "2021-10-29T00:00:00+03:00"},
		{"the hour before midnight comes twice", "America/Sao_Paulo", Day, "2019-02-17T12:00:00-03:00", "2019-02-17T00:00:00-03:00"},
		{"the day before is skipped", "Pacific/Apia", Day, "2011-12-31T12:00:00+14:00", "2011-12-31T00:00:00+14:00"},
	} {
		location, start := zone(t, c.zone), instant(t, c.start).Unix()
		assert.Equal(t, start, c.period.start(instant(t, c.now).Unix(), location), c.why)
		assert.Equal(t, start, c.period.start(start, location), c.why)
		assert.Less(t, c.period.start(start-1, location), start, c.why)
	}
}

// A count is exact while the zone stays, and after a change is at most a day's spend too high.
func TestAChangeOfZoneFreesNothing(t *testing.T) {
	var zones []*time.Location
	for _, name := range []string{"UTC", "Europe/Berlin", "America/Santiago", "Pacific/Kiritimati", "Pacific/Pago_Pago"} {
		zones = append(zones, zone(t, name))
	}
	rapid.Check(t, func(t *rapid.T) {
		var account Account
		var spends []int64
		since := func(start int64) (sum Amount) {
			for _, at := range spends {
				if at >= start {
					sum = sum.plus(MustParse("1"))
				}
			}
			return sum
		}
		inUse := rapid.SliceOfN(rapid.SampledFrom(zones), 1, 3).Draw(t, "zones")
		now := instant(t, "2027-03-20T00:00:00Z")
		for range 80 {
			now = now.Add(time.Duration(rapid.IntRange(0, 200).Draw(t, "quarters")) * 15 * time.Minute)
			location := rapid.SampledFrom(inUse).Draw(t, "zone")
			for _, period := range periods {
				start := period.start(now.Unix(), location)
				counted := account.spentIn(period, now, location)
				require.False(t, since(start).above(counted))
				require.False(t, counted.above(since(start-25*60*60)))
				if len(inUse) == 1 {
					require.Equal(t, since(start), counted)
				}
			}
			account.record(MustParse("1"), now, []*time.Location{location})
			spends = append(spends, now.Unix())
		}
	})
}

func TestOnlyAMonthOfDaysIsKept(t *testing.T) {
	var account Account
	first := instant(t, "2027-01-01T00:00:00Z")
	for day := range 365 {
		account.record(MustParse("1"), first.AddDate(0, 0, day), []*time.Location{time.UTC})
	}
	assert.Len(t, account.Days, 34)
	assert.Equal(t, "31", account.spentIn(Month, first.AddDate(0, 0, 364), time.UTC).String())
}

func TestWindowsOfFormat1AreCountedWhenInDoubt(t *testing.T) {
	window := func(day, spent string) Window { return Window{instant(t, day+"T00:00:00Z").Unix(), MustParse(spent)} }
	for _, c := range []struct {
		zone, now string
		period    Period
		want      string
	}{
		{"UTC", "2027-03-10T12:00:00Z", Day, "1"},
		{"UTC", "2027-03-10T12:00:00Z", Week, "3"},
		{"UTC", "2027-03-10T12:00:00Z", Month, "7"},
		{"UTC", "2027-03-11T00:00:00Z", Day, "0"},
		{"UTC", "2027-04-01T00:00:00Z", Month, "0"},
		{"America/New_York", "2027-03-10T12:00:00Z", Day, "1"},
		{"America/New_York", "2027-03-10T02:00:00Z", Day, "3"},
		{"America/New_York", "2027-03-10T12:00:00Z", Month, "7"},
		{"Europe/Berlin", "2027-03-10T12:00:00Z", Day, "3"},
		{"Europe/Berlin", "2027-03-11T12:00:00Z", Day, "1"},
		{"Europe/Berlin", "2027-03-12T12:00:00Z", Day, "0"},
		{"Europe/Berlin", "2027-03-10T12:00:00Z", Week, "7"},
		{"Europe/Berlin", "2027-03-10T12:00:00Z", Month, "15"},
		{"Europe/Berlin", "2027-03-31T22:00:00Z", Month, "0"},
	} {
		account := Account{Spent: MustParse("15"), Day: window("2027-03-10", "1"), Week: window("2027-03-08", "3"), Month: window("2027-03-01", "7")}
		now, location := instant(t, c.now), zone(t, c.zone)
		assert.Equal(t, c.want, account.spentIn(c.period, now, location).String(), c)
		account.record(MustParse("0.5"), now, []*time.Location{location})
		assert.Equal(t, c.want+".5", account.spentIn(c.period, now, location).String(), c)
		account.unrecord(MustParse("0.5"), now)
		assert.Equal(t, c.want, account.spentIn(c.period, now, location).String(), c)
	}
}
