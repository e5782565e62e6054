package sqlstore

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/employee/employee/budget"
)

// session is one operation on one agent's rows, in a transaction unless tx is
// nil. Both databases take its statements as they are.
type session struct {
	ctx   context.Context
	db    *database
	conn  *sql.Conn
	tx    *sql.Tx
	agent string

	// acknowledged is the stamp of the latest change that the store is known to have had, or 0.
	acknowledged int64
	account      storedAccount
	// approval is the row that was loaded with a record, or nil.
	approval *storedApproval
	// version is the format that the store had when the account was read.
	version int
	// firstStamp is set once an account that had no stamp has been given one.
	firstStamp bool
}

// inSession runs an operation on a connection of its own.
func inSession(ctx context.Context, db *database, agent string, operation func(*session) error) error {
	if db.once {
		defer db.Close()
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	s := &session{ctx: ctx, db: db, conn: conn, agent: agent}
	if db.files != nil {
		s.acknowledged, err = db.files.lastAcknowledged()
		if err != nil {
			return err
		}
	}
	return operation(s)
}

// transact commits what change does, unless it fails.
func (s *session) transact(change func() error) (err error) {
	s.tx, err = s.conn.BeginTx(s.ctx, &sql.TxOptions{Isolation: s.db.isolation})
	if err != nil {
		return err
	}
	defer func() { _ = s.tx.Rollback() }() // After a commit there is nothing to undo.
	if err := change(); err != nil {
		return err
	}
	if err := s.tx.Commit(); err != nil || s.db.files == nil {
		return err
	}
	return s.secureFile()
}

// secureFile follows a commit to SQLite with what makes later damage show. The
// change is safe without the last step, so that may fail.
func (s *session) secureFile() error {
	watched := s.db.files
	if err := watched.acknowledge(s.account.Stamp); err != nil {
		return err
	}
	if s.firstStamp { // Until the main file has a stamp, the loss of the log could go unseen.
		_, _ = s.conn.ExecContext(s.ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return nil
}

func (s *session) row(query string, args ...any) *sql.Row {
	switch statement := s.db.prepared[query]; {
	case s.tx == nil:
		return s.conn.QueryRowContext(s.ctx, query, args...)
	case statement != nil:
		return s.tx.StmtContext(s.ctx, statement).QueryRowContext(s.ctx, args...)
	}
	return s.tx.QueryRowContext(s.ctx, query, args...)
}

func (s *session) exec(query string, args ...any) (err error) {
	if statement := s.db.prepared[query]; statement != nil {
		_, err = s.tx.StmtContext(s.ctx, statement).ExecContext(s.ctx, args...)
	} else {
		_, err = s.tx.ExecContext(s.ctx, query, args...)
	}
	return err
}

// column returns the values of a query that selects one column of text.
func (s *session) column(query string, args ...any) (values []string, _ error) {
	run := s.conn.QueryContext
	if s.tx != nil {
		run = s.tx.QueryContext
	}
	rows, err := run(s.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// optional decodes a row if there is one.
func (s *session) optional(query, id string, decode func([]byte) error) error {
	var text []byte
	switch err := s.row(query, s.agent, rowKey(id)).Scan(&text); {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return err
	}
	if err := decode(text); err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	return nil
}

func (s *session) load(key budget.Key, r *budget.Record) error {
	if !utf8.ValidString(key.Task) || !utf8.ValidString(key.Hold) {
		return errors.New("an id is not valid UTF-8")
	}
	if err := s.loadAccount(r); err != nil {
		return err
	}
	if key.Hold != "" {
		if err := s.loadHold(key.Hold, r); err != nil {
			return err
		}
	}
	if key.Approval != "" {
		if err := s.loadApproval(key.Approval, r); err != nil {
			return err
		}
	}
	switch task := key.TaskOf(r); {
	case task == "":
		return nil
	case key.NeedsHistory(r):
		return s.loadTaskWithHistory(task, r)
	default:
		return s.loadTask(task, r)
	}
}

func (s *session) save(key budget.Key, loaded, r *budget.Record) error {
	holdChanged := r.Hold.State != loaded.Hold.State
	if holdChanged {
		if err := s.saveHold(r); err != nil {
			return err
		}
	}
	if r.Approval != nil {
		if err := s.saveApproval(s.approval); err != nil {
			return err
		}
	}
	// A check, or a hold that is settled at its estimate, changes no total, but its task is still in use.
	taskUsed := r.Task != loaded.Task || holdChanged || key.History
	if task := key.TaskOf(r); task != "" && taskUsed {
		if err := s.saveTask(task, loaded, r); err != nil {
			return err
		}
	}
	if err := s.sweep(r.Now); err != nil {
		return err
	}
	return s.saveAccount(r.Account)
}

// reset does not need the account, which may be damaged or gone. It keeps the stamps
// of its pools if it can, so that a lost pool does not come to look like a new one.
func (s *session) reset(pools poolKeeper) error {
	if err := s.exec(insertAccount, s.agent); err != nil {
		return err
	}
	text, now, err := s.selectAccount()
	if err != nil {
		return err
	}
	var before storedAccount
	if decodeAccount(text, &before) {
		s.account.PoolStamps = before.PoolStamps
	}
	if err := pools.settleHolds(s, cmp.Or(now, time.Now())); err != nil {
		return err
	}
	for _, table := range []string{"employee_tasks", "employee_holds", "employee_approvals"} {
		if err := s.exec(`DELETE FROM `+table+` WHERE agent = $1`, s.agent); err != nil {
			return err
		}
	}
	return s.saveAccount(budget.Account{})
}

// rowKey hashes an id that PostgreSQL could not index or store.
func rowKey(id string) string {
	if len(id) > 256 || strings.Contains(id, "\x00") || strings.HasPrefix(id, "sha256:") {
		return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(id)))
	}
	return id
}
