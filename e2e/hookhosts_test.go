package e2e

import (
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"
)

func TestOpencodesPluginIsInstalledCheckedAndRemoved(t *testing.T) {
	const plugin = ".opencode/plugins/employee.js"
	p := newProject(t, hooked)
	write(t, p.root, plugin, "export const Mine = () => ({});\n")
	for _, change := range []string{"install", "uninstall"} {
		output, code := p.sh("project", "employee hook "+change+" opencode", "")
		assert.Equal(t, 1, code)
		assert.Contains(t, output, "it is not our plugin")
	}

	p.must("project", "rm "+plugin+` && mv employee.md "it's.md" && employee hook install opencode -c "it's.md"`)
	assert.Contains(t, p.must("project", `employee hook install opencode -c "it's.md"`), "already")
	assert.Contains(t, p.must("project/sub", "employee hook status opencode"), filepath.Join(p.root, "it's.md"))

	output, code := p.sh("project", "echo 'throw 1;' >> "+plugin+" && employee hook status opencode", "")
	assert.Equal(t, 2, code)
	assert.Contains(t, output, "it was changed")

	p.must("project", "employee hook uninstall opencode")
	assert.NoFileExists(t, filepath.Join(p.root, plugin))
}

func TestStatusKnowsWhenCopilotSkipsItsHooks(t *testing.T) {
	p := newProject(t, hooked)
	assertOff := func(dir, line, why string) {
		t.Helper()
		output, code := p.sh(dir, line, "")
		assert.NotZero(t, code)
		assert.Contains(t, output, why)
	}
	p.must("project", "employee hook install copilot && git add . && git commit -qm one && git worktree add -q ../tree")
	assertOff("project", "employee hook status", "does not trust this folder")

	write(t, p.top, ".home/.copilot/config.json", "// Managed.\n"+`{"trustedFolders":[`+strconv.Quote(p.root)+`]}`)
	p.must("project", "employee hook status")
	p.must("tree", "employee hook status")

	write(t, p.root, ".claude/settings.json", `{"disableAllHooks":true}`)
	assertOff("project", "employee hook status", "disableAllHooks")
	assertOff("tree", "employee hook install copilot --project sub", "only at the root of a repository")
}

func TestAnApprovalPassesAllOfCopilotsEntriesOnce(t *testing.T) {
	p := newProject(t, hooked)
	p.must("project", "employee hook install copilot && employee hook install claude")
	decisions := func(second string) (all []string) {
		event := eventIn(p.root, "PreToolUse", `,"timestamp":"2027-01-01T00:00:`+second+`Z","tool_name":"Bash","tool_input":{"command":"terraform apply"}`)
		for _, entry := range []string{"copilot", "claude", "claude --only-in ."} {
			output, code := p.sh("project", `COPILOT_PROJECT_DIR="$PWD" employee hook --project-contract employee.md `+entry, event)
			assert.Zero(t, code, output)
			all = append(all, gjson.Get(output, "permissionDecision").Str)
		}
		return all
	}
	refused := []string{"deny", "deny", "deny"}
	assert.Equal(t, refused, decisions("01"))
	id := gjson.Get(p.must("project", "employee approvals --json"), "id").Str
	p.must("project", "employee approve "+id)
	assert.Equal(t, []string{"", "", ""}, decisions("02"))
	assert.Equal(t, refused, decisions("03"))
}
