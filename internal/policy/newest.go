package policy

import (
	"context"
	"errors"

	"github.com/employee/employee/internal/policy/ruleid"
)

// maxVersions bounds how many versions of a contract one decision is tried under.
const maxVersions = 4

var errKeepsChanging = errors.New("the contract keeps changing while this is decided; send it again")

// Files returns those that the policy was compiled from, the agent's own first.
func (p *Policy) Files() []string {
	var files []string
	for _, l := range p.layers {
		files = append(files, l.contract.Path)
	}
	return files
}

// Refusing returns a policy that denies everything for a cause. It keeps this
// one's state, so refusals are logged, holds can be closed and real costs booked.
func (p *Policy) Refusing(cause error) *Policy {
	refusing := *p
	refusing.fault = cause
	refusing.budget = p.budget.Refusing(cause)
	return &refusing
}

// Fault returns why the policy denies everything, or nil.
func (p *Policy) Fault() error { return p.fault }

// objectToFault denies under a policy that has a fault, and reports whether it did.
func (e *evaluation) objectToFault() bool {
	if e.policy.fault == nil {
		return false
	}
	e.addReason(Reason{Rule: ruleid.Lifecycle, Message: e.policy.fault.Error()})
	return true
}

// newest returns the policy that holds now, which is this one unless its file has changed.
func (p *Policy) newest() *Policy {
	if p.options.Newest == nil {
		return p
	}
	return p.options.Newest()
}

func (p *Policy) isOutdated() bool { return p.newest() != p }

// CheckByNewest is [Policy.Check], done again if the contract changed meanwhile. A gate can take long.
func (p *Policy) CheckByNewest(ctx context.Context, request *Request) Decision {
	for range maxVersions {
		decision := p.Check(ctx, request)
		if !p.isOutdated() {
			return decision
		}
		p = p.newest()
	}
	return p.Refusing(errKeepsChanging).Check(ctx, request)
}

// reviewByNewest runs a review, asks about it if need be, and records it. If the
// contract changed meanwhile, it starts again, and what was approved stays so.
func (p *Policy) reviewByNewest(approver Approver, review func(*Policy) *evaluation) Decision {
	var approved []Reason
	for range maxVersions {
		e := review(p)
		if approved != nil {
			e.approve(approved)
		}
		if e.ask(approver) {
			approved = e.decision.Reasons
			e.approve(approved)
		}
		if e.decision.Effect == Deny || !p.isOutdated() {
			return e.finish()
		}
		p = p.newest()
	}
	return review(p.Refusing(errKeepsChanging)).finish()
}
