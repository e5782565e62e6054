package ledger

import (
	"fmt"
	"slices"
	"time"

	"github.com/employee/employee/internal/policy/ruleid"
)

const (
	quietSpell = 90 * 24 * time.Hour
	// The last four weeks are compared with the eight before them.
	recentWeeks, earlierWeeks = 4, 8
	leastEscapes, leastRise   = 3, 0.15
)

// permanentRules are those that no contract can drop.
var permanentRules = []string{ruleid.Lifecycle, ruleid.Protected, ruleid.Request}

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
	rising := recent.EscapeRate() >= earlier.EscapeRate()+leastRise
	if rising && earlier.Total() > 0 && recent.Allowed >= leastEscapes {
		return fmt.Sprintf("escapes are rising, from %.0f%% of findings to %.0f%%: the rule needs mending", 100*earlier.EscapeRate(), 100*recent.EscapeRate())
	}
	// A gate that only watches cannot block, and a rule that asks may always be
	// answered with yes, so such findings show that they are of use.
	lastOfUse := slices.MaxFunc([]time.Time{r.First, r.LastBlocked, r.LastWatched, r.LastApproved}, time.Time.Compare)
	idle := r.Last.Sub(lastOfUse) >= quietSpell
	if idle && !slices.Contains(permanentRules, r.Rule) {
		return "blocked nothing in 90 days of records: a candidate for demotion to the prompt"
	}
	return ""
}
