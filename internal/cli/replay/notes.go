package replay

import (
	"path/filepath"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/ruleid"
)

// notes count the ways in which a replay differs from the real thing.
type notes struct {
	partial, beforeStart, unrated, undated, elsewhere, limited int
}

func (n *notes) add(c *contract.Contract, step *Step, v variant, d *policy.Decision) {
	count := func(counter *int, applies bool) {
		if applies {
			*counter++
		}
	}
	count(&n.partial, step.Logged != nil && step.Logged.AuditDays == 0)
	count(&n.beforeStart, v.ignoresStart)
	count(&n.unrated, v.ignoresRate)
	count(&n.undated, d.ReadClock && step.Time.IsZero())
	count(&n.elsewhere, step.InTranscript && ranElsewhere(c, step))
	count(&n.limited, metCap(step, d))
}

func ranElsewhere(c *contract.Contract, step *Step) bool {
	cwd := filepath.ToSlash(step.Request.Cwd)
	return cwd != "" && !paths.Within(cwd, filepath.ToSlash(policy.RootOf(c, c)))
}

func metCap(step *Step, d *policy.Decision) bool {
	return hasFinding(d, func(r policy.Reason) bool { return r.Rule == ruleid.Budget }) ||
		step.wasStoppedBy(func(r decisionlog.Reason) bool { return r.Rule == ruleid.Budget })
}

// Notes returns what a reader must know so as not to be misled by the counts.
func (r *Replay) Notes() (sentences []string) {
	add := func(count int, sentence string) {
		if count > 0 {
			sentences = append(sentences, sentence)
		}
	}
	n := r.notes
	add(n.partial, "Without compliance.audit_required the log lacks the allowed requests, so this cannot show which of them would now be stopped.")
	add(n.limited, "Budgets start from zero, and count only the requests that were replayed.")
	add(n.beforeStart, "The contract's start_date was ignored for "+english.Count(n.beforeStart, "call")+" from before it.")
	add(n.unrated, "The rate limit was not applied to "+english.Count(n.unrated, "request")+" with no time, or out of order.")
	add(n.undated, "A condition was given the present time for "+english.Count(n.undated, "request")+" with none.")
	add(n.elsewhere, english.Count(n.elsewhere, "call")+" ran outside the contract's directory, which its paths are relative to.")
	return sentences
}
