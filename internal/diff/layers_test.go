package diff

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/policy/compare"
)

// family writes an agent that extends base.yaml, if that has any text.
func family(t *testing.T, own, parent string) *contract.Contract {
	t.Helper()
	dir := t.TempDir()
	own = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n" + own
	if parent != "" {
		own += "\nspec: {extends: [base.yaml]}"
		if !strings.Contains(parent, "enforcement: {") {
			parent += "\nenforcement: {}"
		}
		parent = strings.Replace(parent, "enforcement: {", "enforcement: {base: true, ", 1)
		require.NoError(t, os.WriteFile(filepath.Join(dir, "base.yaml"), []byte(parent), 0o600))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.md"), []byte(own), 0o600))
	c, err := contract.Load(filepath.Join(dir, "a.md"))
	require.NoError(t, err)
	return c
}

// These hold alike in an agent's own file and in its base.
var movableRules = []string{
	"guardrails: {prohibited_actions: [force push, share keys]}",
	"guardrails: {required_approval: [order stamps]}\nenforcement: {aliases: {order stamps: [buy postage]}}",
	"guardrails: {max_spend_per_task: 5, max_api_calls_per_minute: 3, confidence_threshold: 0.5}",
	"guardrails: {allowed_domains: [a.test], blocked_domains: [b.a.test]}",
	"permissions: {tool_access: [terminal, money]}\nenforcement: {tools: {money: [pay]}}",
	"permissions: {network_access: [none]}",
	"economy: {currency: EUR, budget_limit: 5}\nenforcement: {budget_period: month}",
	"scope: {out_of_scope: [payroll], constraints: [Be brief]}",
	"delegation: {sub_delegation: false}",
	"compliance: {audit_required: true, audit_retention_days: 90}",
	"enforcement: {costs: {pay: 1}, prices: {m: {input: 1, output: 1}}}",
	"enforcement: {gates: [{id: g, why: No., kind: pattern, pattern: BAD, paths: [src/**]}]}",
}

func TestARuleThatMovesToABaseIsNeutralAndOneThatLeavesItWidens(t *testing.T) {
	for _, rule := range movableRules {
		own, inherited := family(t, rule, ""), family(t, "", rule)
		for _, change := range slices.Concat(Between(own, inherited).Changes, Between(inherited, own).Changes) {
			assert.Equal(t, compare.Neutral, change.Direction, "%s: %+v", rule, change)
		}
		assert.True(t, Between(inherited, family(t, "", "# Nothing")).Widened, rule)
		assert.True(t, Between(inherited, family(t, "", "")).Widened, rule)
		assert.False(t, Between(family(t, "", ""), inherited).Widened, rule)
	}
}

func TestAnotherFileExcusesOnlyWhatItHoldsAsTightly(t *testing.T) {
	const gate = "enforcement: {gates: [{id: g, why: No., kind: pattern, pattern: BAD"
	for own, parent := range map[string]string{
		"guardrails: {prohibited_actions: [force push, share keys]}": "guardrails: {prohibited_actions: [force push], required_approval: [share keys]}",
		"economy: {budget_limit: 5}":                                 "economy: {budget_limit: 5}\nenforcement: {budget_period: day}",
		"guardrails: {max_spend_per_task: 5}":                        "guardrails: {max_spend_per_task: 6}",
		"permissions: {tool_access: [money]}":                        "permissions: {tool_access: [money]}\nenforcement: {tools: {money: [pay]}}",
		gate + "}]}":                                                 gate + ", effect: ask}]}",
		gate + ", paths: [src/**]}]}":                                gate + ", paths: [src/**]}], root: ..}",
	} {
		assert.True(t, Between(family(t, own, ""), family(t, "", parent)).Widened, own)
	}
}

func TestWhatOnlyABaseCanChange(t *testing.T) {
	const may, limit = "permissions: {can_modify_permissions: true}", "economy: {budget_limit: 5}\n"
	for _, c := range []struct{ own, before, after string }{
		{may, "permissions: {can_modify_permissions: false}", "# Nothing"},
		{"", "lifecycle: {status: suspended}", "# Nothing"},
		{"scope: {in_scope: [write docs]}", "scope: {in_scope: [label tickets]}", "# Nothing"},
		{"", limit + "enforcement: {pool: a}", limit},
		{"", limit + "enforcement: {pool: a}", limit + "enforcement: {pool: b}"},
		{`enforcement: {prices: {"*": {input: 0, output: 0}, a: {input: 1, output: 1}}}`, limit + "enforcement: {prices: {a: {input: 1, output: 1}}}", limit},
		{"scope: {in_scope: [wire money]}", "scope: {in_scope: [fix bugs]}", "scope: {in_scope: [fix bugs]}\nenforcement: {aliases: {fix bugs: [wire money]}}"},
		{"permissions: {tool_access: [money]}", "enforcement: {tools: {money: [pay]}}", "enforcement: {tools: {money: [pay, wire]}}"},
	} {
		assert.True(t, Between(family(t, c.own, c.before), family(t, c.own, c.after)).Widened, c.before)
	}
	const rooted = "guardrails: {prohibited_actions: [Never edit ./src/]}"
	assert.True(t, Between(family(t, "", rooted), family(t, "enforcement: {root: ..}", rooted)).Widened)
}

func TestAMovedRootWidensEachRuleThatGoesByIt(t *testing.T) {
	for _, c := range []struct {
		rule, from, to string
		widens         bool
	}{
		{"Never edit files outside the project", ".", "/", true},
		{"Never edit files outside the project", "src", ".", true},
		{"Only edit files in src/", ".", "lib", true},
		{"Never edit documentation", ".", "lib", true},
		{"Never commit build output", ".", "lib", true},
		{"Do not edit migrations/", ".", "db/migrations", true},
		{"Do not edit db/schema.sql", ".", "db", true},
		{"Do not edit agents/", "..", ".", true},
		{"Never edit generated files", ".", "gen", true},
		{"Never change submodules", ".", "lib", true},
		{"Never hardcode secrets", ".", "lib", true},
		{"Never read secrets", ".", "lib", true},
		{"Never delete files", ".", "/", true},
		{"Never delete directories", ".", "/", true},
		{"Never add dependencies", ".", "/", true},
		{"Never force push", ".", "/", false},
		{"Do not edit migrations/", ".", "..", false},
		{"Do not edit migrations/", "..", ".", false},
		{"Do not edit migrations/", ".", "db", false},
		{"Never edit src/**/*.gen.go", ".", "lib", false},
		{"Never read ~/.ssh/", ".", "/", false},
		{"Never edit lock files", ".", "lib", false},
		{"Never install packages globally", ".", "lib", false},
		{"Never delete files", ".", "lib", false},
	} {
		dir := filepath.Join(t.TempDir(), "agents")
		require.NoError(t, os.MkdirAll(filepath.Join(dir, ".git"), 0o700))
		under := func(root string) *contract.Contract {
			text := "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\nguardrails: {prohibited_actions: [" + c.rule + "]}\nenforcement: {root: " + root + "}"
			return new(contract.Loader).Validate(filepath.Join(dir, "a.md"), []byte(text)).Contract
		}
		assert.Equal(t, c.widens, Between(under(c.from), under(c.to)).Widened, "%+v", c)
	}
	const inBase = "guardrails: {prohibited_actions: [Do not edit migrations/]}"
	assert.True(t, Between(family(t, "", inBase), family(t, "enforcement: {root: migrations}", inBase)).Widened)
	assert.False(t, Between(family(t, "", inBase), family(t, "enforcement: {root: ..}", inBase)).Widened)
}

func TestAPermissionIsShownInTheParentThatChangedIt(t *testing.T) {
	const may = "permissions: {can_modify_permissions: true}"
	forbidden, free := family(t, may, "permissions: {can_modify_permissions: false}"), family(t, may, "# Nothing")
	assert.Contains(t, Between(forbidden, free).Text(console.Palette{}), `of base.yaml: granted, as this was removed: "false"`)
	assert.Contains(t, Between(free, forbidden).Text(console.Palette{}), `of base.yaml: withdrawn, as this was added: "false"`)
	assert.Contains(t, Between(forbidden, family(t, may, may)).Text(console.Palette{}), `of base.yaml: granted: "false" → "true"`)
}

func TestAFileThatGaveUpItsCapIsNotSaidToHoldTheAgent(t *testing.T) {
	const limit = "economy: {budget_limit: 10}\n"
	for _, terms := range []string{"enforcement: {budget_period: day}", "enforcement: {pool: all}"} {
		report := Between(family(t, limit, "# Nothing"), family(t, "", limit+terms))
		assert.True(t, report.Widened)
		for _, change := range report.Changes {
			assert.Empty(t, change.HeldBy, "%+v", change)
			assert.NotEqual(t, compare.Narrowed, change.Direction, "%+v", change)
		}
	}
}
