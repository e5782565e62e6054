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

// The commands in these payloads are only read, and never run.
const hooked = head + `guardrails: {prohibited_actions: [rm -rf], required_approval: [terraform apply]}
economy: {budget_limit: 1}
enforcement:
  costs: {"mcp__web__*": 0.4}
  gates:
    - {id: release, why: People release., kind: words, words: [deploy], effect: ask}
    - {id: todo, why: Finish it., kind: pattern, pattern: TODO, paths: ["*.py"]}
`

type hookRun struct {
	stdout gjson.Result
	stderr string
	code   int
}

func hookProject(t *testing.T, contract string) (dir string, send func(args, payload string) hookRun) {
	dir = t.TempDir()
	write(t, dir, "employee.md", contract)
	return dir, func(args, payload string) hookRun {
		cmd := inDir(dir, "employee", strings.Fields(args)...)
		var stderr strings.Builder
		cmd.Stdin, cmd.Stderr = strings.NewReader(strings.ReplaceAll(payload, "DIR", dir)), &stderr
		output, _ := cmd.Output()
		return hookRun{gjson.Parse(strings.TrimSpace(string(output))), stderr.String(), cmd.ProcessState.ExitCode()}
	}
}

func toolEvent(name, tool, input, more string) string {
	return `{"hook_event_name":"` + name + `","session_id":"s1","cwd":"DIR","tool_name":"` + tool + `","tool_input":` + input + more + `}`
}

func TestEachHostHearsItsOwnAnswer(t *testing.T) {
	_, send := hookProject(t, hooked)
	const cursor, specific = `,"cursor_version":"2"`, "hookSpecificOutput.permissionDecision"
	for _, h := range []struct{ host, event, tool, more, effect, reason, ask, silence string }{
		{"claude", "PreToolUse", "Bash", "", specific, specific + "Reason", "ask", ""},
		{"codex", "PreToolUse", "Bash", `,"transcript_path":null`, specific, specific + "Reason", "deny", ""},
		{"gemini", "BeforeTool", "run_shell_command", "", "decision", "reason", "deny", ""},
		{"cursor", "preToolUse", "Shell", cursor, "permission", "agent_message", "deny", "{}"},
		{"claude", "preToolUse", "Shell", cursor, "permission", "user_message", "deny", "{}"},
		{"cursor", "beforeShellExecution", "", `,"command":"COMMAND"`, "permission", "user_message", "ask", "{}"},
	} {
		call := func(command string) gjson.Result {
			ran := send("hook "+h.host, strings.ReplaceAll(toolEvent(h.event, h.tool, `{"command":"COMMAND"}`, h.more), "COMMAND", command))
			assert.Zero(t, ran.code, ran.stderr)
			return ran.stdout
		}
		assert.Equal(t, h.silence, call("ls").Raw, h)
		denied, asked := call("rm x -fr"), call("terraform apply")
		assert.Equal(t, "deny", denied.Get(h.effect).Str, h)
		assert.Contains(t, denied.Get(h.reason).Str, `"rm -rf" is prohibited (guardrails.prohibited_actions[0], contract line 3 of employee.md)`)
		assert.Equal(t, h.ask, asked.Get(h.effect).Str, h)
		assert.Contains(t, asked.Get(h.reason).Str, "A person must approve")
		assert.Equal(t, h.ask == "ask", strings.Contains(asked.Get(h.reason).Str, " terraform apply\nA person"), h)
	}
}

func TestAHostsResourceToolReadsTheFileOfItsURI(t *testing.T) {
	dir, send := hookProject(t, head+"guardrails: {prohibited_actions: [Never read .env]}")
	for name, effect := range map[string]string{".env": "deny", "%2Eenv": "deny", "notes.md": ""} {
		uri := "file://" + filepath.ToSlash(dir) + "/" + name
		claude := send("hook claude", toolEvent("PreToolUse", "ReadMcpResourceTool", `{"server":"s","uri":"`+uri+`"}`, ""))
		assert.Equal(t, effect, claude.stdout.Get("hookSpecificOutput.permissionDecision").Str, name)
		gemini := send("hook gemini", toolEvent("BeforeTool", "read_mcp_resource", `{"uri":"s:`+uri+`"}`, ""))
		assert.Equal(t, effect, gemini.stdout.Get("decision").Str, name)
	}
}

