// Package sqlstore keeps a budget in SQLite, for the processes of one machine,
// or in PostgreSQL, for a fleet. A store that is locked, unreachable, corrupt,
// full or of a newer format gives an error within [Timeout], and never falls
// back to memory.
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

// format is the version of the tables and of the JSON in them. For a change that
// an earlier release would misread, raise it, migrate from the one before, and
// add a sample to testdata.
const format = 1

// Amounts are decimal text, inside JSON or alone, and so are exact.
var tables = []string{
	`CREATE TABLE employee_format (version INTEGER NOT NULL)`,
	`CREATE TABLE employee_accounts (agent TEXT PRIMARY KEY, account TEXT NOT NULL)`,
	`CREATE TABLE employee_tasks (agent TEXT, task TEXT, spent TEXT NOT NULL, PRIMARY KEY (agent, task))`,
	`CREATE TABLE employee_holds (agent TEXT, id TEXT, state TEXT NOT NULL, hold TEXT NOT NULL, PRIMARY KEY (agent, id))`,
	`CREATE INDEX employee_open_holds ON employee_holds (agent) WHERE state = 'open'`,
	fmt.Sprintf(`INSERT INTO employee_format VALUES (%d)`, format),
}

// Store is a [budget.Store]. It connects when it is first used, and is safe for
// concurrent use.
type Store struct {
	name  string // for messages; it has no password
	agent string
	// connect returns nil for a store that does not exist and is not to be created.
	connect func(ctx context.Context, create bool) (*database, error)
	// describe words a failure for the user.
	describe func(error) string
	// discard removes a damaged store. It is nil where other agents share it.
	discard func() error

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
	// once is set on a connection that serves one read and is then closed.
	once bool
}

// Close ends the connections. The store may be used again afterwards.
func (s *Store) Close() error {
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

// refusal carries the tracker's own error out of a transaction as it is.
type refusal struct{ error }

// errDamaged marks a store that has lost or changed something that it was given.
var errDamaged = errors.New("it is corrupt")

// use runs an operation within the time limit, and names the store in a failure.
func (s *Store) use(parent context.Context, create bool, operation func(*session) error) error {
	ctx, cancel := context.WithTimeout(parent, Timeout)
	defer cancel()
	db, err := s.open(ctx, create)
	if db != nil {
		err = inSession(ctx, db, s.agent, operation)
	}
	switch refused, isRefusal := errors.AsType[refusal](err); {
	case err == nil:
		return nil
	case isRefusal:
		return refused.error
	case parent.Err() != nil:
		return fmt.Errorf("the budget store %s was given up on: %w", s.name, context.Cause(parent))
	case ctx.Err() != nil:
		return fmt.Errorf("the budget store %s is locked or does not answer: gave up after %v", s.name, Timeout)
	}
	return &failure{fmt.Sprintf("the budget store %s cannot be used: %s", s.name, s.describe(err)), isDamage(err)}
}

// failure does not wrap its cause, whose own text may have a password.
type failure struct {
	message string
	damaged bool
}

func (f *failure) Error() string { return f.message }

// Read implements [budget.Store]. It does not create the store.
func (s *Store) Read(ctx context.Context, key budget.Key) (record budget.Record, _ error) {
	err := s.use(ctx, false, func(in *session) error { return in.load(key, &record) })
	return record, err
}

// Update implements [budget.Store].
func (s *Store) Update(ctx context.Context, key budget.Key, change func(*budget.Record) error) error {
	return s.use(ctx, true, func(in *session) error {
		return in.transact(func() error {
			var record budget.Record
			if err := in.load(key, &record); err != nil {
				return err
			}
			loaded := record
			if err := change(&record); err != nil {
				return refusal{err}
			}
			return in.save(key, &loaded, &record)
		})
	})
}

// Holds implements [budget.Store].
func (s *Store) Holds(ctx context.Context) (holds []budget.Hold, _ error) {
	err := s.use(ctx, false, func(in *session) (err error) {
		holds, err = in.openHolds()
		return err
	})
	return holds, err
}

// Reset implements [budget.Store]. Other agents in the same database stay. It
// also starts a damaged store afresh.
func (s *Store) Reset(ctx context.Context) error {
	reset := func(in *session) error { return in.transact(in.reset) }
	err := s.use(ctx, true, reset)
	failed, isFailure := errors.AsType[*failure](err)
	if !isFailure || !failed.damaged || s.discard == nil {
		return err
	}
	_ = s.Close() // What it could not write is about to go.
	if err := s.discard(); err != nil {
		return fmt.Errorf("the budget store %s cannot be reset: %w", s.name, err)
	}
	return s.use(ctx, true, reset)
}

func checkFormat(ctx context.Context, db *sql.DB) error {
	var version int
	if err := db.QueryRowContext(ctx, `SELECT coalesce((SELECT version FROM employee_format), 0)`).Scan(&version); err != nil {
		return err
	}
	return knownFormat(version)
}

func knownFormat(version int) error {
	switch {
	case version > format:
		return fmt.Errorf("it is of format %d, which is newer than this release's %d; upgrade employee", version, format)
	case version != format:
		return fmt.Errorf("%w: there is no format %d", errDamaged, version)
	}
	return nil
}
