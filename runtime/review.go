package runtime

import (
	"context"

	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime/gate"
)

// ErrCommandSkipped is why a command gate denies under [Options.SkipCommands].
var ErrCommandSkipped = gate.ErrCommandSkipped

// Draft is text that an agent made.
type Draft struct {
	Text string
	// Path is the file that it is meant for, relative to the contract, or "".
	Path string
	// TaskID is the ledger's run.
	TaskID string
}

// Review runs the gates over a draft and records the firings: those whose paths
// have its Path, and those that are tied to no path and no tool.
func (e *Employee) Review(ctx context.Context, draft Draft) (Decision, error) {
	return e.review(ctx, policy.Draft{Text: draft.Text, Path: draft.Path, TaskID: draft.TaskID})
}

func (e *Employee) review(ctx context.Context, draft policy.Draft) (Decision, error) {
	d := e.current().Review(ctx, draft, e.approverOf(Request{Action: draft.Text, TaskID: draft.TaskID}))
	return decisionOf(d), d.Failure
}

// ReviewFile runs the gates that have a file among their paths over all of it,
// and records the firings. It is not gated, and is not read, if none has.
func (e *Employee) ReviewFile(ctx context.Context, path string) (d Decision, gated bool, err error) {
	decided, gated := e.current().ReviewFile(ctx, path)
	return decisionOf(decided), gated, decided.Failure
}

// ReadsResults reports whether some gate reads what tools return. It is also true
// while [Employee.Err] is set, as every result is then withheld.
func (e *Employee) ReadsResults() bool { return e.current().ReadsResults() }

// ReviewResult runs the gates that read results over what a call returned, as text or
// as JSON, and records the firings. Unless it allows, give the model [Withheld] in its place.
func (e *Employee) ReviewResult(ctx context.Context, req Request, result string) (Decision, error) {
	d := e.current().ReviewResult(ctx, policy.Request(req), result, e.approverOf(req))
	return decisionOf(d), d.Failure
}

// Withheld returns what a model is told in place of a result. It quotes none of it.
func Withheld(d Decision) string {
	return d.under("The call ran, but its result was withheld by the employee contract:")
}

// Sighting is a rule's objection to prose, and where the prose has its cause.
type Sighting struct {
	Reason
	// Start and End are byte offsets. Both are 0 if no one place is the cause.
	Start, End int
}

// Screen reads prose that describes work, such as a ticket, with the
// prohibitions, approvals, exclusions and words gates, and records the firings
// under run. The prose may be an outsider's, so no escape counts. The extra
// gates are run beside the contract's.
func (e *Employee) Screen(ctx context.Context, prose, run string, extra ...gate.Gate) ([]Sighting, error) {
	d := e.current().Screen(ctx, prose, run, extra)
	var sightings []Sighting
	for _, r := range d.Reasons {
		sightings = append(sightings, Sighting{reasonOf(r), r.Start, r.End})
	}
	return sightings, d.Failure
}
