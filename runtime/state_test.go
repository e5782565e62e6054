package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/runtime"
)

func TestAStateDirectoryWithACapNeedsAStore(t *testing.T) {
	for _, limit := range []string{"economy: {budget_limit: 1}", "guardrails: {max_spend_per_task: 1}", "guardrails: {max_api_calls_per_minute: 1}"} {
		c := compile(t, runtime.Options{}, head+limit).Contract()
		_, err := runtime.Options{StateDir: t.TempDir()}.New(c)
		require.ErrorContains(t, err, "set Options.Store to sqlstore.SQLite", limit)
		_, err = runtime.Options{StateDir: t.TempDir(), Store: budget.Memory()}.New(c)
		require.NoError(t, err, limit)
	}
}
