package ledger

import (
	"fmt"
	"slices"
	"time"
)

const (
	quietSpell = 90 * 24 * time.Hour
	// The last four weeks are compared with the eight before them.
	recentWeeks, earlierWeeks = 4, 8
	// Fewer findings than leastFindings make no rate to compare.
	leastFindings, leastRise = 3, 0.15
)

// advise takes a rule's whole history. Only a gate gets advice: a budget or a
// prohibition that stops nothing is the mark of an agent that behaves.
func advise(r RuleSummary, now time.Time) string {
	if !isGate(r.Rule) {
		return ""
	}
	recent, earlier := recentAndEarlier(r.Weeks, now)
	hasRates := recent.Allowed >= leastFindings && earlier.Allowed+earlier.Blocked >= leastFindings
	if hasRates && recent.EscapeRate() >= earlier.EscapeRate()+leastRise {
		return fmt.Sprintf("escapes are rising, from %.0f%% of findings to %.0f%%: the rule needs mending", 100*earlier.EscapeRate(), 100*recent.EscapeRate())
	}
	if r.Last.Sub(quietSince(r)) >= quietSpell {
		return "blocked nothing in 90 days of records: a candidate for demotion to the prompt"
	}
	return ""
}

func recentAndEarlier(weeks []Week, now time.Time) (recent, earlier Counts) {
	for _, w := range weeks {
		switch age := now.Sub(w.Start); {
		case age < recentWeeks*week:
			recent.Add(w.Counts)
		case age < (recentWeeks+earlierWeeks)*week:
			earlier.Add(w.Counts)
		}
	}
	return recent, earlier
}

// quietSince returns when a gate was last of use. One that only watches cannot
// block, and one that asks may always be answered with yes, so such findings count.
// A long gap in its records starts the spell anew: nothing exercised the gate, or
// a clock was wrong.
func quietSince(r RuleSummary) time.Time {
	starts := []time.Time{r.First, r.LastBlocked, r.LastWatched, r.LastApproved}
	for i := 1; i < len(r.Weeks); i++ {
		if r.Weeks[i].Start.Sub(r.Weeks[i-1].Start) >= quietSpell {
			starts = append(starts, r.Weeks[i].Start)
		}
	}
	return slices.MaxFunc(starts, time.Time.Compare)
}
