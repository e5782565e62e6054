package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"
)

// migrations has the statements that make each format from the one before. Both
// databases take them as they are, in one transaction, and a new store runs them all.
//
// For a change to the tables or their JSON that an earlier release would misread,
// add an item, keep reads of the formats before it working, and add a sample to testdata.
var migrations = [...][]string{
	// Format 1. Amounts are decimal text, inside JSON or alone, and so are exact.
	{
		`CREATE TABLE employee_format (version INTEGER NOT NULL)`,
		`CREATE TABLE employee_accounts (agent TEXT PRIMARY KEY, account TEXT NOT NULL)`,
		`CREATE TABLE employee_tasks (agent TEXT, task TEXT, spent TEXT NOT NULL, PRIMARY KEY (agent, task))`,
		`CREATE TABLE employee_holds (agent TEXT, id TEXT, state TEXT NOT NULL, hold TEXT NOT NULL, PRIMARY KEY (agent, id))`,
		`CREATE INDEX employee_open_holds ON employee_holds (agent) WHERE state = 'open'`,
		`INSERT INTO employee_format VALUES (1)`,
	},
	// Format 2 gives a task its history, and a column for the sweep's mark, which
	// was the suffix "e0" on its total. An account's JSON has days, and a hold's has counts.
	// It also adds approvals, which lapse at a time in Unix milliseconds, and pools. In SQLite
	// those are in a file of their own, with the same tables, and only that has intents.
	{
		`ALTER TABLE employee_tasks ADD COLUMN idle BOOLEAN NOT NULL DEFAULT FALSE`,
		`ALTER TABLE employee_tasks ADD COLUMN history TEXT NOT NULL DEFAULT '` + emptyHistory + `'`,
		`UPDATE employee_tasks SET idle = TRUE, spent = replace(spent, 'e0', '') WHERE spent LIKE '%e0'`,
		`CREATE TABLE employee_approvals (id TEXT PRIMARY KEY, agent TEXT NOT NULL, request TEXT NOT NULL, state TEXT NOT NULL, lapses BIGINT NOT NULL, approval TEXT NOT NULL)`,
		`CREATE INDEX employee_asked ON employee_approvals (agent, request)`,
		`CREATE TABLE employee_pools (name TEXT PRIMARY KEY, pool TEXT NOT NULL)`,
		`CREATE TABLE employee_members (pool TEXT, agent TEXT, member TEXT NOT NULL, PRIMARY KEY (pool, agent))`,
		`CREATE TABLE employee_intents (agent TEXT PRIMARY KEY, token TEXT NOT NULL, intent TEXT NOT NULL)`,
	},
}

// format is the version that this release writes.
const format = len(migrations)

// migrationTimeout bounds a migration, which may go through every row. Its
// waiting for locks is still bounded by [Timeout].
const migrationTimeout = 30 * time.Second

const selectFormat = `SELECT coalesce((SELECT version FROM employee_format), 0)`

// errOutdated is what connecting gives, in order to write, to a store that is yet to be migrated.
var errOutdated = errors.New("it is of an earlier format")

// statementsFrom returns what takes a store of some version, or an empty one for 0, to this release's.
func statementsFrom(version int) []string {
	return append(slices.Concat(migrations[version:]...), fmt.Sprintf(`UPDATE employee_format SET version = %d`, format))
}

// rowQuerier is a database or a transaction.
type rowQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// readFormat returns a store's version, if this release can read it.
func readFormat(ctx context.Context, db rowQuerier) (version int, _ error) {
	if err := db.QueryRowContext(ctx, selectFormat).Scan(&version); err != nil {
		return 0, err
	}
	return version, knownFormat(version)
}

func knownFormat(version int) error {
	switch {
	case version > format:
		return fmt.Errorf("it is of format %d, which is newer than this release's %d; upgrade employee", version, format)
	case version < 1:
		return fmt.Errorf("%w: there is no format %d", errDamaged, version)
	}
	return nil
}

func execAll(ctx context.Context, tx *sql.Tx, statements []string) error {
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
