package policy

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// approvalRule says how long a stored question and its answer last. No request breaks it.
type approvalRule struct{}

const approvalTimeoutField = "protocols.human_review.approval_timeout"

// approvalTimeoutOf returns the shortest that a layer states, or the default.
func approvalTimeoutOf(c *contract.Contract) time.Duration {
	var shortest time.Duration
	for _, layer := range c.Layers() {
		if isTighter(layer.ApprovalTimeout, shortest) {
			shortest = layer.ApprovalTimeout
		}
	}
	return cmp.Or(shortest, approval.DefaultTimeout)
}

func (approvalRule) fields() []Field {
	seconds := func(d time.Duration) string { return strconv.FormatInt(int64(d/time.Second), 10) }
	return []Field{{
		Path:        approvalTimeoutField,
		Enforcement: Enforcement{ruleid.Approval, "ends a stored question, and its answer", "admit, a hook or the MCP proxy, with nobody to ask on the spot"},
		IsSummed:    true,
		Compare: func(d *compare.Diff) {
			before, after := approvalTimeoutOf(d.Before), approvalTimeoutOf(d.After)
			switch {
			case after > before:
				d.Add(compare.Widened, "lengthened, so an approval can be used later", seconds(before), seconds(after))
			case after < before:
				d.Add(compare.Narrowed, "shortened", seconds(before), seconds(after))
			}
		},
	}}
}

func (approvalRule) check(*evaluation) {}

// prompt adds nothing, as a decision tells the agent what to do when the time comes.
func (approvalRule) prompt(*prompt.Prompt) {}

// Approvals returns the store if it keeps approvals, or nil.
func (p *Policy) Approvals() approval.Store {
	store, _ := p.options.Store.(approval.Store)
	return store
}

// AgentName is what a person knows the agent by, and what its questions are kept under.
func AgentName(c *contract.Contract) string {
	return cmp.Or(c.Identity.AgentID, c.Path, c.Name())
}

// consultStore decides a question by its stored answer. One that the store does
// not have yet is added if mayAdd is set.
func (e *evaluation) consultStore(mayAdd bool) {
	if e.decision.Effect != Ask {
		return
	}
	store := e.policy.Approvals()
	if store == nil {
		return
	}
	found, err := e.storedApproval(store, mayAdd)
	switch {
	case errors.Is(err, approval.ErrLimit): // It stays a question, which the caller may have its own way to put.
		e.addRemark(Ask, err.Error())
		return
	case err != nil:
		e.fail(ruleid.Approval, err)
		return
	}
	e.decision.Approval = found.ID
	switch found.State {
	case approval.Approved:
		e.approve(e.decision.Reasons)
		e.decision.AnsweredBy = found.By
	case approval.Rejected:
		e.addRemark(Deny, rejectionOf(&found))
		e.decision.AnsweredBy = found.By
	case approval.Open:
		e.decision.StoreFlags = store.Flags()
	}
}

// addRemark adds a reason that is no rule's finding, and so is not counted in the ledger.
func (e *evaluation) addRemark(effect Effect, message string) {
	e.decision.Effect = min(e.decision.Effect, effect)
	e.decision.Reasons = append(e.decision.Reasons, e.placed(Reason{Rule: ruleid.Approval, Effect: effect, Message: message}))
}

func rejectionOf(a *approval.Approval) string {
	if a.Why == "" {
		return safe.Line(a.By + " rejected it")
	}
	return safe.Line(a.By + " rejected it: " + a.Why)
}

// storedApproval reads before it writes, so that an agent which keeps asking costs the store little.
func (e *evaluation) storedApproval(store approval.Store, mayAdd bool) (approval.Approval, error) {
	bound, err := boundRequest(e.request)
	if err != nil {
		return approval.Approval{}, fmt.Errorf("the request cannot be stored for approval: %w", err)
	}
	q := approval.Question{
		Request: requestDigest(AgentName(e.policy.Contract()), &bound, e.cost),
		Timeout: approvalTimeoutOf(e.policy.Contract()),
		Now:     e.policy.options.Now(),
	}
	for i := range e.decision.Reasons {
		q.Reasons = append(q.Reasons, reasonDigest(&e.decision.Reasons[i]))
	}
	found, err := store.Standing(e.ctx, q)
	if err != nil || found.ID != "" || !mayAdd {
		return found, err
	}
	draft, err := e.draftOf(&bound)
	if err != nil {
		return approval.Approval{}, err
	}
	return store.Ask(e.ctx, q, draft)
}

// draftOf returns what a person is shown: all of the request and its reasons, without secrets.
func (e *evaluation) draftOf(bound *Request) (approval.Approval, error) {
	request, err := bound.MarshalJSON()
	if err != nil {
		return approval.Approval{}, err
	}
	line := decisionlog.Line{Request: request, Decision: e.decision.Logged()}
	size := len(request)
	for _, r := range line.Reasons {
		size += len(r.Matched) + len(r.Message)
	}
	if size > approval.MaxSize {
		return approval.Approval{}, fmt.Errorf("%w, as it is larger than %d KiB, which is the limit", approval.ErrLimit, approval.MaxSize>>10)
	}
	line.RedactWhole(e.policy.HideSecrets)
	draft := approval.Approval{Agent: AgentName(e.policy.Contract()), Request: line.Request, Hidden: line.Hidden}
	for _, r := range line.Reasons {
		draft.Reasons = append(draft.Reasons, approval.Reason(r))
	}
	if !e.cost.IsZero() {
		draft.Cost = e.cost.String()
		draft.Currency = e.policy.limits.Currency
	}
	return draft, nil
}
