package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

const (
	quietSpell = 90 * 24 * time.Hour
	// The last four weeks are compared with the eight before them.
	recentWeeks, earlierWeeks = 4, 8
	leastEscapes, leastRise   = 3, 0.15
)

// advise measures time by the rule's own records, so a rule that nothing has
// exercised is not called idle.
func advise(r RuleSummary) string {
	var recent, earlier Counts
	for _, w := range r.Weeks {
		if age := r.Last.Sub(w.Start); age < recentWeeks*week {
			recent.add(w.Counts)
		} else if age < (recentWeeks+earlierWeeks)*week {
			earlier.add(w.Counts)
		}
	}
	switch {
	case earlier.Total() > 0 && recent.Allowed >= leastEscapes && recent.EscapeRate() >= earlier.EscapeRate()+leastRise:
		return fmt.Sprintf("escapes and approvals are rising, from %.0f%% of findings to %.0f%%: the rule needs mending", 100*earlier.EscapeRate(), 100*recent.EscapeRate())
	case slices.Contains([]string{"lifecycle", "protected", "request"}, r.Rule): // No contract can drop these.
	case r.Last.Sub(cmp.Or(r.LastBlocked, r.First)) >= quietSpell:
		return "blocked nothing in 90 days of records: a candidate for demotion to the prompt"
	}
	return ""
}
