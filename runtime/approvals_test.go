package runtime_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/budget"
	"github.com/employee/employee/budget/sqlstore"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/ledger"
)

const asksToPush = head + "identity: {agent_id: a}\nguardrails:\n  required_approval: [git push, refund]\n"

const push = `{"tool":"Bash","input":{"command":"git push","description":"Push"},"task_id":"t","cost":2}`

func withApprovals(t *testing.T) runtime.Options {
	dir := filepath.Join(t.TempDir(), "a")
	store := sqlstore.SQLite(filepath.Join(dir, sqlstore.FileName))
	t.Cleanup(func() { assert.NoError(t, store.Close()) })
	return runtime.Options{StateDir: dir, Store: store}
}

func requestIn(t *testing.T, line string) (req runtime.Request) {
	require.NoError(t, req.UnmarshalJSON([]byte(line)))
	return req
}

func admitLine(t *testing.T, emp *runtime.Employee, line string) runtime.Decision {
	d, err := emp.Admit(t.Context(), requestIn(t, line))
	require.NoError(t, err)
	return d
}

func approveLine(t *testing.T, emp *runtime.Employee, line string) {
	_, err := emp.Approvals().Answer(t.Context(), admitLine(t, emp, line).Approval, approval.Answer{Approve: true, By: "dana"})
	require.NoError(t, err)
}

func TestWhatAnAnswerIsBoundTo(t *testing.T) {
	options := withApprovals(t)
	emp := compile(t, options, asksToPush)
	approveLine(t, emp, push)
	for change, want := range map[[2]string]string{
		{`"Push"`, `"Send it","timeout":5`}:        "allow",
		{`"git push",`, ` "git \u0070ush" ,`}:      "allow",
		{`"cost":2`, `"cost":2.0,"context":{}`}:    "allow",
		{`git push`, `git push -f`}:                "ask",
		{`"description"`, `"workdir"`}:             "ask",
		{`"Bash"`, `"mcp__s__Bash"`}:               "ask",
		{`"t"`, `"u"`}:                             "ask",
		{`"cost":2`, `"cost":3`}:                   "ask",
		{`"cost":2`, `"cost":2,"cwd":"/other"`}:    "ask",
		{`"cost":2`, `"cost":2,"remote":true`}:     "ask",
		{`"cost":2`, `"cost":2,"confidence":1`}:    "ask",
		{`"cost":2`, `"cost":2,"action":"x"`}:      "ask",
		{`"cost":2`, `"cost":2,"context":{"a":1}`}: "ask",
	} {
		assert.Equal(t, want, emp.Check(requestIn(t, strings.Replace(push, change[0], change[1], 1))).Effect.String(), change)
	}
	for text, want := range map[string]string{
		"# A comment.\n" + strings.Replace(asksToPush, "git push, refund", "refund, git push", 1): "allow",
		asksToPush + "operating_policy: {ask_first: [push]}":                                      "ask",
		asksToPush + "  prohibited_actions: [push]":                                               "deny",
		asksToPush + "enforcement: {costs: {Bash: 5}}":                                            "ask",
		strings.Replace(asksToPush, "agent_id: a", "agent_id: b", 1):                              "ask",
	} {
		assert.Equal(t, want, compile(t, options, text).Check(requestIn(t, push)).Effect.String(), text)
	}

	approveLine(t, emp, `{"tool":"refund","input":{"description":"a","to":{"x":1,"y":2}}}`)
	assert.Equal(t, runtime.Allow, emp.Check(requestIn(t, `{"tool":"refund","input":{"to":{"y":2,"x":1},"description":"a"}}`)).Effect)
	assert.Equal(t, runtime.Ask, emp.Check(requestIn(t, `{"tool":"refund","input":{"to":{"y":2,"x":1},"description":"b"}}`)).Effect)
}

func TestADeniedRetryLeavesItsApproval(t *testing.T) {
	options := withApprovals(t)
	emp := compile(t, options, asksToPush)
	approveLine(t, emp, push)
	assert.Equal(t, "deny approval budget", summary(admitLine(t, compile(t, options, asksToPush+"economy: {budget_limit: 1}"), push)))
	assert.Equal(t, runtime.Deny, admitLine(t, compile(t, options, strings.Replace(asksToPush, "active", "suspended", 1)), push).Effect)

	allowed := admitLine(t, emp, push)
	assert.Equal(t, "allow approval", summary(allowed))
	assert.Equal(t, "2", emp.Budget().Spent().String())
	again := admitLine(t, emp, push)
	assert.Equal(t, runtime.Ask, again.Effect)
	assert.NotEqual(t, allowed.Approval, again.Approval)

	_, log := logged(t, options.StateDir)
	assert.Contains(t, log, `"approval":"`+allowed.Approval+`","answered_by":"dana"`)
	_, lines := findings(t, options.StateDir)
	counted, err := ledger.Summarize(strings.NewReader(lines), time.Time{})
	require.NoError(t, err)
	assert.Equal(t, ledger.Counts{Blocked: 4, Approved: 1}, counted.Rules[0].Counts)
	assert.Zero(t, counted.Rules[0].EscapeRate())
}

func TestARejectionDeniesUntilItLapses(t *testing.T) {
	options, now := withApprovals(t), time.Now()
	options.Now = func() time.Time { return now }
	emp := compile(t, options, asksToPush+"protocols: {human_review: {approval_timeout: 3600}}")
	_, err := emp.Approvals().Answer(t.Context(), admitLine(t, emp, push).Approval, approval.Answer{By: "dana", Why: "not\ntoday"})
	require.NoError(t, err)
	for range 2 {
		d := admitLine(t, emp, push)
		assert.Equal(t, runtime.Deny, d.Effect)
		assert.Contains(t, d.Explain(), `dana rejected it: not\ntoday`)
	}
	now = now.Add(2 * time.Hour)
	assert.Equal(t, runtime.Ask, admitLine(t, emp, push).Effect)
}

