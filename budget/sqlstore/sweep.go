package sqlstore

import (
	"time"

	"github.com/employee/employee/budget"
)

// sweepBatch is how many rows of a table one change sweeps. A change adds at most
// one, so a sweep ends, and no change is held up for long.
const sweepBatch = 200

// sweep is how far the pruning of an agent's rows has come. A sweep deletes the
// rows that are still marked from the one before, and marks the rest. Writing a
// row takes its mark away, so an ordinary spend pays nothing for this.
type sweep struct {
	// Due is the Unix time from which the next sweep may begin. It is a full
	// retention after the last mark was made.
	Due int64 `json:"due"`
	// Task and Hold are the last keys swept, or nil where nothing is left to sweep.
	Task *string `json:"task,omitempty"`
	Hold *string `json:"hold,omitempty"`
}

// sweep takes one step of a sweep, if one is due or under way.
func (s *session) sweep(now time.Time) (err error) {
	state := &s.account.Sweep
	underWay := state.Task != nil || state.Hold != nil
	switch {
	case now.IsZero():
		return nil
	case underWay:
		err = s.continueSweep(state)
	case state.Due == 0: // Marks may have been made at any time until now.
	case now.Unix() < state.Due:
		return nil
	default:
		err = s.beginSweep(state)
	}
	state.Due = max(state.Due, now.Add(budget.Retention).Unix())
	return err
}

func (s *session) beginSweep(state *sweep) error {
	many, err := s.hasManyTasks()
	if many {
		state.Task = new("")
	}
	state.Hold = new("")
	return err
}

func (s *session) continueSweep(state *sweep) (err error) {
	state.Task, err = advance(state.Task, s.sweepTasks)
	if err != nil {
		return err
	}
	state.Hold, err = advance(state.Hold, s.sweepHolds)
	return err
}

func advance(after *string, sweepAfter func(string) (string, error)) (*string, error) {
	if after == nil {
		return nil, nil
	}
	last, err := sweepAfter(*after)
	if last == "" {
		return nil, err
	}
	return &last, err
}
