package sqlstore

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
)

var errRefused = errors.New("refused")

func (r *rig) count(hold string, counts budget.Counts) {
	require.NoError(r, r.Spend(r.Context(), budget.Charge{Task: "t", Hold: hold, Counts: counts}))
}

func (r *rig) history(task string) budget.History {
	history, err := r.History(r.Context(), task)
	require.NoError(r, err)
	return history
}

func (r *rig) release(id string) {
	_, err := r.Release(r.Context(), id)
	require.NoError(r, err)
}

func manyNames(count int) budget.Counts {
	counts := budget.Counts{}
	for i := range count {
		counts[fmt.Sprintf("%016d", i)] = "1"
	}
	return counts
}

func testCountsAddUp(r *rig) {
	r.configure(budget.Config{})
	assert.Zero(r, r.history("t"))
	const oddName = "a \"b\"\n\x00é"
	long := strings.Repeat("9", 300)
	r.count("", budget.Counts{"n": "1", "sum": "0.1", "gone": "-2.5", "zero": "0.0", oddName: "1e2", "": "1", "long": long})
	before := r.history("t")
	r.count("", budget.Counts{"n": "+1", "sum": "0.2", "gone": "2.50", "long": "1e-300"})
	require.NoError(r, r.spend("t", "1"))

	want := budget.Counts{"n": "2", "sum": "0.3", oddName: "100", "": "1", "long": long + "." + strings.Repeat("0", 299) + "1"}
	assert.Equal(r, budget.History{Counts: want}, r.history("t"))
	assert.Equal(r, "1", before.Counts["n"], "what a reader has does not change")
	assert.Zero(r, r.history("other"))

	require.NoError(r, r.Spend(r.Context(), budget.Charge{Cost: *amount("1"), Counts: budget.Counts{"n": "1"}}))
	assert.Zero(r, r.history(""))
	require.NoError(r, r.Reset(r.Context()))
	assert.Zero(r, r.history("t"))
}

func testRefusalsCountNothing(r *rig) {
	r.configure(budget.Config{Total: amount("1")})
	one := budget.Counts{"n": "1"}
	r.count("", one)
	var seen []string
	refuse := func(history budget.History) error {
		seen = append(seen, history.Counts["n"])
		return errRefused
	}
	checked := budget.Charge{Task: "t", Cost: *amount("1"), Counts: one, Check: refuse}
	require.NoError(r, r.CanSpend(r.Context(), checked))
	for _, charge := range []budget.Charge{checked, {Task: "t", Check: refuse}, {Task: "t", Hold: "h", Check: refuse}, {Check: refuse}} {
		assert.Same(r, errRefused, r.Spend(r.Context(), charge))
	}
	assert.Equal(r, []string{"1", "1", "1", ""}, seen)

	require.ErrorIs(r, r.Spend(r.Context(), budget.Charge{Task: "t", Cost: *amount("2"), Counts: one}), budget.ErrBudgetExceeded)
	for _, bad := range []string{"", "many", "1/3", "0x10", "1e999999999"} {
		require.ErrorIs(r, r.Spend(r.Context(), budget.Charge{Task: "t", Counts: budget.Counts{"n": "1", "x": bad}}), budget.ErrInvalidAmount, bad)
	}
	require.ErrorContains(r, r.Spend(r.Context(), budget.Charge{Task: "t", Counts: budget.Counts{"\xff": "1"}}), "UTF-8")
	for _, hold := range []string{"", "h"} {
		unconfirmed := budget.Charge{Task: "t", Hold: hold, Counts: budget.Counts{"n": "-1", "new": "1"}, Confirm: func() error { return errRefused }}
		err := r.Spend(r.Context(), unconfirmed)
		require.ErrorIs(r, err, errRefused)
		require.NotErrorIs(r, err, budget.ErrNotTakenBack)
	}
	assert.Equal(r, budget.History{Counts: one}, r.history("t"))
	assert.Equal(r, "0 0 1", r.balance())
}

func testHeldCounts(r *rig) {
	r.configure(budget.Config{Total: amount("9")})
	for range 2 {
		counts := budget.Counts{"n": "1", "sum": "5"}
		r.count("a", counts)
		clear(counts) // The hold must not share the caller's map.
	}
	r.count("b", budget.Counts{"n": "1", "sum": "-5", "b": "1"})
	assert.Equal(r, budget.History{Held: budget.Counts{"n": "2", "b": "1"}}, r.history("t"))
	for range 2 {
		require.NoError(r, r.settle("a", "1"))
		r.release("b")
		r.count("a", budget.Counts{"n": "1"})
	}
	assert.Equal(r, budget.History{Counts: budget.Counts{"n": "1", "sum": "5"}}, r.history("t"))
	assert.Equal(r, "1 0 8", r.balance())

	// The sum is longer than any number that a charge may give.
	r.count("big", budget.Counts{"wide": "1e400"})
	r.count("small", budget.Counts{"wide": "1e-400"})
	require.NoError(r, r.settle("small", "0"))
	r.release("big")
	assert.Equal(r, "0."+strings.Repeat("0", 399)+"1", r.history("t").Counts["wide"])
	assert.Empty(r, r.history("t").Held)
}

