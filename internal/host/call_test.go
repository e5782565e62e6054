package host

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
)

func payload(text string) Payload { return strictjson.MembersOf(gjson.Parse(text)) }

func TestCopilotsNamesOfMCPTools(t *testing.T) {
	for name, want := range map[string]string{
		"my-docs-find-page":   "mcp__my-docs__find-page",
		"my-find-page":        "mcp__my__find-page",
		"other-find-page":     "mcp__other__find-page",
		"new-files-read_file": "mcp__new-files__read_file",
		"odd-":                "odd-",
	} {
		assert.Equal(t, want, copilotMCPTool(name, []string{"my", "my-docs"}))
	}
}

func TestOpencodesNamesOfMCPTools(t *testing.T) {
	for name, want := range map[string]string{
		"my_db_run_query": "mcp__my.db__run_query",
		"my_tool":         "mcp__my__tool",
		"apply_patch":     "apply_patch",
		"someones_tool":   "someones_tool",
	} {
		call := opencodeCall(payload(`{"tool_name":"` + name + `","tool_input":{},"mcp_servers":["my","my.db","apply"]}`))
		assert.Equal(t, want, call.Tool)
	}
}

func TestACallLosesTheKeysThatOnlyAnotherHostObeys(t *testing.T) {
	for _, c := range []struct {
		host              *Host
		tool, given, want string
	}{
		{gemini, "run_shell_command", `{"command":"ls","cwd":"a","dir_path":"b","is_background":true}`, `{"command":"ls","dir_path":"b","is_background":true}`},
		{gemini, "grep_search", `{"pattern":"a","path":"docs","glob":"*.md"}`, `{"pattern":"a"}`},
		{claude, "Bash", `{"command":"ls","cwd":"a"}`, `{"command":"ls"}`},
		{cursor, "Grep", `{"pattern":"a","include":"*.md"}`, `{"pattern":"a"}`},
		{cursor, "Write", `{"path":"a","contents":"b"}`, `{"path":"a","contents":"b"}`},
		{copilot, "Write", `{"file_path":"a","content":"","path":"b","file_text":"c"}`, `{"path":"b","file_text":"c"}`},
		{copilot, "read_bash", `{"shellId":"1","path":"a"}`, `{"shellId":"1","path":"a"}`},
		{opencode, "bash", `{"command":"ls","cwd":"a","workdir":"b"}`, `{"command":"ls","workdir":"b"}`},
		{opencode, "grep", `{"pattern":"a","exclude":".env"}`, `{"pattern":"a"}`},
	} {
		assert.JSONEq(t, c.want, c.host.WithoutForeignKeys(Call{Tool: c.tool, Input: gjson.Parse(c.given)}).Input.Raw)
	}
}

func TestEveryKeyThatNamesATargetIsASteeringKey(t *testing.T) {
	for _, h := range All {
		for _, tool := range h.Tools {
			if tool.Subject != "" {
				assert.Contains(t, steeringKeys, tool.Subject, tool.Name)
			}
		}
	}
}

func TestCopilotsEditMayBeAPatch(t *testing.T) {
	call := copilotCall(payload(`{"tool_name":"Edit","tool_input":"*** Begin Patch"}`))
	assert.JSONEq(t, `{"command":"*** Begin Patch"}`, call.Input.Raw)
}

func TestClaudeCodeIsNotTakenForCopilot(t *testing.T) {
	stamped := payload(`{"timestamp":"2027-01-01T00:00:00Z"}`)
	t.Setenv(copilotProjectVariable, "")
	assert.Same(t, claude, claude.Sender(stamped))
	t.Setenv(copilotProjectVariable, "/project")
	assert.Same(t, claude, claude.Sender(payload(`{}`)))
	assert.Same(t, copilot, claude.Sender(stamped))
}

func TestCachedAndReasoningTokensCountOnce(t *testing.T) {
	want := Tokens{ID: "a", Model: "m", Input: 800, Output: 50, CacheRead: 200}
	got, _ := copilotTokens(payload(`{"type":"session.usage_record","id":"a",
		"data":{"usage":{"model":"m","inputTokens":1000,"cacheReadTokens":200,"outputTokens":50,"reasoningTokens":20}}}`), nil)
	assert.Equal(t, want, got)
	got, _ = opencodeTokens(payload(`{"id":"a","model":"m","tokens":{"input":800,"output":30,"reasoning":20,"cache":{"read":200}}}`), nil)
	assert.Equal(t, want, got)
}
