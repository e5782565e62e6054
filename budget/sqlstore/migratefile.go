package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/driver"
)

// largestUnchecked is the size up to which a file without checksums is checked
// for a read. A larger one could not be within [Timeout] on a slow machine.
const largestUnchecked = 16 << 20

var errInUse = errors.New("another process keeps it open; stop any that run an earlier release")

// migrateFile brings a file to this release's format, once no other process has it
// open. One that has would not notice the new checksums, and write pages without.
func migrateFile(ctx context.Context, path string) error {
	const longestPause = 200 * time.Millisecond
	giveUp := time.After(Timeout)
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, longestPause) {
		err := migrateAlone(ctx, path)
		if !errors.Is(err, sqlite3.BUSY) {
			return err
		}
		// Processes that start together keep each other out, so each waits for a time of its own.
		select {
		case <-time.After(rand.N(pause)):
		case <-giveUp:
			return errInUse
		case <-ctx.Done():
			return ctx.Err()
		}
		if isMigrated(ctx, path) { // The process that did it may keep the file open.
			return nil
		}
	}
}

func isMigrated(ctx context.Context, path string) bool {
	db, err := openSQL(path, "mode=rw&vfs="+checkedVFS, func(conn *sqlite3.Conn) error { return conn.BusyTimeout(0) })
	if err != nil {
		return false
	}
	defer db.Close()
	version, _ := readFormat(ctx, db) // The caller's next step reports what is wrong.
	return version >= format
}

// migrateAlone gives [sqlite3.BUSY] if another connection has the file open. The
// checksums come first, so that a file of this format always has them.
func migrateAlone(ctx context.Context, path string) error {
	db, err := openSQL(path, "mode=rw&vfs="+checkedVFS, func(conn *sqlite3.Conn) error {
		if err := conn.BusyTimeout(0); err != nil {
			return err
		}
		return conn.Exec(`PRAGMA locking_mode = exclusive; BEGIN IMMEDIATE; COMMIT; PRAGMA synchronous = full`)
	})
	if err != nil {
		return err
	}
	defer db.Close()
	version, err := readFormat(ctx, db)
	if err != nil || version == format {
		return err
	}
	if err := checkIntegrity(ctx, db); err != nil {
		return err
	}
	if err := addChecksums(ctx, db); err != nil {
		return err
	}
	statements := statementsFrom(version)
	if _, err := os.Lstat(path + sealSuffix); err != nil { // A seal would name the id that the file has.
		statements = append(statements, setNewID())
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // After a commit there is nothing to undo.
	if err := execAll(ctx, tx, statements); err != nil {
		return err
	}
	return tx.Commit()
}

// addChecksums rewrites a file that has none.
func addChecksums(ctx context.Context, db *sql.DB) error {
	return onRawConn(ctx, db, func(conn *sqlite3.Conn) error { return conn.EnableChecksums("main") })
}

// checkUnmigrated looks for damage in a file that is only to be read, if its pages have no checksums.
func (db *database) checkUnmigrated(ctx context.Context) error {
	var reserved any
	err := onRawConn(ctx, db.DB, func(conn *sqlite3.Conn) (err error) {
		reserved, err = conn.FileControl("main", sqlite3.FCNTL_RESERVE_BYTES)
		return err
	})
	if err != nil || reserved == checksumSize || db.files.opened[""].Size() > largestUnchecked {
		return err
	}
	return checkIntegrity(ctx, db.DB)
}

func checkIntegrity(ctx context.Context, db *sql.DB) error {
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: it fails SQLite's integrity check", errDamaged)
	}
	return nil
}

func onRawConn(ctx context.Context, db *sql.DB, use func(*sqlite3.Conn) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driverConn any) error {
		raw := driverConn.(driver.Conn).Raw()
		previous := raw.SetInterrupt(ctx)
		defer raw.SetInterrupt(previous)
		return use(raw)
	})
}
