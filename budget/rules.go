package budget

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/employee/employee/approval"
)

// The rules of every store are here. Each looks before it changes anything.

// admit returns why a charge may not be made.
func (c *Config) admit(r *Record, charge *Charge) error {
	var money error
	if !charge.Cost.IsZero() {
		money = c.afford(r, charge)
	}
	if c.countsCall(charge) {
		return errors.Join(money, c.checkRate(r))
	}
	return money
}

// countsCall reports whether a charge draws on the rate limit.
func (c *Config) countsCall(charge *Charge) bool { return charge.Call && c.CallsPerMinute > 0 }

func (c *Config) afford(r *Record, charge *Charge) error {
	account := &r.Account
	if c.changesCurrency(account) {
		return c.currencyError(account)
	}
	if drawn := account.Spent.plus(account.Held); drawn.plus(charge.Cost).above(maxAmount) {
		return tooMuch(drawn, charge.Cost)
	}
	var total, perTask error
	if drawn := account.spentIn(c.Period, r.Now, c.Zone).plus(account.Held); exceeds(c.Total, drawn, charge.Cost) {
		total = &ExceededError{Requested: charge.Cost, Spent: drawn, Held: account.Held, Limit: *c.Total}
	}
	if exceeds(c.PerTask, r.Task, charge.Cost) {
		perTask = &ExceededError{Requested: charge.Cost, Spent: r.Task, Limit: *c.PerTask, PerTask: true}
	}
	if len(c.Caps) > 0 {
		return c.affordUnderCaps(r, charge.Cost, total, perTask)
	}
	if total == nil {
		return perTask
	}
	return errors.Join(total, perTask)
}

// affordUnderCaps joins the refusals of the other caps with those of [Config.Caps].
func (c *Config) affordUnderCaps(r *Record, cost Amount, total, perTask error) error {
	if cost.IsZero() { // No pool was loaded for it.
		return errors.Join(total, perTask)
	}
	if err := c.checkPools(r, c.pools, cost); err != nil {
		return err
	}
	return errors.Join(append([]error{total, perTask}, c.passedCaps(r, cost)...)...)
}

func exceeds(limit *Amount, drawn, cost Amount) bool {
	return limit != nil && drawn.plus(cost).above(*limit)
}

// changesCurrency lets a currency be named for spend that had none.
func (c *Config) changesCurrency(a *Account) bool {
	return a.Currency != "" && a.Currency != c.Currency && a.Spent.plus(a.Held) != Amount{}
}

func (c *Config) currencyError(a *Account) error {
	return fmt.Errorf("%w: the stored spend is in %q and the contract says %q; change it back, or reset the budget", ErrCurrencyChanged, a.Currency, c.Currency)
}

func (b Burst) expired(now time.Time) bool { return now.UnixMilli()-b[0] >= time.Minute.Milliseconds() }

func (c *Config) checkRate(r *Record) error {
	var calls int64
	for _, burst := range r.Account.Calls {
		if !burst.expired(r.Now) {
			calls += burst[1]
		}
	}
	if calls >= int64(c.CallsPerMinute) {
		return fmt.Errorf("%w: %d calls in the last minute, and the limit is %d", ErrRateExceeded, calls, c.CallsPerMinute)
	}
	return nil
}

// charge spends or, under a hold's id, reserves.
func (c *Config) charge(r *Record, charge *Charge) error {
	if charge.Approval != "" && !isApproved(r) {
		return approval.ErrSpent
	}
	isRepeat := r.Hold.ID != ""
	if isRepeat {
		if err := checkRepeat(&r.Hold, charge); err != nil {
			return err
		}
	}
	if charge.Check != nil {
		if err := runCheck(r, charge); err != nil {
			return err
		}
	}
	if isRepeat && r.Hold.State == Settled { // Nothing is held for it any more, so it may be new work under an old id.
		return c.afford(r, charge)
	}
	if isRepeat {
		return nil
	}
	if err := c.admit(r, charge); err != nil {
		return err
	}
	if len(charge.Counts) > 0 {
		if err := addCounts(r, charge); err != nil {
			return err
		}
	}
	account := &r.Account
	if charge.Hold == "" {
		account.record(charge.Cost, r.Now, c.zones)
	} else {
		account.Held = account.Held.plus(charge.Cost)
		r.Hold = Hold{ID: charge.Hold, Task: charge.Task, Amount: charge.Cost, Since: r.Now.UTC(), State: Open}
	}
	if len(c.pools) > 0 {
		c.chargePools(r, charge)
	}
	r.Task = r.Task.plus(charge.Cost)
	if !charge.Cost.IsZero() {
		account.Currency = c.Currency
	}
	if c.countsCall(charge) {
		account.countCall(r.Now)
	}
	if charge.Approval != "" {
		r.Approval.State = approval.Used
	}
	return nil
}

