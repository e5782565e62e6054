package budget

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBadCapsAreRefused(t *testing.T) {
	for _, bad := range []Cap{
		{Pool: "Team"}, {Pool: "a b"}, {Pool: "../a"}, {Pool: ".a"}, {Pool: "a\n"}, {Pool: strings.Repeat("a", 65)},
		{Period: "year"}, {Total: unknownAmount},
	} {
		_, err := Config{Caps: []Cap{bad}}.New()
		assert.Error(t, err, "%+v", bad)
	}
}

func TestCapsBindWithoutAStore(t *testing.T) {
	for pool, want := range map[string]string{
		"":     `[{"period":"day","limit":"3","spent":"2","held":"0","remaining":"1"}]`,
		"team": `[{"pool":"team","period":"day","limit":"3","spent":"2","held":"0","remaining":"1"}]`,
	} {
		tracker, err := Config{Caps: []Cap{{Total: MustParse("3"), Period: Day, Pool: pool}}}.New()
		require.NoError(t, err)
		require.NoError(t, tracker.TrySpend(2))
		require.ErrorIs(t, tracker.TrySpend(4), ErrBudgetExceeded)
		balance, err := tracker.Balance(t.Context())
		require.NoError(t, err)
		caps, err := json.Marshal(balance.Caps)
		require.NoError(t, err)
		assert.JSONEq(t, want, string(caps))
		assert.Equal(t, new(MustParse("1")), balance.Remaining)
	}
}

func TestAnOwnCapDoesNotAllocate(t *testing.T) {
	tracker, err := Config{Caps: []Cap{{Total: MustParse("1e9")}}}.New()
	require.NoError(t, err)
	assert.Zero(t, testing.AllocsPerRun(100, func() { err = tracker.TrySpend(1) }))
	assert.NoError(t, err)
}
