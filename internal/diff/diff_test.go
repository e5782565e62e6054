package diff

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/console"
)

func between(t *testing.T, before, after string) Report {
	t.Helper()
	parse := func(text string) *contract.Contract {
		if !strings.Contains(text, "lifecycle") {
			text = "lifecycle: {status: active}\n" + text
		}
		c, err := contract.Parse([]byte("role: {title: Clerk, level: mid}\n" + text))
		require.NoError(t, err)
		return c
	}
	return Between(parse(before), parse(after))
}

func directionsOf(r Report) string {
	var all []string
	for _, change := range r.Changes {
		all = append(all, string(change.Direction))
	}
	return strings.Join(all, " ")
}

func gate(keys string) string { return "enforcement: {gates: [{id: g, why: w, " + keys + "}]}" }

func TestEachWideningNarrowsInReverse(t *testing.T) {
	const words, denied = "kind: words, words: [a]", "guardrails: {prohibited_actions: [a b]}\n"
	for _, c := range [][2]string{
		{"lifecycle: {status: suspended}", ""},
		{"lifecycle: {status: active, start_date: 2030-01-02}", "lifecycle: {status: active, start_date: 2030-01-01}"},
		{"lifecycle: {status: active, end_date: 2030-01-01}", "lifecycle: {status: active, end_date: 2030-01-02}"},
		{"lifecycle: {status: active, end_date: 2030-01-01}", ""},
		{denied, ""},
		{denied + "enforcement: {aliases: {a b: [c]}}", denied},
		{"operating_policy: {avoid: [a]}", ""},
		{"operating_policy: {ask_first: [a]}", ""},
		{"guardrails: {required_approval: [a]}", ""},
		{"scope: {out_of_scope: [a]}", ""},
		{"", "scope: {in_scope: [a]}"},
		{"scope: {in_scope: [a]}", "scope: {in_scope: [a]}\nenforcement: {aliases: {a: [b]}}"},
		{"permissions: {tool_access: [a]}", "permissions: {tool_access: [a, b]}"},
		{"permissions: {tool_access: [a]}", "permissions: {tool_access: []}"},
		{"permissions: {tool_access: [a]}", "permissions: {tool_access: [a]}\nenforcement: {tools: {A: [b]}}"},
		{"permissions: {network_access: [a.test, prose]}", "permissions: {network_access: [prose]}"},
		{"permissions: {network_access: [a.test]}", "permissions: {network_access: [a.test, b.test]}"},
		{"guardrails: {allowed_domains: [a.test]}", ""},
		{"guardrails: {allowed_domains: [a.test]}", "guardrails: {allowed_domains: [a.test, b.test]}"},
		{"guardrails: {blocked_domains: [a.test]}", ""},
		{"economy: {budget_limit: 1}", "economy: {budget_limit: 1.000000000000000001}"},
		{"economy: {budget_limit: 0}", "economy: {budget_limit: null}"},
		{"guardrails: {max_spend_per_task: 9}", "guardrails: {max_spend_per_task: 10}"},
		{"guardrails: {max_api_calls_per_minute: 9}", ""},
		{"guardrails: {max_execution_time: 9}", "guardrails: {max_execution_time: 10}"},
		{"guardrails: {confidence_threshold: 0.9}", "guardrails: {confidence_threshold: 0.8}"},
		{"", "enforcement: {budget_period: month}"},
		{"enforcement: {budget_period: week}", "enforcement: {budget_period: day}"},
		{"enforcement: {costs: {a: 2}}", "enforcement: {costs: {a: 1}}"},
		{"enforcement: {costs: {a: 2}}", ""},
		{"", "permissions: {can_modify_permissions: true}"},
		{"", "permissions: {admin_permissions: true}"},
		{"", "permissions: {data_access: [payroll]}"},
		{"scope: {constraints: [staging only]}", ""},
		{"delegation: {sub_delegation: false}", ""},
		{"protocols: {delegation: {enabled: false}}", ""},
		{"delegation: {excluded_task_types: [a]}", ""},
		{"permissions: {network_access: [none]}", ""},
		{"permissions: {network_access: [none]}", "permissions: {network_access: [a.test]}"},
		{"permissions: {network_access: [none]}", "permissions: {network_access: [none, a.test]}"},
		{"protocols: {human_review: {enabled: true, review_triggers: [a]}}", "protocols: {human_review: {enabled: false, review_triggers: [a]}}"},
		{gate(words), ""},
		{gate("kind: words, words: [a, b]"), gate(words)},
		{gate(words), gate(words + ", effect: ask")},
		{gate(words), gate(words + ", escape: ok")},
		{gate(words), gate(words + ", tools: [a]")},
		{gate(words + ", paths: [a, b]"), gate(words + ", paths: [a]")},
		{gate("kind: go-money"), gate("kind: go-money, paths: [a]")},
		{gate("kind: go-money, paths: [a]"), gate("kind: go-money, paths: [a, '!b']")},
	} {
		widened := between(t, c[0], c[1])
		assert.Equal(t, "widened", directionsOf(widened), "%s to %s", c[0], c[1])
		assert.True(t, widened.Widened)
		assert.Equal(t, "narrowed", directionsOf(between(t, c[1], c[0])), "%s to %s", c[1], c[0])
	}
}

