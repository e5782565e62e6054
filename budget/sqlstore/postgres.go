package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// Postgres returns one agent's store in the database at a postgres:// URL. The
// first spend creates the tables. The server's clock decides the period.
func Postgres(url, agentID string) (*Store, error) {
	// No error here quotes the URL or the parser, as either may show the password.
	scheme, rest, _ := strings.Cut(url, "://")
	address, _, _ := strings.Cut(rest, "=")
	end := strings.IndexAny(address, "/?#")
	endsInPassword := end >= 0 && strings.Contains(address[end:], "@")
	switch {
	case agentID == "":
		return nil, errors.New("a budget in PostgreSQL needs an identity.agent_id to be stored under")
	case scheme != "postgres" && scheme != "postgresql":
		return nil, errors.New("the store must be a postgres:// URL")
	case endsInPassword || strings.Count(address, "@") > 1:
		return nil, errors.New("the store's URL cannot be read; percent-encode the / ? # and @ in its password")
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the store's URL cannot be read; check its port and options, and percent-encode its password")
	}
	// A pooler in transaction mode shares a connection among clients, so that named
	// statements collide or go missing. This mode uses none.
	if !strings.Contains(url, "default_query_exec_mode=") {
		config.DefaultQueryExecMode = pgx.QueryExecModeExec
	}
	store := &Store{
		name:  fmt.Sprintf("%s:%d/%s", config.Host, config.Port, config.Database),
		agent: rowKey(agentID),
		turn:  make(chan struct{}, 1),
		flags: func() []string { return serverFlags(url) },
		describe: func(err error) string {
			message := strings.Join(strings.Fields(err.Error()), " ")
			if errors.Is(err, errDamaged) {
				message += "; restore the database, or run `employee budget reset` to start from zero"
			}
			if config.Password != "" {
				return strings.ReplaceAll(message, config.Password, "***")
			}
			return message
		},
		migrate: func(ctx context.Context) error { return migrateServer(ctx, *config) },
		connect: func(ctx context.Context, create bool) (*database, error) { return connectServer(ctx, *config, create) },
	}
	store.pools = serverPools{store}
	return store, nil
}

const (
	formatAndTime = `(SELECT version FROM employee_format), (extract(epoch FROM clock_timestamp()) * 1000000)::bigint`
	serverTime    = `SELECT ` + formatAndTime
	serverAccount = `SELECT account, ` + formatAndTime + ` FROM employee_accounts WHERE agent = $1`
	// Both settings last for the transaction only, and so are safe behind a pooler.
	// By the first, a client that freezes with the lock is cut off and cannot stop
	// the fleet. By the second, the commit waits for the disk. Every value but "off"
	// does so already, and some wait for more.
	serverLock = ` AND set_config('idle_in_transaction_session_timeout', '10s', true) IS NOT NULL
		AND set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true) IS NOT NULL
		FOR UPDATE`
)

func connectServer(ctx context.Context, config pgx.ConnConfig, create bool) (*database, error) {
	const connections = 4
	db := stdlib.OpenDB(config)
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	version, err := findFormat(ctx, db)
	if err == nil && version == 0 {
		if !create {
			return nil, db.Close()
		}
		version, err = format, upgradeServer(ctx, db)
	}
	if err == nil && create && version < format {
		err = errOutdated
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &database{
		DB: db, version: version, once: version < format,
		readAccount: serverAccount, lockAccount: serverAccount + serverLock, isolation: sql.LevelReadCommitted,
	}, nil
}

// findFormat returns 0 if the store was never created. One that has lost a table
// was, and gives an error.
func findFormat(ctx context.Context, db *sql.DB) (int, error) {
	const undefinedTable = "42P01"
	version, err := readFormat(ctx, db)
	if failed, ok := errors.AsType[*pgconn.PgError](err); !ok || failed.Code != undefinedTable {
		return version, err
	}
	var exists bool
	const find = `SELECT coalesce(to_regclass('employee_accounts'), to_regclass('employee_tasks'), to_regclass('employee_holds')) IS NOT NULL`
	if err := db.QueryRowContext(ctx, find).Scan(&exists); err != nil || !exists {
		return 0, err
	}
	return readFormat(ctx, db) // Another process may just have created them all.
}

func migrateServer(ctx context.Context, config pgx.ConnConfig) error {
	db := stdlib.OpenDB(config)
	return errors.Join(upgradeServer(ctx, db), db.Close())
}

// upgradeServer creates the tables or migrates them, for all the agents that share them.
func upgradeServer(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // After a commit there is nothing to undo.
	err = execAll(ctx, tx, []string{
		// The fleet waits for this transaction, so the server itself ends one that is stuck.
		fmt.Sprintf(`SET LOCAL lock_timeout = %d`, Timeout.Milliseconds()),
		`SET LOCAL idle_in_transaction_session_timeout = '10s'`,
		// Of the processes that start together, one does the work and the others wait.
		`SELECT pg_advisory_xact_lock(hashtext('employee_format'))`,
	})
	if err != nil {
		return err
	}
	version, err := lockedFormat(ctx, tx)
	if err != nil || version == format {
		return err
	}
	if version > 0 {
		// Every change locks its account, so this waits for those under way. Later ones see the new format.
		if _, err := tx.ExecContext(ctx, `LOCK TABLE employee_accounts IN EXCLUSIVE MODE`); err != nil {
			return err
		}
	}
	if err := execAll(ctx, tx, statementsFrom(version)); err != nil {
		return err
	}
	return tx.Commit()
}

// lockedFormat is findFormat for a transaction, which an error about a missing table would end.
func lockedFormat(ctx context.Context, tx *sql.Tx) (int, error) {
	var exists bool
	const find = `SELECT EXISTS (SELECT FROM pg_tables WHERE tablename = 'employee_format' AND schemaname = ANY (current_schemas(false)))`
	if err := tx.QueryRowContext(ctx, find).Scan(&exists); err != nil || !exists {
		return 0, err
	}
	return readFormat(ctx, tx)
}
