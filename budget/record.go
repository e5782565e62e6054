package budget

import (
	"context"
	"time"
)

// Store keeps a [Tracker]'s records outside the process. It only loads and
// saves: the rules are the Tracker's. Package sqlstore has the implementations.
type Store interface {
	// Read loads the records that a key names, and changes nothing.
	Read(ctx context.Context, key Key) (Record, error)
	// Update loads them, locked against every other process, and saves them
	// durably if change returns nil.
	Update(ctx context.Context, key Key, change func(*Record) error) error
	// Holds returns the open holds.
	Holds(ctx context.Context) ([]Hold, error)
	// Reset forgets everything.
	Reset(ctx context.Context) error
}

// Key names what one operation needs beside the account. Either may be "".
type Key struct{ Task, Hold string }

// TaskOf returns the task of the record's hold if it has one, and else the key's.
func (k Key) TaskOf(r *Record) string {
	if r.Hold.ID != "" {
		return r.Hold.Task
	}
	return k.Task
}

// Record is what a [Store] loads and saves in one transaction.
type Record struct {
	// Now is the store's own clock, or zero if it has none.
	Now     time.Time
	Account Account
	// Hold has no ID if there is none.
	Hold Hold
	// Task is what was spent and is held under the task that [Key.TaskOf] names.
	Task Amount
}

// Account is an agent's running totals. It adds up the day, the week and the
// month all at once, so that a change of period forgets nothing and no
// operation reads history. Its JSON is part of the stored format.
type Account struct {
	Currency string  `json:"currency,omitempty"`
	Spent    Amount  `json:"spent"`
	Held     Amount  `json:"held"`
	Day      Window  `json:"day,omitzero"`
	Week     Window  `json:"week,omitzero"`
	Month    Window  `json:"month,omitzero"`
	Calls    []Burst `json:"calls,omitempty"`
}

// Window is the spend of the calendar period that began at a Unix time.
type Window struct {
	Start int64  `json:"start"`
	Spent Amount `json:"spent"`
}

// Burst is the calls of one second, as the Unix milliseconds of the last of
// them and their number.
type Burst [2]int64

// HoldState is how far a hold has come.
type HoldState string

// The states. Only an open hold can change.
const (
	Open     HoldState = "open"
	Settled  HoldState = "settled"
	Released HoldState = "released"
)

// Hold is an estimate that counts as spent until its real cost is known.
type Hold struct {
	ID     string    `json:"id"`
	Task   string    `json:"task_id,omitempty"`
	Amount Amount    `json:"amount"`
	Since  time.Time `json:"since"`
	State  HoldState `json:"state"`
	// Cost is what it was settled at.
	Cost Amount `json:"cost,omitzero"`
}

// Overrun returns how far the real cost was above the estimate.
func (h Hold) Overrun() Amount { return h.Cost.Sub(h.Amount) }