func TestOtherChanges(t *testing.T) {
	for _, c := range [][3]string{
		{"guardrails: {prohibited_actions: [a b, c]} # why", "operating_policy: {avoid: [C, 'Never a  b.']}", ""},
		{"economy: {budget_limit: 1e3, rate: 1.50}\nprinciples: [a, b]", "principles: [b, a]\neconomy: {rate: 1.5, budget_limit: 1_000}", ""},
		{"guardrails: {blocked_domains: [A.test]}", "guardrails: {blocked_domains: ['https://a.test/']}", ""},
		{gate("kind: schema, schema: {type: object, required: [a, b]}"), gate("kind: schema, schema: {required: [b, a], type: object}"), ""},
		{"guardrails: {required_approval: [a]}", "guardrails: {prohibited_actions: [a]}", "narrowed"},
		{"guardrails: {prohibited_actions: [a]}", "guardrails: {required_approval: [a]}", "widened neutral"},
		{"guardrails: {prohibited_actions: [dropTable]}", "guardrails: {prohibited_actions: [droptable]}", "widened narrowed"},
		{"guardrails: {blocked_domains: [a.test]}", "guardrails: {blocked_domains: ['*.a.test']}", "widened neutral"},
		{"guardrails: {allowed_domains: [a.test]}", "guardrails: {allowed_domains: [a.test, x.a.test]}", "neutral"},
		{"economy: {budget_limit: 1, currency: USD}", "economy: {budget_limit: 1, currency: BTC}", "widened"},
		{"economy: {budget_limit: 1}\nidentity: {agent_id: a}", "economy: {budget_limit: 1}\nidentity: {agent_id: b}", "widened"},
		{"identity: {agent_id: a}", "identity: {agent_id: b}", "neutral"},
		{gate("kind: pattern, pattern: a"), gate("kind: pattern, pattern: 'a '"), "widened"},
		{gate("kind: pattern, pattern: a"), gate("kind: pattern, pattern: a, paths: [b]"), "widened widened"},
		{gate("kind: pattern, pattern: a, paths: [b]"), gate("kind: pattern, pattern: a"), "widened narrowed"},
		{gate("kind: schema, schema: {enum: [[1, 2]]}"), gate("kind: schema, schema: {enum: [[2, 1]]}"), "widened"},
		{gate("kind: schema, schema: {propertyNames: {type: string, minLength: 1}}"), gate("kind: schema, schema: {propertyNames: {minLength: 1, type: string}}"), ""},
		{gate("kind: words, words: [autoDeploy]"), gate("kind: words, words: [autodeploy]"), "widened narrowed"},
		{gate("kind: go-money"), gate("kind: go-money, mentions: [b]"), "neutral"},
		{"mission: {purpose: a}\n---\nOne", "mission: {purpose: b}\n---\nTwo", "review review"},
	} {
		assert.Equal(t, c[2], directionsOf(between(t, c[0], c[1])), "%s to %s", c[0], c[1])
	}
}

func TestEntriesAreComparedByTheirActs(t *testing.T) {
	prohibiting := func(entries string) string { return "guardrails: {prohibited_actions: [" + entries + "]}" }
	widens := func(before, after string) bool { return between(t, prohibiting(before), prohibiting(after)).Widened }
	for _, same := range [][2]string{
		{"Never force push", "git push -f"},
		{"Never read or edit .env", "Do not modify `.env`, Read(.env)"},
		{"Never push to main or master", "No pushing to master, push_to_main"},
	} {
		assert.Equal(t, "", strings.Trim(strings.ReplaceAll(directionsOf(between(t, prohibiting(same[0]), prohibiting(same[1]))), "neutral", ""), " "), same)
	}
	for _, wider := range [][2]string{
		{"Never read config/", "Never read config/ except config/public.yml"},
		{"rm -rf", "Never run rm -rf outside the temp directory"},
		{"git push", "git push --force"},
		{"Never push", "Never push to main"},
		{"refunds over $100", "refunds over $200"},
		{".env", "Never read .env"},
		{"Never deploy", "Never deploy to production"},
		{"Never push or hide failing tests", "Never push"},
	} {
		assert.True(t, widens(wider[0], wider[1]), wider)
		assert.False(t, widens(wider[1], wider[0]), wider)
	}
}