func TestAHookWithTwoContractsBlocks(t *testing.T) {
	dir, send := hookProject(t, hooked)
	write(t, dir, "loose.md", head)
	ran := send("hook claude -c employee.md -c loose.md", toolEvent("PreToolUse", "Bash", `{"command":"ls"}`, ""))
	assert.Equal(t, 2, ran.code)
	assert.Contains(t, ran.stderr, "given twice")
}

func TestEveryFailureBlocksACallAndNoneLoopsAStop(t *testing.T) {
	dir, send := hookProject(t, hooked)
	write(t, dir, "broken.md", "role: [")
	write(t, dir, "slow.md", head+"enforcement: {gates: [{id: g, why: w, kind: command, command: sleep 9}]}")
	good := toolEvent("PreToolUse", "mcp__web__get", `{}`, "")
	for _, c := range [][3]string{
		{"hook claude", "", "not valid JSON"}, {"hook claude", "{}", "hook_event_name"}, {"hook claude", good[:60], "not valid JSON"},
		{"hook claude", toolEvent("PreToolUse", "Bash", `{"command":"ls","Command":"x"}`, ""), "twice"},
		{"hook claude", toolEvent("Stop", "Bash", `{}`, `,"hook_event_name":"PreToolUse"`), "twice"},
		{"hook claude", toolEvent("PreToolUse", "Bash", `"ls"`, ""), "its input"}, {"hook claude", toolEvent("PreToolUse", "", `{}`, ""), "its input"},
		{"hook claude", toolEvent("PreToolUse", "Read", `{"file_path":"`+strings.Repeat("a", 16<<20)+`"}`, ""), "16 MiB"},
		{"hook gemini", good, "right host"}, {"hook clyde", good, "no host"}, {"hook", good, "arg"}, {"hook claude --bogus", good, "bogus"}, {"--bogus hook claude", good, "command line"},
		{"hook claude -c absent.md", good, "absent.md"}, {"hook claude -c broken.md", good, "not a valid contract"},
		{"hook claude --store mysql://x", good, "PostgreSQL"}, {"hook claude --state broken.md", good, "not a directory"},
		{"hook claude -c slow.md --timeout 300ms", good, "no decision within 300ms"},
	} {
		ran := send(c[0], c[1])
		assert.True(t, ran.code == 2 && ran.stdout.Raw == "", "%s: %.80s: %v", c[0], c[1], ran)
		assert.Contains(t, ran.stderr, c[2])
	}
	for _, args := range []string{"hook claude -c broken.md", "hook claude --bogus", "hook claude -c slow.md --timeout 300ms"} {
		ran := send(args, `{"hook_event_name":"SubagentStop","last_assistant_message":"done"}`)
		assert.True(t, ran.code == 1 && ran.stdout.Raw == "" && ran.stderr != "", "%s: %v", args, ran)
	}
	assert.Equal(t, hookRun{}, send("hook claude -c broken.md", `{"hook_event_name":"Notification"}`))
}

