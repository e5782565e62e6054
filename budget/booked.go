package budget

import (
	"context"
	"fmt"
)

// Record books a cost that is already spent, in full even if that passes a cap or
// the agent is no longer active. With an id, which shares the holds' names,
// repeating it with the same task and cost changes nothing.
func (t *Tracker) Record(ctx context.Context, id, task string, cost Amount) error {
	t = t.current()
	if cost.IsUnknown() {
		return errUnknownAmount
	}
	if cost.IsZero() && id == "" {
		return nil
	}
	charge := Charge{Task: task, Cost: cost, Hold: id}
	return t.config.Store.Update(ctx, t.config.key(&charge), func(r *Record) error { return t.config.book(t.stamp(r, &charge), &charge) })
}

func (c *Config) book(r *Record, charge *Charge) error {
	account := &r.Account
	switch hold := r.Hold; {
	case hold.State == Open:
		return fmt.Errorf("%w: %q is an open hold; settle it instead", ErrHoldConflict, hold.ID)
	case hold.State == Settled && hold.Cost == charge.Cost && hold.Task == charge.Task:
		return nil
	case hold.ID != "":
		return fmt.Errorf("%w: %q was %s at %s under the task %q", ErrHoldConflict, hold.ID, hold.State, hold.Cost, hold.Task)
	case !charge.Cost.IsZero() && c.changesCurrency(account):
		return c.currencyError(account)
	}
	if _, err := account.Spent.plus(account.Held).Add(charge.Cost); err != nil {
		return err
	}
	pools := c.poolsFor(charge.Cost)
	if err := c.checkPools(r, pools, charge.Cost); err != nil {
		return err
	}
	if charge.Hold != "" {
		r.Hold = Hold{ID: charge.Hold, Task: charge.Task, Amount: charge.Cost, Since: r.Now.UTC(), State: Settled, Cost: charge.Cost}
	}
	if !charge.Cost.IsZero() {
		account.Currency = c.Currency
	}
	r.Task = r.Task.plus(charge.Cost)
	account.record(charge.Cost, r.Now, c.zones)
	c.spendInPools(r, pools, charge.Cost)
	return nil
}