func TestMarkdownKeepsEntriesAsCode(t *testing.T) {
	assert.Equal(t, "**Authority:** 1 widened\n\n#### Widened\n\n- `scope.in_scope`: scope entry added: `` @all `<b>\\n# x ``\n",
		between(t, "", "scope: {in_scope: [\"@all `<b>\\n# x\"]}").Markdown())
}

func TestPricesAreComparedByWhatEachToolCosts(t *testing.T) {
	for _, c := range [][3]string{
		{"enforcement: {tools: {paid: [buy_ads, send_sms]}, costs: {paid: 5}}", "enforcement: {tools: {paid: [send_sms]}, costs: {paid: 5}}", "widened neutral"},
		{"enforcement: {costs: {'mcp__a__*': 5, mcp__a__x: 1}}", "enforcement: {costs: {'mcp__a__*': 5}}", ""},
		{"enforcement: {costs: {'mcp__a__*': 5, mcp__a__x: 1}}", "enforcement: {costs: {'mcp__a__y*': 5, mcp__a__x: 2}}", "widened widened"},
		{"enforcement: {costs: {mcp__a__x: 5}}", "enforcement: {costs: {'mcp__a__*': 5}}", "narrowed"},
		{"enforcement: {costs: {'a*': 5}}", "enforcement: {costs: {'a?': 5}}", "widened narrowed"},
		{"economy: {budget_limit: 1}", "economy: {budget_limit: 1, currency: BTC}", "widened"},
		{"", "economy: {currency: BTC}", "neutral"},
		{"enforcement: {tools: {a: [b, c]}, gates: [{id: g, why: w, kind: words, words: [x], tools: [a]}]}",
			"enforcement: {tools: {a: [b]}, gates: [{id: g, why: w, kind: words, words: [x], tools: [a]}]}", "widened neutral"},
	} {
		assert.Equal(t, c[2], directionsOf(between(t, c[0], c[1])), "%s to %s", c[0], c[1])
	}
}

func TestChangedInstructionsAreShownForReview(t *testing.T) {
	parse := func(always, body string) *contract.Contract {
		c, err := contract.Parse([]byte("---\nrole: {title: A, level: mid}\nlifecycle: {status: active}\noperating_policy: {always: [" + always + "]}\n---\n" + body))
		require.NoError(t, err)
		return c
	}
	text := func(before, after *contract.Contract) string { return Between(before, after).Text(console.Palette{}) }
	before := parse("verify", "Never issue refunds.\n\n## Never\n- shout\n\n## Always\n- smile\n")

	report := Between(before, parse("verify", "Always issue refunds.\n\n## Never\n- shout\n\n## Always\n- smile\n"))
	assert.True(t, report.NeedsReview)
	assert.Equal(t, "review    Markdown body: changed: \"Never issue refunds.\" → \"Always issue refunds.\"\n1 to review\n", report.Text(console.Palette{}))

	moved := text(before, parse("verify", "Never issue refunds.\n\n## Never\n\n## Always\n- smile\n- shout\n"))
	assert.Contains(t, moved, `review    Markdown body, under Always: line added: "- shout"`)
	assert.Contains(t, text(before, parse("guess", before.Body)), `review    operating_policy.always: entry removed: "verify"`)
	assert.Equal(t, "no change\n", text(before, parse("verify", "Never issue\nrefunds.\n## Never\n- shout\n## Always\n- smile\n")))

	long := strings.Repeat("word ", 100)
	assert.Contains(t, text(parse("a", long+"never"), parse("a", long+"always")), `word always"`)
}

func TestWhatAConditionRestsOnCanWidenIt(t *testing.T) {
	const onCost = "enforcement: {gates: [{id: g, why: w, kind: when, when: cost < 5}], costs: {x: "
	assert.True(t, between(t, onCost+"1}}", onCost+"10}}").Widened)
	const onHistory = `enforcement: {gates: [{id: g, why: w, kind: when, when: 'calls("pay") > 0'}], tools: {pay: `
	assert.True(t, between(t, onHistory+"[a, b]}}", onHistory+"[a]}}").Widened)
	assert.True(t, between(t, onHistory+"[a]}}\nidentity: {agent_id: a}", onHistory+"[a]}}\nidentity: {agent_id: b}").Widened)
}
