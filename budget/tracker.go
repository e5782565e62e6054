// Package budget counts an agent's spending against its caps, exactly.
package budget

import (
	"errors"
	"sync"
)

// Limits are the caps of a [Tracker]. Nil means no cap, and zero no spending.
type Limits struct {
	Total, PerTask *Amount
}

// Tracker adds up spending and refuses whatever would pass a cap. A refusal
// changes nothing. It is safe for concurrent use.
type Tracker struct {
	limits Limits

	mu    sync.Mutex
	spent Amount
	tasks map[string]Amount
}

// New returns a tracker with a total cap.
func New(limit float64) (*Tracker, error) { // money-gate: allow
	total, err := fromFloat(limit, false)
	if err != nil {
		return nil, err
	}
	return NewTracker(Limits{Total: &total}), nil
}

// Unlimited returns a tracker with no cap.
func Unlimited() *Tracker { return NewTracker(Limits{}) }

// NewTracker returns a tracker with the given caps.
func NewTracker(limits Limits) *Tracker {
	return &Tracker{limits: limits, tasks: map[string]Amount{}}
}

// TrySpend records a cost as a task of its own. See [FromFloat].
func (t *Tracker) TrySpend(cost float64) error { // money-gate: allow
	amount, err := FromFloat(cost)
	if err != nil {
		return err
	}
	return t.Spend("", amount)
}

// Spend records a cost under a task. Without an id it is a task of its own.
func (t *Tracker) Spend(task string, cost Amount) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.fits(task, cost); err != nil {
		return err
	}
	t.spent = t.spent.plus(cost)
	if task != "" && t.limits.PerTask != nil {
		t.tasks[task] = t.tasks[task].plus(cost)
	}
	return nil
}

// CanSpend returns what Spend would, and records nothing.
func (t *Tracker) CanSpend(task string, cost Amount) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.fits(task, cost)
}

func (t *Tracker) fits(task string, cost Amount) error {
	if _, err := t.spent.Add(cost); err != nil {
		return err
	}
	return errors.Join(exceeds(t.limits.Total, t.spent, cost, false), exceeds(t.limits.PerTask, t.tasks[task], cost, true))
}

func exceeds(limit *Amount, spent, cost Amount, perTask bool) error {
	if limit == nil || cost.IsZero() || !spent.plus(cost).above(*limit) {
		return nil
	}
	return &ExceededError{Requested: cost, Spent: spent, Limit: *limit, PerTask: perTask}
}

// Spent returns the total so far.
func (t *Tracker) Spent() Amount {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.spent
}
