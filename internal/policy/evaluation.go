package policy

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/policy/ruleid"
)

// evaluation is one request on its way to a decision.
type evaluation struct {
	ctx     context.Context
	policy  *Policy
	request Request
	// facts is nil if the request has no tool call.
	facts *call.Facts
	// effort counts the work on a request that has no facts to count it.
	effort effort.Meter
	// watchEffort counts that of the gates that only watch.
	watchEffort effort.Meter
	// asked is what conditions are asked about, and quietGates are those that its history let pass.
	asked      askedRequest
	quietGates []quietGate
	// overtaken is set if that history had changed by the time of the commit, and one of them fires now.
	overtaken bool
	// isUnanswered is set if the request is a question, and nobody could be asked on the spot.
	isUnanswered bool
	// layer is the one whose rules are being asked.
	layer *layer

	decision Decision
	cost     budget.Amount
	// isDeciding is set while the rules are asked for a decision, which ends with a look at the effort.
	isDeciding bool
	// discreet keeps what a gate found out of its reasons.
	discreet bool
	// areas are those of the rule areasOf, found once for the request.
	areas   *gatedAreas
	areasOf *gateRule
	// firings is nil unless the evaluation is to be recorded.
	firings *firings
	// isRequest is set if it is to be admitted, and isLogged once its line in the log has been tried.
	isRequest, isLogged bool
	// isSpend is set for a cost that comes apart from a request.
	isSpend bool
	// began is set under an audit.
	began time.Time
}

// evaluations are pooled, as one that rules are handed would else be allocated.
var evaluations = sync.Pool{New: func() any { return new(evaluation) }}

// Check runs every rule on a request and changes nothing. The rate limit, which
// counts admitted requests, is left to [Policy.Admit].
func (p *Policy) Check(ctx context.Context, request *Request) Decision {
	e := evaluations.Get().(*evaluation)
	e.ctx = ctx
	e.policy = p
	e.layer = p.layers[0]
	e.request = *request
	e.decide()
	e.checkBudget(budget.Charge{Task: request.TaskID, Cost: e.cost})
	e.consultStore(false)
	decision := e.decision
	*e = evaluation{}
	evaluations.Put(e)
	return decision
}

// begin starts an evaluation whose firings go to the ledger, if there is one.
func (p *Policy) begin(ctx context.Context, request Request) *evaluation {
	e := &evaluation{ctx: ctx, policy: p, layer: p.layers[0], request: request, decision: Decision{Effect: Allow}}
	if p.options.StateDir != "" {
		e.firings = &firings{}
		e.noteBeginning()
	}
	return e
}

// decide gives the request to each rule of each layer.
func (e *evaluation) decide() {
	e.isRequest = true
	e.decision.Effect = Allow
	if err := e.request.fault(); err != nil {
		e.addReason(Reason{Rule: ruleid.Request, Message: err.Error()})
		return
	}
	if e.request.Cost != nil {
		e.cost = *e.request.Cost
	}
	e.isDeciding = true
	e.effort = effort.Meter{}
	e.read()
	if e.objectToFault() {
		return
	}
	for _, l := range e.policy.layers { // A condition of any layer can read the cost.
		l.budget.price(e)
	}
	for _, l := range e.policy.layers {
		e.layer = l
		for _, r := range l.rules {
			r.check(e)
		}
	}
	e.layer = e.policy.layers[0]
	e.objectToDoubts()
	e.objectToEffort()
	e.decision.Steps = e.meter().Used()
	e.decision.ReadHistory = e.asked.history != nil
}

// addReason adds a reason, with the file and line of its field.
func (e *evaluation) addReason(r Reason) { e.addReasonAt(r, "", "") }

// addReasonIn is addReason for a field of another layer than the one that is being asked.
func (e *evaluation) addReasonIn(c *contract.Contract, r Reason) {
	asked := e.layer
	e.layer = e.policy.layerOf(c)
	e.addReason(r)
	e.layer = asked
}

// addReasonAt is addReason for a finding in a file, at some lines of it.
func (e *evaluation) addReasonAt(r Reason, path, lines string) {
	r = e.placed(r)
	e.decision.Effect = min(e.decision.Effect, r.Effect)
	e.decision.Reasons = append(e.decision.Reasons, r)
	e.firings.blocked(r, path, lines)
}

// placed gives a reason its file and line, and takes out its secrets.
func (e *evaluation) placed(r Reason) Reason {
	if r.Field != "" {
		r.File = e.layer.contract.Path
		r.Line = e.layer.contract.Field(r.Field).Line()
		if e.layer.isInherited() && e.hasNamesake() {
			r.Message = "under " + safe.Line(e.layer.agent.NameOf(e.layer.contract)) + ", " + r.Message
		}
	}
	r.Matched = e.policy.HideSecrets(r.Matched)
	r.Message = e.policy.HideSecrets(r.Message)
	return r
}

// hasNamesake reports whether another layer's file has this one's last name, which is all that a reason's place shows.
func (e *evaluation) hasNamesake() bool {
	name := filepath.Base(e.layer.contract.Path)
	return slices.ContainsFunc(e.policy.layers, func(other *layer) bool {
		return other != e.layer && filepath.Base(other.contract.Path) == name
	})
}

// fail denies the request for a fault of ours or of a store.
func (e *evaluation) fail(rule string, err error) {
	e.decision.Failure = err
	e.addReason(Reason{Rule: rule, Message: err.Error()})
}

// ran notes that a rule read the request.
func (e *evaluation) ran(rule string) { e.firings.passed(rule, "") }
