package runtime

import (
	"context"

	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/scope"
)

// Check runs every rule on a request and changes nothing. The rate limit, which
// counts admitted requests, is left to [Employee.Admit].
func (e *Employee) Check(req Request) Decision {
	return e.check(context.Background(), &req)
}

// CheckContext is [Employee.Check] under a context, which bounds the programs of
// command gates and the reading of a store. What it cuts short denies.
func (e *Employee) CheckContext(ctx context.Context, req Request) Decision {
	return e.check(ctx, &req)
}

func (e *Employee) check(ctx context.Context, req *Request) Decision {
	return decisionOf(e.current().CheckByNewest(ctx, (*policy.Request)(req)))
}

// IsActive reports whether the status is active and today is within the dates.
func (e *Employee) IsActive() bool { return e.current().IsActive() }

// InScope judges a task by the scope alone.
func (e *Employee) InScope(task string) scope.Result {
	p := e.current()
	if err := p.Fault(); err != nil {
		return scope.Result{Verdict: scope.Excluded, Index: -1, Reason: err.Error()}
	}
	return p.InScope(task)
}

// IsActionAllowed reports whether an action is free of prohibited phrases. It
// is that one check: approvals, scope and the rest are in [Employee.Check].
func (e *Employee) IsActionAllowed(action string) bool {
	p := e.current()
	return p.Fault() == nil && !text.Blank(action) && !p.Prohibits(action)
}

// OffersTool reports whether tool_access lets a tool be called at all. Use it to
// leave the others out of a model's tool list.
func (e *Employee) OffersTool(name string) bool { return e.current().OffersTool(name) }
