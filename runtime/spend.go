package runtime

import (
	"context"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/policy"
)

// Usage is the tokens of one call to a model. The four counts do not overlap:
// Input leaves out the tokens that were read from a cache or written to one.
type Usage struct {
	Model                                string
	Input, Output, CacheRead, CacheWrite int64
}

// Spend is a cost apart from a request. It has either a Cost, or a Usage that enforcement.prices prices.
type Spend struct {
	// ID names a hold. For [Employee.Record] it is optional, and makes a retry safe.
	ID     string
	TaskID string
	Cost   *budget.Amount
	Usage  *Usage
}

func (s Spend) forPolicy() policy.Spend {
	return policy.Spend{ID: s.ID, TaskID: s.TaskID, Cost: s.Cost, Usage: (*policy.Usage)(s.Usage)}
}

// Receipt is the answer to a spend. Unless it allows, nothing was booked.
type Receipt struct {
	Decision Decision
	// Cost is what was booked or held.
	Cost budget.Amount
	// Overrun is how far a settlement was above its hold.
	Overrun budget.Amount
}

func receiptOf(r policy.Receipt) (Receipt, error) {
	return Receipt{decisionOf(r.Decision), r.Cost, r.Overrun}, r.Decision.Failure
}

// Reserve holds an estimate against every cap, until it is settled or released.
// As with [Employee.Admit], the error is for a failure and comes with a denial.
func (e *Employee) Reserve(ctx context.Context, spend Spend) (Receipt, error) {
	return receiptOf(e.current().Reserve(ctx, spend.forPolicy()))
}

// Settle replaces a hold with its real cost, even past a cap. The hold keeps its own task.
func (e *Employee) Settle(ctx context.Context, spend Spend) (Receipt, error) {
	return receiptOf(e.current().Settle(ctx, spend.forPolicy()))
}

// Release ends a hold whose work never ran.
func (e *Employee) Release(ctx context.Context, id string) (Receipt, error) {
	return receiptOf(e.current().Release(ctx, id))
}

// Record books what is already spent, such as a call to a model, even past a cap or
// after the agent was suspended. Under a cap, a model with no price is denied by name.
func (e *Employee) Record(ctx context.Context, spend Spend) (Receipt, error) {
	return receiptOf(e.current().Record(ctx, spend.forPolicy()))
}
