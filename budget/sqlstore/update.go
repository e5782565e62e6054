package sqlstore

import (
	"context"
	"errors"

	"github.com/employee/employee/budget"
)

// errPrepared asks for what a transaction has written to be committed, and for
// the change itself to be tried in another.
var errPrepared = errors.New("the change is yet to be made")

// update is one call of [Store.Update].
type update struct {
	key budget.Key
	// change gives its error as a [refusal].
	change func(*budget.Record) error
	// loaded is the record as it was before the change.
	loaded, record budget.Record
	// isDurable is set once the change stands, whatever becomes of the agent's transaction.
	isDurable bool
}

// Update implements [budget.Store].
func (s *Store) Update(ctx context.Context, key budget.Key, change func(*budget.Record) error) error {
	u := &update{key: key, change: func(r *budget.Record) error { return asRefusal(change(r)) }}
	err := s.use(ctx, true, func(in *session) error {
		for {
			isMade, err := s.tryUpdate(in, u)
			if isMade || err != nil {
				return err
			}
		}
	})
	if u.isDurable {
		return nil
	}
	return err
}

func (s *Store) tryUpdate(in *session, u *update) (isMade bool, err error) {
	err = in.transact(func() error {
		if err := u.load(in); err != nil {
			return err
		}
		err := s.pools.update(in, u)
		isMade = err == nil
		if errors.Is(err, errPrepared) {
			return nil
		}
		return err
	})
	return isMade, err
}

func (u *update) load(in *session) error {
	u.record = budget.Record{}
	err := in.load(u.key, &u.record)
	u.loaded = u.record
	return err
}

func (u *update) save(in *session) error { return in.save(u.key, &u.loaded, &u.record) }

// changeAndSave makes a change that touches no pool.
func (u *update) changeAndSave(in *session) error {
	if err := u.change(&u.record); err != nil {
		return err
	}
	return u.save(in)
}

// catchUp gives the agent's rows the change that they have missed. An update does
// that before its own, which here is refused.
func (s *Store) catchUp(ctx context.Context) error {
	errCaughtUp := errors.New("there is nothing more to change")
	err := s.Update(ctx, budget.Key{}, func(*budget.Record) error { return errCaughtUp })
	if errors.Is(err, errCaughtUp) {
		return nil
	}
	return err
}
