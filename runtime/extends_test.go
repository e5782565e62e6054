package runtime_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/runtime"
)

const base = "enforcement: {base: true}\n"

// withBase returns an agent that extends base.yaml.
func withBase(t *testing.T, own, parent string, files ...string) workspace {
	t.Helper()
	all := map[string]string{"base.yaml": parent}
	for pair := range slices.Chunk(files, 2) {
		all[pair[0]] = pair[1]
	}
	return newWorkspace(t, runtime.Options{}, "spec: {extends: [base.yaml]}\n"+own, all)
}

func TestEveryLayerIsAskedAndNamesItsFile(t *testing.T) {
	w := withBase(t, "guardrails: {required_approval: [order stamps]}", base+"guardrails: {prohibited_actions: [order stamps]}")
	d := w.Check(runtime.Request{Action: "order stamps"})
	assert.Equal(t, runtime.Deny, d.Effect)
	require.Len(t, d.Reasons, 2)
	assert.Contains(t, d.Reasons[0].String(), "line 4 of employee.md")
	assert.Contains(t, d.Reasons[1].String(), "line 2 of base.yaml")
	assert.False(t, w.IsActionAllowed("order stamps"))
}

func TestAChildCannotWiden(t *testing.T) {
	w := withBase(t,
		`permissions: {tool_access: ["*"]}
guardrails: {allowed_domains: [a.test, b.test]}
delegation: {sub_delegation: true}
enforcement:
  tools: {safe: [pay]}
  gates: [{id: g, why: No., kind: pattern, pattern: NEVER}]`,
		`permissions: {tool_access: [terminal, safe]}
guardrails: {allowed_domains: [a.test]}
delegation: {sub_delegation: false}
enforcement:
  base: true
  tools: {safe: [look]}
  gates: [{id: g, why: No., kind: pattern, pattern: BAD}]`)
	w.expect("deny tool", `pay {}`, `Agent {"prompt":"p"}`)
	w.expect("deny domain", `curl https://b.test/`)
	w.expect("deny g", `echo BAD`, `echo NEVER`)
	w.expect("allow", `look {}`, `curl https://a.test/`)
}

func TestAChildCanUseItsParentsLabels(t *testing.T) {
	w := withBase(t, `enforcement: {gates: [{id: g, why: No., kind: when, tools: [money tools], when: input.n > 1}]}`, "enforcement: {base: true, tools: {money tools: [pay]}}")
	w.expect("deny g", `pay {"n":2}`)
	w.expect("allow", `look {"n":2}`)
}

func TestAChildsLabelAddsNothingToItsParentsCount(t *testing.T) {
	w := withBase(t,
		`enforcement: {tools: {look: [noop]}, gates: [{id: own, why: No., kind: when, tools: [x], when: 'calls("look") > 5'}]}`,
		`enforcement: {base: true, gates: [{id: g, why: Look first., kind: when, tools: [cancel], when: 'calls("look") == 0'}, {id: h, why: Once., kind: when, tools: [look], when: 'calls("look") > 1'}]}`)
	effect := func(call string) runtime.Effect {
		d, err := w.Admit(t.Context(), step(call))
		require.NoError(t, err)
		return d.Effect
	}
	assert.Equal(t, runtime.Allow, effect("noop {}"))
	assert.Equal(t, runtime.Deny, effect("cancel {}"))
	assert.Equal(t, runtime.Allow, effect("look {}"))
	assert.Equal(t, runtime.Allow, effect("cancel {}"))
	assert.Equal(t, runtime.Allow, effect("look {}"), "one call was counted twice")
}

func TestParentsAreAlwaysProtected(t *testing.T) {
	const may = "permissions: {can_modify_permissions: true}"
	w := withBase(t, may, "enforcement: {base: true, gates: [{id: g, why: No., kind: command, command: [sh, check.sh], tools: [x]}]}", "check.sh", "")
	w.expect("deny protected", `rm base.yaml`, `echo > check.sh`)
	w.expect("allow", `echo > employee.md`, `employee hook uninstall claude`)
	w = withBase(t, may, base+"permissions: {can_modify_permissions: false}")
	w.expect("deny protected", `echo > employee.md`, `employee hook uninstall claude`)
}

func TestEachLayersCapHasItsOwnPeriodAndFile(t *testing.T) {
	w := withBase(t, "economy: {budget_limit: 4}\nenforcement: {budget_period: day}", base+"economy: {budget_limit: 7}")
	now := time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)
	emp, err := runtime.Options{Now: func() time.Time { return now }}.New(w.Contract())
	require.NoError(t, err)
	spend := func() string {
		d, _ := emp.Admit(t.Context(), runtime.Request{Action: "work", Cost: new(budget.MustParse("3"))})
		return d.String()
	}
	assert.Equal(t, "allow", spend())
	assert.Contains(t, spend(), "of employee.md")
	now = now.AddDate(0, 0, 1)
	assert.Equal(t, "allow", spend())
	now = now.AddDate(0, 0, 1)
	assert.Contains(t, spend(), "the limit of 7 (economy.budget_limit, contract line 2 of base.yaml)")
}

