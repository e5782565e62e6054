package sqlstore

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
)

// rig is a tracker on one of the three stores, with a clock that tests set.
type rig struct {
	*testing.T
	*budget.Tracker
	store budget.Store // nil for memory
	now   time.Time
}

// ownClock puts the rig's time in place of the server's.
type ownClock struct{ budget.Store }

func (c ownClock) Read(ctx context.Context, key budget.Key) (budget.Record, error) {
	r, err := c.Store.Read(ctx, key)
	r.Now = time.Time{}
	return r, err
}

func (c ownClock) Update(ctx context.Context, key budget.Key, change func(*budget.Record) error) error {
	return c.Store.Update(ctx, key, func(r *budget.Record) error {
		r.Now = time.Time{}
		return change(r)
	})
}

func amount(s string) *budget.Amount { return new(budget.MustParse(s)) }

func (r *rig) configure(config budget.Config) {
	config.Store, config.Now = r.store, func() time.Time { return r.now }
	var err error
	r.Tracker, err = config.New()
	require.NoError(r, err)
}

func (r *rig) at(stamp string) {
	var err error
	r.now, err = time.Parse(time.RFC3339, stamp)
	require.NoError(r, err)
}

func (r *rig) spend(task, cost string) error { return r.reserve("", task, cost) }

// reserve also checks that CanSpend foretells the answer.
func (r *rig) reserve(id, task, cost string) error {
	charge := budget.Charge{Task: task, Cost: *amount(cost), Hold: id}
	foretold := r.CanSpend(r.Context(), charge)
	err := r.Spend(r.Context(), charge)
	assert.Equal(r, foretold, err)
	return err
}

// balance returns "spent held remaining" and the ids of the open holds.
func (r *rig) balance() string {
	b, err := r.Balance(r.Context())
	require.NoError(r, err)
	words := []string{b.Spent.String(), b.Held.String(), b.Remaining.String()}
	for _, hold := range b.Holds {
		words = append(words, hold.ID)
	}
	return strings.Join(words, " ")
}

