// Package sqlstore keeps a budget and its approvals in SQLite, for one machine,
// or in PostgreSQL, for a fleet. A store that is locked, unreachable, corrupt,
// full or of a newer format gives an error within [Timeout], and never falls
// back to memory. One of an earlier format is read as it is, and migrated by its
// first change.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/employee/employee/budget"
)

// Timeout bounds each operation, with its connecting and its waiting for locks.
const Timeout = 5 * time.Second

// Store is a [budget.PoolStore] and an [approval.Store]. It connects when it is first
// used, and is safe for concurrent use.
type Store struct {
	name  string // for messages; it has no password
	agent string
	// isForAll is set on the store of an [Inbox], which has the approvals of every agent.
	isForAll bool
	// flags returns the arguments with which the command finds the store.
	flags func() []string
	// connect returns nil for a store that does not exist and is not to be created.
	connect func(ctx context.Context, create bool) (*database, error)
	// migrate brings the store to this release's format. It is safe for processes to race.
	migrate func(ctx context.Context) error
	// describe words a failure for the user.
	describe func(error) string
	// discard removes a damaged store. It is nil where other agents share it.
	discard func() error
	pools   poolKeeper

	turn chan struct{} // a lock on db that a context can give up on
	db   *database
}

// database is an open store, and what differs between the two kinds.
type database struct {
	*sql.DB
	// readAccount and lockAccount select the account, the format, and the
	// database's own time in microseconds or 0.
	readAccount, lockAccount string
	isolation                sql.IsolationLevel
	prepared                 map[string]*sql.Stmt
	// files is nil on a server.
	files *files
	// version is the store's format when it was opened.
	version int
	// once is set on a connection that serves one read and is then closed. One to a
	// store of an earlier format always is, so that a change finds that it must migrate.
	once bool
}

// Close ends the connections. The store may be used again afterwards.
func (s *Store) Close() error { return errors.Join(s.closeOwn(), s.pools.close()) }

func (s *Store) closeOwn() error {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	db := s.db
	s.db = nil
	if db == nil {
		return nil
	}
	return db.Close()
}

func (s *Store) open(ctx context.Context, create bool) (*database, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if s.db != nil {
		return s.db, nil
	}
	db, err := s.connect(ctx, create)
	if db != nil && !db.once {
		s.db = db
	}
	return db, err
}

// refusal carries an error out of a transaction as it is: the tracker's own, or
// one that another store has worded.
type refusal struct{ error }

func asRefusal(err error) error {
	if err == nil {
		return nil
	}
	return refusal{err}
}

// errTimeUp tells a store that is used within another's operation why it was given up on.
var errTimeUp = errors.New("it is locked or does not answer")

// errDamaged marks a store that has lost or changed something that it was given.
var errDamaged = errors.New("it is corrupt")

// use runs an operation within the time limit, and names the store in a failure.
// One that is to write creates or migrates the store first.
func (s *Store) use(parent context.Context, create bool, operation func(*session) error) error {
	var isOutdated bool
	run := func(ctx context.Context) error {
		db, err := s.open(ctx, create)
		if db == nil {
			isOutdated = errors.Is(err, errOutdated)
			return err
		}
		return inSession(ctx, db, s.agent, operation)
	}
	err := s.within(parent, Timeout, run)
	if !isOutdated {
		return err
	}
	err = s.within(parent, migrationTimeout, func(ctx context.Context) error {
		if err := s.migrate(ctx); err != nil {
			return fmt.Errorf("it cannot be migrated to format %d: %w", format, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.within(parent, Timeout, run)
}

// within runs a step under a time limit, and words its failure.
func (s *Store) within(parent context.Context, limit time.Duration, step func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(parent, limit, errTimeUp)
	defer cancel()
	err := step(ctx)
	switch refused, isRefusal := errors.AsType[refusal](err); {
	case err == nil:
		return nil
	case isRefusal:
		return refused.error
	case errors.Is(err, errPoolDamaged): // It has its own remedy.
		return err
	case parent.Err() != nil:
		return fmt.Errorf("the budget store %s was given up on: %w", s.name, context.Cause(parent))
	case ctx.Err() != nil:
		return fmt.Errorf("the budget store %s is locked or does not answer: gave up after %v", s.name, limit)
	}
	return &failure{fmt.Sprintf("the budget store %s cannot be used: %s", s.name, s.describe(err)), isDamage(err)}
}

// failure does not wrap its cause, whose own text may have a password.
type failure struct {
	message string
	damaged bool
}

func (f *failure) Error() string { return f.message }

// isDamagedStore reports whether an operation failed because a store is damaged.
func isDamagedStore(err error) bool {
	failed, isFailure := errors.AsType[*failure](err)
	return isFailure && failed.damaged
}

// Read implements [budget.Store]. It does not create or migrate the store, but
// does finish a change that was cut off between the pools' file and the agent's.
func (s *Store) Read(ctx context.Context, key budget.Key) (budget.Record, error) {
	record, account, err := s.readOwn(ctx, key)
	if err != nil {
		return record, err
	}
	isBehind, err := s.pools.hasMissedChange(ctx, account)
	if err != nil {
		return record, err
	}
	if isBehind {
		if err := s.catchUp(ctx); err != nil {
			return record, err
		}
		record, account, err = s.readOwn(ctx, key)
	}
	if names := key.PoolsOf(&record); err == nil && len(names) > 0 {
		err = s.pools.read(ctx, account, names, &record)
	}
	return record, err
}

// readOwn loads all but the pools.
func (s *Store) readOwn(ctx context.Context, key budget.Key) (record budget.Record, account *storedAccount, _ error) {
	account = &storedAccount{}
	if key.History { // A store that does not exist loads nothing.
		record.History = &budget.History{}
	}
	err := s.use(ctx, false, func(in *session) error {
		account = &in.account
		return in.load(key, &record)
	})
	return record, account, err
}

// Holds implements [budget.Store].
func (s *Store) Holds(ctx context.Context) (holds []budget.Hold, _ error) {
	if _, err := s.Read(ctx, budget.Key{}); err != nil { // A change that was cut off may be a hold's.
		return nil, err
	}
	err := s.use(ctx, false, func(in *session) (err error) {
		holds, err = in.openHolds()
		return err
	})
	return holds, err
}

// Reset implements [budget.Store]. Other agents in the same database stay, and so
// does what this one spent from pools. It also starts a damaged store afresh.
func (s *Store) Reset(ctx context.Context) error {
	return s.startAfresh(ctx, func(in *session) error { return in.reset(s.pools) })
}

// startAfresh commits a reset, to a new store if this one is damaged and can be discarded.
func (s *Store) startAfresh(ctx context.Context, reset func(*session) error) error {
	commit := func(in *session) error {
		return in.transact(func() error { return reset(in) })
	}
	err := s.use(ctx, true, commit)
	if !isDamagedStore(err) || s.discard == nil {
		return err
	}
	_ = s.Close() // What it could not write is about to go.
	if err := s.discard(); err != nil {
		return fmt.Errorf("the budget store %s cannot be reset: %w", s.name, err)
	}
	return s.use(ctx, true, commit)
}