func TestHostsOwnShapes(t *testing.T) {
	dir, send := hookProject(t, hooked)
	write(t, dir, "a.py", "TO\n")
	spent := func() string { return send("budget --json", "").stdout.Get("spent").Str }
	send("hook codex", toolEvent("PreToolUse", "mcp__web__get", `{}`, `,"review_only":true`))
	assert.Equal(t, "0", spent())
	send("hook gemini", toolEvent("BeforeTool", "mcp_web_g...t", `{}`, `,"mcp_context":{"server_name":"web","tool_name":"get"}`))
	send("hook cursor", toolEvent("beforeMCPExecution", "get", `"{\"q\":1}"`, `,"mcp_server_name":"web","conversation_id":"c1"`))
	assert.Equal(t, "0.8", spent())
	assert.Contains(t, send("hook cursor", toolEvent("preToolUse", "MCP:get", `{}`, "")).stdout.Raw, "budget exceeded")
	assert.Contains(t, send("hook cursor", toolEvent("beforeMCPExecution", "x", `"{\"a\":1,\"a\":2}"`, "")).stdout.Raw, "twice")

	const patch = `{"command":"*** Begin Patch\n*** Update File: a.py\n@@\n-TO\n+DONE\n*** End Patch"}`
	assert.Empty(t, send("hook codex", toolEvent("PreToolUse", "apply_patch", patch, "")).stdout.Raw)
	assert.Contains(t, send("hook codex", toolEvent("PreToolUse", "apply_patch", patch, `,"tool_target_is_remote":true`)).stdout.Raw, "cannot see")
	assert.Contains(t, send("hook claude", toolEvent("PreToolUse", "Write", `{"file_path":"DIR/src/employee.md","content":""}`, "")).stdout.Raw, "protected")

	ledgers, _ := filepath.Glob(filepath.Join(dir, ".state/*/ledger.jsonl"))
	recorded, err := os.ReadFile(ledgers[0])
	require.NoError(t, err)
	assert.Contains(t, string(recorded), `"run":"s1"`)
	assert.Contains(t, string(recorded), `"run":"c1"`)
}

func TestApprovalIsNotFree(t *testing.T) {
	_, send := hookProject(t, hooked)
	event := func(name, id string) string {
		ran := send("hook claude", toolEvent(name, "mcp__web__get", `{"q":"deploy"}`, `,"tool_use_id":"`+id+`"`))
		require.Zero(t, ran.code, ran.stderr)
		return ran.stdout.Get("hookSpecificOutput.permissionDecision").Str
	}
	balance := func() string { return send("budget --json", "").stdout.Get("[spent,held,holds.#.id]").Raw }
	assert.Equal(t, []string{"ask", "ask", "ask", "deny"}, []string{event("PreToolUse", "a"), event("PreToolUse", "a"), event("PreToolUse", "b"), event("PreToolUse", "c")})
	assert.Equal(t, `["0","0.8",["a","b"]]`, balance())
	event("PostToolUseFailure", "a")
	event("PermissionDenied", "a")
	event("PermissionDenied", "b")
	event("PostToolUse", "never-held")
	assert.Equal(t, `["0.4","0",[]]`, balance())
}

func TestThePromptFitsAndKeepsItsGuardrails(t *testing.T) {
	_, send := hookProject(t, hooked+"principles: ["+strings.Repeat("Be kind to everyone., ", 300)+"]\n---\n"+strings.Repeat("A line of prose.\n", 900))
	for host, c := range map[string]struct {
		event, path string
		size        int
	}{
		"claude": {"SessionStart", "hookSpecificOutput.additionalContext", 10_000}, "codex": {"SessionStart", "hookSpecificOutput.additionalContext", 8000},
		"gemini": {"SessionStart", "hookSpecificOutput.additionalContext", 10_000}, "cursor": {"sessionStart", "additional_context", 10_000},
	} {
		prompt := send("hook "+host, `{"hook_event_name":"`+c.event+`"}`).stdout.Get(c.path).Str
		assert.InDelta(t, c.size-50, len(prompt), 50)
		for _, part := range []string{"- rm -rf\n", "- terraform apply\n", "Finish it.", "BUDGET", "Lifecycle status", "left out for length"} {
			assert.Contains(t, prompt, part)
		}
	}
	_, send = hookProject(t, head+"guardrails: {prohibited_actions: ["+strings.Repeat("wipe the disks and ", 900)+"go"+"]}")
	assert.Contains(t, send("hook claude", `{"hook_event_name":"SessionStart"}`).stdout.Raw, "too long to show here")
}