var suite = map[string]func(*rig){
	"caps are exact": func(r *rig) {
		r.configure(budget.Config{Total: amount("99999999999999999999.3"), PerTask: amount("99999999999999999999")})
		task := strings.Repeat("long\x00", 2000)
		require.NoError(r, r.spend(task, "99999999999999999998.999999999999999999"))
		require.ErrorIs(r, r.spend(task, "2e-18"), budget.ErrBudgetExceeded)
		for _, cost := range []string{"0.1", "0.1", "0.1", "1e-18", "0"} {
			require.NoError(r, r.spend("", cost))
		}
		require.ErrorIs(r, r.spend("", "1e-18"), budget.ErrBudgetExceeded)
		require.ErrorIs(r, r.spend("", "1"), budget.ErrInvalidAmount)
		assert.Equal(r, "99999999999999999999.3 0 0", r.balance())
	},
	"holds": func(r *rig) {
		r.configure(budget.Config{Total: amount("10"), PerTask: amount("6")})
		require.NoError(r, r.reserve("a", "t", "4"))
		require.NoError(r, r.reserve("a", "t", "4"))
		require.ErrorIs(r, r.reserve("a", "t", "3"), budget.ErrHoldConflict)
		require.ErrorIs(r, r.reserve("b", "t", "3"), budget.ErrBudgetExceeded)
		require.NoError(r, r.reserve("b", "t", "2"))
		require.ErrorIs(r, r.spend("", "5"), budget.ErrBudgetExceeded)
		assert.Equal(r, "0 6 4 a b", r.balance())

		for range 2 {
			_, err := r.Release(r.Context(), "a")
			require.NoError(r, err)
		}
		require.ErrorIs(r, r.reserve("a", "t", "4"), budget.ErrHoldConflict)
		require.NoError(r, r.spend("t", "4"))
		for range 2 {
			hold, err := r.Settle(r.Context(), "b", *amount("9"))
			require.NoError(r, err)
			assert.Equal(r, "7", hold.Overrun().String())
		}
		require.ErrorIs(r, r.reserve("b", "t", "2"), budget.ErrBudgetExceeded)
		_, again := r.Settle(r.Context(), "b", *amount("1"))
		_, released := r.Release(r.Context(), "b")
		_, unknown := r.Settle(r.Context(), "c", *amount("1"))
		assert.True(r, errors.Is(again, budget.ErrHoldConflict) && errors.Is(released, budget.ErrHoldConflict) && errors.Is(unknown, budget.ErrUnknownHold))
		assert.Equal(r, "13 0 0", r.balance())

		require.NoError(r, r.Reset(r.Context()))
		require.NoError(r, r.reserve("a", "t", "6"))
		assert.Equal(r, "0 6 4 a", r.balance())
	},
	"a refusal tells held from spent": func(r *rig) {
		r.configure(budget.Config{Total: amount("10"), PerTask: amount("6")})
		require.NoError(r, r.spend("t", "1"))
		require.ErrorContains(r, r.spend("t", "6"), "6 on top of 1 already spent would pass the per-task cap")
		require.NoError(r, r.reserve("a", "t", "2"))
		require.NoError(r, r.reserve("b", "other", "3"))
		err := r.spend("t", "5")
		require.ErrorContains(r, err, "5 on top of 1 already spent and 5 held would pass the limit of 10; `employee budget` lists the open holds")
		require.ErrorContains(r, err, "5 on top of 1 already spent and 2 held would pass the per-task cap of 6")
	},
	"closed holds are pruned, and few tasks never": testPruningHolds,
	"idle tasks are pruned among many":             testPruningTasks,
	"counts add up exactly":                        testCountsAddUp,
	"a refusal counts nothing":                     testRefusalsCountNothing,
	"a hold keeps its counts":                      testHeldCounts,
	"a full history takes no new names":            testFullHistory,
	"parallel checks":                              testParallelChecks,
	"days are the zone's": func(r *rig) {
		r.configure(budget.Config{Total: amount("1"), Period: budget.Day, Zone: time.FixedZone("", 9*60*60)})
		r.at("2030-01-01T00:00:00+09:00")
		require.NoError(r, r.spend("", "1"))
		r.at("2030-01-01T23:59:59+09:00")
		assert.Equal(r, "1 0 0", r.balance())
		r.at("2030-01-02T00:00:00+09:00")
		assert.NoError(r, r.spend("", "1"))
	},
	"months are the calendar's": func(r *rig) {
		r.configure(budget.Config{Total: amount("10"), Period: budget.Month})
		r.at("2032-02-01T00:00:00Z")
		require.NoError(r, r.spend("", "5"))
		require.NoError(r, r.reserve("h", "", "2"))
		r.at("2032-03-01T08:59:59+09:00") // still 29 February
		require.NoError(r, r.spend("", "3"))
		require.ErrorIs(r, r.spend("", "1"), budget.ErrBudgetExceeded)
		r.at("2032-03-01T00:00:00Z")
		assert.Equal(r, "0 2 8 h", r.balance())
		require.NoError(r, r.spend("", "7"))
		r.at("2032-02-28T00:00:00Z") // A clock set back frees nothing.
		require.NoError(r, r.spend("", "1"))
		r.at("2032-03-31T23:59:59Z")
		assert.Equal(r, "8 2 0 h", r.balance())
	},
	"weeks start on Monday": func(r *rig) {
		r.configure(budget.Config{Total: amount("1"), Period: budget.Week})
		for _, step := range [][2]string{{"2026-12-28T00:00:00Z", ""}, {"2027-01-03T23:59:59Z", "exceeded"}, {"2027-01-04T00:00:00Z", ""}} {
			r.at(step[0])
			assert.Equal(r, step[1] != "", r.spend("", "1") != nil, step[0])
		}
	},
	"the rate is over any minute": func(r *rig) {
		r.configure(budget.Config{Total: amount("9"), CallsPerMinute: 2})
		var passed []bool
		for _, second := range []string{"00:50", "00:59", "01:01", "01:49", "01:50", "01:58", "01:59"} {
			r.at("2030-01-01T00:" + second + "Z")
			err := r.Spend(r.Context(), budget.Charge{Cost: *amount("1"), Call: true})
			passed = append(passed, !errors.Is(err, budget.ErrRateExceeded))
		}
		assert.Equal(r, []bool{true, true, false, false, true, false, true}, passed)
		assert.Equal(r, "4 0 5", r.balance())
	},
	"a charge that is not confirmed is taken back": func(r *rig) {
		r.configure(budget.Config{Total: amount("1"), PerTask: amount("1"), Period: budget.Day, CallsPerMinute: 1})
		full := errors.New("disk full")
		unconfirmed := func() error { return full }
		require.ErrorIs(r, r.Spend(r.Context(), budget.Charge{Task: "a", Cost: *amount("1"), Call: true, Confirm: unconfirmed}), full)
		require.ErrorIs(r, r.Spend(r.Context(), budget.Charge{Task: "a", Cost: *amount("1"), Hold: "h", Call: true, Confirm: unconfirmed}), full)
		assert.NoError(r, r.Spend(r.Context(), budget.Charge{Task: "a", Cost: *amount("1"), Call: true}))
	},
	"parallel spends": func(r *rig) {
		r.configure(budget.Config{Total: amount("1")})
		var passed atomic.Int32
		var group sync.WaitGroup
		for range 40 {
			group.Go(func() {
				if err := r.TrySpend(0.25); err == nil {
					passed.Add(1)
				} else {
					assert.ErrorIs(r, err, budget.ErrBudgetExceeded)
				}
			})
		}
		group.Wait()
		assert.EqualValues(r, 4, passed.Load())
	},
}

