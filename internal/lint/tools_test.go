package lint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func grants(names string) string { return "permissions: {tool_access: [" + names + "]}\n" }

func TestNamesThatNoToolIsLikelyToHave(t *testing.T) {
	for text, says := range map[string]string{
		grants("basic-tools"):        "nothing defines",
		grants("testing-frameworks"): "nothing defines",
		grants("Google Sheets"):      "nothing defines",
		grants("termnal"):            `nearly "terminal"`,
		grants("Wirte"):              `nearly "Write"`,
		grants("sql_client") + "enforcement: {tools: {sql-client: [psql]}}":               `nearly "sql-client"`,
		grants("issue_refund") + "enforcement: {costs: {issue_refunds: 1}}":               `nearly "issue_refund"`,
		grants("issue_refund") + "enforcement: {costs: {mcp__pay__issue-refund: 1}}":      `nearly "issue_refund"`,
		grants("issue_refund") + "enforcement: {costs: {refund: 1}}":                      `nearly "issue_refund"`,
		grants("mcp__search__*") + "enforcement: {costs: {mcp__serach__*: 1}}":            `nearly "mcp__search__*"`,
		grants("send_sms") + "enforcement: {tools: {paid: [sendSms]}, costs: {paid: 1}}":  `nearly "send_sms"`,
		"enforcement: {tools: {paid-tools: [a]}, costs: {paid_tools: 1}}":                 `nearly "paid-tools"`,
		"enforcement: {tools: {paid: []}, costs: {paid: 1}}":                              "no tools",
		"enforcement: {gates: [{id: g, why: w, kind: go-money, tools: [NotebookEdits]}]}": `nearly "NotebookEdit"`,
	} {
		file := runJSON(t, valid+text, "-")[0]
		if assert.Equal(t, []string{"unknown-tool"}, file.rules(), text) {
			assert.Contains(t, file.Warnings[0].Message, says)
		}
	}
}

func TestAnApprovalsWordsWithAConditionAreWarnedOf(t *testing.T) {
	const approval = "guardrails: {required_approval: [Refunds without a receipt, Refunds]}\n"
	file := runJSON(t, valid+approval, "-")[0]
	if assert.Equal(t, []string{"unenforced-entry"}, file.rules()) {
		assert.Contains(t, file.Warnings[0].Message, "[0] has a condition")
	}
	assert.Empty(t, runJSON(t, valid+approval+"enforcement: {aliases: {Refunds without a receipt: [issue_refund]}}", "-")[0].rules())
}

func TestRealNamesGetNoWarning(t *testing.T) {
	for _, text := range []string{
		grants("terminal, Read, Skill, git, docker-compose, golangci-lint, ansible-playbook, redis-cli, aws-cli, my-script, ./run.sh, none"),
		grants("issue_refund, resolve-library-id, get-client, list_tools, code_interpreter, web_search, mcp__dev__basic-tools, '*-tools'"),
		grants("basic-tools") + "enforcement: {tools: {Basic-Tools: [ls]}}",
		grants("refunds") + "enforcement: {tools: {refunds: [refund]}, costs: {refund: 1}}",
		grants("get_order, get_orders") + "enforcement: {costs: {get_orders: 1, get_order*: 1, mcp__shop__get_order: 1}}",
		grants("mcp__shop__get_order") + "enforcement: {costs: {get_order: 1, mcp__shop: 1, buy_ads: 1}}",
	} {
		assert.Empty(t, runJSON(t, valid+text, "-")[0].rules(), text)
	}
}

func TestOtherSlipsThatOnlyTheLinterFinds(t *testing.T) {
	for text, rule := range map[string]string{
		"protocols: {human_review: {review_triggers: [issue refunds]}}":                                                         "never-matches",
		"enforcement: {gates: [{id: g, why: w, kind: go-money, paths: [src/.*]}]}":                                              "narrow-gate",
		"enforcement: {tests: [{action: a, input: {b: 1}, expect: deny}]}":                                                      "failed-test",
		"enforcement: {gates: [{id: tone, why: w, kind: command, command: x}], tests: [{action: a, expect: deny, rule: tnoe}]}": "failed-test",
	} {
		assert.Equal(t, []string{rule}, runJSON(t, valid+text, "-")[0].rules(), text)
	}
}
