package budget_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
)

func TestRecordBooksPastEveryCapAndOnceAnID(t *testing.T) {
	one, five := budget.MustParse("1"), budget.MustParse("5")
	active := true
	tracker, err := budget.Config{Total: &five, PerTask: &five, Active: func() bool { return active }}.New()
	require.NoError(t, err)
	ctx := t.Context()
	require.NoError(t, tracker.Spend(ctx, budget.Charge{Cost: one, Hold: "open"}))
	active = false
	for range 2 {
		require.NoError(t, tracker.Record(ctx, "call", "t", five))
		require.NoError(t, tracker.Record(ctx, "", "t", one))
	}
	balance, err := tracker.Balance(ctx)
	require.NoError(t, err)
	assert.Equal(t, "7", balance.Spent.String())

	require.ErrorIs(t, tracker.Record(ctx, "call", "t", one), budget.ErrHoldConflict)
	require.ErrorIs(t, tracker.Record(ctx, "call", "other", five), budget.ErrHoldConflict)
	require.ErrorIs(t, tracker.Record(ctx, "open", "", one), budget.ErrHoldConflict)
	require.ErrorIs(t, tracker.Record(ctx, "", "", budget.MustParse("1e20")), budget.ErrInvalidAmount)
	active = true
	assert.ErrorContains(t, tracker.Spend(ctx, budget.Charge{Task: "t", Cost: one}), "7 already spent would pass the per-task cap")
}

func TestASettledIDIsNoWayPastTheCap(t *testing.T) {
	five := budget.MustParse("5")
	tracker, err := budget.Config{Total: &five}.New()
	require.NoError(t, err)
	ctx, hold := t.Context(), budget.Charge{Cost: budget.MustParse("2"), Hold: "h"}
	require.NoError(t, tracker.Spend(ctx, hold))
	_, err = tracker.Settle(ctx, "h", hold.Cost)
	require.NoError(t, err)
	require.NoError(t, tracker.Spend(ctx, hold))
	assert.Equal(t, "2", tracker.Spent().String())
	require.NoError(t, tracker.Record(ctx, "", "", five))
	assert.ErrorIs(t, tracker.Spend(ctx, hold), budget.ErrBudgetExceeded)
}