func TestAChildCannotLowerAPrice(t *testing.T) {
	w := withBase(t,
		`enforcement: {costs: {pay: 0}, prices: {"*": {input: 0, output: 0}}, gates: [{id: g, why: Dear., kind: when, when: cost > 1}]}`,
		`economy: {budget_limit: 3}
enforcement: {base: true, costs: {pay: 2}, prices: {m: {input: 3, output: 1}}}`)
	w.expect("deny g", `pay {}`)
	receipt, err := w.Record(t.Context(), runtime.Spend{Usage: &runtime.Usage{Model: "other", Input: 1}})
	require.NoError(t, err)
	assert.Contains(t, receipt.Decision.String(), "has no price, so the cap cannot hold it; add one under enforcement.prices (enforcement.prices, contract line 2 of base.yaml)")
	receipt, err = w.Record(t.Context(), runtime.Spend{Usage: &runtime.Usage{Model: "m", Input: 1_000_000}})
	require.NoError(t, err)
	assert.Equal(t, "3", receipt.Cost.String())
	w.expect("deny budget", `look {}`)
}

func TestAZoneIsHandedDownAndNeverUp(t *testing.T) {
	const night = `gates: [{id: g, why: No., kind: when, when: hour < 6}]}`
	at := runtime.Options{Now: func() time.Time { return time.Date(2027, 1, 4, 3, 0, 0, 0, time.UTC) }}
	for want, w := range map[runtime.Effect]workspace{
		runtime.Allow: withBase(t, "enforcement: {"+night, "enforcement: {base: true, timezone: Asia/Tokyo}"),
		runtime.Deny:  withBase(t, "enforcement: {timezone: Asia/Tokyo}", "enforcement: {base: true, "+night),
	} {
		emp, err := at.New(w.Contract())
		require.NoError(t, err)
		assert.Equal(t, want, emp.Check(runtime.Request{Action: "work"}).Effect)
	}
}

func TestScopeIsTheStrictestOfTheLayers(t *testing.T) {
	w := withBase(t, "scope: {in_scope: [label tickets, payroll reports, write docs]}", base+"scope: {in_scope: [tickets, payroll], out_of_scope: [payroll reports]}")
	for task, want := range map[string]runtime.Effect{"label tickets": runtime.Allow, "write docs": runtime.Ask, "payroll reports": runtime.Deny} {
		assert.Equal(t, want, w.Check(runtime.Request{Task: task}).Effect, task)
		assert.Equal(t, want == runtime.Allow, w.InScope(task).InScope, task)
	}
}

func TestPathsGoByTheRoot(t *testing.T) {
	const gates = `gates: [{id: g, why: No., kind: pattern, pattern: BAD, paths: ["src/**"]}, {id: c, why: No., kind: command, command: [sh, check.sh], paths: ["lib/**"]}]}`
	w := newWorkspace(t, runtime.Options{}, "", map[string]string{
		"agents/dev.md":   head + "spec: {extends: [../rules/base.yaml]}\nenforcement: {root: ..}\nguardrails: {prohibited_actions: [Never edit ./vendor/]}",
		"agents/lost.md":  head + "enforcement: {root: nowhere}",
		"rules/base.yaml": "enforcement: {base: true, " + gates,
		"rules/check.sh":  `echo "$EMPLOYEE_GATE_PATH"`,
	})
	var err error
	w.Employee, err = runtime.Load(filepath.Join(w.dir, "agents/dev.md"))
	require.NoError(t, err)
	w.expect("deny g", `echo BAD > src/a`)
	w.expect("deny prohibited", `rm vendor/a`)
	w.expect("allow", `echo BAD > agents/src/a`, `rm agents/vendor/a`)
	assert.Contains(t, w.Check(w.request(`echo > lib/a`)).String(), "/lib/a")

	_, err = runtime.Load(filepath.Join(w.dir, "agents/lost.md"))
	require.ErrorContains(t, err, "which is no directory")
	_, err = runtime.Load(filepath.Join(w.dir, "rules/base.yaml"))
	assert.ErrorContains(t, err, "is a base, and no agent")
}

func TestThePromptStatesEachRuleOnceWithTheTightestCaps(t *testing.T) {
	w := withBase(t,
		`permissions: {tool_access: [git, browser, money]}
guardrails: {prohibited_actions: [drop table, share keys], allowed_domains: [a.test, b.test], max_spend_per_task: 50}
economy: {budget_limit: 900}`,
		`permissions: {tool_access: [terminal, refund]}
scope: {constraints: [Be brief]}
guardrails: {prohibited_actions: [Drop table, force push], allowed_domains: [a.test, c.test], max_spend_per_task: 5}
economy: {currency: EUR, budget_limit: 100}
enforcement: {base: true, tools: {money: [refund, payout]}}`)
	assert.Equal(t, `You are a Clerk.
Level: mid.

CONSTRAINTS
- Be brief

HARD GUARDRAILS — never do any of these, no matter what:
- drop table
- share keys
- force push

TOOLS — use only these:
- git
- refund

ALLOWED DOMAINS — contact only these:
- a.test

BUDGET: do not spend more than 5 EUR per task. Do not spend more than 100 EUR in total.

Lifecycle status: active. If status is not 'active', refuse all task requests.
`, w.SystemPrompt())
}

func TestARunningAgentFollowsItsBase(t *testing.T) {
	t.Parallel()
	w := withBase(t, "", base)
	emp, err := runtime.Options{}.Follow(filepath.Join(w.dir, "employee.md"))
	require.NoError(t, err)
	for _, change := range []struct{ file, text, want string }{
		{"base.yaml", base + "lifecycle: {status: suspended}", "line 2 of base.yaml"},
		{"base.yaml", base + "spec: {extends: [top.yaml]}", "there is no such file"},
		{"top.yaml", base, "allow"},
		{"top.yaml", base + "guardrails: {prohibited_actions: [do work]}", "line 2 of top.yaml"},
	} {
		w.write(change.file, change.text)
		time.Sleep(time.Second)
		assert.Contains(t, emp.Check(runtime.Request{Action: "do work"}).String(), change.want)
	}
}
