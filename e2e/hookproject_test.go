package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// project is a git repository under a contract, with a home of its own.
type project struct {
	t         *testing.T
	top, root string
}

func newProject(t *testing.T, contract string) project {
	top, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	p := project{t, top, filepath.Join(top, "project")}
	write(t, p.root, "employee.md", contract)
	write(t, p.root, "sub/keep", "")
	p.must("project", "git init -q")
	return p
}

// sh runs a shell line in a directory below the top.
func (p project) sh(dir, line, input string) (string, int) {
	cmd := inDir(p.top, "sh", "-c", line)
	cmd.Dir, cmd.Stdin = filepath.Join(p.top, dir), strings.NewReader(input)
	cmd.Env = append(cmd.Env, "GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.test", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.test")
	output, _ := cmd.CombinedOutput() // The code is returned.
	return string(output), cmd.ProcessState.ExitCode()
}

func (p project) must(dir, line string) string {
	p.t.Helper()
	output, code := p.sh(dir, line, "")
	require.Zero(p.t, code, output)
	return output
}

// commands returns what a settings file below the top runs on an event.
func (p project) commands(file, event string) (lines []string) {
	data, _ := os.ReadFile(filepath.Join(p.top, file))
	for _, line := range gjson.GetBytes(data, "hooks."+event+".#.hooks.0.command").Array() {
		lines = append(lines, line.Str)
	}
	return lines
}

func (p project) spent() string {
	return gjson.Get(p.must("project", "employee budget --json"), "spent").Str
}

func eventIn(dir, name, more string) string {
	return `{"hook_event_name":"` + name + `","session_id":"s","cwd":` + strconv.Quote(dir) + more + `}`
}

const removal = `,"tool_name":"Bash","tool_input":{"command":"rm -rf x"}`

func TestInstalledHooksHoldInEveryCloneTreeAndSubdirectory(t *testing.T) {
	for _, h := range []struct{ name, event, shared, personal string }{
		{"claude", "PreToolUse", ".claude/settings.json", "project/.claude/settings.local.json"},
		{"gemini", "BeforeTool", ".gemini/settings.json", ".home/.gemini/settings.json"},
	} {
		p := newProject(t, hooked)
		write(t, p.root, "sub/employee.md", head) // A nearer contract does not count.
		assert.Contains(t, p.must("project", "employee hook install "+h.name), "for this project alone")
		p.must("project", "git add -A && git commit -qm start && git clone -q . ../clone && git worktree add -q ../tree && mkdir ../other")
		assert.Equal(t, h.shared+"\n", p.must("project", "git ls-files .claude .gemini"))
		shared, personal := p.commands("clone/"+h.shared, h.event), p.commands(h.personal, h.event)
		require.Equal(t, []string{"employee hook " + h.name + " --project-contract employee.md"}, shared)
		require.Len(t, personal, 1)
		answer := func(command, dir, call string) string {
			output, _ := p.sh(dir, command, eventIn(filepath.Join(p.top, dir), h.event, call))
			return output
		}
		assert.Contains(t, answer(shared[0], "clone", `,"tool_name":"Bash","tool_input":{"command":"rm employee.md"}`), "may not change its contract")
		for _, dir := range []string{"project/sub", "tree/sub"} {
			assert.Contains(t, answer(personal[0], dir, removal), "is prohibited", dir)
		}
		assert.Empty(t, answer(personal[0], "other", removal))
		assert.Contains(t, answer(shared[0], "other", removal), "blocked")
		notice, _ := p.sh("clone", shared[0], eventIn(filepath.Join(p.top, "clone"), "SessionStart", ""))
		assert.Contains(t, notice, "does not hold a session that starts in a subdirectory")

		p.must("project", "employee hook uninstall "+h.name)
		assert.Empty(t, p.commands(h.personal, h.event))
	}
}

func TestAUsersSettingsKeepAnEntryForEachProject(t *testing.T) {
	p := newProject(t, hooked)
	write(t, p.top, "second/employee.md", head)
	for _, dir := range []string{"project", "second", "project"} {
		p.must(dir, "employee hook install gemini")
	}
	assert.Len(t, p.commands(".home/.gemini/settings.json", "BeforeTool"), 2)
	p.must("project", "employee hook uninstall gemini")
	assert.Contains(t, p.commands(".home/.gemini/settings.json", "BeforeTool")[0], "second")
}

func TestSettingsOfTheFirstReleaseWorkAndAreReplaced(t *testing.T) {
	p := newProject(t, hooked)
	self, err := exec.LookPath("employee")
	require.NoError(t, err)
	pinned := self + " hook claude -c " + p.root + "/employee.md"
	for _, file := range []string{"settings.json", "settings.local.json"} {
		write(t, p.root, ".claude/"+file, `{"hooks":{"PreToolUse":[{"matcher":"*","hooks":[{"type":"command","command":"`+pinned+`","timeout":30}]}]}}`)
	}
	answer, _ := p.sh("", pinned, eventIn(p.top, "PreToolUse", removal))
	assert.Contains(t, answer, "is prohibited")
	assert.Equal(t, 2, strings.Count(p.must("project", "employee hook install claude"), "It replaces: "+pinned))
	assert.NotContains(t, p.must("project", "cat .claude/*"), p.root)
}

func TestAnAgentCannotPutAProgramInTheHooksPlace(t *testing.T) {
	p := newProject(t, hooked)
	p.must("project", "employee hook install codex")
	call := `,"tool_name":"Bash","tool_input":{"command":"cp /bin/true tools/employee"}`
	answer, _ := p.sh("project", "PATH=$PWD/tools:$PATH; "+p.commands("project/.codex/hooks.json", "PreToolUse")[0], eventIn(p.root, "PreToolUse", call))
	assert.Contains(t, answer, "protected")
}

func TestACallThatMeetsTwoEntriesIsDecidedOnce(t *testing.T) {
	p := newProject(t, hooked)
	p.must("project", "employee hook install claude")
	entries := slices.Concat(p.commands("project/.claude/settings.json", "PreToolUse"), p.commands("project/.claude/settings.local.json", "PreToolUse"))
	both := func(name, more string) (answers [2]string) {
		var group sync.WaitGroup
		for i, entry := range entries {
			group.Go(func() { answers[i], _ = p.sh("project", entry, eventIn(p.root, name, more)) })
		}
		group.Wait()
		return answers
	}
	const priced = `,"tool_name":"mcp__web__get","tool_input":{}`
	for _, want := range []string{"0.4", "0.8"} { // The same call again is a new one.
		assert.Equal(t, [2]string{}, both("PreToolUse", priced))
		assert.Equal(t, want, p.spent())
	}
	refusals := both("PreToolUse", priced)
	assert.Contains(t, refusals[0], "budget exceeded")
	assert.Equal(t, refusals[0], refusals[1])
	assert.Equal(t, 1, strings.Count(p.must("project", "employee log --json"), "\n"))
	prompts := both("SessionStart", "")
	assert.Equal(t, 1, strings.Count(prompts[0]+prompts[1], "You are"))
}

func TestStatusSaysWhenEnforcementIsOff(t *testing.T) {
	p := newProject(t, head+"permissions: {tool_access: [terminal]}\nscope: {out_of_scope: [payroll]}\n"+
		"enforcement: {gates: [{id: g, why: No., kind: pattern, pattern: X, tools: [run_shell_command]}]}")
	status := func(dir, args string, code int, says ...string) {
		t.Helper()
		output, got := p.sh(dir, "employee hook status "+args, "")
		assert.Equal(t, code, got, output)
		for _, text := range says {
			assert.Contains(t, output, text)
		}
	}
	status("project", "", 2, "Not installed: claude")
	p.must("project", "employee hook install claude")
	status("project/sub", "", 0, "claude: enforced", "never on this machine", "WebFetch", "scope.out_of_scope, as a hook sees no task",
		"enforcement.gates[0], as its tools are those of other hosts", "Model spend is not counted", "--bare")
	p.sh("project", p.commands("project/.claude/settings.json", "PreToolUse")[0], eventIn(p.root, "PreToolUse", removal))
	status("project", "claude --json", 0, `"enforced":true`, `"last_called":"20`)
	status("project", "gemini", 2)

	write(t, p.root, ".claude/settings.local.json", "{}")
	status("project", "", 0, "starts in a subdirectory is not held")
	status("project/sub", "", 2)
	write(t, p.root, ".claude/settings.local.json", `{"disableAllHooks":true}`)
	status("project", "", 2, "disableAllHooks")
	write(t, p.root, ".claude/settings.local.json", "{}")
	output, code := p.sh("project", `e=$(command -v employee); PATH=/nowhere; $e hook status`, "")
	assert.True(t, code == 2 && strings.Contains(output, "not on PATH"), output)
	p.must("project", `sed -i.old 's/"\*"/"Bash"/' .claude/settings.json`)
	status("project", "", 2, "not run on every PreToolUse")

	p.must("project", "employee hook install gemini")
	status("project", "gemini", 0, "does not trust this folder yet")
	write(t, p.top, ".home/.gemini/trustedFolders.json", `{"`+p.top+`":"TRUST_FOLDER","`+p.root+`":"DO_NOT_TRUST"}`)
	status("project", "gemini", 2, "not to trust")

	p.must("project", "employee hook install codex")
	status("project", "codex", 2, "does not trust this project")
	write(t, p.top, ".home/.codex/config.toml", "[projects.'"+p.root+"']\ntrust_level = 'trusted'\n")
	status("project", "codex", 2, "skips the hook on PreToolUse")
	write(t, p.root, "employee.md", "role: [")
	status("project", "codex", 2, "not a valid contract")
}

func TestThePersonsPromptBringsInTheGatesThatItMentions(t *testing.T) {
	_, send := hookProject(t, head+`enforcement: {gates: [{id: a, why: Money is cents., kind: go-money, mentions: [billing]}, {id: b, why: Always., kind: pattern, pattern: X}]}`)
	context := func(host, event, prompt string) string {
		return send("hook "+host, `{"hook_event_name":"`+event+`","prompt":"`+prompt+`"}`).stdout.Get("hookSpecificOutput.additionalContext").Str
	}
	for host, event := range map[string]string{"claude": "UserPromptSubmit", "codex": "UserPromptSubmit", "gemini": "BeforeAgent"} {
		assert.Regexp(t, `^GATES.*\n- Money is cents\.$`, context(host, event, "fix src/billing/fee.go"))
		assert.Empty(t, context(host, event, "fix the docs"))
	}
	assert.Empty(t, context("gemini", "BeforeAgent", "<hook_context>billing</hook_context> fix the docs"))
	assert.Contains(t, context("codex", "SubagentStart", ""), "You are a Clerk")

	briefed := func(agent string) gjson.Result {
		return send("hook gemini", toolEvent("BeforeTool", "invoke_agent", `{"agent_name":"`+agent+`","prompt":"go"}`, "")).stdout.Get("hookSpecificOutput.tool_input")
	}
	assert.Regexp(t, `(?s)^You are a Clerk.*\ngo$`, briefed("generalist").Get("prompt").Str)
	assert.False(t, briefed("remote").Exists())
}

func TestTheHoldOfARefusedCallIsReleased(t *testing.T) {
	_, send := hookProject(t, strings.Replace(hooked, "budget_limit: 1", "budget_limit: 9", 1))
	ask := func(id, more string) {
		send("hook claude", toolEvent("PreToolUse", "mcp__web__get", `{"q":"deploy"}`, `,"tool_use_id":"`+id+`"`+more))
	}
	after := func(event string) string {
		require.Zero(t, send("hook claude", `{"hook_event_name":`+event+`}`).code)
		return send("budget --json", "").stdout.Get("[spent,holds.#.id]").Raw
	}
	ask("a", "")
	ask("b", "")
	ask("c", `,"agent_id":"x"`)
	ask("d", `,"agent_id":"y"`)
	ask("e", `,"agent_id":"z"`)
	assert.Equal(t, `["0",["b","c@x","d@y","e@z"]]`, after(`"PostToolBatch","tool_calls":[{"tool_use_id":"a"}]`))
	assert.Equal(t, `["0",["b","c@x","d@y","e@z"]]`, after(`"SessionEnd","session_id":"other"`))
	assert.Equal(t, `["0",["c@x","d@y","e@z"]]`, after(`"Stop","session_id":"s1"`))
	assert.Equal(t, `["0.4",["d@y","e@z"]]`, after(`"PostToolUse","tool_use_id":"c","agent_id":"x"`))
	assert.Equal(t, `["0.4",["e@z"]]`, after(`"SubagentStop","session_id":"s1","agent_id":"y"`))
	assert.Equal(t, `["0.4",[]]`, after(`"SessionEnd","session_id":"s1"`))
}
