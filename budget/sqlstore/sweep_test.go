package sqlstore

import (
	"strconv"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
)

// pass lets time go by, and then makes changes enough for a sweep of some rows.
func (r *rig) pass(wait time.Duration, rows int) {
	r.now = r.now.Add(wait)
	for i := range rows/sweepBatch + 4 {
		require.NoError(r, r.Spend(r.Context(), budget.Charge{Hold: "tick" + r.now.String() + strconv.Itoa(i%2), Cost: *amount("0")}))
	}
}

func (r *rig) settle(id, cost string) error {
	_, err := r.Settle(r.Context(), id, *amount(cost))
	return err
}

// sqlStore returns nil for the store in memory.
func (r *rig) sqlStore() *Store {
	if wrapped, ok := r.store.(ownClock); ok {
		return wrapped.Store.(*Store)
	}
	store, _ := r.store.(*Store)
	return store
}

func testPruningHolds(r *rig) {
	r.configure(budget.Config{Total: amount("100"), PerTask: amount("6")})
	require.NoError(r, r.reserve("early", "t", "6"))
	require.NoError(r, r.settle("early", "6"))
	require.NoError(r, r.reserve("late", "", "1"))
	require.NoError(r, r.reserve("open", "", "2"))
	r.pass(budget.Retention, 0)
	r.pass(budget.Retention-time.Second, 0)
	require.ErrorIs(r, r.settle("early", "1"), budget.ErrHoldConflict)

	require.NoError(r, r.settle("late", "1"))
	r.pass(time.Second, 0)
	require.ErrorIs(r, r.settle("early", "6"), budget.ErrUnknownHold)
	require.NoError(r, r.settle("late", "1"), "its time counts from its closing")

	r.pass(10*budget.Retention, 0)
	r.pass(10*budget.Retention, 0)
	require.NoError(r, r.settle("open", "2"))
	assert.Equal(r, "9", r.Spent().String())
	assert.ErrorIs(r, r.spend("t", "1"), budget.ErrBudgetExceeded)
}

func testPruningTasks(r *rig) {
	r.configure(budget.Config{Total: amount("1e6"), PerTask: amount("6")})
	for _, task := range []string{"idle", "busy", "held", "settled"} {
		require.NoError(r, r.Spend(r.Context(), budget.Charge{Task: task, Cost: *amount("4"), Counts: budget.Counts{"n": "1"}}))
	}
	require.NoError(r, r.reserve("h", "held", "1"))
	require.NoError(r, r.reserve("s", "settled", "1"))
	store := r.sqlStore()
	if store == nil {
		for i := range budget.KeptTasks {
			require.NoError(r, r.spend(strconv.Itoa(i), "1"))
		}
	} else {
		execute(r.T, store, `INSERT INTO employee_tasks (agent, task, spent) WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < `+strconv.Itoa(budget.KeptTasks)+`)
			SELECT '`+store.agent+`', CAST(i AS TEXT), '1' FROM n; ANALYZE employee_tasks`)
	}
	r.pass(budget.Retention, budget.KeptTasks)
	require.ErrorContains(r, r.spend("idle", "3"), "on top of 4 already spent")
	require.NoError(r, r.spend("busy", "1"))
	require.NoError(r, r.settle("s", "1"))
	total := r.Spent()

	r.pass(budget.Retention, budget.KeptTasks)
	assert.Equal(r, total, r.Spent())
	for _, task := range []string{"busy", "held", "settled"} {
		require.ErrorIs(r, r.spend(task, "2"), budget.ErrBudgetExceeded, task)
		assert.Equal(r, "1", r.history(task).Counts["n"], task)
	}
	assert.Zero(r, r.history("idle"))
	for _, task := range []string{"idle", "1", "99999"} {
		require.NoError(r, r.CanSpend(r.Context(), budget.Charge{Task: task, Cost: *amount("6")}), task)
	}
	if store != nil {
		require.NoError(r, store.use(r.Context(), false, func(in *session) error {
			tasks, err := in.column(taskBatch, in.agent, "", sweepBatch)
			assert.Equal(r, []string{"busy", "held", "settled"}, tasks)
			return err
		}))
	}
}
