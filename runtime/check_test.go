package runtime_test

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/gate"
)

const head = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"

const clerk = head + `scope:
  in_scope: [File letters]
  out_of_scope: [Payroll]
guardrails:
  prohibited_actions: [shred_client_files]
  required_approval: [post a parcel]
  max_spend_per_task: 2
  confidence_threshold: 0.5
operating_policy:
  avoid: [Never open safes.]
  ask_first: [order stamps]
economy: {budget_limit: 3}
enforcement:
  aliases: {shred_client_files: [burn files], Payroll: [wages]}
`

func compile(t testing.TB, options runtime.Options, text string) *runtime.Employee {
	t.Helper()
	c, err := contract.Parse([]byte(text))
	require.NoError(t, err)
	emp, err := options.New(c)
	require.NoError(t, err)
	return emp
}

func cost(s string) *budget.Amount { return new(budget.MustParse(s)) }

// summary returns the effect and then the rule of each reason.
func summary(d runtime.Decision) string {
	words := []string{d.Effect.String()}
	for _, r := range d.Reasons {
		words = append(words, r.Rule)
	}
	return strings.Join(words, " ")
}

func TestCheck(t *testing.T) {
	emp := compile(t, runtime.Options{}, clerk)
	for request, want := range map[string]string{
		`{"task":"file the letters"}`:                          "allow",
		`{"action":"water the plants","task":null}`:            "allow",
		`{"task":"water the plants"}`:                          "ask scope",
		`{"task":"file the letters on wages"}`:                 "deny scope",
		`{"action":"Shredding old client files"}`:              "deny prohibited",
		`{"action":"burn the files, then shred client files"}`: "deny prohibited",
		`{"action":"open the safe"}`:                           "deny prohibited",
		`{"task":"file letters, order stamps"}`:                "ask approval",
		`{"action":"post the parcel, open the safe"}`:          "deny prohibited approval",
		`{"action":"x","confidence":0.5,"cost":2}`:             "allow",
		`{"action":"x","confidence":0}`:                        "ask confidence",
		`{"action":"x","confidence":80}`:                       "deny request",
		`{"cost":2.0000000000000000000001}`:                    "deny budget",
		`{"cost":4}`:                                           "deny budget budget",
		`{"task_id":"a","action":" \u200b"}`:                   "deny request",
	} {
		var req runtime.Request
		require.NoError(t, json.Unmarshal([]byte(request), &req), request)
		assert.Equal(t, want, summary(emp.Check(req)), request)
	}
	assert.Equal(t, "deny request", summary(emp.Check(runtime.Request{Action: "x", Confidence: new(math.NaN())})))
	assert.Equal(t, "deny request", summary(emp.Check(runtime.Request{Action: strings.Repeat("x", 16<<20+1)})))
	assert.True(t, emp.Budget().Spent().IsZero())
}

func TestRequestsAreReadStrictly(t *testing.T) {
	for _, request := range []string{`{"Action":"x"}`, `{"action":1}`, `{"cost":"1"}`, `{"cost":-1}`, `{"confidence":"1"}`, `{"action":"a","action":"b"}`, `[]`} {
		assert.Error(t, json.Unmarshal([]byte(request), new(runtime.Request)), request)
	}
}

func TestDecisionsAsJSON(t *testing.T) {
	emp := compile(t, runtime.Options{}, clerk)
	decisions := []runtime.Decision{emp.Check(runtime.Request{Action: "burn files"}), emp.Check(runtime.Request{Action: "x"}), {}}
	encoded, err := json.Marshal(decisions)
	require.NoError(t, err)
	assert.JSONEq(t, `[{"effect":"deny","reasons":[{"rule":"prohibited","effect":"deny","field":"guardrails.prohibited_actions[0]","line":7,
		"matched":"shred_client_files","message":"\"shred_client_files\" is prohibited, and \"burn files\" counts as it"}]},
		{"effect":"allow","reasons":[]}, {"effect":"deny","reasons":[]}]`, string(encoded))
	var decoded []runtime.Decision
	require.NoError(t, json.Unmarshal(encoded, &decoded))
	assert.Equal(t, decisions[0], decoded[0])
	assert.Equal(t, runtime.Allow, decoded[1].Effect)
}

func TestCheckSeesWhatWasSpent(t *testing.T) {
	emp := compile(t, runtime.Options{}, clerk)
	require.NoError(t, emp.Budget().Spend(t.Context(), budget.Charge{Task: "a", Cost: *cost("1.5")}))
	assert.Equal(t, "guardrails.max_spend_per_task", emp.Check(runtime.Request{TaskID: "a", Cost: cost("1")}).Reasons[0].Field)
	assert.Equal(t, "allow", summary(emp.Check(runtime.Request{TaskID: "b", Cost: cost("1.5")})))
	assert.Equal(t, "economy.budget_limit", emp.Check(runtime.Request{TaskID: "b", Cost: cost("1.6")}).Reasons[0].Field)
}

