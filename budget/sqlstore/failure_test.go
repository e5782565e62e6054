package sqlstore

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
)

func spendOne(t *testing.T, store *Store) error {
	tracker, err := budget.Config{Store: store}.New()
	require.NoError(t, err)
	return tracker.Spend(t.Context(), budget.Charge{Cost: *amount("1")})
}

// execute is not bound by [Timeout], as a test may fill a whole table with one statement.
func execute(t *testing.T, store *Store, statement string) {
	require.NoError(t, store.use(t.Context(), true, func(in *session) error {
		_, err := in.conn.ExecContext(t.Context(), statement)
		return err
	}))
}

func testLockedAndNewer(t *testing.T, store, other *Store) {
	require.NoError(t, spendOne(t, store))
	db, err := other.open(t.Context(), true)
	require.NoError(t, err)
	tx, err := db.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	_, _, err = (&session{ctx: t.Context(), db: db, tx: tx, agent: other.agent}).selectAccount()
	require.NoError(t, err)
	require.ErrorContains(t, spendOne(t, store), "locked or does not answer: gave up after 5s")
	require.NoError(t, tx.Rollback())
	require.NoError(t, spendOne(t, store))

	ignore := func(*budget.Record) error { return nil }
	require.ErrorContains(t, store.Update(t.Context(), budget.Key{Task: "\xff"}, ignore), "not valid UTF-8")
	ended, end := context.WithCancel(t.Context())
	end()
	require.ErrorContains(t, store.Update(ended, budget.Key{}, ignore), "given up on")
	execute(t, other, `UPDATE employee_format SET version = 0`)
	require.ErrorContains(t, spendOne(t, store), "there is no format 0")
	execute(t, other, fmt.Sprint(`UPDATE employee_format SET version = `, format+1))
	require.ErrorContains(t, spendOne(t, store), "newer than this release")
	require.NoError(t, store.Close())
	assert.ErrorContains(t, store.Reset(t.Context()), "newer than this release")
}

func TestALockedOrNewerFileRefuses(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), FileName)
	testLockedAndNewer(t, closing(t, SQLite(path)), closing(t, SQLite(path)))
}

func TestACorruptFileRefusesAndIsLeftAlone(t *testing.T) {
	sample, err := os.ReadFile("testdata/format-1.db")
	require.NoError(t, err)
	for name, content := range map[string]string{
		"empty": "", "text": strings.Repeat("not a database ", 500), "cut short": string(sample[:5000]),
		"bad amount": strings.ReplaceAll(string(sample), `"held":"2.5"`, `"held":"2x5"`),
	} {
		path := filepath.Join(t.TempDir(), FileName)
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		assert.ErrorContains(t, spendOne(t, closing(t, SQLite(path))), "corrupt", name)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.True(t, content == string(after), name)
	}
}

func TestAFullFileRefuses(t *testing.T) {
	store := closing(t, SQLite(filepath.Join(t.TempDir(), FileName)))
	execute(t, store, `PRAGMA max_page_count = 1`)
	tracker, err := budget.Config{Store: store}.New()
	require.NoError(t, err)
	err = tracker.Spend(t.Context(), budget.Charge{Cost: *amount("1"), Hold: strings.Repeat("x", 1<<16)})
	require.ErrorContains(t, err, "full")
	balance, err := tracker.Balance(t.Context())
	require.NoError(t, err)
	assert.True(t, balance.Held.IsZero())
}

func TestASilentServerRefuses(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	store, err := Postgres("postgres://a:secret@"+listener.Addr().String()+"/db", "agent")
	require.NoError(t, err)
	assert.ErrorContains(t, spendOne(t, store), "does not answer")
}

func TestABadURLDoesNotShowItsPassword(t *testing.T) {
	for _, url := range []string{"postgres://a:1/secret@h/db", "postgres://a:x@secret@h/db", "postgres://a:secret%zz@h", "mysql://a:secret@h", "host=h password=secret"} {
		_, err := Postgres(url, "agent")
		require.Error(t, err, url)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestFreeRequestsAndReadsCreateNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), FileName)
	tracker, err := budget.Config{Store: SQLite(path), Total: amount("1")}.New()
	require.NoError(t, err)
	require.NoError(t, tracker.Spend(t.Context(), budget.Charge{Call: true}))
	require.ErrorIs(t, tracker.CanSpend(t.Context(), budget.Charge{Cost: *amount("2")}), budget.ErrBudgetExceeded)
	assert.NoFileExists(t, path)
}

// The sample was written by the first release of its format. Never rewrite it.
func TestFormat1OpensWhole(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	r := &rig{T: t, store: closing(t, SQLite(filepath.Join(dir, "format-1.db")))}
	config := budget.Config{Total: amount("100"), PerTask: amount("10"), Currency: "USD", Period: budget.Month, CallsPerMinute: 1}
	r.configure(config)
	r.now = time.Date(2027, 1, 2, 12, 0, 30, 0, time.UTC)
	assert.Equal(t, "4.000000000000000001 2.5 93.499999999999999999 open", r.balance())
	require.ErrorIs(t, r.Spend(t.Context(), budget.Charge{Call: true}), budget.ErrRateExceeded)
	require.ErrorIs(t, r.spend("task", "3.5"), budget.ErrBudgetExceeded)
	_, err := r.Settle(t.Context(), "settled", *amount("1"))
	require.ErrorIs(t, err, budget.ErrHoldConflict)
	config.Period = budget.Forever
	r.configure(config)
	assert.Equal(t, "11.000000000000000001", r.Spent().String())
}

func TestClosingLastAfterAnothersSpend(t *testing.T) {
	path := filepath.Join(t.TempDir(), FileName)
	last, other := SQLite(path), SQLite(path)
	require.NoError(t, spendOne(t, last))
	require.NoError(t, spendOne(t, other))
	require.NoError(t, other.Close())
	require.NotPanics(t, func() { assert.NoError(t, last.Close()) })
	assert.NoFileExists(t, path+logSuffix)
}
