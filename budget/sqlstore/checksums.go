package sqlstore

import (
	"errors"
	"fmt"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/driver"
)

// largestUnchecked is the size up to which a file without checksums is read whole.
// A larger one could not be read and rewritten within [Timeout] on a slow machine.
const largestUnchecked = 16 << 20

// checkPages looks for damage in a file of the first release, whose pages have no
// checksums, and notes that it is to be given them.
func (f *files) checkPages(conn *sqlite3.Conn) error {
	if err := conn.Exec(`PRAGMA schema_version`); err != nil { // This reads the header, and opens the log.
		return err
	}
	size := f.opened[""].Size()
	reserved, err := conn.FileControl("main", sqlite3.FCNTL_RESERVE_BYTES)
	if err != nil || reserved == checksumSize || size > largestUnchecked {
		return err
	}
	verdict, err := queryText(conn, `PRAGMA integrity_check(1)`)
	if err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: it fails SQLite's integrity check", errDamaged)
	}
	f.needsChecksums = true
	return nil
}

// addChecksums rewrites the file, if no other process has it open: one that has
// might go on writing pages without. Otherwise a later connection tries again.
func addChecksums(driverConn any) error {
	conn := driverConn.(driver.Conn).Raw()
	if err := conn.BusyTimeout(0); err != nil {
		return err
	}
	err := conn.Exec(`PRAGMA locking_mode = exclusive; BEGIN IMMEDIATE; COMMIT`)
	if err == nil {
		err = conn.EnableChecksums("main")
	}
	// The exclusive lock goes with the next access to the file.
	return errors.Join(err, conn.BusyTimeout(2*Timeout), conn.Exec(`PRAGMA locking_mode = normal; PRAGMA schema_version`))
}

func queryText(conn *sqlite3.Conn, query string) (string, error) {
	statement, _, err := conn.Prepare(query)
	if err != nil {
		return "", err
	}
	defer statement.Close()
	if !statement.Step() {
		return "", statement.Err()
	}
	return statement.ColumnText(0), nil
}
