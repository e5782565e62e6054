// Package budget counts an agent's spending against its caps, exactly.
package budget

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Config is a [Tracker]'s caps, and where it keeps count.
type Config struct {
	// Total and PerTask are nil for no cap, and zero for no spending.
	Total, PerTask *Amount
	// Period renews Total. PerTask does not renew, but see [Retention].
	Period Period
	// Zone has the calendar of Period. Nil is UTC.
	Zone     *time.Location
	Currency string
	// Caps are more totals, all checked in the one transaction. The tracker keeps
	// the slice, which must not change afterwards.
	Caps []Cap
	// CallsPerMinute is 0 for no limit.
	CallsPerMinute int
	// Store is nil to count in memory.
	Store Store
	// Now is the clock, unless the store has its own. The default is time.Now.
	Now func() time.Time
	// Active reports whether the agent may work now. While it may not, a charge
	// gives [ErrInactive], but holds can still be closed. Nil is always active.
	Active func() bool

	// pools and zones are those that the caps name, each once. The pools are in order.
	pools []string
	zones []*time.Location
}

// Charge is one draw on a budget.
type Charge struct {
	// Task is what the per-task cap adds up by. Without one, the charge is a
	// task of its own.
	Task string
	Cost Amount
	// Hold makes Cost an estimate, reserved under this id until it is settled
	// or released. Repeating an id with the same cost changes nothing.
	Hold string
	// Call counts the charge towards the rate limit.
	Call bool
	// Counts are added to the task's [History] in the same transaction as the cost.
	// Under a hold they are held until it is closed. Without a task they are ignored.
	Counts Counts
	// Check, if set, runs in that transaction on the task's history as it is before
	// the charge, even one that repeats a hold. Its error refuses the charge, and is
	// returned as it is. It must not use the tracker, or change or keep the maps.
	Check func(History) error
	// Approval is the id of a stored approval that the charge uses up, in the same
	// transaction. If it no longer stands, the charge gives [approval.ErrSpent].
	Approval string
	// Confirm, if set, runs once the charge is stored. If it fails, the charge is
	// taken back, and its error is returned.
	Confirm func() error
}

// Tracker adds up spending and refuses whatever would pass a cap. A refusal
// changes nothing. It is safe for concurrent use.
type Tracker struct {
	config Config
	memory *memory // nil under another store, or in a pool
	// newest and fault are set by [Tracker.Following] and [Tracker.Refusing].
	newest func() *Tracker
	fault  error
}

// New returns a tracker in memory, with a total cap.
func New(limit float64) (*Tracker, error) { // money-gate: allow
	total, err := fromFloat(limit, false)
	if err != nil {
		return nil, err
	}
	return Config{Total: &total}.New()
}

// Unlimited returns a tracker in memory, with no cap.
func Unlimited() *Tracker { return Config{}.tracker() }

// New returns the tracker. It does not open the store.
func (c Config) New() (*Tracker, error) {
	if c.CallsPerMinute < 0 {
		return nil, errors.New("budget: CallsPerMinute is negative")
	}
	for _, limit := range []*Amount{c.Total, c.PerTask} {
		if err := validateCap(c.Period, limit); err != nil {
			return nil, err
		}
	}
	for _, limit := range c.Caps {
		if err := limit.validate(); err != nil {
			return nil, err
		}
	}
	return c.tracker(), nil
}

func (c Config) tracker() *Tracker {
	t := &Tracker{config: c}
	if c.Now == nil {
		t.config.Now = time.Now
	}
	if c.Zone == nil {
		t.config.Zone = time.UTC
	}
	t.config.indexCaps()
	if c.Store != nil {
		return t
	}
	own := newMemory(t.config.Now)
	own.skipsTotals = c.PerTask == nil
	t.config.Store = own
	if len(t.config.pools) == 0 { // The direct way to the store loads no pools.
		t.memory = own
	}
	return t
}

// TrySpend records a cost as a task of its own. See [FromFloat].
func (t *Tracker) TrySpend(cost float64) error { // money-gate: allow
	amount, err := FromFloat(cost)
	if err != nil {
		return err
	}
	return t.Spend(context.Background(), Charge{Cost: amount})
}

// Spend makes a charge, under all the caps at once. One that draws on nothing
// always works, and never opens the store.
func (t *Tracker) Spend(ctx context.Context, charge Charge) error {
	t = t.current()
	if charge.Counts != nil {
		if err := charge.normalizeCounts(); err != nil {
			return err
		}
	}
	var made receipt
	if !t.drawsOnNothing(&charge) {
		if err := t.store(ctx, &charge, &made); err != nil {
			return t.noteTaskHolds(ctx, charge.Task, err)
		}
	}
	if charge.Confirm == nil {
		return nil
	}
	err := charge.Confirm()
	if err != nil && made.isNew {
		return errors.Join(err, t.takeBack(ctx, charge, made))
	}
	return err
}

func (c *Charge) normalizeCounts() (err error) {
	if c.Task == "" {
		c.Counts = nil
		return nil
	}
	c.Counts, err = c.Counts.normalized()
	return err
}

func (c *Charge) usesHistory() bool { return len(c.Counts) > 0 || c.Check != nil }

func (c *Config) key(charge *Charge) Key {
	key := Key{Task: charge.Task, Hold: charge.Hold, History: charge.usesHistory(), Approval: charge.Approval}
	return key.withPools(c.poolsFor(charge.Cost))
}

// receipt says when a charge was stored, and that it did not only repeat a hold.
type receipt struct {
	at    time.Time
	isNew bool
	// generations are those that its pools had.
	generations map[string]int64
}

