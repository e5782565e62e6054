package runtime

import (
	"context"
	"errors"
	"time"

	"github.com/employee/employee/approval"
)

// answerPoll is how often a store is asked whether a person has answered.
const answerPoll = 200 * time.Millisecond

var errNoApprovals = errors.New("runtime: Options.Store keeps no approvals; use one of package sqlstore")

// Approvals returns the inbox in which a person lists and answers this agent's
// stored questions. It is nil if [Options.Store] keeps none. It goes by the
// clock of the machine or the database, and not by [Options.Now].
func (e *Employee) Approvals() approval.Inbox {
	if store := e.current().Approvals(); store != nil {
		return store
	}
	return nil
}

// AwaitAnswer returns nil once a stored question is answered or has lapsed, and
// an error if the context ends first. Admit the request again to learn the answer.
func (e *Employee) AwaitAnswer(ctx context.Context, id string) error {
	inbox := e.Approvals()
	if inbox == nil {
		return errNoApprovals
	}
	defer e.lookAgain()
	for {
		found, err := inbox.Approval(ctx, id)
		if err != nil || found.State != approval.Open {
			return err
		}
		select {
		case <-time.After(answerPoll):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
