package sqlstore

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/employee/employee/budget"
)

var _ budget.PoolStore = (*Store)(nil)

// poolKeeper is where an agent's pools are: on its own server, in a file beside
// its own, or nowhere. A method that takes a session is called in the agent's
// transaction, once that has locked the account.
type poolKeeper interface {
	// hasMissedChange reports whether the pools have a change that the account is yet to be given.
	hasMissedChange(ctx context.Context, account *storedAccount) (bool, error)
	// read gives a record some pools.
	read(ctx context.Context, account *storedAccount, names []string, r *budget.Record) error
	// update makes a change to the agent's rows and its pools, or gives [errPrepared].
	update(in *session, u *update) error
	// settleHolds is for an agent that is being reset.
	settleHolds(in *session, now time.Time) error
	reset(ctx context.Context, name string) error
	close() error
}

// ResetPool implements [budget.PoolStore]. It also starts a damaged pool afresh.
func (s *Store) ResetPool(ctx context.Context, name string) error { return s.pools.reset(ctx, name) }

// rowsOf returns what an agent's pools are to be loaded into, in the order in which to lock them.
func rowsOf(agent string, account *storedAccount, names []string) []*poolRows {
	pools := make([]*poolRows, len(names))
	for i, name := range slices.Sorted(slices.Values(names)) {
		pools[i] = &poolRows{name: name, agent: agent, seen: account.PoolStamps[name]}
	}
	return pools
}

// serverPools are in the agent's own database, so one transaction covers all.
type serverPools struct{ store *Store }

func (serverPools) hasMissedChange(context.Context, *storedAccount) (bool, error) { return false, nil }

func (p serverPools) read(ctx context.Context, account *storedAccount, names []string, r *budget.Record) error {
	pools := rowsOf(p.store.agent, account, names)
	if err := p.store.use(ctx, false, func(in *session) error { return in.loadPools(pools) }); err != nil {
		return err
	}
	return addPools(r, pools)
}

func (serverPools) update(in *session, u *update) error {
	pools := rowsOf(in.agent, &in.account, u.key.PoolsOf(&u.record))
	if err := in.changeWithPools(&in.account, pools, &u.record, u.change); err != nil {
		return err
	}
	return u.save(in)
}

func (serverPools) settleHolds(in *session, now time.Time) error {
	names, err := in.column(selectPoolsOf, in.agent)
	if err != nil {
		return err
	}
	return in.settleHolds(rowsOf(in.agent, &in.account, names), now)
}

func (p serverPools) reset(ctx context.Context, name string) error {
	return p.store.startAfresh(ctx, func(in *session) error { return in.resetPool(name) })
}

func (serverPools) close() error { return nil }

var errNoPlaceForPools = errors.New("the agent is in a pool, and its budget store has no place for pools; open it with sqlstore.SQLiteWithPools")

// noPools are those of a file that was given no directory for them.
type noPools struct{}

func (noPools) hasMissedChange(_ context.Context, account *storedAccount) (bool, error) {
	if account.Awaits != "" { // There is no telling.
		return false, errNoPlaceForPools
	}
	return false, nil
}

func (noPools) read(context.Context, *storedAccount, []string, *budget.Record) error {
	return errNoPlaceForPools
}

func (noPools) update(in *session, u *update) error {
	if in.account.Awaits != "" || len(u.key.PoolsOf(&u.record)) > 0 {
		return refusal{errNoPlaceForPools}
	}
	return u.changeAndSave(in)
}

func (noPools) settleHolds(*session, time.Time) error { return nil }

func (noPools) reset(context.Context, string) error { return errNoPlaceForPools }

func (noPools) close() error { return nil }
