package policy

import (
	"context"
	"errors"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/policy/ruleid"
)

// Spend has the fields of the runtime's, which documents them.
type Spend struct {
	ID, TaskID string
	Cost       *budget.Amount
	Usage      *Usage
}

// Receipt is the decision on a spend, and what was booked or held.
type Receipt struct {
	Decision      Decision
	Cost, Overrun budget.Amount
}

// maxID bounds a hold's id, which is stored.
const maxID = 1024

func (s *Spend) fault(needsID bool) error {
	switch {
	case needsID && s.ID == "":
		return errors.New("it needs an id")
	case len(s.ID) > maxID:
		return errors.New("its id is longer than 1,024 bytes, which is the limit")
	case (s.Cost == nil) == (s.Usage == nil):
		return errors.New("it needs either a cost or a usage")
	case s.Usage == nil:
		return nil
	case s.Usage.Model == "":
		return errors.New("its usage needs a model")
	case len(s.Usage.Model) > maxID:
		return errors.New("its model's name is longer than 1,024 bytes, which is the limit")
	case min(s.Usage.Input, s.Usage.Output, s.Usage.CacheRead, s.Usage.CacheWrite) < 0:
		return errors.New("its usage has a negative count")
	}
	return nil
}

// beginSpend starts the evaluation of a spend. It has the cost, unless it is denied.
func (p *Policy) beginSpend(ctx context.Context, spend Spend, needsID bool) *evaluation {
	e := p.begin(ctx, Request{TaskID: spend.TaskID})
	e.isSpend = true
	if err := spend.fault(needsID); err != nil {
		e.addReason(Reason{Rule: ruleid.Request, Message: "the spend cannot be read: " + err.Error()})
		return e
	}
	if spend.Cost != nil {
		e.cost = *spend.Cost
		return e
	}
	e.request.Action = spend.Usage.String() // If it is refused, only the log has these counts.
	var err error
	e.cost, err = costOf(p.Contract(), *spend.Usage)
	if err != nil {
		from := p.Contract()
		if unpriced, isUnpriced := errors.AsType[*unpricedError](err); isUnpriced {
			from = unpriced.layer
		}
		e.addReasonIn(from, Reason{Rule: ruleid.Budget, Field: pricesField, Message: err.Error()})
	}
	return e
}

func (e *evaluation) endSpend() Receipt {
	if !e.cost.IsZero() {
		e.request.Cost = &e.cost
	}
	receipt := Receipt{Decision: e.finish()}
	if receipt.Decision.Effect == Allow {
		receipt.Cost = e.cost
	}
	return receipt
}

// Reserve holds an estimate against every cap.
func (p *Policy) Reserve(ctx context.Context, spend Spend) Receipt {
	e := p.beginSpend(ctx, spend, true)
	for _, l := range p.layers {
		e.layer = l
		l.lifecycle.check(e)
	}
	e.layer = p.layers[0]
	if e.decision.Effect == Allow {
		e.commit(budget.Charge{Task: spend.TaskID, Cost: e.cost, Hold: spend.ID})
	}
	return e.endSpend()
}

// Settle replaces a hold with its real cost, even past a cap.
func (p *Policy) Settle(ctx context.Context, spend Spend) Receipt {
	e := p.beginSpend(ctx, spend, true)
	if e.decision.Effect != Allow {
		return e.endSpend()
	}
	hold, err := p.budget.Settle(ctx, spend.ID, e.cost)
	e.objectToCharge(err)
	receipt := e.endSpend()
	receipt.Overrun = hold.Overrun()
	return receipt
}

// Release ends a hold whose work never ran.
func (p *Policy) Release(ctx context.Context, id string) Receipt {
	e := p.beginSpend(ctx, Spend{ID: id, Cost: &budget.Amount{}}, true)
	if e.decision.Effect == Allow {
		_, err := p.budget.Release(ctx, id)
		e.objectToCharge(err)
	}
	return e.endSpend()
}

// Record books what is already spent, even past a cap.
func (p *Policy) Record(ctx context.Context, spend Spend) Receipt {
	e := p.beginSpend(ctx, spend, false)
	if e.decision.Effect == Allow {
		e.objectToCharge(p.budget.Record(ctx, spend.ID, spend.TaskID, e.cost))
	}
	return e.endSpend()
}
