package replay

import (
	"slices"
	"time"
)

// order puts the log's lines in the order of their times. Of two processes that
// race, the one that was refused can write its line before the one that was admitted first.
type order struct {
	visit   func(*Step) error
	waiting []*Step
}

func (o *order) add(step *Step) error {
	const longestWait, mostWaiting = 5 * time.Second, 256
	if step.Logged == nil {
		if err := o.flush(); err != nil {
			return err
		}
		return o.visit(step)
	}
	at := len(o.waiting)
	for at > 0 && o.waiting[at-1].Time.After(step.Time) {
		at--
	}
	o.waiting = slices.Insert(o.waiting, at, step)
	for len(o.waiting) > mostWaiting || step.Time.Sub(o.waiting[0].Time) > longestWait {
		if err := o.visitFirst(); err != nil {
			return err
		}
	}
	return nil
}

func (o *order) flush() error {
	for len(o.waiting) > 0 {
		if err := o.visitFirst(); err != nil {
			return err
		}
	}
	return nil
}

func (o *order) visitFirst() error {
	first := o.waiting[0]
	o.waiting = o.waiting[1:]
	return o.visit(first)
}
