package contract_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
)

// expectOne checks a file's only diagnostic: "severity rule field line:column".
func expectOne(t *testing.T, text, want, says string) {
	t.Helper()
	report := contract.Validate([]byte(text), today)
	if !assert.Len(t, report.Diagnostics, 1, "%.300s", text) {
		return
	}
	d := report.Diagnostics[0]
	got := fmt.Sprintf("%s %s %s %d:%d", d.Severity, d.Rule, d.Field, d.Start.Line, d.Start.Column)
	assert.True(t, strings.HasPrefix(strings.Join(strings.Fields(got), " "), want), "got %s, want %s", got, want)
	assert.Contains(t, d.Message+" | "+d.Hint, says)
	assert.Greater(t, d.End.Column, d.Start.Column)
	assert.Equal(t, d.Severity == contract.Error, report.Contract == nil)
}

func TestDiagnostics(t *testing.T) {
	const list = "guardrails:\n  prohibited_actions:\n"
	for _, c := range [][3]string{
		{"guardrails: {}", "warning empty-section guardrails", "empty"},
		{"guardrails: {max_spend_per_task: null}", "error blank guardrails.max_spend_per_task", "not null"},
		{"guardrails: {<<: [a], prohibited_actions: [a b]}", "error type guardrails.<<", "merge"},
		{"custom_fields: {a: {{name}}}", "error syntax", "a key must be text"},
		{"enforcement: {gates: [{id: a, why: w, kind: words, words: []}]}", "error blank enforcement.gates[0].words", "at least one"},
		{"enforcement: {gates: [{id: a, why: w, kind: go-money, escape: ' '}]}", "error blank enforcement.gates[0].escape", "blank"},
		{"economy: {rate: 1}\neconomy: {rate: 2}", "error duplicate-key economy 4:1", "line 3"},
		{"custom_fields: {a: 1, a: 2}", "error duplicate-key custom_fields.a 3:23", ""},
		{"guardrails: {prohibitedActions: [x]}", "error misspelt-key guardrails.prohibitedActions 3:14", "did you mean prohibited_actions?"},
		{"guardrails: {forbidden_actions: [x]}", "error misspelt-key", "prohibited_actions"},
		{"guardrails: {requires_approval: [x]}", "error misspelt-key", "required_approval"},
		{"guardrails: {blocked_domain: [x]}", "error misspelt-key", "blocked_domains"},
		{"economy: {monthly_budget: 5}", "error misspelt-key", "budget_limit"},
		{"scope: {out-of-scope: [x]}", "error misspelt-key", "out_of_scope"},
		{"scope: {outscope: [x]}", "error misspelt-key", "out_of_scope"},
		{"permissions: {tools: [x]}", "error misspelt-key", "tool_access"},
		{"Gaurdrails: {}", "error misspelt-key Gaurdrails 3:1", "guardrails"},
		{"socpe: {}", "error misspelt-key", "scope"},
		{"status: suspended", "error misplaced-key status 3:1", "under lifecycle"},
		{"guardrails: {budget_limit: 5}", "error misplaced-key guardrails.budget_limit", "under economy"},
		{"mission: {guardrails: {}}", "error misplaced-key mission.guardrails", "top level"},
		{"guardrails.prohibited_actions: [x]", "error misplaced-key", "under guardrails"},
		{"extends: base.md", "error misplaced-key", "under spec"},
		{"enforcement: {gate: []}", "error misspelt-key", "gates"},
		{"enforcement: {mode: strict}", "error unknown-key enforcement.mode", "the keys here are"},
		{"guardrails: {max_retries: 3}", "warning unknown-key guardrails.max_retries", "custom_fields"},
		{"mision: {}", "warning unknown-key", "did you mean mission?"},
		{"verification: {tests: [x]}", "warning unknown-key", ""},
		{"guardrails:", "warning empty-section guardrails 3:1", ""},
		{list, "warning empty-section guardrails.prohibited_actions 4:3", ""},
		{list + "    - ok\n    - \"\\u200b \"", "error blank guardrails.prohibited_actions[1] 6:7", ""},
		{list + "    - #1 rule", "error blank", "quotes"},
		{list + "    - one thing\n      another", "error folded-entry guardrails.prohibited_actions[0] 5:7", `"one thing another"`},
		{"operating_policy:\n  avoid: [one thing\n    another]", "error folded-entry", ""},
		{"scope:\n  in_scope:\n    - one long\n      entry", "warning folded-entry", ""},
		{list + "    - post in #general", "warning cut-by-comment", "quote this value"},
		{list + "    - delete: anything", "error type guardrails.prohibited_actions[0] 5:7", "quote this value"},
		{list + "    - !important thing", "error syntax", "tag"},
		{list + "    - ! context.verified", "error syntax", "tag"},
		{list + "    - ! 'quoted'", "error syntax", "tag"},
		{"guardrails: {prohibited_actions: x}", "error type", "must be a list"},
		{"guardrails: {confidence_threshold: 80}", "error range", "from 0 to 1"},
		{"guardrails: {confidence_threshold: 0,8}", "error syntax", "decimal point"},
		{"guardrails: {max_execution_time: 1.5}", "error type", "whole number"},
		{"guardrails: {max_api_calls_per_minute: 1e30}", "error number", "largest"},
		{"guardrails: {max_spend_per_task: null}", "error blank", ""},
		{"guardrails:\n  blocked_domains:\n    - a.test, b.test", "error format", "one host"},
		{"economy:\n  budget_limit:", "error blank economy.budget_limit 4:3", ""},
		{"economy: {budget_limit: '5'}", "error type economy.budget_limit 3:25", "remove the quotes"},
		{"economy: {budget_limit: 5k}", "error type", "plain digits"},
		{"economy: {budget_limit: 0x10}", "error type", "plain digits"},
		{"economy: {budget_limit: true}", "error type", ""},
		{"economy: {budget_limit: -1}", "error range", "at least 0"},
		{"economy: {budget_limit: .inf}", "error number", "finite"},
		{"economy: {budget_limit: 2e20}", "error number", "10^20"},
		{"economy: {budget_limit: 1e-9999999}", "error number", "out of range"},
		{"economy: {budget_limit: 0_50}", "error number", "leading zero"},
		{"economy: {currency: usd}", "error format", "upper-case"},
		{"permissions: {can_modify_permissions: no}", "error type", "true or false"},
		{"identity: {wallet: 0x12}", "error format", "wallet"},
		{"identity: {created_at: 2026-02-29}", "error date", "calendar"},
		{"identity: {created_at: 01/02/2026}", "error format", "YYYY-MM-DD"},
		{"context: {repo: example.com/a}", "error format", "URL"},
		{"context: {environment: Prod}", "error choice", "did you mean prod?"},
		{"spec: {name: employee.md, version: 1.0, kind: agent-employment, extends: [base.yml]}", "error extends spec.extends", "Load"},
		{"spec: {name: employee.md, version: 1.0}", "error required spec.kind 3:1", "agent-employment"},
		{"scope: {in_scope: [Sales], out_of_scope: [sales.]}", "warning scope-contradiction scope.in_scope[0]", ""},
		{"---\neconomy:\n  budget_limit: 5", "error stranded-section economy 4:1", "above line 3"},
		{"---\n# More\n\n  max_spend_per_task: 5", "error stranded-section", ""},
		{"---\n\n    - wipe disks", "error stranded-section", ""},
		{"---\nSee below.\n\n  avoid:\n    - x", "error stranded-section", ""},
		{"---\n# More\n\n    max_spend_per_task: 5", "error stranded-section", ""},
		{"---\nGaurdrails:\n  x: y", "error stranded-section", ""},
		{"---\nprohibited_action:\n- x", "error stranded-section", ""},
		{"---\n{\"guardrails\": {}}", "error stranded-section", ""},
		{list + "    - \"wipe disks\n    - drop tables\"", "error syntax guardrails.prohibited_actions[0]", "swallows"},
		{list + `    - "C:\temp\new"`, "error syntax", "single quotes"},
		{"mission:\n  purpose: |\n    Sort.\n    guardrails:\n      prohibited_actions: [x]", "error misplaced-key mission.purpose", "block of text"},
		{"permissions:\n  network_access:\n    - a.test, b.test", "error format", "restrict nothing"},
		{"permissions: {network_access: [a.test (read only), Node.js registry]}", "error format", "restrict nothing"},
		{"guardrails: {actions_prohibited: [x]}", "error misspelt-key", "prohibited_actions"},
		{"guardrails: {approval_required_for: [x]}", "error misspelt-key", "required_approval"},
		{"identity: {end_date: 2020-01-01}", "error misplaced-key", "under lifecycle"},
		{"mission:\n  purpose: a: b", "error syntax 4:13", "quote this value"},
		{"mission:\n\tpurpose: a", "error syntax 4:1", "tab"},
		{"mission:\n  purpose: \"a\nb: c", "error syntax 4:12", "never closed"},
		{"principles: [*.md]", "error syntax 3:14", "quote this value"},
		{"<<<<<<< HEAD\na: 1", "error syntax 3:1", "merge conflict"},
		{"principles: [caf\xe9]", "error encoding 3:17", "UTF-8"},
		{"principles: [a\x1b]", "error encoding 3:15", "U+001B"},
		{"enforcement: {aliases: {nothing: [x]}}", "error unknown-entry", ""},
		{"enforcement: {tests: [{expect: deny}]}", "error required", "no request"},
	} {
		expectOne(t, head+c[0], c[1], c[2])
	}
}