// editing is for the stores that outlive a tracker.
func editing(r *rig) {
	r.configure(budget.Config{Total: amount("100"), Currency: "USD"})
	for _, day := range []string{"2030-04-28", "2030-04-30", "2030-05-01", "2030-05-02"} { // Sunday, then one week
		r.at(day + "T12:00:00Z")
		require.NoError(r, r.spend("t", "1"))
	}
	for period, want := range map[budget.Period]string{budget.Forever: "4 0 1", budget.Month: "2 0 3", budget.Week: "3 0 2", budget.Day: "1 0 4"} {
		r.configure(budget.Config{Total: amount("5"), PerTask: amount("4"), Currency: "USD", Period: period})
		assert.Equal(r, want, r.balance(), period)
		require.ErrorIs(r, r.spend("t", "1"), budget.ErrBudgetExceeded)
	}
	r.configure(budget.Config{Total: amount("5"), Currency: "EUR"})
	require.ErrorIs(r, r.spend("", "1"), budget.ErrCurrencyChanged)
	require.NoError(r, r.Reset(r.Context()))
	assert.NoError(r, r.spend("", "5"))
}

func runSuite(t *testing.T, open func(t *testing.T) budget.Store) {
	run := func(name string, test func(*rig)) {
		t.Run(name, func(t *testing.T) { test(&rig{T: t, store: open(t), now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}) })
	}
	for name, test := range suite {
		run(name, test)
	}
	if open(t) != nil {
		run("editing the contract", editing)
	}
}

func closing(t testing.TB, s *Store) *Store {
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func TestMemory(t *testing.T) { runSuite(t, func(*testing.T) budget.Store { return nil }) }

func TestSQLite(t *testing.T) {
	runSuite(t, func(t *testing.T) budget.Store {
		return closing(t, SQLite(filepath.Join(t.TempDir(), "a b?#%41", FileName)))
	})
}

func TestPgBouncer(t *testing.T) {
	url := pgtest.Start(t).NewPooledDatabase()
	runSuite(t, func(t *testing.T) budget.Store {
		store, err := Postgres(url, t.Name())
		require.NoError(t, err)
		return ownClock{closing(t, store)}
	})
}

// The tests share a database, and so also show that agents are kept apart.
func TestPostgres(t *testing.T) {
	url := pgtest.Start(t).NewDatabase()
	open := func(t *testing.T) *Store {
		store, err := Postgres(url, t.Name())
		require.NoError(t, err)
		return closing(t, store)
	}
	runSuite(t, func(t *testing.T) budget.Store { return ownClock{open(t)} })

	t.Run("the server's clock decides", func(t *testing.T) {
		r := &rig{T: t, store: open(t)}
		r.configure(budget.Config{Total: amount("1"), Period: budget.Month})
		r.at("2001-01-01T00:00:00Z")
		require.NoError(t, r.spend("", "1"))
		r.at("2099-01-01T00:00:00Z")
		assert.ErrorIs(t, r.spend("", "1"), budget.ErrBudgetExceeded)
	})
	t.Run("failures", func(t *testing.T) {
		wrong, err := Postgres(strings.Replace(url, "agent:", "agent:x", 1), "a")
		require.NoError(t, err)
		err = spendOne(t, wrong)
		require.ErrorContains(t, err, "password authentication failed")
		assert.NotContains(t, err.Error(), pgtest.Password)
		testLockedAndNewer(t, open(t), open(t))
	})
}
