package runtime_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
)

// withGate returns a contract with one gate, g, that has some keys.
func withGate(keys string) string {
	return head + "enforcement:\n  gates: [{id: g, why: No., " + keys + "}]\n"
}

// step reads "TOOL {JSON}", or else a shell command, as a request of the task "t".
func step(text string) runtime.Request {
	req := shellCall(text)
	if tool, input, isCall := strings.Cut(text, " {"); isCall && !strings.Contains(tool, " ") {
		req = runtime.Request{Tool: tool, Input: []byte("{" + input)}
	}
	req.TaskID = "t"
	return req
}

// admitAll takes steps that each start with the effect that they must have.
func admitAll(t *testing.T, emp *runtime.Employee, steps ...string) {
	t.Helper()
	for i, line := range steps {
		want, text, _ := strings.Cut(line, " ")
		d, err := emp.Admit(t.Context(), step(text))
		require.NoError(t, err)
		assert.Equal(t, want, d.Effect.String(), "step %d, %s: %s", i, text, d)
	}
}

func TestAConditionFiresWhenItHoldsOrCannotTell(t *testing.T) {
	emp := compile(t, runtime.Options{}, withGate("kind: when, tools: [refund], when: input.amount > 100.10, effect: ask"))
	admitAll(t, emp, `allow refund {"amount":100.1}`, `ask mcp__desk__refund {"amount":100.100000000000000001}`, `ask refund {"amount":"5"}`, `allow search {"amount":999}`)
	assert.Contains(t, emp.Check(step("refund {}")).String(), "No. The gate cannot tell whether `input.amount > 100.10`: input.amount is missing")
	assert.Equal(t, runtime.Allow, emp.Check(runtime.Request{Action: "refund everything"}).Effect)
}

func TestAConditionReadsTheContextThePriceAndTheZone(t *testing.T) {
	fridayEveningInUTC := func() time.Time { return time.Date(2027, 1, 8, 16, 0, 0, 0, time.UTC) }
	when := `kind: when, when: 'weekday == "Saturday" && hour == 1 && cost == 2 && context.tier == "free"'`
	emp := compile(t, runtime.Options{Now: fridayEveningInUTC}, withGate(when)+"  timezone: Asia/Tokyo\n  costs: {search: 2}\n")
	for facts, want := range map[string]string{`{"tier":"free"}`: "deny", `{"tier":"gold"}`: "allow", ``: "deny", `{"tier":"free","tier":"gold"}`: "deny"} {
		assert.Equal(t, want, emp.Check(runtime.Request{Tool: "search", Context: []byte(facts)}).Effect.String(), facts)
	}
	assert.Contains(t, emp.SystemPrompt(), "- No. (refused when `weekday == \"Saturday\"")
	assert.Contains(t, emp.SystemPrompt(), "those of Asia/Tokyo.")
}

func TestHistoryCountsOnlyWhatWasAdmittedInTheTask(t *testing.T) {
	emp := compile(t, runtime.Options{}, withGate(`kind: when, tools: [refund], when: 'total("refund", "amount") + input.amount > 0.3'`))
	for range 5 {
		assert.Equal(t, runtime.Allow, emp.Check(step(`refund {"amount":0.3}`)).Effect)
	}
	admitAll(t, emp, `allow refund {"amount":0.1}`, `deny refund {"amount":5}`, `allow mcp__a__refund {"amount":0.2}`, `deny refund {"amount":0.01}`)
	other := step(`refund {"amount":0.3}`)
	other.TaskID = "other"
	assert.Equal(t, runtime.Allow, emp.Check(other).Effect)
	other.TaskID = ""
	assert.Contains(t, emp.Check(other).String(), "has no task_id")
}

func TestOrderIsJudgedByWhatCallsDo(t *testing.T) {
	contract := withGate(`kind: when, when: 'does("git push") && did("run the tests") == 0'`) + "  aliases: {run the tests: [go test]}\n"
	emp := compile(t, runtime.Options{}, contract)
	_, err := emp.Admit(t.Context(), runtime.Request{Task: "go test it", TaskID: "t"})
	require.NoError(t, err)
	admitAll(t, emp, "deny sudo git push", "allow git stash push", "allow echo go test", "deny git push", "deny go test ./... && git push",
		"ask git $WHAT", "allow go test ./...", "allow git push")
}

