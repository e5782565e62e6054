package sqlstore

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
)

func onServer(t testing.TB, url, agent string) *Store {
	store, err := Postgres(url, agent)
	require.NoError(t, err)
	return closing(t, store)
}

// loadReleasedTables gives a database the tables of two filled stores, "agent" and "other".
func loadReleasedTables(t *testing.T, server *pgtest.Server, url string) {
	script, err := os.ReadFile("testdata/released/postgres.sql")
	require.NoError(t, err)
	server.Execute(url, string(script))
}

// query reads one column without migrating.
// query is not bound by [Timeout], as a test may read a whole file with one statement.
func query(t *testing.T, store *Store, statement string) (values []string) {
	require.NoError(t, store.use(t.Context(), false, func(in *session) (err error) {
		in.ctx = t.Context()
		values, err = in.column(statement)
		return err
	}))
	return values
}

// alter is like execute, but does not migrate the store.
func alter(t *testing.T, store *Store, statement string) {
	require.NoError(t, store.use(t.Context(), false, func(in *session) error {
		_, err := in.conn.ExecContext(t.Context(), statement)
		return err
	}))
}

func hasChecksums(t *testing.T, path string) bool {
	const reservedBytesAt = 20
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data[reservedBytesAt] == checksumSize
}

func testMigration(t *testing.T, store, reader *Store) {
	alter(t, store, `UPDATE employee_tasks SET spent = spent || 'e0' WHERE task = 'a'`)
	r := capped(t, store)
	for _, r := range []*rig{r, capped(t, reader)} {
		assert.Equal(t, "8 1 1 open", r.balance())
		assert.Zero(t, r.history("a"))
		require.ErrorIs(t, r.CanSpend(t.Context(), budget.Charge{Task: "a", Cost: *amount("1.5")}), budget.ErrBudgetExceeded)
	}
	require.Equal(t, []string{"1"}, query(t, store, selectFormat), "a read migrates nothing")

	require.NoError(t, r.Spend(t.Context(), refund()))
	assert.Equal(t, []string{"2"}, query(t, store, selectFormat))
	assert.Equal(t, []string{"a 5"}, query(t, store, `SELECT DISTINCT task || ' ' || spent FROM employee_tasks WHERE idle`))
	requireWhole(t, store)
	requireWhole(t, reader)
	assert.Equal(t, budget.Counts{"refunds": "1"}, capped(t, reader).history("t").Counts)
	require.NoError(t, r.settle("open", "0.5"))
	assert.Equal(t, "8.5 0 1.5", r.balance())
}

// The column that is in the way stops the migration after its first statement.
func testFailedMigration(t *testing.T, store *Store) {
	alter(t, store, `ALTER TABLE employee_tasks ADD COLUMN history TEXT`)
	require.ErrorContains(t, spendOne(t, store), "cannot be migrated to format 2")
	assert.Equal(t, []string{"1"}, query(t, store, selectFormat))
	assert.Equal(t, "8 1 1 open", capped(t, store).balance())
	alter(t, store, `ALTER TABLE employee_tasks DROP COLUMN history`)
	requireWhole(t, store)
	assert.Equal(t, []string{"2"}, query(t, store, selectFormat))
}

func TestAFileMigrates(t *testing.T) {
	path := copyStore(t, "testdata/released/killed")
	testMigration(t, closing(t, SQLite(path)), closing(t, SQLite(path)))
	assert.True(t, hasChecksums(t, path))
	testFailedMigration(t, closing(t, SQLite(copyStore(t, "testdata/released/killed"))))
}

func TestTablesMigrate(t *testing.T) {
	server := pgtest.Start(t)
	url := server.NewDatabase()
	loadReleasedTables(t, server, url)
	testMigration(t, onServer(t, url, "agent"), onServer(t, url, "agent"))
	requireWhole(t, onServer(t, url, "other"))

	url = server.NewDatabase()
	loadReleasedTables(t, server, url)
	testFailedMigration(t, onServer(t, url, "agent"))
}

func TestMigrationWaitsForAChangeUnderWay(t *testing.T) {
	server := pgtest.Start(t)
	url := server.NewDatabase()
	loadReleasedTables(t, server, url)
	earlier, err := onServer(t, url, "other").open(t.Context(), false)
	require.NoError(t, err)
	defer earlier.Close()
	tx, err := earlier.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	require.NoError(t, execAll(t.Context(), tx, []string{`SELECT FROM employee_accounts WHERE agent = 'other' FOR UPDATE`}))

	store := onServer(t, url, "agent")
	require.ErrorContains(t, spendOne(t, store), "lock timeout")
	require.NoError(t, tx.Commit())
	requireWhole(t, store)
}

func TestAFileIsNotMigratedUnderAnotherProcess(t *testing.T) {
	t.Parallel()
	path := copyStore(t, "testdata/released/killed")
	earlier, err := SQLite(path).open(t.Context(), false)
	require.NoError(t, err)
	store := closing(t, SQLite(path))
	require.ErrorContains(t, spendOne(t, store), "stop any that run an earlier release")
	assert.Equal(t, "8 1 1 open", capped(t, store).balance())
	require.NoError(t, earlier.Close())
	requireWhole(t, store)
}

func TestAFileFromBeforeTheMigrationIsNoticed(t *testing.T) {
	path := copyStore(t, "testdata/released/closed")
	before, err := os.ReadFile(path)
	require.NoError(t, err)
	store := SQLite(path)
	require.NoError(t, capped(t, store).Spend(t.Context(), refund()))
	require.NoError(t, store.Close())
	require.NoError(t, os.WriteFile(path, before, 0o600))

	r := capped(t, closing(t, store))
	_, err = r.History(t.Context(), "t")
	require.ErrorContains(t, err, "not the file that was here before")
	assert.ErrorContains(t, r.Spend(t.Context(), refund()), "not the file that was here before")
}

func TestALargeFileGainsChecksums(t *testing.T) {
	path := copyStore(t, "testdata/released/killed")
	store := closing(t, SQLite(path))
	alter(t, store, `INSERT INTO employee_tasks WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 40000)
		SELECT '', printf('%0250d', i), '1' FROM n`)
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Greater(t, info.Size(), int64(largestUnchecked))
	requireWhole(t, store)
	assert.True(t, hasChecksums(t, path))
	assert.Equal(t, []string{"ok"}, query(t, store, `PRAGMA integrity_check`))
}

// The sample was written by the first release of its format. Never rewrite it.
func TestFormat2OpensWhole(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	r := capped(t, closing(t, SQLite(filepath.Join(dir, "format-2.db"))))
	r.configure(budget.Config{Total: amount("10"), Currency: "USD", Period: budget.Day})
	assert.Equal(t, "8 1 1 h open", r.balance())
	assert.Equal(t, budget.History{Counts: budget.Counts{"refunds": "1"}, Held: budget.Counts{"sum": "-2.5"}}, r.history("t"))
	r.release("h")
	assert.Empty(t, r.history("t").Held)
}