func TestDiagnosticsOfWholeFiles(t *testing.T) {
	const role = "role: {title: Clerk, level: mid}\n"
	for _, c := range [][3]string{
		{"", "error required 1:1", "no contract"},
		{"Just some words.", "error type 1:1", "set of keys"},
		{"```yaml\n" + head, "error syntax 1:1", "never closed"},
		{"```yaml\n" + head + "```\n```yaml\nguardrails:\n```", "error stranded-section", ""},
		{head + "guardrails: {\n // note\n \"avoid\": []\n}", "error syntax", "no comment"},
		{role, "error required lifecycle 1:1", "status"},
		{"role: {title: ' ', level: mid}\nlifecycle: {status: active}", "error blank role.title", ""},
		{role + "lifecycle: {status: active, end_date: 2030-06-14}", "warning ended", ""},
		{role + "lifecycle: {status: active, start_date: 2031-01-02, end_date: 2031-01-01}", "error date lifecycle.end_date", "before the start"},
		{role + "lifecycle: {status: active, expires: 2031-01-01}", "error misspelt-key", "end_date"},
	} {
		expectOne(t, c[0], c[1], c[2])
	}
}

func TestGatesThatCouldNotWork(t *testing.T) {
	for _, c := range [][2]string{
		{"{id: a, why: w, kind: words}", "no key of that name"},
		{"{id: a, why: w, kind: go-money, pattern: x}", "not read by"},
		{"{id: a, why: w, kind: pattern, pattern: '(?=x)'}", "RE2"},
		{`{id: a, why: w, kind: pattern, pattern: "\bx"}`, "single quotes"},
		{"{id: a, why: w, kind: words, words: ['--']}", "never match"},
		{"{id: a, why: w, kind: go-money, paths: ['[a']}", "not a glob"},
		{"{id: a, why: w, kind: schema, schema: {type: whole}}", `"/type"`},
		{"{id: a, why: w, kind: schema, schema: {$ref: 'file:///other.json'}}", "outside the schema"},
		{"{id: a, why: w, kind: schema, schema: {n: {maximum: 5}}}", "under properties:"},
		{"{id: a, why: w, kind: schema, schema: {x-note: a, const: {b: 1}, anyOf: [{properties: {n: {maximun: 5}}}]}}", "did you mean maximum?"},
		{"{id: a, why: w, kind: schema, schema: {}, paths: [x]}", "tools:"},
		{"{id: a, why: w, kind: go-money, paths: ['!a']}", "would read none"},
		{"{id: scope, why: w, kind: go-money}", "built-in"},
		{"{id: a, why: w, kind: go-money}, {id: a, why: w, kind: go-money}", "also the id"},
	} {
		expectOne(t, head+"enforcement: {gates: ["+c[0]+"]}", "error gate", c[1])
	}
}