func TestOfRacingRequestsExactlyTheAllowedNumberPass(t *testing.T) {
	var passed atomic.Int64
	emp := compile(t, runtime.Options{}, withGate(`kind: when, when: 'calls("refund") >= 3'`))
	var racers sync.WaitGroup
	for range 200 {
		racers.Go(func() {
			if d, _ := emp.Admit(t.Context(), step("refund {}")); d.Effect == runtime.Allow {
				passed.Add(1)
			}
		})
	}
	racers.Wait()
	assert.EqualValues(t, 3, passed.Load())
}

// overtaking admits another request between a decision and its commit.
type overtaking struct {
	budget.Store
	before func()
}

func (s *overtaking) Update(ctx context.Context, key budget.Key, change func(*budget.Record) error) error {
	if before := s.before; before != nil {
		s.before = nil
		before()
	}
	return s.Store.Update(ctx, key, change)
}

func TestARequestThatIsOvertakenIsDecidedAgain(t *testing.T) {
	store := &overtaking{Store: budget.Memory()}
	emp := compile(t, runtime.Options{Store: store}, withGate(`kind: when, when: 'calls("refund") >= 1', effect: ask`))
	store.before = func() { admitAll(t, emp, "allow refund {}") }
	admitAll(t, emp, "ask refund {}")
}

func TestACallThatAPersonWasAskedAboutMayHaveRun(t *testing.T) {
	emp := compile(t, runtime.Options{}, withGate(`kind: when, tools: [refund], when: 'calls("refund") >= 1'`)+"guardrails: {required_approval: [urgent]}\n")
	ask := func(id string) {
		d, err := emp.AdmitHolding(t.Context(), step(`refund {"note":"urgent"}`), id)
		require.NoError(t, err)
		require.Equal(t, runtime.Ask, d.Effect)
	}
	ask("refused")
	admitAll(t, emp, "ask refund {}")
	_, err := emp.Budget().Release(t.Context(), "refused")
	require.NoError(t, err)
	assert.Equal(t, runtime.Allow, emp.Check(step("refund {}")).Effect)

	ask("ran")
	_, err = emp.Budget().Settle(t.Context(), "ran", budget.Amount{})
	require.NoError(t, err)
	admitAll(t, emp, "deny refund {}")
}

type unreadable struct{ budget.Store }

func (unreadable) Read(context.Context, budget.Key) (budget.Record, error) {
	return budget.Record{}, errors.New("the disk is gone")
}

func TestHistoryThatCannotBeReadOrKeptDenies(t *testing.T) {
	text := withGate(`kind: when, when: 'calls("refund") >= 1', effect: ask`)
	d, err := compile(t, runtime.Options{Store: unreadable{budget.Memory()}}, text).Admit(t.Context(), step("refund {}"))
	require.ErrorContains(t, err, "the disk is gone")
	assert.Equal(t, runtime.Deny, d.Effect)

	c, err := contract.Parse([]byte(text))
	require.NoError(t, err)
	_, err = runtime.Options{StateDir: t.TempDir()}.New(c)
	require.ErrorContains(t, err, "Options.Store")
}

func TestTalkOfADeedIsNotTheDeed(t *testing.T) {
	emp := compile(t, runtime.Options{}, withGate(`kind: when, when: 'does("git push") && did("go test") + did("smoke suite") == 0'`))
	admitAll(t, emp, `allow post {"text":"I have not run go test yet"}`, `allow git commit -m "Skip the smoke suite"`, "deny git push",
		"allow run_smoke_suite {}", "allow git push")
	emp = compile(t, runtime.Options{}, withGate(`kind: when, tools: [ship], when: 'did("go test") > 0'`))
	admitAll(t, emp, "allow ship {}", `allow post {"text":"run go test"}`, "ask ship {}", "allow go test", "deny ship {}")
}

func TestAConditionNamesToolsAsAGateDoes(t *testing.T) {
	contract := withGate(`kind: when, when: 'tool in ["browser", "delete_*", "money"]'`) + "  tools: {money: [refund]}\n"
	admitAll(t, compile(t, runtime.Options{}, contract),
		`deny WebFetch {"url":"https://a.test"}`, "deny mcp__crm__Delete_user {}", "deny refund {}", "allow search {}", "allow ls")
}

func TestAGateCanNameAHostsBookkeeping(t *testing.T) {
	const todo = `TodoWrite {"todos":[{"content":"zebra"}]}`
	admitAll(t, compile(t, runtime.Options{}, withGate("kind: words, words: [zebra], tools: [TodoWrite]")), "deny "+todo)
	admitAll(t, compile(t, runtime.Options{}, withGate("kind: when, when: 'true', tools: [TodoWrite]")), "deny "+todo)
	admitAll(t, compile(t, runtime.Options{}, withGate("kind: when, when: 'true', tools: ['*']")), "allow "+todo)
}
