package runtime

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/runtime/ledger"
)

// ErrUnanswered is what an approver returns when nobody can answer now. The
// request then stays a question, as if there were no approver.
var ErrUnanswered = errors.New("nobody has answered")

// Admit is [Employee.Check], then the approver if the request asks, then the
// rate limit, the spend and the ledger, which happen together or not at all.
//
// Only Allow spends. An approved request keeps its reasons. The error is for a
// failure, such as a store that cannot be reached, and comes with a denial.
func (e *Employee) Admit(ctx context.Context, req Request) (Decision, error) {
	return e.admit(ctx, req, "")
}

// AdmitHolding is Admit for a caller that puts questions to a person itself and
// may never hear the answer. On Ask the cost is held under the given id, so that
// approval does not make it free; settle or release it through [Employee.Budget].
func (e *Employee) AdmitHolding(ctx context.Context, req Request, id string) (Decision, error) {
	return e.admit(ctx, req, id)
}

func (e *Employee) admit(ctx context.Context, req Request, hold string) (Decision, error) {
	v := e.recorded(ctx)
	v.check(&req)
	charge := budget.Charge{Task: req.TaskID, Cost: v.cost, Call: true}
	if !v.cost.IsZero() {
		v.ran(RuleBudget, "")
	}
	if e.contract.Guardrails.MaxAPICallsPerMinute > 0 {
		v.ran(RuleRate, "")
	}
	if v.Effect == Deny || v.Effect == Ask && (hold == "" || e.options.Approver != nil) {
		v.checkBudget(charge) // Nobody is asked about what could not be paid for.
	}
	v.ask(req)
	if v.Effect == Allow || v.Effect == Ask && hold != "" {
		if v.Effect == Ask && !v.cost.IsZero() {
			charge.Hold = hold
		}
		v.spend(charge, req.TaskID)
	}
	_ = v.record(req.TaskID) // Its failure is in v.
	return v.Decision, v.failure
}

func (e *evaluation) spend(charge budget.Charge, run string) {
	if e.stopped() {
		return
	}
	var recordErr error
	charge.Commit = func() error {
		recordErr = e.record(run)
		return recordErr
	}
	if err := e.budget.Spend(e.ctx, charge); recordErr == nil {
		e.objectToCharge(err)
	}
}

// stopped denies a request whose context has ended.
func (e *evaluation) stopped() bool {
	if e.ctx.Err() != nil {
		e.failure = context.Cause(e.ctx)
		e.object(Reason{Rule: RuleRequest, Message: e.failure.Error()})
	}
	return e.ctx.Err() != nil
}

// ask puts a question to the approver, if there is a question and an approver.
func (e *evaluation) ask(req Request) {
	if e.Effect != Ask || e.options.Approver == nil || e.stopped() {
		return
	}
	approved, err := e.options.Approver(e.ctx, req, Decision{Ask, slices.Clone(e.Reasons)})
	switch {
	case errors.Is(err, ErrUnanswered):
	case err != nil:
		e.failure = fmt.Errorf("the approver failed: %w", err)
		e.object(Reason{Rule: RuleApproval, Message: e.failure.Error()})
	case !approved:
		e.Effect, e.Reasons = Deny, append(e.Reasons, Reason{Rule: RuleApproval, Message: "a person did not approve it"})
	default:
		e.Effect = Allow
		for i := 0; e.firings != nil && i < len(e.firings.records); i++ {
			if record := &e.firings.records[i]; record.Outcome == ledger.Blocked {
				record.Outcome = ledger.Allowed
			}
		}
	}
}
