package runtime_test

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/runtime"
)

const audited = "\ncompliance: {audit_required: true}\n"

// logged returns the kind, the effect and the verdict of each line of the log.
func logged(t *testing.T, dir string) (lines []string, raw string) {
	data, err := os.ReadFile(filepath.Join(dir, decisionlog.FileName))
	require.NoError(t, err)
	for text := range strings.Lines(string(data)) {
		line, err := decisionlog.Parse([]byte(text))
		require.NoError(t, err)
		lines = append(lines, string(line.Kind)+" "+line.Effect+" "+line.Verdict())
	}
	return lines, string(data)
}

func TestEachRequestHasOneLineAtMost(t *testing.T) {
	stopped := []string{"request deny deny", "request allow ask", "request deny ask", "unreadable deny deny", "unreadable deny deny"}
	for compliance, want := range map[string][]string{"": stopped, audited: append([]string{"request allow allow"}, stopped...)} {
		dir := t.TempDir()
		approver := func(_ context.Context, req runtime.Request, _ runtime.Decision) (bool, error) {
			return req.TaskID == "yes", nil
		}
		emp := compile(t, runtime.Options{StateDir: dir, Store: budget.Memory(), Approver: approver}, clerk+compliance)
		for _, req := range []runtime.Request{
			{Action: "file"}, {Action: "open safes"}, {Action: "order stamps", TaskID: "yes"}, {Action: "order stamps"},
			{Tool: "login", Input: []byte(`{"password" "tr0ub4dor-x9"`)}, {Action: "file", Confidence: new(math.NaN())},
		} {
			emp.Check(req)
			_, err := emp.Admit(t.Context(), req)
			require.NoError(t, err)
		}
		lines, raw := logged(t, dir)
		assert.Equal(t, want, lines)
		assert.NotContains(t, raw, "tr0ub4dor")
	}
}

func TestOnlyAnAuditDeniesWhatCannotBeLogged(t *testing.T) {
	for compliance, want := range map[string][2]string{"": {"allow", "1"}, audited: {"deny ledger", "0"}} {
		dir := t.TempDir()
		require.NoError(t, os.Mkdir(filepath.Join(dir, decisionlog.FileName), 0o700))
		emp := compile(t, runtime.Options{StateDir: dir, Store: budget.Memory()}, clerk+compliance)
		d, err := emp.Admit(t.Context(), runtime.Request{Action: "file", Cost: cost("1")})
		assert.Equal(t, want, [2]string{summary(d), emp.Budget().Spent().String()})
		found, _ := findings(t, dir)
		assert.Equal(t, []bool{compliance != "", compliance != ""}, []bool{err != nil, len(found) == 1})
	}
}

func TestALedgerThatFailsIsInTheLog(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "ledger.jsonl"), 0o700))
	_, err := compile(t, runtime.Options{StateDir: dir, Store: budget.Memory()}, clerk+audited).Admit(t.Context(), runtime.Request{Action: "file"})
	require.Error(t, err)
	lines, _ := logged(t, dir)
	assert.Equal(t, []string{"request deny deny"}, lines)
}

func TestTheLogHasNoTextThatWasJudged(t *testing.T) {
	dir := t.TempDir()
	emp := compile(t, runtime.Options{StateDir: dir}, head+`guardrails: {prohibited_actions: [open safes]}
enforcement: {gates: [{id: names, why: Keep names out., kind: pattern, pattern: 'Z\w+', reads: [requests, results]}]}`)
	_, err := emp.Review(t.Context(), runtime.Draft{Text: "Dear Zelda"})
	require.NoError(t, err)
	_, err = emp.Screen(t.Context(), "Zelda wants to open safes", "ticket")
	require.NoError(t, err)
	_, err = emp.Middleware(func(context.Context, runtime.Request) (runtime.Result, error) {
		return runtime.Result{Content: "Zelda"}, nil
	})(t.Context(), runtime.Request{Tool: "lookup"})
	require.NoError(t, err)
	lines, raw := logged(t, dir)
	assert.Equal(t, []string{"text deny deny", "text deny deny", "result deny deny"}, lines)
	assert.NotContains(t, raw, "Zelda")
	assert.Contains(t, raw, "Keep names out.")
}
