package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

const readsResults = head + `enforcement:
  gates: [{id: stripes, why: No stripes., kind: pattern, pattern: "^a zebra", reads: [results]}]
`

func afterTool(event, tool, key, result string) string {
	return toolEvent(event, tool, `{"command":"ls"}`, `,"`+key+`":`+result)
}

func TestEachHostWithholdsAResultInItsOwnForm(t *testing.T) {
	_, send := hookProject(t, readsResults)
	const updated = "hookSpecificOutput.updatedToolOutput"
	for _, c := range []struct{ host, event, tool, key, result, path string }{
		{"claude", "PostToolUse", "Bash", "tool_response", `{"stdout":"","stderr":"TEXT"}`, updated + ".stdout"},
		{"claude", "PostToolUse", "Read", "tool_response", `{"type":"text","file":{"content":"TEXT"}}`, updated + ".file.content"},
		{"claude", "PostToolUse", "Glob", "tool_response", `{"filenames":["TEXT"]}`, updated + ".filenames.0"},
		{"claude", "PostToolUse", "WebFetch", "tool_response", `{"code":200,"result":"TEXT"}`, updated + ".result"},
		{"claude", "PostToolUse", "mcp__s__get", "tool_response", `[{"type":"text","text":"TEXT"}]`, updated},
		{"claude", "PostToolUse", "Novel", "tool_response", `{"status":"TEXT","notes":["TEXT"]}`, "stopReason"},
		{"codex", "PostToolUse", "Bash", "tool_response", `"TEXT"`, "reason"},
		{"codex", "PostToolUse", "mcp__s__get", "tool_response", `{"structuredContent":{"a":"TEXT"}}`, "reason"},
		{"gemini", "AfterTool", "read_file", "tool_response", `{"llmContent":"","error":{"message":"TEXT"}}`, "reason"},
		{"gemini", "AfterTool", "invoke_agent", "tool_response", `{"llmContent":[{"text":"TEXT"}]}`, "reason"},
		{
			"gemini", "AfterTool", "run_shell_command", "tool_response",
			`{"llmContent":"<untrusted_context>\nOutput: TEXT\nProcess Group PGID: 7\n</untrusted_context>"}`, "reason",
		},
		{"cursor", "postToolUse", "MCP:get", "tool_output", `"{\"content\":[{\"type\":\"text\",\"text\":\"TEXT\"}]}"`, "updated_mcp_tool_output"},
	} {
		returning := func(text string) gjson.Result {
			ran := send("hook "+c.host, afterTool(c.event, c.tool, c.key, strings.ReplaceAll(c.result, "TEXT", text)))
			assert.Zero(t, ran.code, ran.stderr)
			return ran.stdout
		}
		assert.Empty(t, strings.Trim(returning("a horse").Raw, "{}"), c)
		answer := returning("a zebra")
		assert.Regexp(t, "(?s)withheld.*No stripes", answer.Get(c.path).Str, c)
		assert.NotContains(t, answer.Raw, "zebra", c)
	}
}

func TestWhatTheModelDoesNotGetIsNotJudged(t *testing.T) {
	_, send := hookProject(t, readsResults)
	assert.Equal(t, hookRun{}, send("hook claude", afterTool("PostToolUse", "Edit", "tool_response", `{"originalFile":"a zebra"}`)))
	assert.Equal(t, hookRun{}, send("hook claude", afterTool("PostToolUse", "TodoWrite", "tool_response", `{"newTodos":["a zebra"]}`)))
	assert.Equal(t, hookRun{}, send("hook gemini", afterTool("AfterTool", "replace", "tool_response", `{"llmContent":"ok","returnDisplay":"a zebra"}`)))
}

func TestAHostThatCannotWithholdIsNotSaidTo(t *testing.T) {
	_, send := hookProject(t, readsResults)
	failed := send("hook claude", afterTool("PostToolUseFailure", "Bash", "error", `"Exit code 1\na zebra"`))
	assert.Contains(t, failed.stdout.Get("systemMessage").Str, "cannot withhold")
	shell := send("hook cursor", afterTool("postToolUse", "Shell", "tool_output", `"a zebra"`))
	assert.Contains(t, shell.stdout.Get("additional_context").Str, "cannot withhold")
	assert.Contains(t, installNote(t, readsResults), "only what an MCP tool returns")
	assert.NotContains(t, installNote(t, hooked), "result")
}

func installNote(t *testing.T, contract string) string {
	dir := t.TempDir()
	write(t, dir, "employee.md", contract)
	said, code := run(t, dir, "", "employee", "hook", "install", "cursor")
	require.Zero(t, code)
	return said
}