func isApproved(r *Record) bool {
	return r.Approval != nil && r.Approval.StateAt(r.Now) == approval.Approved
}

// checkRepeat returns why a charge is not a retry of the hold that has its id.
func checkRepeat(hold *Hold, charge *Charge) error {
	switch {
	case hold.Amount != charge.Cost || hold.Task != charge.Task:
		return fmt.Errorf("%w: %q was reserved as %s under the task %q", ErrHoldConflict, hold.ID, hold.Amount, hold.Task)
	case hold.State == Released: // Going ahead would be free.
		return fmt.Errorf("%w: %q was released; use a new id", ErrHoldConflict, hold.ID)
	}
	return nil
}

func addCounts(r *Record, charge *Charge) error {
	if charge.Hold == "" {
		return r.count(charge.Counts, movement{counted: plus})
	}
	if err := r.count(charge.Counts, movement{held: plus}); err != nil {
		return err
	}
	r.HoldCounts = charge.Counts
	return nil
}

// takeBack undoes a charge that was made.
func (c *Config) takeBack(r *Record, charge *Charge, made receipt) error {
	if charge.Hold == "" {
		if err := r.count(charge.Counts, movement{counted: minus}); err != nil {
			return err
		}
		r.Account.unrecord(charge.Cost, made.at)
		r.unrecordInPools(charge.Cost, made)
		r.Task = r.Task.Sub(charge.Cost)
	} else if err := c.closeHold(r, charge.Hold, Released, Amount{}); err != nil {
		return err
	}
	if c.countsCall(charge) {
		r.Account.uncountCall(made.at)
	}
	if r.Approval != nil {
		r.Approval.State = approval.Approved
	}
	return nil
}

func (a *Account) uncountCall(at time.Time) {
	for i, burst := range a.Calls {
		if burst[0] >= at.UnixMilli() && burst[1] > 0 {
			a.Calls[i][1]--
			return
		}
	}
}

func (a *Account) countCall(now time.Time) {
	a.Calls = slices.DeleteFunc(a.Calls, func(b Burst) bool { return b.expired(now) })
	if last := len(a.Calls) - 1; last >= 0 && a.Calls[last][0]/1000 >= now.Unix() {
		a.Calls[last] = Burst{max(a.Calls[last][0], now.UnixMilli()), a.Calls[last][1] + 1}
	} else {
		a.Calls = append(a.Calls, Burst{now.UnixMilli(), 1})
	}
}

// closeHold settles or releases. No cap applies: the money is already gone.
func (c *Config) closeHold(r *Record, id string, state HoldState, cost Amount) error {
	hold, account := &r.Hold, &r.Account
	switch {
	case hold.ID == "":
		return fmt.Errorf("%w: %q", ErrUnknownHold, id)
	case hold.State == state && hold.Cost == cost:
		return nil
	case hold.State == Settled:
		return fmt.Errorf("%w: %q was settled at %s", ErrHoldConflict, id, hold.Cost)
	case hold.State == Released:
		return fmt.Errorf("%w: %q was released", ErrHoldConflict, id)
	}
	if !cost.IsZero() {
		if c.changesCurrency(account) {
			return c.currencyError(account)
		}
		if _, err := account.Spent.plus(account.Held).Sub(hold.Amount).Add(cost); err != nil {
			return err
		}
	}
	if err := c.checkHoldPools(r, cost); err != nil {
		return err
	}
	move := movement{held: minus}
	if state == Settled {
		move.counted = plus
	}
	if err := r.count(r.HoldCounts, move); err != nil {
		return err
	}
	r.HoldCounts = nil
	if !cost.IsZero() {
		account.Currency = c.Currency
	}
	account.Held = account.Held.Sub(hold.Amount)
	r.Task = r.Task.Sub(hold.Amount).plus(cost)
	account.record(cost, r.Now, c.zones)
	c.closeInPools(r, cost)
	hold.State, hold.Cost = state, cost
	return nil
}