func TestOnlyAQuestionThatNobodyHasIsStored(t *testing.T) {
	options := withApprovals(t)
	emp := compile(t, options, asksToPush)
	assert.Empty(t, emp.Check(requestIn(t, push)).Approval)
	_, err := os.Stat(options.StateDir)
	require.ErrorIs(t, err, os.ErrNotExist)
	held, err := emp.AdmitHolding(t.Context(), requestIn(t, push), "h")
	require.NoError(t, err)
	assert.Empty(t, held.Approval)
	for answer, isStored := range map[error]bool{runtime.ErrAsked: false, runtime.ErrUnanswered: true} {
		options.Approver = func(context.Context, runtime.Request, runtime.Decision) (bool, error) { return false, answer }
		d := admitLine(t, compile(t, options, asksToPush), push)
		assert.Equal(t, runtime.Ask, d.Effect)
		assert.Equal(t, isStored, d.Approval != "")
	}
	inMemory := compile(t, runtime.Options{Store: budget.Memory()}, asksToPush)
	assert.Empty(t, admitLine(t, inMemory, push).Approval)
	assert.Nil(t, inMemory.Approvals())
}

func TestAQuestionIsStoredWholeOrNotAtAll(t *testing.T) {
	emp := compile(t, withApprovals(t), asksToPush)
	refund := func(size int) string {
		return `{"tool":"refund","input":{"a":"` + strings.Repeat("x ", size/2) + `END","password":"kX93hfPq27zz","z":"last"}}`
	}
	stored, err := emp.Approvals().Approval(t.Context(), admitLine(t, emp, refund(200<<10)).Approval)
	require.NoError(t, err)
	whole, err := json.Marshal(stored)
	require.NoError(t, err)
	assert.Contains(t, string(whole), `END"`)
	assert.Contains(t, string(whole), `"z":"last"`)
	assert.NotContains(t, string(whole), "kX93hfPq27zz")
	assert.Equal(t, []string{"input.password"}, stored.Hidden)

	d := admitLine(t, emp, refund(approval.MaxSize))
	assert.Equal(t, runtime.Ask, d.Effect)
	assert.Empty(t, d.Approval)
	assert.Contains(t, d.Explain(), "larger than 256 KiB")
}

func TestTheAgentCannotAnswer(t *testing.T) {
	w := newWorkspace(t, runtime.Options{}, "", nil)
	w.expect("deny protected",
		`employee approve x`, `employee --state /a reject x --why no`, `employee --by me approve x`, `sudo /usr/bin/employee approve x`, `E=employee; $E approve x`,
		`echo x | xargs employee approve`, `go run ./cmd/employee approve x`, `ssh h 'employee approve x'`, `frob employee reject x`, `employee mcp -- employee approve x`,
		`employee admit --stream`, `employee --stream=true admit`, `employee admit -c a --stream=$X`, `employee admit $FLAG`, `employee admit --$FLAG`,
	)
	w.expect("ask protected",
		`python3 -c 'import os; os.system("employee approve x")'`, `python3 -c 'run(["employee", "--state", "/a", "reject", "x"])'`,
		`python3 -c 'run(["employee", "budget", "reset"])'`, `node -e 'exec("employee hook uninstall claude")'`,
		`node -e 'exec("employee hook copilot")'`, `node -e 'exec("employee hook opencode")'`,
		`frob 'employee admit -c a --stream'`, "python3 <<E\nos.system('employee approve x')\nE",
	)
	w.expect("allow",
		`employee approvals --json`, `employee approvals x`, `employee check --stream`, `employee admit --action "$A" --wait 5m`, `employee admit --action --stream`,
		`echo "Please run employee approve x"`, `git commit -m "employee approve"`, `python3 -c 'print(employee.approve, "employee approved")'`,
		`mcp__chat__send {"text":"Please run employee approve x"}`,
	)
}

func TestCopyingOurProgramAsks(t *testing.T) {
	options := runtime.Options{Protect: []string{"bin/employee"}}
	w := newWorkspace(t, options, "", map[string]string{"bin/employee": "", "links/employee": "-> ../bin/employee", "data/employee": ""})
	w.expect("ask protected",
		`cp bin/employee /tmp/x`, `install -m 755 bin/employee x`, `cat bin/employee > x`, `dd if=bin/employee of=x`, `cp links/employee x`, `cp bin/emp* x`,
		`cp $(which employee) /tmp/x && /tmp/x approve y`, `E=$(command -v employee); cp "$E" x`, `cat "$(type -P employee)" | tee x`,
	)
	w.expect("allow",
		`cp data/employee x`, `sha256sum bin/employee`, `ls -l bin/employee > x`, `bin/employee explain > x`, `which employee > x`, `cp "$F" x`,
	)
}

func TestTheAgentCannotWriteItsOwnHistory(t *testing.T) {
	w := newWorkspace(t, runtime.Options{}, `enforcement: {gates: [{id: g, why: Look first., kind: when, tools: [cancel], when: 'calls("look") == 0'}]}`, nil)
	w.expect("deny protected", `employee admit --tool look --task-id t`, `frob employee admit --tool look`)
	w.expect("ask protected", `python3 -c 'run(["employee", "admit", "--tool", "look"])'`)
	w.expect("allow", `employee check --tool look --task-id t`)
}
