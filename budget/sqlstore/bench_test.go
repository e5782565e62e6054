package sqlstore

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
)

// BenchmarkSpend takes turns between a spend and a bare one-row update on the
// same connection, and reports the rate of the first as a share of the second.
func BenchmarkSpend(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkStore(b, SQLite(filepath.Join(b.TempDir(), FileName))) })
	b.Run("postgres", func(b *testing.B) {
		store, err := Postgres(pgtest.Start(b).NewDatabase(), "agent")
		require.NoError(b, err)
		benchmarkStore(b, store)
	})
}

func benchmarkStore(b *testing.B, store *Store) {
	ctx := b.Context()
	db, err := closing(b, store).open(ctx, true)
	require.NoError(b, err)
	_, err = db.Exec(`CREATE TABLE bare (id INTEGER PRIMARY KEY, n INTEGER); INSERT INTO bare VALUES (1, 0)`)
	require.NoError(b, err)
	tracker, err := budget.Config{Store: store, Total: amount("1e12"), PerTask: amount("1e9"), Period: budget.Month}.New()
	require.NoError(b, err)

	measure := func(withTask bool) func(*testing.B) {
		return func(b *testing.B) {
			var ours, bare time.Duration
			for i := 0; b.Loop(); i++ {
				charge := budget.Charge{Cost: *amount("0.01")}
				if withTask {
					charge.Task = strconv.Itoa(i * 7919 % 1_000_000)
				}
				start := time.Now()
				require.NoError(b, tracker.Spend(ctx, charge))
				between := time.Now()
				tx, err := db.BeginTx(ctx, nil)
				require.NoError(b, err)
				_, err = tx.ExecContext(ctx, `UPDATE bare SET n = n + $1 WHERE id = 1`, 1)
				require.NoError(b, err)
				require.NoError(b, tx.Commit())
				ours, bare = ours+between.Sub(start), bare+time.Since(between)
			}
			b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(bare)/float64(ours), "x-bare-rate")
		}
	}
	b.Run("new", measure(false))
	b.Run("new-with-task", measure(true))
	// All that earlier spends leave behind is a row for each task.
	_, err = db.Exec(`INSERT INTO employee_tasks (agent, task, spent) WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
		SELECT $1, CAST(i AS TEXT), '0.01' FROM n WHERE true ON CONFLICT DO NOTHING`, store.agent)
	require.NoError(b, err)
	b.Run("after-a-million", measure(false))
	b.Run("after-a-million-with-task", measure(true))
}

// BenchmarkPool spends in no pool, and in one.
func BenchmarkPool(b *testing.B) {
	measure := func(b *testing.B, store *Store) {
		for name, caps := range map[string][]budget.Cap{"alone": nil, "pooled": {pool("team", "1e12")}} {
			b.Run(name, func(b *testing.B) {
				tracker, err := budget.Config{Store: store, Caps: caps}.New()
				require.NoError(b, err)
				for b.Loop() {
					require.NoError(b, tracker.TrySpend(0.01))
				}
			})
		}
	}
	b.Run("sqlite", func(b *testing.B) { measure(b, closing(b, memberFile(b.TempDir(), "agent"))) })
	b.Run("postgres", func(b *testing.B) { measure(b, onServer(b, pgtest.Start(b).NewDatabase(), "agent")) })
}

// BenchmarkCrowd has 200 processes spend at once from new SQLite stores that share
// a pool, and reports how many were denied because their time ran out.
func BenchmarkCrowd(b *testing.B) {
	var timedOut int
	for b.Loop() {
		outputs := raceMembers(b, b.TempDir(), 200)
		timedOut += strings.Count(strings.Join(outputs, ""), "gave up")
	}
	b.ReportMetric(float64(timedOut)/float64(b.N), "timeouts/op")
}
