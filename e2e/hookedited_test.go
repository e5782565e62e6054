package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// setJSON changes a value in a file of the project, or with nil removes it.
func (p project) setJSON(file, path string, value any) {
	data, err := os.ReadFile(filepath.Join(p.root, file))
	require.NoError(p.t, err)
	if value == nil {
		data, err = sjson.DeleteBytes(data, path)
	} else {
		data, err = sjson.SetBytes(data, path, value)
	}
	require.NoError(p.t, err)
	write(p.t, p.root, file, string(data))
}

func TestHookStatusJudgesAnEditedEntry(t *testing.T) {
	self, err := exec.LookPath("employee")
	require.NoError(t, err)
	const line, fault, warning = "employee hook claude --project-contract employee.md", "faults", "warnings"
	const claude, gemini, cursor = "hooks.PreToolUse.0.hooks.0.", "hooks.BeforeTool.0.hooks.0.", "hooks.preToolUse.0."
	files := map[string]string{
		"claude": ".claude/settings.json", "gemini": ".gemini/settings.json", "cursor": ".cursor/hooks.json", "copilot": ".github/hooks/employee.json",
	}
	for _, c := range []struct {
		host, path string
		value      any
		kind, says string
	}{
		{"claude", claude + "command", line + " >/dev/null", fault, "redirected"},
		{"claude", claude + "command", line + " </dev/null", fault, "redirected"},
		{"claude", claude + "command", line + " &", fault, "plain command"},
		{"claude", claude + "command", line + " --help", fault, "asks for help"},
		{"claude", claude + "command", line + " --nope", fault, "--nope"},
		{"claude", claude + "command", line + " -c employee.md", fault, "both"},
		{"claude", claude + "command", line + " --only-in sub", fault, "another project"},
		{"claude", claude + "command", "employee hook status claude", fault, "other words"},
		{"claude", claude + "async", true, fault, "async"},
		{"claude", claude + "if", "Bash(git *)", fault, "does not write"},
		{"claude", claude + "type", "prompt", fault, "is not run"},
		{"claude", "hooks.PreToolUse.0", map[string]string{"type": "command", "command": line}, fault, "not in a list"},
		{"gemini", gemini + "timeout", 30, fault, "no time to decide"},
		{"cursor", "version", nil, fault, "version"},
		{"claude", claude + "onFailure", nil, warning, "onFailure"},
		{"claude", claude + "command", line + " 2>/dev/null", warning, "standard error"},
		{"claude", "hooks.PostToolUse.0.hooks.0.async", true, warning, "PostToolUse"},
		{"claude", "hooks.Stop.0.hooks.0.command", line + " --state other", warning, "another contract, state or store"},
		{"cursor", cursor + "failClosed", false, warning, "failClosed"},
		{"copilot", "hooks.PreToolUse.0.timeoutSec", 5, warning, "gives up"},
		{"claude", claude + "command", self + " hook --project-contract=employee.md claude", "", ""},
		{"claude", claude + "timeout", 600, "", ""},
		{"claude", claude + "async", false, "", ""},
		{"claude", claude + "statusMessage", "Checking", "", ""},
		{"claude", "hooks.PreToolUse.0.hooks.1", map[string]any{"type": "command", "command": line, "async": true}, "", ""},
		{"cursor", cursor + "type", "command", "", ""},
	} {
		p := newProject(t, head)
		write(t, p.top, ".home/.copilot/config.json", `{"trustedFolders":["`+p.root+`"]}`)
		p.must("project", "employee hook install "+c.host)
		status := "employee hook status --json " + c.host
		before := p.must("project", status)
		require.NotContains(t, before, "hook install")
		p.setJSON(files[c.host], c.path, c.value)
		after, code := p.sh("project", status, "")
		assert.Equal(t, c.kind == fault, code != 0, after)
		if c.kind == "" {
			assert.Equal(t, before, after)
			continue
		}
		assert.Contains(t, gjson.Get(after, "0."+c.kind).Raw, c.says, after)
		p.must("project", "employee hook install "+c.host)
		assert.Equal(t, before, p.must("project", status))
	}
}

