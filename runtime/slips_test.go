package runtime_test

import (
	"encoding/json"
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
