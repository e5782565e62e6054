package triage_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/triage"
)

func TestAnItemIsSortedUnderTheNewestContract(t *testing.T) {
	const atWork = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		path := filepath.Join(dir, "employee.md")
		change := func(source string) {
			assert.NoError(t, os.WriteFile(path, []byte(source), 0o600))
			time.Sleep(time.Second)
		}
		change(atWork)
		emp, err := runtime.Options{}.Follow(path)
		require.NoError(t, err)
		var prompts []string
		meanwhile := func() {}
		sorter, err := triage.Options{StateDir: dir, Classifier: func(_ context.Context, prompt string) (triage.Verdict, error) {
			prompts = append(prompts, prompt)
			meanwhile()
			return triage.Verdict{Route: triage.Implement, Task: "Mend the footer"}, nil
		}}.New(emp)
		require.NoError(t, err)
		item := triage.Item{ID: "1", Title: "A typo"}
		require.Equal(t, triage.Implement, sorter.Sort(t.Context(), item).Route)

		change(atWork + "scope: {in_scope: [invoices]}\n")
		r := sorter.Sort(t.Context(), item)
		assert.False(t, r.Cached)
		assert.Contains(t, r.Brief, "invoices")
		require.Len(t, prompts, 2)
		assert.Contains(t, prompts[1], "invoices")

		meanwhile = func() { change("role: 1") }
		r = sorter.Sort(t.Context(), triage.Item{ID: "2", Title: "Another typo"})
		assert.Equal(t, triage.NeedsHuman, r.Route)
		assert.Contains(t, r.Reason, "cannot be used")
		assert.Empty(t, r.Brief)
	})
}