func testFullHistory(r *rig) {
	r.configure(budget.Config{})
	r.count("", manyNames(budget.MaxNames-2))
	r.count("h", budget.Counts{"held": "1"})
	r.count("", budget.Counts{"last": "1"})
	r.count("", budget.Counts{"zero": "0", "last": "1"})
	require.False(r, r.history("t").Full)

	r.count("late", budget.Counts{"dropped": "1", "last": "1"})
	require.NoError(r, r.settle("h", "0"))
	require.NoError(r, r.settle("late", "0"))
	history := r.history("t")
	assert.True(r, history.Full)
	assert.Len(r, history.Counts, budget.MaxNames)
	assert.Empty(r, history.Held)
	assert.Equal(r, []string{"1", "3", ""}, []string{history.Counts["held"], history.Counts["last"], history.Counts["dropped"]})

	r.count("", budget.Counts{"last": "-3"})
	r.count("", budget.Counts{"dropped": "1"})
	assert.NotContains(r, r.history("t").Counts, "dropped", "it would read as 1, where it is 2")
}

func fewerThanThree(history budget.History) error {
	if history.Counts["refunds"] == "3" {
		return errRefused
	}
	return nil
}

func refund() budget.Charge {
	return budget.Charge{Task: "t", Counts: budget.Counts{"refunds": "1"}, Check: fewerThanThree}
}

func testParallelChecks(r *rig) {
	r.configure(budget.Config{})
	var passed atomic.Int32
	var group sync.WaitGroup
	for range 40 {
		group.Go(func() {
			history, err := r.History(r.Context(), "t")
			assert.NoError(r, err)
			seen := history.Counts["refunds"]
			if err := r.Spend(r.Context(), refund()); err == nil {
				passed.Add(1)
			} else {
				assert.ErrorIs(r, err, errRefused)
			}
			assert.Equal(r, seen, history.Counts["refunds"])
		})
	}
	group.Wait()
	assert.EqualValues(r, 3, passed.Load())
}

func TestReadingHistoryCreatesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), FileName)
	r := capped(t, closing(t, SQLite(path)))
	assert.Zero(t, r.history("t"))
	require.NoError(t, r.CanSpend(t.Context(), refund()))
	require.NoError(t, r.Spend(t.Context(), budget.Charge{Counts: budget.Counts{"n": "1"}}))
	assert.NoFileExists(t, path)
}

func testDamagedHistory(t *testing.T, open func() *Store) {
	for _, statement := range []string{
		`UPDATE employee_tasks SET history = ''`,
		`UPDATE employee_tasks SET history = '{}'`,
		`UPDATE employee_tasks SET history = substr(history, 1, 18)`,
		`UPDATE employee_tasks SET history = replace(history, 'count 1', 'count 0')`,
		`DELETE FROM employee_tasks`,
		`DELETE FROM employee_accounts`,
	} {
		store := closing(t, open())
		r := capped(t, store)
		require.NoError(t, r.Spend(t.Context(), refund()))
		r.count("h", budget.Counts{"n": "1"})
		execute(t, store, statement)
		_, err := r.History(t.Context(), "t")
		require.ErrorContains(t, err, "corrupt", statement)
		require.ErrorContains(t, r.Spend(t.Context(), refund()), "corrupt", statement)
		require.ErrorContains(t, r.settle("h", "0"), "corrupt", statement)
		require.NoError(t, r.Reset(t.Context()))
		assert.Zero(t, r.history("t"))
	}
}

func TestDamageIsNeverAnEmptyHistory(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		testDamagedHistory(t, func() *Store { return SQLite(filepath.Join(t.TempDir(), FileName)) })
	})
	t.Run("postgres", func(t *testing.T) {
		url := pgtest.Start(t).NewDatabase()
		testDamagedHistory(t, func() *Store { return onServer(t, url, "agent") })
	})
}

// BenchmarkHistory reads a task's history and then charges it under a check, as a gate does.
func BenchmarkHistory(b *testing.B) {
	stores := map[string]func(*testing.B) budget.Store{
		"memory":   func(*testing.B) budget.Store { return nil },
		"sqlite":   func(b *testing.B) budget.Store { return closing(b, SQLite(filepath.Join(b.TempDir(), FileName))) },
		"postgres": func(b *testing.B) budget.Store { return onServer(b, pgtest.Start(b).NewDatabase(), "agent") },
	}
	for name, open := range stores {
		for _, names := range []int{10, budget.MaxNames - 1} {
			b.Run(name+"/"+strconv.Itoa(names), func(b *testing.B) {
				tracker, err := budget.Config{Store: open(b)}.New()
				require.NoError(b, err)
				require.NoError(b, tracker.Spend(b.Context(), budget.Charge{Task: "t", Counts: manyNames(names)}))
				for b.Loop() {
					_, readErr := tracker.History(b.Context(), "t")
					err := tracker.Spend(b.Context(), budget.Charge{Task: "t", Counts: budget.Counts{"n": "1"}, Check: fewerThanThree})
					require.NoError(b, errors.Join(readErr, err))
				}
			})
		}
	}
}