// store fills in a receipt, as returning one is a tenth of the cost of a spend in memory.
func (t *Tracker) store(ctx context.Context, charge *Charge, made *receipt) (err error) {
	if err := t.refusal(charge); err != nil {
		return err
	}
	m := t.memory
	if m == nil {
		*made, err = t.storeOutside(ctx, *charge)
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	r, taskID := m.load(charge.Task, charge.Hold)
	t.stamp(r, charge)
	made.at, made.isNew = r.Now, r.Hold.ID == ""
	err = t.config.charge(r, charge)
	if err == nil {
		m.save(taskID)
	}
	return err
}

// storeOutside is a function of its own, so that only its copy of the charge escapes to the heap.
func (t *Tracker) storeOutside(ctx context.Context, charge Charge) (made receipt, err error) {
	err = t.config.Store.Update(ctx, t.config.key(&charge), func(r *Record) error {
		t.stamp(r, &charge)
		made = receipt{at: r.Now, isNew: r.Hold.ID == "", generations: r.generations()}
		return t.config.charge(r, &charge)
	})
	return made, err
}

// takeBack undoes a charge that was stored.
func (t *Tracker) takeBack(ctx context.Context, charge Charge, made receipt) error {
	ctx = context.WithoutCancel(ctx) // The store has its own limit.
	err := t.config.Store.Update(ctx, t.config.key(&charge), func(r *Record) error {
		return t.config.takeBack(t.stamp(r, &charge), &charge, made)
	})
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotTakenBack, err)
	}
	return nil
}

// CanSpend returns what Spend would, and records nothing. It ignores the
// charge's Counts and Check.
func (t *Tracker) CanSpend(ctx context.Context, charge Charge) error {
	t = t.current()
	charge.Counts, charge.Check = nil, nil
	if t.drawsOnNothing(&charge) {
		return nil
	}
	if err := t.refusal(&charge); err != nil {
		return err
	}
	r, err := t.config.Store.Read(ctx, t.config.key(&charge))
	if err != nil {
		return err
	}
	return t.noteTaskHolds(ctx, charge.Task, t.config.charge(t.stamp(&r, &charge), &charge))
}

// noteTaskHolds completes a refusal by the per-task cap with what the task has
// on hold. A task's total does not say, so only a refusal pays for finding out.
func (t *Tracker) noteTaskHolds(ctx context.Context, task string, refusal error) error {
	exceeded := perTaskError(refusal)
	if exceeded == nil || exceeded.Spent.IsZero() {
		return refusal
	}
	holds, err := t.config.Store.Holds(ctx)
	if err != nil {
		return refusal
	}
	for _, hold := range holds {
		if hold.Task == task {
			exceeded.Held = exceeded.Held.plus(hold.Amount)
		}
	}
	if exceeded.Held.above(exceeded.Spent) { // A hold was made after the refusal.
		exceeded.Held = exceeded.Spent
	}
	return refusal
}

func (t *Tracker) drawsOnNothing(charge *Charge) bool {
	drawsMoney := !charge.Cost.IsZero() || charge.Hold != ""
	return !drawsMoney && !t.config.countsCall(charge) && !charge.usesHistory() && charge.Approval == ""
}

// refusal returns why a charge is refused whatever the store holds.
func (t *Tracker) refusal(charge *Charge) error {
	if charge.Cost.IsUnknown() {
		return errUnknownAmount
	}
	if t.fault != nil {
		return fmt.Errorf("%w: %w", ErrInactive, t.fault)
	}
	if t.config.Active != nil && !t.config.Active() {
		return ErrInactive
	}
	return nil
}

// stamp gives a record the time. Reading the clock costs more than a spend in
// memory, so it is left unread where nothing depends on it.
func (t *Tracker) stamp(r *Record, charge *Charge) *Record {
	if t.memory == nil {
		if r.Now.IsZero() { // The store has no clock of its own.
			r.Now = t.config.Now()
		}
		return r
	}
	needsTime := t.config.Period != Forever || len(t.config.Caps) > 0 || charge.Hold != "" || t.config.countsCall(charge)
	if needsTime {
		r.Now = t.config.Now()
	}
	return r
}

// Settle replaces a hold with its real cost, in full even if that passes a cap:
// see [Hold.Overrun]. The cost falls in the period in which it is settled.
// Repeating a settlement changes nothing.
func (t *Tracker) Settle(ctx context.Context, id string, cost Amount) (Hold, error) {
	if cost.IsUnknown() {
		return Hold{}, errUnknownAmount
	}
	return t.closeHold(ctx, id, Settled, cost)
}

// Release ends a hold whose work never ran. Nothing else does: a hold that
// nobody closes stays counted, as a crashed agent may have spent it.
func (t *Tracker) Release(ctx context.Context, id string) (Hold, error) {
	return t.closeHold(ctx, id, Released, Amount{})
}

func (t *Tracker) closeHold(ctx context.Context, id string, state HoldState, cost Amount) (Hold, error) {
	t = t.current()
	var hold Hold
	err := t.config.Store.Update(ctx, Key{Hold: id}.withPools(t.config.poolsFor(cost)), func(r *Record) error {
		err := t.config.closeHold(t.stamp(r, &Charge{}), id, state, cost)
		hold = r.Hold
		return err
	})
	if err != nil {
		return Hold{}, err
	}
	return hold, nil
}

// Reset forgets all spend, holds, calls and history. What the agent spent from
// a pool stays there, and its open holds count there as spent.
func (t *Tracker) Reset(ctx context.Context) error { return t.config.Store.Reset(ctx) }