func TestLimits(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString("custom_fields:\n  a0: &a0 [x, x]\n")
	for i := 1; i < 30; i++ {
		fmt.Fprintf(&bomb, "  a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	nested := func(levels int) string {
		return "custom_fields: " + strings.Repeat("{a: ", levels-1) + "1" + strings.Repeat("}", levels-1)
	}
	parse(t, head+nested(64))
	for text, says := range map[string]string{
		"#" + strings.Repeat("x", contract.MaxSize): "2 MiB",
		nested(65):                      "64 levels",
		nested(5000):                    "64 levels",
		bomb.String():                   "200,000 nodes",
		"custom_fields: &a {again: *a}": "contains it",
		"principles: [&a " + strings.Repeat("x", 1<<20) + ", *a, *a, *a, *a]": "4 MiB",
	} {
		expectOne(t, head+text, "error limit", says)
	}
}

func TestAllFaultsComeAtOnceInFileOrder(t *testing.T) {
	report := contract.Validate([]byte("safety:\n  prohibited_actions: [x]\nlifecycle: {status: inactive}\nrole: {level: \"bös\", title: ''}\n"), today)
	var got []string
	for _, d := range report.Diagnostics {
		got = append(got, fmt.Sprint(d.Rule, d.Start, d.End))
		assert.NotContains(t, d.Hint, "did you mean active")
	}
	assert.Equal(t, []string{"unknown-key{1 1} {1 7}", "misplaced-key{2 3} {2 21}", "choice{3 21} {3 29}", "choice{4 15} {4 20}", "blank{4 29} {4 31}"}, got)
}

func TestAFloodOfWarningsHidesNoError(t *testing.T) {
	var text strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&text, "note%d: x\n", i)
	}
	report := contract.Validate([]byte(head+text.String()+"budget_limit: 5\n"), today)
	require.Len(t, report.Diagnostics, 1002)
	assert.Equal(t, "misplaced-key", report.Diagnostics[1001].Rule)
}

func TestProseWithAColonIsNotStranded(t *testing.T) {
	parse(t, head+"---\nscope:\nonly the front desk.\n\nGuardrails:\n- be kind\n\n# Steps\n  - greet\n")
}

func TestRulesUnderASectionOfOnesOwnAreErrors(t *testing.T) {
	for _, text := range []string{"rules: {forbidden_actions: [x]}", "limits: {budget: 5}"} {
		_, err := contract.Parse([]byte(head + text))
		assert.ErrorContains(t, err, "misplaced-key")
	}
}

func TestRulesDeepUnderAnUnknownKeyAreErrors(t *testing.T) {
	_, err := contract.Parse([]byte(head + "agent: {settings: {prohibited_actions: [a b]}}"))
	assert.ErrorContains(t, err, "misplaced-key")
}

func TestAListIsNoContract(t *testing.T) {
	expectOne(t, "- role", "error type 1:1", "start with sections")
}

func TestDepthStopsTheParserBeforeItsFirstFault(t *testing.T) {
	expectOne(t, head+"a: "+strings.Repeat("[", 100), "error limit", "64 levels")
}