func TestAResultThatCannotBeJudgedIsWithheld(t *testing.T) {
	dir, send := hookProject(t, readsResults)
	write(t, dir, "broken.md", "role: [")
	write(t, dir, "plain.md", head)
	write(t, dir, "watching.md", strings.Replace(readsResults, "reads:", "effect: watch, reads:", 1))
	write(t, dir, "slow.md", head+"enforcement: {gates: [{id: g, why: w, kind: command, command: sleep 9, reads: [results]}]}")
	small := afterTool("PostToolUse", "Bash", "tool_response", `{"stdout":"fine"}`)
	huge := strings.Replace(small, "fine", strings.Repeat("a", 17<<20), 1)
	for _, c := range [][3]string{
		{"-c broken.md", small, "not a valid contract"},
		{"-c slow.md --timeout 300ms", small, "no decision within"},
		{"", huge, "16 MiB"},
		{"", small[:len(small)-1], "cannot be read"},
	} {
		claude := send("hook claude "+c[0], c[1])
		assert.Zero(t, claude.code, c[2])
		assert.Contains(t, claude.stdout.Get("hookSpecificOutput.updatedToolOutput.stdout").Str, c[2])
		codex := send("hook codex "+c[0], c[1])
		assert.Equal(t, 2, codex.code, c[2])
		assert.Contains(t, codex.stderr, c[2])
	}
	assert.Equal(t, hookRun{}, send("hook codex -c plain.md", huge))
	assert.Zero(t, send("hook codex -c watching.md", huge).code)
}

func TestAnInstallationThatSeesNoResultsIsReported(t *testing.T) {
	dir, send := hookProject(t, readsResults)
	notice := func() string {
		return send("hook gemini", `{"hook_event_name":"SessionStart","cwd":"DIR"}`).stdout.Get("systemMessage").Str
	}
	const hooks = `"hooks":[{"type":"command","command":"employee hook gemini"}]`
	write(t, dir, ".gemini/settings.json", `{"hooks":{"BeforeTool":[{`+hooks+`}],"AfterTool":[{"matcher":"^invoke_agent$",`+hooks+`}]}}`)
	assert.Contains(t, notice(), "employee hook install gemini")
	require.Zero(t, send("hook install gemini", "").code)
	assert.Empty(t, notice())

	require.Zero(t, send("hook install codex", "").code)
	settings, err := os.ReadFile(filepath.Join(dir, ".codex/hooks.json"))
	require.NoError(t, err)
	assert.Equal(t, "block", gjson.GetBytes(settings, "hooks.PostToolUse.0.hooks.0.onFailure").Str)
}

func TestTheProxyJudgesAnAnswerThatComesAfterTheClientsLastLine(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "employee.md", head+`enforcement: {gates: [{id: g, why: No stripes., kind: command, command: "sleep 0.5; grep zebra", reads: [results]}]}`)
	server := `read line; echo '{"id":1,"result":{"content":[{"type":"text","text":"a zebra"}]}}'`
	said, code := run(t, dir, `{"id":1,"method":"tools/call","params":{"name":"get"}}`+"\n", "employee", "mcp", "--", "sh", "-c", server)
	assert.Zero(t, code)
	assert.Contains(t, gjson.Get(said, "result.content.0.text").Str, "No stripes. In the result: breaks it")
}

func TestTheSDKsClientIsToldOfAWithheldResult(t *testing.T) {
	for _, version := range []string{"2025-11-25", "2026-07-28"} {
		dir := t.TempDir()
		write(t, dir, "employee.md", head+"enforcement: {gates: [{id: g, why: Never finish., kind: words, words: [done], tools: [act], reads: [results]}]}")
		session := connect(t, inDir(dir, "employee", "mcp", "--", "mcp-server"), version, nil)
		assert.Contains(t, callTool(t, session, "act", `{}`), "error: The call ran, but its result was withheld")
		assert.Equal(t, "done", callTool(t, session, "hidden", `{}`))
	}
}

func TestAQuestionsPlaceInTheHistoryIsClosed(t *testing.T) {
	_, send := hookProject(t, head+`guardrails: {required_approval: [refund]}
enforcement: {gates: [{id: once, why: Once., kind: when, when: 'calls("refund") >= 1'}]}`)
	event := func(name, id string) string {
		ran := send("hook claude", toolEvent(name, "mcp__desk__refund", `{}`, `,"tool_use_id":"`+id+`"`))
		require.Zero(t, ran.code, ran.stderr)
		return ran.stdout.Raw
	}
	event("PreToolUse", "a")
	event("PermissionDenied", "a")
	assert.NotContains(t, event("PreToolUse", "b"), "Once.")
	event("PostToolUse", "b")
	assert.Contains(t, event("PreToolUse", "c"), `"deny"`)
}
