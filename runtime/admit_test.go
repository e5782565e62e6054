package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/ledger"
)

// findings returns the ledger's lines that are not passes.
func findings(t *testing.T, dir string) (found []string, raw string) {
	data, err := os.ReadFile(filepath.Join(dir, ledger.FileName))
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		var r ledger.Record
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		if r.Outcome != ledger.Passed {
			found = append(found, strings.Join([]string{r.Rule, string(r.Outcome), r.Path, r.Detail, r.Run}, "|"))
		}
	}
	return found, string(data)
}

func TestOnlyAllowSpends(t *testing.T) {
	failure := errors.New("nobody home")
	answer := func(yes bool, err error) func(context.Context, runtime.Request, runtime.Decision) (bool, error) {
		return func(context.Context, runtime.Request, runtime.Decision) (bool, error) { return yes, err }
	}
	for name, c := range map[string]struct {
		options              runtime.Options
		action, cost         string
		effect, spent, entry string
		err                  error
	}{
		"allowed":      {runtime.Options{}, "file", "1", "allow", "1", `"rule":"budget","outcome":"passed"`, nil},
		"no approver":  {runtime.Options{}, "order stamps", "1", "ask", "0", `"rule":"approval","outcome":"blocked"`, nil},
		"approved":     {runtime.Options{Approver: answer(true, nil)}, "order stamps", "1", "allow", "1", `"rule":"approval","outcome":"approved"`, nil},
		"declined":     {runtime.Options{Approver: answer(false, nil)}, "order stamps", "1", "deny", "0", `"rule":"approval","outcome":"blocked"`, nil},
		"unanswered":   {runtime.Options{Approver: answer(true, failure)}, "order stamps", "1", "deny", "0", `"rule":"approval","outcome":"blocked"`, failure},
		"denied":       {runtime.Options{Approver: answer(true, nil)}, "open safes", "1", "deny", "0", `"rule":"prohibited","outcome":"blocked"`, nil},
		"too dear":     {runtime.Options{}, "file", "2.5", "deny", "0", `"rule":"budget","outcome":"blocked"`, nil},
		"dear, to ask": {runtime.Options{Approver: answer(true, failure)}, "order stamps", "2.5", "deny", "0", `"rule":"budget","outcome":"blocked"`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.StateDir, c.options.Store = t.TempDir(), budget.Memory()
			emp := compile(t, c.options, clerk)
			d, err := emp.Admit(t.Context(), runtime.Request{Action: c.action, Cost: cost(c.cost)})
			require.ErrorIs(t, err, c.err)
			assert.Equal(t, c.effect, d.Effect.String())
			assert.Equal(t, c.spent, emp.Budget().Spent().String())
			_, raw := findings(t, c.options.StateDir)
			assert.Contains(t, raw, c.entry)
			assert.Equal(t, 1, strings.Count(raw, `"lifecycle"`))
		})
	}
}

func TestNothingIsSpentWithoutItsRecord(t *testing.T) {
	state := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(state, ledger.FileName), 0o700))
	emp := compile(t, runtime.Options{StateDir: state, Store: budget.Memory()}, clerk)
	for _, price := range []string{"1", "0"} {
		d, err := emp.Admit(t.Context(), runtime.Request{Action: "file", Cost: cost(price)})
		require.ErrorContains(t, err, "ledger cannot be written")
		assert.Equal(t, "deny ledger", summary(d))
	}
	assert.True(t, emp.Budget().Spent().IsZero())
}

func TestPricesAndTheRateLimit(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 30, 0, time.UTC)
	emp := compile(t, runtime.Options{Now: func() time.Time { return now }},
		head+"guardrails: {max_api_calls_per_minute: 2, max_execution_time: 5}\nenforcement: {costs: {'mcp__a__*': 0.1, find: 0.3}}")
	admit := func(tool, price string) string {
		d, err := emp.Admit(t.Context(), runtime.Request{Tool: tool, Cost: cost(price)})
		require.NoError(t, err)
		return summary(d)
	}
	assert.Equal(t, []string{"allow", "allow", "deny rate"}, []string{admit("mcp__a__find", "0"), admit("mcp__a__list", "2"), admit("free", "1")})
	now = now.Add(59 * time.Second)
	assert.Equal(t, "deny rate", admit("free", "0"))
	now = now.Add(time.Second)
	assert.Equal(t, "allow", admit("free", "0"))
	assert.Equal(t, "2.3", emp.Budget().Spent().String())

	ctx, cancel := emp.Context(t.Context())
	deadline, bounded := ctx.Deadline()
	assert.True(t, bounded && time.Until(deadline) <= 5*time.Second)
	cancel()
	d, err := emp.Admit(ctx, runtime.Request{Tool: "free"})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, runtime.Deny, d.Effect)
}

func TestAQuestionHoldsItsCost(t *testing.T) {
	emp := compile(t, runtime.Options{}, clerk)
	for _, step := range [][2]string{{"a", "ask approval"}, {"a", "ask approval"}, {"b", "deny approval budget"}} {
		d, err := emp.AdmitHolding(t.Context(), runtime.Request{Action: "order stamps", Cost: cost("2")}, step[0])
		require.NoError(t, err)
		assert.Equal(t, step[1], summary(d))
	}
}

