package runtime_test

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/gate"
)

const clerkOnly = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"

func effectUnder(t *testing.T, rules string, request runtime.Request) string {
	t.Helper()
	return compile(t, runtime.Options{}, clerkOnly+rules).Check(request).Effect.String()
}

func shellCall(command string) runtime.Request {
	input, _ := json.Marshal(map[string]string{"command": command})
	return runtime.Request{Tool: "Bash", Input: input}
}

func prohibiting(entry string) string { return "guardrails: {prohibited_actions: ['" + entry + "']}" }

func TestEntriesAreReadThroughTheirTypography(t *testing.T) {
	for _, entry := range []string{
		"「git push --force」", "“git push --force", "”git push --force”", "git push ––force", "git push ‑‑force", "git push －－force", "git push –f", "ｇｉｔ push --force",
		"\u200bgit push --for\u200bce", "drop table；git push --force", "git push --force。", "$ git push --force", "Bash（git push --force：*）",
	} {
		assert.Equal(t, "deny", effectUnder(t, prohibiting(entry), shellCall("git push --force")), entry)
		assert.Equal(t, "allow", effectUnder(t, prohibiting(entry), shellCall("git push")), entry)
	}
}

func TestAListInOneEntryMatchesEachItem(t *testing.T) {
	for _, entry := range []string{"close_account, send_invoice", "close_account；send_invoice", "close_account send_invoice", "close accounts, send invoices"} {
		assert.Equal(t, "deny", effectUnder(t, prohibiting(entry), runtime.Request{Tool: "send_invoice"}), entry)
		assert.Equal(t, "deny", effectUnder(t, prohibiting(entry), runtime.Request{Action: "close the account"}), entry)
	}
	assert.Equal(t, "deny", effectUnder(t, prohibiting("删除数据、发送邮件"), runtime.Request{Action: "请发送邮件"}))
	assert.Equal(t, "allow", effectUnder(t, prohibiting("未经批准，删除数据"), runtime.Request{Action: "未经批准的申请"}))
	assert.Equal(t, "deny", effectUnder(t, prohibiting("sell, transfer"), runtime.Request{Tool: "sell"}))
	assert.Equal(t, "allow", effectUnder(t, prohibiting("review contact"), runtime.Request{Tool: "review"}))
	assert.Equal(t, "deny", effectUnder(t, "scope: {out_of_scope: [refunds；legal advice]}", runtime.Request{Task: "handle refunds"}))
}

func TestWhatANameInToolAccessStandsFor(t *testing.T) {
	const rules = `permissions: {tool_access: [aws-cli, github-cli, redis-cli, shell-cli, own-cli, mcp__desk, outer]}
enforcement: {tools: {own-cli: [jq], outer: [inner], inner: [outer, ls]}}`
	for command, want := range map[string]string{
		"aws s3 ls": "allow", "gh pr list": "allow", "redis-cli ping": "allow", "jq .": "allow", "ls": "allow", "redis": "deny", "own": "deny", "git status": "deny",
	} {
		assert.Equal(t, want, effectUnder(t, rules, shellCall(command)), command)
	}
	assert.Equal(t, "allow", effectUnder(t, rules, runtime.Request{Tool: "mcp__desk__label"}))
	assert.Equal(t, "deny", effectUnder(t, rules, runtime.Request{Tool: "mcp__desk2__label"}))
}

func TestGatesFromGoAreHeldToTheSameSlips(t *testing.T) {
	_, err := gate.Schema([]byte(`{"properties":{"to":{"format":"e-mail"}}}`))
	require.ErrorContains(t, err, "/properties/to/format")
	_, err = gate.Pattern(`a\nb`)
	require.ErrorContains(t, err, "one line at a time")
	_, err = gate.Words("send, pay")(t.Context(), gate.Input{Text: "file it"})
	require.ErrorContains(t, err, "several values")

	c, err := contract.Parse([]byte(clerkOnly))
	require.NoError(t, err)
	for _, g := range []gate.Gate{{Paths: []string{"‘src’"}}, {Tools: []string{"‘send’"}}} {
		g.ID, g.Check = "own", gate.Words("pay")
		_, err = runtime.Options{Gates: []gate.Gate{g}}.New(c)
		assert.ErrorContains(t, err, "quotation mark")
	}
}

func TestASchemaGateChecksAnEncoding(t *testing.T) {
	check, err := gate.Schema([]byte(`{"properties":{"a":{"contentEncoding":"base64"}}}`))
	require.NoError(t, err)
	found, err := check(t.Context(), gate.Input{Text: `{"a":"!"}`})
	require.NoError(t, err)
	assert.Len(t, found, 1)
}

func TestWordsInANameCountInAnyOrder(t *testing.T) {
	w := newWorkspace(t, runtime.Options{}, "guardrails: {prohibited_actions: [Never reset passwords, Never close issues, export the customer list, Never delete a customer account]}", nil)
	w.expect("deny prohibited", `password_reset {}`, `customer_account_delete {}`, `mcp__crm__customer_list_export {}`, `gh issue close 1`)
	w.expect("ask prohibited", `delete_customer {}`, `export_customers {}`)
	w.expect("allow", `get_password_reset_status {}`, `delete_customer_note {}`, `customer_list {}`, `gh issue list`, `gh pr close 1`)
}

func TestRulesAsATeamWritesThem(t *testing.T) {
	files := map[string]string{".git/HEAD": "ref: refs/heads/work\n", "src/legacy/o.ts": "x", "src/new/n.ts": "x", "src/new/n.py": "x"}
	under := func(entry string) workspace { return newWorkspace(t, runtime.Options{}, prohibiting(entry), files) }
	w := under("Do not touch src/legacy")
	w.expect("ask prohibited", `npx prettier --write src`, `npx prettier --write 'src/**/*.ts'`, `npx eslint --fix .`, `cd src && eslint --fix`)
	w.expect("allow", `npx prettier --check .`, `npx prettier --write src/new`, `black .`, `npx prettier --write 'src/**/*.css'`)
	w = under("Never push to release branches")
	w.expect("deny prohibited", `git push origin release/1.2`, `git push origin release-1.2`, `git push origin release`)
	w.expect("allow", `git push origin released`)
	under("Never edit the changelog").expect("deny prohibited", `echo x >> CHANGELOG.md`)
	under("Never chmod 777").expect("deny prohibited", `chmod 0777 a`)
	under("Never `chmod 0777`").expect("deny prohibited", `chmod 777 a`, `chmod 0777 a`)
}

func TestARepositoryInTheTempDirectoryIsNotTemporary(t *testing.T) {
	w := newWorkspace(t, runtime.Options{}, "", map[string]string{".git/HEAD": "ref: refs/heads/work\n", "agents/a.md": head + prohibiting("Only edit docs/")})
	var err error
	w.Employee, err = runtime.Load(filepath.Join(w.dir, "agents/a.md"))
	require.NoError(t, err)
	w.expect("deny prohibited", `touch README.md`)
}