func TestHookStatusJudgesThePersonalEntry(t *testing.T) {
	p := newProject(t, head)
	p.must("project", "employee hook install claude")
	p.setJSON(".claude/settings.local.json", "hooks.PreToolUse.0.hooks.0.async", true)
	output, code := p.sh("project/sub", "employee hook status", "")
	assert.Equal(t, 2, code)
	assert.Contains(t, output, "subdirectory is not held")
}

func TestHookStatusFindsAHookThatGeminiDisablesByName(t *testing.T) {
	p := newProject(t, head)
	p.must("project", "employee hook install gemini")
	p.setJSON(".gemini/settings.json", "hooks.BeforeTool.0.hooks.0.name", "contract")
	p.setJSON(".gemini/settings.json", "hooksConfig.disabled", []string{"contract"})
	output, _ := p.sh("project", "employee hook status", "")
	assert.Contains(t, output, "hooksConfig.disabled")
}

func TestABareHookInstallKeepsWhatTheTeamInstalled(t *testing.T) {
	for _, name := range []string{"claude", "gemini", "cursor", "opencode"} {
		const named = head + "identity: {agent_id: a}\n"
		p := newProject(t, named)
		write(t, p.root, "agents/dev.md", named)
		store := "postgres:///db?host=" + p.top // Nothing connects to it.
		p.must("project", "employee hook install "+name+" -c agents/dev.md --state .state --timeout 5s --store '"+store+"'")
		p.must("project", "git add -A && git commit -qm start && git clone -q . ../clone")
		p.must("clone", "employee hook install "+name+" && git diff --exit-code && rm employee.md")
		p.must("clone/sub", "employee hook install "+name+" && git diff --exit-code -- :/ ':!../employee.md'")
		assert.NotContains(t, p.must("clone/sub", "employee hook status "+name), "hook install")
		if name != "claude" {
			continue
		}
		installed := func() string { return p.commands("project/.claude/settings.json", "PreToolUse")[0] }
		p.must("project", "employee hook install claude -c employee.md --timeout 20s")
		assert.Equal(t, "employee hook claude --project-contract employee.md --state .state --store '"+store+"'", installed())
		p.must("project", "employee hook uninstall claude && employee hook install claude")
		assert.Equal(t, "employee hook claude --project-contract employee.md", installed())

		output, code := p.sh("clone", "mv agents/dev.md employee.md && employee hook install claude", "")
		assert.NotZero(t, code)
		assert.Contains(t, output, "name another with -c")
	}
}

func TestHookInstallMakesPinnedPathsPortable(t *testing.T) {
	for pinned, want := range map[string]string{
		"-c TOP/gone/agents/dev.md --state TOP/gone/.state --timeout 5s": "agents/dev.md --state .state --timeout 5s",
		"-c TOP/gone/employee.md --state TOP/elsewhere":                  "employee.md",
		"-c TOP/gone/other.md":                                           "employee.md",
		"-c TOP/clone/employee.md":                                       "employee.md",
		"-c TOP/project/agents/dev.md --state TOP/state":                 "agents/dev.md --state TOP/state",
		"-c TOP/company/employee.md":                                     "TOP/company/employee.md",
	} {
		p := newProject(t, head)
		for _, contract := range []string{"project/agents/dev.md", "clone/employee.md", "company/employee.md"} {
			write(t, p.top, contract, head)
		}
		line := "/gone/bin/employee hook codex " + strings.ReplaceAll(pinned, "TOP", p.top)
		for _, dir := range []string{"project", "clone"} {
			write(t, p.top, dir+"/.codex/hooks.json", `{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"`+line+`"}]}]}}`)
		}
		p.must("project", "employee hook install codex")
		want = "employee hook codex --project-contract " + strings.ReplaceAll(want, "TOP", p.top)
		assert.Equal(t, []string{want}, p.commands("project/.codex/hooks.json", "PreToolUse"), pinned)
	}
}