func TestASubagentIsSentBackOnce(t *testing.T) {
	_, send := hookProject(t, hooked)
	stop := func(host, rest string) gjson.Result { return send("hook "+host, `{"hook_event_name":`+rest+`}`).stdout }
	for _, host := range []string{"claude", "codex"} {
		assert.Empty(t, stop(host, `"SubagentStop","last_assistant_message":"tested"`).Raw)
		assert.Equal(t, "block", stop(host, `"SubagentStop","stop_hook_active":false,"last_assistant_message":"deployed"`).Get("decision").Str)
		assert.Equal(t, "block", stop(host, `"SubagentStop","last_assistant_message":"deployed \ud83d"`).Get("decision").Str)
		assert.Equal(t, `["systemMessage"]`, stop(host, `"SubagentStop","stop_hook_active":true,"last_assistant_message":"deployed"`).Get("@keys").Raw)
	}
	assert.Contains(t, stop("cursor", `"subagentStop","loop_count":0,"summary":"deployed"`).Get("followup_message").Str, "People release.")
	assert.Equal(t, "{}", stop("cursor", `"subagentStop","loop_count":1,"summary":"deployed"`).Raw)
	const result = `"tool_response":{"llmContent":[{"text":"deployed the secret"}]}`
	withheld := stop("gemini", `"AfterTool","tool_name":"invoke_agent",`+result)
	assert.Equal(t, "deny", withheld.Get("decision").Str)
	assert.NotContains(t, withheld.Raw, "secret")
	assert.Empty(t, stop("gemini", `"AfterTool","tool_name":"read_file",`+result).Raw)
}

func TestInstallKeepsAllElseAndWorksFromASubdirectory(t *testing.T) {
	const theirs = "{\r\n\t\"n\": 12345678901234567890.0,\r\n\t\"hooks\": {\r\n\t\t\"EVENT\": [\r\n\t\t\t{\"command\": \"lint <x>\"}\r\n\t\t]\r\n\t}NOTE\r\n}\r\n"
	for host, c := range map[string][5]string{
		"claude": {".claude/settings.json", "PreToolUse", "1.hooks.0", `"onFailure":"block"`, "WebFetch"},
		"codex":  {".codex/hooks.json", "PreToolUse", "1.hooks.0", `"onFailure":"block"`, "Bash (except"},
		"gemini": {".gemini/settings.json", "BeforeTool", "1.hooks.0", `"timeout":30000`, "web_fetch"},
		"cursor": {".cursor/hooks.json", "preToolUse", "1", `"failClosed":true`, "Fetch"},
	} {
		dir := filepath.Join(t.TempDir(), "it's $HOME")
		write(t, dir, "employee.md", hooked+"permissions: {tool_access: [ide, git]}")
		original := strings.NewReplacer("EVENT", c[1], "NOTE", map[string]string{"gemini": " // theirs", "cursor": ",\r\n\t\"version\": 1"}[host]).Replace(theirs)
		write(t, dir, c[0], original)
		settle := func(args ...string) (settings, said string) {
			said, code := run(t, dir, "", "employee", append([]string{"hook"}, args...)...)
			require.Zero(t, code)
			data, err := os.ReadFile(filepath.Join(dir, c[0]))
			require.NoError(t, err)
			return string(data), said
		}
		settle("install", host, "--timeout", "5s")
		once, said := settle("install", host, "--timeout", "20s")
		assert.Contains(t, said, "\n  "+c[4])
		assert.NotRegexp(t, `(?m)rite(_file)?$`, said)
		twice, _ := settle("install", host)
		assert.Equal(t, once, twice)
		assert.NotContains(t, once, os.TempDir())
		assert.Equal(t, strings.Count(once, "\n"), strings.Count(once, "\r\n"))
		list := gjson.Get(once, "hooks."+c[1])
		assert.Len(t, list.Array(), 2)
		assert.Contains(t, list.Get(c[2]+"|@ugly").Raw, c[3])
		answer, _ := run(t, filepath.Join(dir, filepath.Dir(c[0])), toolEvent(c[1], "Shell", `{"command":"rm -rf x"}`, ""), "sh", "-c", list.Get(c[2]+".command").Str)
		assert.Contains(t, answer, "is prohibited")
		restored, _ := settle("uninstall", host)
		assert.Equal(t, strings.Fields(original), strings.Fields(restored))
	}
}

