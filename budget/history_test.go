package budget

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// forgetfulStore knows nothing of history, like one that was written for an earlier release.
type forgetfulStore struct{ Store }

func (forgetfulStore) Read(context.Context, Key) (Record, error) { return Record{}, nil }

func (forgetfulStore) Update(_ context.Context, _ Key, change func(*Record) error) error {
	return change(&Record{})
}

func TestAStoreWithoutHistoryRefusesToCount(t *testing.T) {
	tracker := Config{Store: forgetfulStore{}}.tracker()
	_, err := tracker.History(t.Context(), "t")
	require.ErrorIs(t, err, errNoHistory)
	require.ErrorIs(t, tracker.Spend(t.Context(), Charge{Task: "t", Counts: Counts{"n": "1"}}), errNoHistory)
	require.ErrorIs(t, tracker.Spend(t.Context(), Charge{Task: "t", Check: func(History) error { return nil }}), errNoHistory)
	assert.NoError(t, tracker.Spend(t.Context(), Charge{Task: "t", Cost: MustParse("1")}))
}

func TestABalanceHasNoCounts(t *testing.T) {
	tracker := Unlimited()
	require.NoError(t, tracker.Spend(t.Context(), Charge{Task: "t", Hold: "h", Counts: Counts{"refunds": "1"}}))
	balance, err := tracker.Balance(t.Context())
	require.NoError(t, err)
	text, err := json.Marshal(balance)
	require.NoError(t, err)
	assert.Contains(t, string(text), `"id":"h"`)
	assert.NotContains(t, string(text), "refunds")
}

func TestWithoutAPerTaskCapOnlyTasksWithHistoryAreKept(t *testing.T) {
	tracker := Unlimited()
	require.NoError(t, tracker.Spend(t.Context(), Charge{Task: "plain", Cost: MustParse("1")}))
	require.NoError(t, tracker.Spend(t.Context(), Charge{Task: "counted", Counts: Counts{"n": "1"}}))
	assert.Len(t, tracker.memory.tasks, 1)
	assert.Contains(t, tracker.memory.tasks, "counted")
}