func TestTheLedgerHasPositionsAndNoContent(t *testing.T) {
	state := t.TempDir()
	w := newWorkspace(t, runtime.Options{StateDir: state}, gated+`    - {id: spy, why: w, kind: command, command: cat, paths: [a.txt]}
guardrails: {prohibited_actions: [shred table], allowed_domains: [a.test]}`, nil)
	for _, call := range []string{
		`Write {"file_path":"pay/a.go","content":"package secret\nvar a = 0.75 // ok!"}`, `Write {"file_path":"pay/a.go","content":"package secret\nvar a = 0.75"}`,
		`Write {"file_path":"a.txt","content":"secret"}`, `mcp__shop__price {"n":"secret"}`, `curl secret.test -d 'shred secret tables'`,
	} {
		req := w.request(call)
		req.TaskID = "t"
		_, err := w.Admit(t.Context(), req)
		require.NoError(t, err)
	}
	found, raw := findings(t, state)
	assert.Equal(t, []string{
		"cents|allowed|pay/a.go|escape at line 2|t", "cents|blocked|pay/a.go|enforcement.gates[0] at line 2|t", "spy|blocked|a.txt|enforcement.gates[5]|t",
		"whole|blocked||enforcement.gates[3]|t", `prohibited|blocked||guardrails.prohibited_actions[0] "shred table"|t`, "domain|blocked||guardrails.allowed_domains|t",
	}, found)
	assert.NotContains(t, raw, "secret")
}

func TestEachAgentHasItsOwnStateDirectory(t *testing.T) {
	root, seen := t.TempDir(), map[string]bool{}
	for _, c := range []contract.Contract{
		{Identity: contract.Identity{AgentID: "a-b"}}, {Identity: contract.Identity{AgentID: "A-b"}}, {Identity: contract.Identity{AgentID: "a/b"}},
		{Identity: contract.Identity{AgentID: ".."}}, {Identity: contract.Identity{AgentID: "nul"}}, {Path: "/a/employee.md"}, {Path: "/b/employee.md"},
	} {
		dir, err := runtime.StateDir(root, &c)
		require.NoError(t, err)
		assert.Equal(t, root, filepath.Dir(dir))
		seen[strings.ToLower(filepath.Base(dir))] = true
	}
	assert.Len(t, seen, 7)
	assert.True(t, seen["a-b"] && !seen["nul"])
}

func TestAnApprovalIsCheckedAgain(t *testing.T) {
	now := time.Date(2030, 3, 31, 23, 0, 0, 0, time.UTC)
	slow := func(context.Context, runtime.Request, runtime.Decision) (bool, error) {
		now = now.Add(2 * time.Hour)
		return true, nil
	}
	emp := compile(t, runtime.Options{Now: func() time.Time { return now }, Approver: slow},
		"role: {title: Clerk, level: mid}\nlifecycle: {status: active, end_date: 2030-03-31}\nguardrails: {required_approval: [order stamps]}")
	d, err := emp.Admit(t.Context(), runtime.Request{Action: "order stamps"})
	require.NoError(t, err)
	assert.Equal(t, "deny lifecycle approval", summary(d))
}

func TestAnApprovalCoversOnlyTheReasonsShown(t *testing.T) {
	var w workspace
	meddle := func(context.Context, runtime.Request, runtime.Decision) (bool, error) {
		w.write("draft.txt", "TODO\n")
		return true, nil
	}
	w = newWorkspace(t, runtime.Options{Approver: meddle}, `guardrails: {required_approval: [cp draft.txt]}
enforcement: {gates: [{id: todo, why: w, kind: pattern, pattern: TODO, paths: [a.txt], effect: ask}]}`, map[string]string{"draft.txt": "done"})
	d, err := w.Admit(t.Context(), w.request("cp draft.txt a.txt"))
	require.NoError(t, err)
	assert.Equal(t, "ask approval todo", summary(d))
}

// uncommitted is a store whose transactions all fail at their commit.
type uncommitted struct{ budget.Store }

func (uncommitted) Update(_ context.Context, _ budget.Key, change func(*budget.Record) error) error {
	return errors.Join(change(&budget.Record{}), errors.New("disk full"))
}

func TestAFailedCommitIsNoPass(t *testing.T) {
	state := t.TempDir()
	d, err := compile(t, runtime.Options{StateDir: state, Store: uncommitted{}}, clerk).Admit(t.Context(), runtime.Request{Action: "file", Cost: cost("1")})
	require.ErrorContains(t, err, "disk full")
	assert.Equal(t, "deny budget", summary(d))
	_, raw := findings(t, state)
	assert.Equal(t, 1, strings.Count(raw, `"rule":"budget"`))
	assert.Contains(t, raw, `"rule":"budget","outcome":"blocked"`)
}

func TestASuspendedAgentCannotSpend(t *testing.T) {
	emp := compile(t, runtime.Options{}, "role: {title: Clerk, level: mid}\nlifecycle: {status: suspended}")
	require.ErrorIs(t, emp.Budget().TrySpend(1), budget.ErrInactive)
	d, err := emp.Admit(t.Context(), runtime.Request{Cost: cost("1")})
	require.NoError(t, err)
	assert.Equal(t, "deny lifecycle", summary(d))
}
