package policy

import (
	"context"
	"errors"
	"fmt"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/policy/ruleid"
)

// ErrUnanswered is what an approver returns when nobody can answer now.
var ErrUnanswered = errors.New("nobody has answered")

// ErrAsked is what an approver returns when it has put the question in a way of
// its own, and will have the answer when the request comes again.
var ErrAsked = errors.New("the question is out with a person")

// Approver answers a question for a person. It may be nil.
type Approver func(context.Context, Decision) (bool, error)

// Admit decides a request, asks about it if need be, checks again, and commits.
// With a hold's id, a request that stays a question has its cost held under that id.
// Without one, a question that nobody answers goes to the store.
func (p *Policy) Admit(ctx context.Context, request Request, approver Approver, hold string) Decision {
	const attempts = 4
	e := p.tryToAdmit(ctx, request, approver, hold)
	for attempt := 1; e.overtaken && attempt < attempts; attempt++ {
		e = p.newest().tryToAdmit(ctx, request, approver, hold)
	}
	if e.overtaken {
		e.addReason(Reason{Rule: ruleid.Request, Message: errOvertaken.Error()})
	}
	return e.finish()
}

func (p *Policy) tryToAdmit(ctx context.Context, request Request, approver Approver, hold string) *evaluation {
	e := p.begin(ctx, request)
	e.decide()
	willHold := hold != "" && approver == nil
	if e.decision.Effect == Deny || e.decision.Effect == Ask && !willHold {
		e.checkBudget(e.charge()) // Nobody is asked about what could not be paid for.
	}
	if e.ask(approver) {
		// A person can take long. Meanwhile the contract may have ended, or a file changed.
		shown := e.decision.Reasons
		e = p.newest().begin(ctx, request)
		e.decide()
		e.approve(shown)
	}
	if e.isUnanswered && hold == "" {
		e.consultStore(true)
	}
	switch {
	case e.decision.Effect != Deny && e.policy.isOutdated(): // A slow gate can outlast its version.
		e.overtaken = true
	case e.decision.Effect == Ask && e.policy != p: // The new version has a question of its own.
		e.overtaken = true
	case e.decision.Effect == Allow:
		e.commit(e.withHistory(e.charge()))
	case e.decision.Effect == Ask && hold != "":
		e.commit(e.heldCharge(hold))
	}
	return e
}

// ask puts the question, if there is one, and reports whether it was approved.
func (e *evaluation) ask(approver Approver) bool {
	if e.decision.Effect != Ask {
		return false
	}
	if approver == nil {
		e.isUnanswered = true
		return false
	}
	if e.stopped() {
		return false
	}
	approved, err := approver(e.ctx, e.decision)
	switch {
	case errors.Is(err, ErrUnanswered):
		e.isUnanswered = true
	case errors.Is(err, ErrAsked):
	case err != nil:
		e.fail(ruleid.Approval, fmt.Errorf("the approver failed: %w", err))
	case !approved:
		e.decision.Effect = Deny
		e.decision.Reasons = append(e.decision.Reasons, Reason{Rule: ruleid.Approval, Message: "a person did not approve it"})
	}
	return approved && err == nil
}

// approve allows a question whose reasons were all shown to the person. It keeps them.
func (e *evaluation) approve(shown []Reason) {
	wasShown := make(map[string]bool, len(shown))
	for i := range shown {
		wasShown[reasonDigest(&shown[i])] = true
	}
	for _, r := range e.decision.Reasons {
		if r.Effect != Ask || !wasShown[reasonDigest(&r)] {
			return
		}
	}
	e.decision.Effect = Allow
	e.firings.approved()
}

// commit spends and uses up the stored approval, and then writes the ledger. If
// the ledger cannot be written, both are taken back.
func (e *evaluation) commit(charge budget.Charge) {
	if e.stopped() {
		return
	}
	e.noteCaps(charge)
	charge.Approval = e.decision.Approval
	var unrecorded error
	charge.Confirm = func() error {
		unrecorded = e.record()
		return unrecorded
	}
	err := e.policy.budget.Spend(e.ctx, charge)
	if err != nil { // The answer was not used, so the decision does not rest on it.
		e.decision.Approval, e.decision.AnsweredBy = "", ""
	}
	if errors.Is(err, errOvertaken) || errors.Is(err, approval.ErrSpent) {
		e.overtaken = true
		return
	}
	if unrecorded == nil || errors.Is(err, budget.ErrNotTakenBack) {
		e.objectToCharge(err)
	}
}

// stopped denies a request whose context has ended.
func (e *evaluation) stopped() bool {
	if e.ctx.Err() == nil {
		return false
	}
	e.fail(ruleid.Request, context.Cause(e.ctx))
	return true
}
