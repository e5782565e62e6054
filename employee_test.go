package employee_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee"
	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/diff"
	"github.com/employee/employee/internal/docs/explain"
	"github.com/employee/employee/runtime"
)

const clerk = "testdata/clerk.md"

func open(t *testing.T, options employee.Options) *employee.Employee {
	t.Helper()
	emp, err := options.Open(clerk)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, emp.Close()) })
	return emp
}

func TestSpendOutlastsTheEmployee(t *testing.T) {
	options := employee.Options{State: t.TempDir()}
	for _, want := range []runtime.Effect{employee.Allow, employee.Deny} {
		d, err := open(t, options).Admit(t.Context(), employee.Request{Action: "work", Cost: new(budget.MustParse("6"))})
		require.NoError(t, err)
		assert.Equal(t, want, d.Effect)
	}
}

func TestTheAgentCannotChangeItsOwnFiles(t *testing.T) {
	emp := open(t, employee.Options{State: t.TempDir(), Protect: []string{"keys.txt"}})
	self, err := os.Executable()
	require.NoError(t, err)
	for _, path := range []string{clerk, self, filepath.Join(emp.StateDir(), "budget.db"), "keys.txt"} {
		d := emp.Check(employee.Request{Tool: "Write", Input: []byte(`{"content":"","file_path":` + strconv.Quote(path) + `}`)})
		require.Equal(t, employee.Deny, d.Effect, path)
		assert.Equal(t, runtime.RuleProtected, d.Reasons[0].Rule)
	}
}

func TestTheEnvironmentNamesTheStateAndTheStore(t *testing.T) {
	state := t.TempDir()
	t.Setenv("EMPLOYEE_STATE", state)
	assert.Equal(t, filepath.Join(state, "clerk"), open(t, employee.Options{}).StateDir())
	t.Setenv("EMPLOYEE_STORE", "no URL")
	_, err := employee.Open(clerk)
	assert.Error(t, err)
}

func TestLintGoesOnPastWhatItCannotRead(t *testing.T) {
	invalid := filepath.Join(t.TempDir(), "employee.md")
	require.NoError(t, os.WriteFile(invalid, []byte("role: {title: Clerk, level: mid}\nlifecycle: {status: asleep}\n"), 0o600))
	results, err := employee.Lint(clerk, filepath.Dir(invalid), "missing.md")
	require.ErrorContains(t, err, "missing.md cannot be read")
	require.Len(t, results, 3)
	assert.Equal(t, []bool{true, false, false}, []bool{results[0].Valid(), results[1].Valid(), results[2].Valid()})
}

func TestResultsAreTheCommandsAsJSON(t *testing.T) {
	asJSON := func(value any, err error) string {
		require.NoError(t, err)
		data, err := json.Marshal(value)
		require.NoError(t, err)
		return string(data)
	}
	before, err := contract.Load(clerk)
	require.NoError(t, err)
	for _, path := range []string{clerk, "examples/billing-dev.md", "examples/support-agent.md"} {
		c, err := contract.Load(path)
		assert.JSONEq(t, asJSON(explain.Of(c), err), asJSON(employee.Explain(path)))
		assert.JSONEq(t, asJSON(diff.Between(before, c), err), asJSON(employee.Diff(clerk, path)))
	}
}

func TestLinksNoFrameworkOrProxy(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	assert.Contains(t, string(output), "budget/sqlstore")
	assert.NotRegexp(t, `spf13|modelcontextprotocol|employee/internal/(cli|adapter|base/heap)`, string(output))
}
