package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/driver"

	"github.com/employee/employee/budget"
)

// FileName is the SQLite store's name in a state directory.
const FileName = "budget.db"

const fileAccount = `SELECT account, (SELECT version FROM employee_format), 0 FROM employee_accounts WHERE agent = $1`

// fileSettings move the log into the main file every 100 pages, which bounds what
// can be lost with it. A page that was spilled to the log before its commit might
// lack its checksum, so none is.
const fileSettings = `PRAGMA synchronous = full; PRAGMA wal_autocheckpoint = 100; PRAGMA cache_spill = off`

// SQLite returns the store in a file, which the first spend creates. Other files
// whose names begin with its name belong to it. It refuses an agent that is in a
// pool: see [SQLiteWithPools].
func SQLite(path string) *Store {
	name := path
	path = absolute(path)
	return &Store{
		name:     name,
		pools:    noPools{},
		turn:     make(chan struct{}, 1),
		flags:    func() []string { return fileFlags(path) },
		describe: func(err error) string { return describeFileError(path, err) },
		discard:  func() error { return discardFiles(followLink(path)) },
		migrate:  func(ctx context.Context) error { return migrateFile(ctx, followLink(path)) },
		connect: func(ctx context.Context, create bool) (*database, error) {
			return connectFile(ctx, followLink(path), create)
		},
	}
}

