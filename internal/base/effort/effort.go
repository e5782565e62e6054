// Package effort bounds the work that one request may cause.
//
// A bound on each size is not enough, as sizes multiply: files by gates, commands
// by entries, edits by a file's length. So whatever loops over input first spends
// steps on a shared [Meter]. Steps are counted and never timed, so that a request
// gets the same answer on a busy machine. One is worth about a nanosecond, and
// whatever keeps memory spends at least four on a byte.
package effort

import (
	"context"
	"errors"
)

// Limit is the steps that a request gets.
const Limit = 1_400_000_000

// ErrSpent reports work that was left undone.
var ErrSpent = errors.New("it takes more work than the limit for one request; do it in smaller parts")

// Meter counts steps. Its zero value has all of [Limit] left. It serves one goroutine.
type Meter struct {
	used, held int64
	refused    bool
}

// Spend reports whether some more steps fit. After a refusal, none does.
func (m *Meter) Spend(steps int) bool { return m.SpendEach(1, steps) }

// SpendEach is [Meter.Spend] for some things that each take some steps.
func (m *Meter) SpendEach(count, steps int) bool {
	m.used += int64(count) * int64(steps)
	if m.used+m.held > Limit {
		m.used = Limit + 1 - m.held
		m.refused = true
		return false
	}
	return true
}

// Hold keeps some steps back for later work, until it is called again.
func (m *Meter) Hold(steps int) { m.held = int64(steps) }

// Used returns the steps that were spent.
func (m *Meter) Used() int64 { return m.used }

// IsEmpty reports that no more steps fit.
func (m *Meter) IsEmpty() bool { return m.used+m.held > Limit }

// Err returns [ErrSpent] if any work was refused. The request must not pass then.
func (m *Meter) Err() error {
	if m.refused {
		return ErrSpent
	}
	return nil
}

type meterKey struct{}

// With returns a context whose work is counted on a meter.
func With(ctx context.Context, m *Meter) context.Context {
	return context.WithValue(ctx, meterKey{}, m)
}

// From returns the meter of a context, or else a new one.
func From(ctx context.Context) *Meter {
	if m, found := ctx.Value(meterKey{}).(*Meter); found {
		return m
	}
	return &Meter{}
}
