package budget

import (
	"context"
	"strings"
	"time"

	"github.com/employee/employee/approval"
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
	// Reset forgets everything that is the agent's own.
	Reset(ctx context.Context) error
}

// Key names what one operation needs beside the account.
type Key struct {
	// Either may be "".
	Task, Hold string
	// History asks for the task's history too.
	History bool
	// Approval is the id of one to load. It is "" unless the store is an [approval.Store].
	Approval string

	// pools has names between spaces, as a slice would keep keys from being compared. See [Key.PoolsOf].
	pools string
}

func (k Key) withPools(names []string) Key {
	k.pools = strings.Join(names, " ")
	return k
}

// PoolsOf returns the pools that a store must load once it has the record's hold,
// in the order in which it must lock them.
func (k Key) PoolsOf(r *Record) []string { return sortedUnion(strings.Fields(k.pools), r.HoldPools) }

// NeedsHistory reports whether a store, once it has loaded the record's hold,
// must load the task's history.
func (k Key) NeedsHistory(r *Record) bool { return k.History || len(r.HoldCounts) > 0 }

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
	// HoldCounts are what an open hold has added to [History.Held]. They are saved with it.
	HoldCounts Counts
	// HoldPools are the pools that an open hold was made in. They are saved with it.
	HoldPools []string
	// Pools has each that [Key.PoolsOf] names. They are changed in place, and saved.
	Pools map[string]*Pool
	// Task is what was spent and is held under the task that [Key.TaskOf] names.
	Task Amount
	// History is that task's, and must be set if [Key.NeedsHistory]. A change to it
	// leaves another pointer here, which tells the store to save it.
	History *History
	// Approval is the key's, or nil if the agent has none by that id. It is changed in place, and saved.
	Approval *approval.Approval

	// historyIsShared is set if a reader may have the history's maps.
	historyIsShared bool
}

// Account is an agent's running totals. It keeps a month of days whatever the
// period is, so that a change of period or of zone forgets nothing. Its JSON is
// part of the stored format.
type Account struct {
	Currency string `json:"currency,omitempty"`
	Spent    Amount `json:"spent"`
	Held     Amount `json:"held"`
	// Days has the latest last.
	Days  []DaySpend `json:"days,omitempty"`
	Calls []Burst    `json:"calls,omitempty"`
	// Day, Week and Month are what format 1 has for Days. The next spend converts them.
	Day   Window `json:"day,omitzero"`
	Week  Window `json:"week,omitzero"`
	Month Window `json:"month,omitzero"`
}

// DaySpend is the spend of one calendar day, with the Unix times between which it
// fell. Under caps in several zones, it ends at the first midnight of any.
type DaySpend struct {
	First int64  `json:"first"`
	Last  int64  `json:"last"`
	Spent Amount `json:"spent"`
}

// Window is the spend of the period in UTC that began at a Unix time.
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