// absolute keeps a path's meaning if the process changes directory later.
func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// followLink returns where a link leads, as SQLite keeps its other files there.
func followLink(path string) string {
	if _, err := os.Readlink(path); err != nil {
		return path
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func connectFile(ctx context.Context, path string, create bool) (*database, error) {
	info, err := findFile(path)
	if err == nil && info == nil {
		if !create {
			return nil, nil
		}
		if err := createFile(ctx, path); err != nil {
			return nil, fmt.Errorf("it cannot be created: %w", err)
		}
		info, err = os.Stat(path)
	}
	if err != nil {
		return nil, err
	}
	db, err := openFile(ctx, path, info)
	if !create && isUnwritable(err) {
		db, err = openUnwritable(ctx, path, info)
	}
	if err != nil || db.version == format {
		return db, err
	}
	db.once = true
	if create {
		// A store that shows damage is left as it is. This closes the connection.
		err := inSession(ctx, db, "", func(in *session) error { return in.loadAccount(&budget.Record{}) })
		return nil, cmp.Or(err, errOutdated)
	}
	if err := db.checkUnmigrated(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// openSQL returns a pool of one connection, which setUp readies.
func openSQL(path, options string, setUp func(*sqlite3.Conn) error) (*sql.DB, error) {
	registerVFS()
	db, err := driver.Open("file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+"?"+options, setUp)
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// createFile builds the store aside and links it into place. So processes that
// start together do not race, and an empty file is never taken for a new store,
// which would forget what was spent.
func createFile(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".new-*.db")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }() // At worst, a stray file stays.
	if err := temp.Close(); err != nil {
		return err
	}
	db, err := openSQL(temp.Name(), "mode=rw", func(conn *sqlite3.Conn) error {
		if err := conn.Exec(fmt.Sprintf("PRAGMA page_size = %d; PRAGMA journal_mode = memory", pageSize)); err != nil {
			return err
		}
		_, err := conn.FileControl("main", sqlite3.FCNTL_RESERVE_BYTES, checksumSize) // This turns checksums on.
		return err
	})
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf("BEGIN; %s; %s; COMMIT; PRAGMA journal_mode = wal", strings.Join(statementsFrom(0), ";"), setNewID()))
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	if err := os.Link(temp.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// setNewID returns the statement that gives a file the id by which its seal knows it.
func setNewID() string {
	return fmt.Sprintf("PRAGMA user_version = %d", 1+rand.Int32N(math.MaxInt32))
}

func openFile(ctx context.Context, path string, info fs.FileInfo) (*database, error) {
	watched := newFiles(path, info)
	db, err := openSQL(path, "mode=rw&_txlock=immediate&vfs="+checkedVFS, func(conn *sqlite3.Conn) error {
		waiter := &lockWaiter{path: path}
		if err := conn.BusyHandler(waiter.wait); err != nil {
			return err
		}
		if err := conn.Exec(fileSettings); err != nil {
			return err
		}
		if err := conn.Exec(`PRAGMA schema_version`); err != nil { // This reads the header, and opens the log.
			return err
		}
		watched.noteOpened()
		return nil
	})
	if err != nil {
		return nil, err
	}
	opened := &database{DB: db, files: watched}
	return opened.readyFile(ctx, fileAccount, updateAccount, selectTask, upsertTask)
}

// openUnwritable reads a store on a disk that is full or read-only, where SQLite
// cannot make the file that its readers share. With exclusive locking it keeps
// that in memory instead. The locks are feigned, so the connection is not kept.
func openUnwritable(ctx context.Context, path string, info fs.FileInfo) (*database, error) {
	watched := newFiles(path, info)
	options := "mode=ro&vfs=" + unlockedVFS
	if _, err := os.Stat(path + logSuffix); errors.Is(err, fs.ErrNotExist) {
		options += "&immutable=1"
	}
	db, err := openSQL(path, options, func(conn *sqlite3.Conn) error {
		if _, err := conn.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, true); err != nil {
			return err
		}
		return conn.Exec(`PRAGMA locking_mode = exclusive; PRAGMA schema_version`)
	})
	if err != nil {
		return nil, err
	}
	opened := &database{DB: db, files: watched, once: true}
	return opened.readyFile(ctx)
}

// readyFile checks that a file is a store of ours, and prepares statements. If it
// fails, it closes the file.
func (db *database) readyFile(ctx context.Context, queries ...string) (*database, error) {
	db.readAccount, db.lockAccount, db.prepared = fileAccount, fileAccount, map[string]*sql.Stmt{}
	var err error
	db.version, err = readFormat(ctx, db.DB)
	if err == nil {
		err = db.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&db.files.id)
	}
	for _, query := range queries {
		if err == nil && db.version == format {
			db.prepared[query], err = db.PrepareContext(ctx, query)
		}
	}
	if errors.Is(err, sqlite3.ERROR) {
		err = fmt.Errorf("%w, or not a budget store: %w", errDamaged, err)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func isAny(err error, kinds ...error) bool {
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

func isDamage(err error) bool {
	return isAny(err, errDamaged, sqlite3.NOTADB, sqlite3.CORRUPT, sqlite3.IOERR_DATA)
}

func isUnwritable(err error) bool {
	return !isDamage(err) && isAny(err, sqlite3.FULL, sqlite3.READONLY, sqlite3.CANTOPEN, sqlite3.IOERR)
}

// describeFileError words a failure of an agent's file.
func describeFileError(path string, err error) string {
	const remedy = "restore its directory from a backup, or run `employee budget reset` to start from zero"
	if errors.Is(err, errLostChanges) {
		return describeFileFailure(path, err, fmt.Sprintf("delete %s to go on from what it has, %s", filepath.Base(path+sealSuffix), remedy))
	}
	return describeFileFailure(path, err, remedy)
}

// describeFileFailure gives the cause of a failure, and what to do about it. The remedy is that for damage.
func describeFileFailure(path string, err error, remedy string) string {
	cause := strings.ReplaceAll(err.Error(), "sqlite3: ", "")
	switch {
	case errors.Is(err, errReplaced):
		return cause + "; restart this process"
	case errors.Is(err, errDamaged):
		return cause + "; " + remedy
	case errors.Is(err, sqlite3.IOERR_DATA):
		return fmt.Sprintf("%v: a page does not match its checksum; %s", errDamaged, remedy)
	case isDamage(err):
		return fmt.Sprintf("%v: %s; %s", errDamaged, cause, remedy)
	case isAny(err, sqlite3.FULL, syscall.ENOSPC, syscall.EDQUOT):
		return "the disk is full (" + cause + ")"
	case errors.Is(err, sqlite3.IOERR_SHMSIZE): // The driver does not pass on the system's error.
		return "the disk is full or failing: there is no room for " + filepath.Base(path+sharedSuffix)
	}
	return cause
}
