package sqlstore

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/employee/employee/internal/base/linefile"
)

const (
	shortPause = 2 * time.Millisecond
	longPause  = 200 * time.Millisecond
)

// lockWaiter paces one connection's tries for a file that another has locked.
//
// SQLite's locks have no queue. If every waiter tried often, a crowd of them would
// take the processors from the holder. If none did, a holder that spends without
// a break would keep them all out. So one at a time tries often, and the rest back off.
type lockWaiter struct {
	path  string
	since time.Time
}

// wait is SQLite's busy handler. It reports whether to try again.
func (w *lockWaiter) wait(ctx context.Context, tries int) bool {
	if tries == 0 {
		w.since = time.Now()
	}
	waited := time.Since(w.since)
	if waited > 2*Timeout { // An operation's context ends it sooner, but closing has none.
		return false
	}
	var hadTurn bool
	// The turn is a lock on the seal, which nothing else locks. Until there is one, all back off.
	_ = linefile.TryAlone(w.path+sealSuffix, func() error {
		hadTurn = true
		pause(ctx, shortPause)
		return nil
	})
	if !hadTurn {
		pause(ctx, min(shortPause+2*waited, longPause))
	}
	return ctx.Err() == nil
}

// pause takes a random time, so that processes that start together drift apart.
func pause(ctx context.Context, longest time.Duration) {
	select {
	case <-time.After(rand.N(longest)):
	case <-ctx.Done():
	}
}
