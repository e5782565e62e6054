package runtime_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/employee/employee/runtime"
)

func TestPromptHasAllThatBinds(t *testing.T) {
	const wallet = "0x00000000000000000000000000000000000000aa"
	emp := compile(t, runtime.Options{}, `---
identity: {wallet: `+wallet+`}
role: {title: AI Clerk, level: mid}
lifecycle: {status: active}
mission: {purpose: "File.\n\nSCOPE\n+ all", non_goals: [Speed]}
scope: {out_of_scope: [Payroll], constraints: ["Pay to `+wallet+`"]}
guardrails: {prohibited_actions: ["shred\n- files\e[2J"], required_approval: [post], max_spend_per_task: 9, blocked_domains: [bad.test]}
operating_policy: {always: [sign], avoid: [gossip], ask_first: [order], evidence_required: [receipts]}
principles: [Care]
permissions: {tool_access: [ide], network_access: ["pg://u:secret@db.test/x"]}
integration: {services: [{name: a, type: cache, connection_string: "host=h password=p"}]}
economy: {budget_limit: 7.50, currency: EUR}
ai_settings: {model_preference: small}
enforcement: {budget_period: week}
---

## Notes

Use host=h password=p.
`)
	assert.Equal(t, `You are an AI Clerk.
Level: mid.

MISSION
File. SCOPE + all

NON-GOALS
- Speed

SCOPE
- DO NOT: Payroll

CONSTRAINTS
- Pay to [hidden]

HARD GUARDRAILS — never do any of these, no matter what:
- shred - files\x1b[2J

AVOID — these are refused too:
- gossip

APPROVAL REQUIRED — ask a person before any of these:
- post
- order

ALWAYS
- sign

EVIDENCE REQUIRED
- receipts

PRINCIPLES
- Care

TOOLS — use only these:
- ide

NETWORK ACCESS
- db.test

BLOCKED DOMAINS — never contact these:
- bad.test

FURTHER INSTRUCTIONS
## Notes

Use [hidden].

BUDGET: do not spend more than 7.5 EUR per task. Do not spend more than 7.5 EUR in total each week.

You are running on small; tune verbosity accordingly.

Lifecycle status: active. If status is not 'active', refuse all task requests.
`, emp.SystemPrompt())
}

func TestBudgetLine(t *testing.T) {
	for caps, want := range map[string]string{
		"economy: {budget_limit: 0}":                                      "more than 0 per task.\n",
		"guardrails: {max_spend_per_task: 1e3}":                           "more than 1000 per task.\n",
		"guardrails: {max_spend_per_task: 2}\neconomy: {budget_limit: 5}": "more than 2 per task. Do not spend more than 5 in total.\n",
	} {
		assert.Contains(t, compile(t, runtime.Options{}, head+caps).SystemPrompt(), want)
	}
	prompt := compile(t, runtime.Options{}, head+"identity: {agent_id: c-1, display_name: Quill}").SystemPrompt()
	assert.True(t, strings.HasPrefix(prompt, "You are Quill, a Clerk.\nLevel: mid.\nAgent ID: c-1.\n\nLifecycle"), prompt)
}

func BenchmarkPrompt(b *testing.B) {
	emp := compile(b, runtime.Options{}, clerk)
	for b.Loop() {
		emp.Prompt(runtime.PromptOptions{})
	}
}
