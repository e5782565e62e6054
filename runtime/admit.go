package runtime

import (
	"context"

	"github.com/employee/employee/internal/policy"
)

// ErrUnanswered is what an approver returns when nobody can answer now. The
// request then stays a question, as if there were no approver.
var ErrUnanswered = policy.ErrUnanswered

// ErrAsked is what an approver returns when it has put the question in a way of its
// own, and will have the answer when the request comes again. The question is not stored.
var ErrAsked = policy.ErrAsked

// Admit is [Employee.Check], then the approver if the request asks, then every
// rule once more, and last the rate limit, the spend and the ledger.
//
// If nobody answers and the store keeps approvals, the question is stored, and
// the decision has its id. See [Employee.Approvals].
//
// Only Allow spends. An approved request keeps its reasons. The error is for a
// failure, such as a store that cannot be reached, and comes with a denial.
func (e *Employee) Admit(ctx context.Context, req Request) (Decision, error) {
	return e.AdmitHolding(ctx, req, "")
}

// AdmitHolding is Admit for a caller that puts questions to a person itself and
// may never hear the answer. On Ask the cost is held under the given id, so that
// approval does not make it free; settle or release it through [Employee.Budget].
// The question is not stored.
func (e *Employee) AdmitHolding(ctx context.Context, req Request, id string) (Decision, error) {
	d := e.current().Admit(ctx, policy.Request(req), e.approverOf(req), id)
	return decisionOf(d), d.Failure
}

func (e *Employee) approverOf(req Request) policy.Approver {
	if e.approver == nil {
		return nil
	}
	return func(ctx context.Context, question policy.Decision) (bool, error) {
		approved, err := e.approver(ctx, req, decisionOf(question))
		if approved {
			e.lookAgain()
		}
		return approved, err
	}
}
