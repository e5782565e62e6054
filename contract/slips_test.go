package contract_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/employee/employee/contract"
)

func gateWith(keys string) string { return "enforcement: {gates: [{id: a, why: w, " + keys + "}]}" }

func TestEachFieldIsCheckedForSlips(t *testing.T) {
	for _, c := range [][3]string{
		{"guardrails: {allowed_domains: [“a.test”]}", "error format guardrails.allowed_domains[0]", "straight quotes"},
		{"permissions: {network_access: [“a.test”]}", "error format permissions.network_access[0]", "one host"},
		{"permissions: {network_access: [offline]}", "error format", "write none"},
		{"permissions: {tool_access: ['git, curl']}", "error never-matches permissions.tool_access[0]", "its own entry"},
		{"operating_policy: {avoid: [git push –force]}", "error never-matches operating_policy.avoid[0]", "hyphens"},
		{"scope: {in_scope: ['*']}", "error never-matches scope.in_scope[0]", "no word"},
		{"scope: {in_scope: [a]}\nenforcement: {aliases: {a: [^b]}}", "error never-matches enforcement.aliases.a[0]", "regular expression"},
		{"enforcement: {tools: {“paid”: [a]}}", "error never-matches", "quotation mark"},
		{"enforcement: {tools: {paid: [a_.*]}}", "error never-matches enforcement.tools.paid[0]", "glob"},
		{"enforcement: {costs: {'{a,b': 5}}", "error never-matches enforcement.costs.{a,b 3:23", "not a glob"},
		{"enforcement: {tests: [{tool: “a”, expect: deny}]}", "error never-matches", "quotation mark"},
		{gateWith("kind: go-money, tools: [git push]"), "error gate enforcement.gates[0].tools[0]", "no arguments"},
		{gateWith("kind: go-money, mentions: ['a, b']"), "error gate enforcement.gates[0].mentions[0]", "its own entry"},
		{gateWith("kind: go-money, escape: “ok”"), "error gate enforcement.gates[0].escape", "quotation mark"},
		{gateWith("kind: go-money, paths: ['**/*.py']"), "error gate", "no .go file"},
		{gateWith("kind: go-money, paths: ['!src', src/a]"), "error gate enforcement.gates[0].paths[1]", "any order"},
		{gateWith("kind: command, command: grep –n x"), "error gate", "shell"},
		{gateWith("kind: command, command: [python a.py]"), "error gate", "one program"},
		{gateWith("kind: schema, schema: {anyOf: [{properties: {a.b: {format: e-mail}}}]}"), "error gate enforcement.gates[0].schema.anyOf[0].properties.a.b.format", "did you mean email?"},
		{`guardrails: {prohibited_actions: ["edit C:\new"]}`, "error syntax", "single quotes"},
		{`guardrails: {prohibited_actions: ["edit C:\Program Files"]}`, "error syntax", "single quotes"},
		{`guardrails: {prohibited_actions: ["edit src\tests"]}`, "error syntax", "single quotes"},
	} {
		expectOne(t, head+c[0], c[1], c[2])
	}
}

const company = `custom_fields:
  a: &a {prohibited_actions: [shred files], max_spend_per_task: 5, allowed_domains: [a.test, b.test]}
  b: &b {prohibited_actions: [open safes]}
  all: &all {guardrails: {max_spend_per_task: 5}}
`

func TestAMergeThatDropsARule(t *testing.T) {
	for text, says := range map[string]string{
		"guardrails: {<<: *a, prohibited_actions: [open safes]}": `"shred files" on line 4`,
		"guardrails: {<<: [*a, *b]}":                             `"open safes" on line 5`,
		"<<: *all\nguardrails: {confidence_threshold: 0.5}":      "guardrails.max_spend_per_task on line 6",
	} {
		expectOne(t, head+company+text, "warning merge-override guardrails", says)
	}
}

func TestWhatOnlyLooksLikeASlip(t *testing.T) {
	for _, text := range []string{
		`guardrails: {prohibited_actions: ["run x:\n- a", "Plan B:\nrun it", "edit C:\\dir\n- a", "a:\n\tb"]}`,
		"guardrails: {prohibited_actions: [Never say “guaranteed” to a customer, 禁止删除数据，除非得到批准。]}",
		"permissions: {network_access: [a.test, offline]}",
		gateWith(`kind: command, command: [grep, "a\tb"]`),
		"enforcement: {tools: {'Sheets, Docs (all)': [a]}, costs: {'sheets, docs (all)': 1}}",
		company + "guardrails: {<<: *a, prohibited_actions: [open safes, shred files], max_spend_per_task: 9, allowed_domains: [a.test]}",
		"enforcement: {gates: [&g {id: a, why: w, kind: words, words: [a]}, {<<: *g, id: b, words: [b]}]}",
	} {
		assert.Empty(t, contract.Validate([]byte(head+text), today).Diagnostics, text)
	}
}

func TestASlipMadeInGo(t *testing.T) {
	c := parse(t, head)
	c.Enforcement.Costs = []contract.Cost{{Tool: "“send”"}}
	assert.ErrorContains(t, c.Validate(), "quotation mark")
}