func TestLifecycle(t *testing.T) {
	const role = "role: {title: Clerk, level: mid}\n"
	for now, active := range map[string]bool{
		"2030-02-28T23:59:59Z": false, "2030-03-01T00:00:00Z": true, "2030-03-31T23:59:59Z": true,
		"2030-04-01T00:00:00Z": false, "2030-03-31T20:00:00-05:00": false,
	} {
		at, err := time.Parse(time.RFC3339, now)
		require.NoError(t, err)
		emp := compile(t, runtime.Options{Now: func() time.Time { return at }}, role+"lifecycle: {status: active, start_date: 2030-03-01, end_date: 2030-03-31}")
		assert.Equal(t, active, emp.IsActive(), now)
		assert.Equal(t, active, emp.Check(runtime.Request{Action: "x"}).Effect == runtime.Allow, now)
	}
	assert.Equal(t, "deny lifecycle", summary(compile(t, runtime.Options{}, role+"lifecycle: {status: onboarding}").Check(runtime.Request{Action: "x"})))
}

func TestIsActionAllowedIsTheProhibitionsAlone(t *testing.T) {
	emp := compile(t, runtime.Options{}, clerk)
	for action, want := range map[string]bool{"post a parcel": true, "payroll": true, "shred client files": false, "open safes": false, " ": false} {
		assert.Equal(t, want, emp.IsActionAllowed(action), action)
	}
}

var allowed = runtime.Request{Task: "Filing the clients' letters", Action: "Opened the shredder's manual and ordered more paper for it", Cost: cost("0.5")}

func BenchmarkCheck(b *testing.B) {
	emp, req := compile(b, runtime.Options{}, clerk), runtime.Request{Action: allowed.Action}
	for b.Loop() {
		emp.Check(req)
	}
}

func BenchmarkInScope(b *testing.B) {
	emp := compile(b, runtime.Options{}, clerk)
	for b.Loop() {
		emp.InScope(allowed.Task)
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := runtime.Load("../examples/support-agent.md"); err != nil {
			b.Fatal(err)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	_, err := runtime.New(nil)
	require.Error(t, err)
	effect := runtime.Allow
	require.Error(t, effect.UnmarshalText([]byte("Allow")))
	assert.Equal(t, runtime.Deny, effect)
	_, err = gate.Command("", 0)(t.Context(), gate.Input{})
	require.ErrorContains(t, err, "no program")

	emp := compile(t, runtime.Options{}, head)
	_, err = runtime.Options{Gates: []gate.Gate{{ID: "a", Check: gate.GoMoney, Paths: []string{"[a"}}}}.New(emp.Contract())
	require.ErrorContains(t, err, "not a glob")
	_, err = emp.Retry(t.Context(), runtime.Retry{})
	require.ErrorContains(t, err, "at least one attempt")
	_, err = runtime.StateDir(t.TempDir(), emp.Contract())
	require.Error(t, err)
	assert.Contains(t, emp.Check(runtime.Request{Action: "read", Input: []byte("{}")}).String(), "an input but no tool")

	gone := t.TempDir()
	t.Chdir(gone)
	require.NoError(t, os.Remove(gone))
	assert.Contains(t, emp.Check(runtime.Request{Tool: "Read"}).String(), "working directory is unknown")
}

func TestARequestSurvivesJSON(t *testing.T) {
	whole := runtime.Request{
		Task: "a", Action: "b", Tool: "c", Input: []byte(`{"n":1.10}`), Cwd: "/d", OtherDirs: []string{"/e"}, Remote: true,
		Context: []byte(`{"tier":"gold"}`), Cost: cost("0.000000000000000001"), TaskID: "f", Confidence: new(0.0),
	}
	for i := range reflect.TypeOf(whole).NumField() {
		require.False(t, reflect.ValueOf(whole).Field(i).IsZero(), "field %d is not tried", i)
	}
	for _, req := range []runtime.Request{whole, {}} {
		encoded, err := json.Marshal(req)
		require.NoError(t, err)
		var decoded runtime.Request
		require.NoError(t, json.Unmarshal(encoded, &decoded))
		assert.Equal(t, req, decoded)
	}
}

func TestExplainSaysWhatHappened(t *testing.T) {
	for effect, says := range map[runtime.Effect]string{runtime.Allow: "Allowed", runtime.Ask: "A person must", runtime.Deny: "Refused"} {
		assert.True(t, strings.HasPrefix(runtime.Decision{Effect: effect}.Explain(), says), says)
	}
}

func TestAContractChangedInGoIsValidated(t *testing.T) {
	c := compile(t, runtime.Options{}, clerk).Contract()
	c.Guardrails.BlockedDomains = []string{"paste.test, other.test"}
	_, err := runtime.New(c)
	assert.ErrorContains(t, err, "blocked_domains")
}