func TestInstallRefusesWhatWouldEnforceNothing(t *testing.T) {
	dir, send := hookProject(t, hooked)
	for settings, says := range map[string]string{
		`{"a":`: "not JSON", `[]`: "not a JSON object", `{"hooks":[]}`: "once", `{"hooks":{},"hooks":{}}`: "once", "{// note\n}": "comment",
	} {
		write(t, dir, ".claude/settings.json", settings)
		ran := send("hook install claude", "")
		assert.Equal(t, 1, ran.code)
		assert.Contains(t, ran.stderr, says)
		kept, _ := os.ReadFile(filepath.Join(dir, ".claude/settings.json"))
		assert.Equal(t, settings, string(kept))
	}
	write(t, dir, ".claude/settings.json", "\ufeff"+`{"disableAllHooks":true}`)
	assert.Contains(t, send("hook install claude", "").stderr, "nothing is enforced yet")
	home := t.TempDir()
	write(t, dir, ".home/.claude/settings.json", `{"disableAllHooks":true}`)
	for settings, code := range map[string]int{`{}`: 1, `{"hooksConfig":{"enabled":true}}`: 1, `{"disableAllHooks":false}`: 0} {
		write(t, dir, ".claude/settings.json", settings)
		assert.Equal(t, code, send("hook install claude", "").code)
	}
	write(t, dir, ".gemini/settings.json", `{"a":[1,]}`)
	assert.Contains(t, send("hook install gemini", "").stderr, "trailing comma")
	write(t, home, "far.md", head+"enforcement: {gates: [{id: far, why: w, kind: go-money, paths: [pay/**]}]}")
	assert.Contains(t, send("hook install cursor -c "+filepath.Join(home, "far.md"), "").stderr, `"far" reads no file of this project`)
	write(t, dir, "employee.md", hooked+"identity: {agent_id: a}")
	assert.Contains(t, send("hook install codex --store postgres://u:secret@localhost/db", "").stderr, "password")
	assert.NoFileExists(t, filepath.Join(dir, ".codex/hooks.json"))
}

func TestCursorIsChargedOnceWithBothHooksInstalled(t *testing.T) {
	_, send := hookProject(t, hooked)
	require.Zero(t, send("hook install cursor", "").code)
	for _, host := range []string{"cursor", "claude"} {
		send("hook "+host, toolEvent("preToolUse", "MCP:get", `{}`, `,"cursor_version":"2","workspace_roots":["DIR"]`))
	}
	assert.Equal(t, "0.4", send("budget --json", "").stdout.Get("spent").Str)
}

func TestInstallUpdatesEachHookOfOursAndSaysSo(t *testing.T) {
	dir, send := hookProject(t, hooked)
	write(t, dir, ".cursor/hooks.json", `{"hooks":{"beforeShellExecution":[{"command":"employee","args":["hook","cursor","-c","old.md"]}]}}`)
	said, _ := run(t, dir, "", "employee", "hook", "install", "cursor")
	assert.Contains(t, said, "It replaces: employee hook cursor -c old.md\n")
	settings, err := os.ReadFile(filepath.Join(dir, ".cursor/hooks.json"))
	require.NoError(t, err)
	assert.Equal(t, gjson.GetBytes(settings, "hooks.preToolUse.#.command").Raw, gjson.GetBytes(settings, "hooks.beforeShellExecution.#.command").Raw)

	require.NoError(t, os.Mkdir(filepath.Join(dir, ".codex"), 0o700))
	require.NoError(t, os.Symlink("../linked.json", filepath.Join(dir, ".codex/hooks.json")))
	assert.Zero(t, send("hook install codex", "").code)
	assert.FileExists(t, filepath.Join(dir, "linked.json"))
}
