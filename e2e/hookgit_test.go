package e2e

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheHookAsksWhenGitWouldSweepAwayAProtectedFile(t *testing.T) {
	const editBase = "echo '# more' >> agents/base.yaml"
	for _, c := range []struct {
		name, state  string
		asks, passes []string
	}{
		{
			name: "committed", state: "echo more >> sub/keep && touch new && touch -t 200101010000 employee.md agents/base.yaml",
			asks: []string{
				"git checkout HEAD~1 -- .", "git restore --source other .", "git checkout other agents",
				"git clean -fdx", "git clean -fX", "git stash --all", "cd sub && git clean -fx :/",
			},
			passes: []string{
				"git restore .", "git checkout -- agents", "git checkout HEAD -- .", "git checkout main -- .", "git checkout . sub", "git clean -fd",
				"git stash -u", "git reset --hard", "git checkout -f other", "git checkout HEAD~1 -- sub", "git clean -ndx",
				"git -C sub clean -fdx", "git clean -fdx -e .claude",
			},
		},
		{
			name: "modified", state: editBase,
			asks: []string{
				"git restore agents", "git checkout -- agents", "git checkout .", "git checkout agents sub", "git restore '*.yaml'", "git restore ':!sub'",
				"git -C sub restore ..", "cd sub && git restore :/", "git stash", "git stash push agents/", "git reset --hard",
				"git checkout -f other", "git switch --discard-changes other",
			},
			passes: []string{
				"git restore sub", "cd sub && git restore .", "git restore --staged .", "git restore . ':!agents'", "git restore '*.go'", "git clean -fd",
				"git stash push sub", "git stash list", "git reset", "git checkout other", "git checkout -f sub", "git checkout -b new", `git checkout "$B"`,
			},
		},
		{
			name: "untracked", state: "git rm -rq --cached .claude",
			asks:   []string{"git clean -fd", "git clean -f .", "git stash -u", "git -C .claude clean -f"},
			passes: []string{"git clean -f", "git clean -fd sub", "git clean -fd -e .claude/", "git restore .", "git stash"},
		},
		{
			name: "in a protected folder", state: "mkdir -p .github/hooks && touch .github/hooks/more.json",
			asks: []string{"git clean -fd"}, passes: []string{"git restore ."},
		},
		{name: "with a bare name", state: "touch opencode.json", asks: []string{"git clean -f"}, passes: []string{"git restore ."}},
		{
			name: "behind a link", state: "mv agents shared && ln -s shared agents && git add -A && git commit -qm link",
			passes: []string{"git clean -fd", "git restore ."},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t, head+"spec: {extends: [agents/base.yaml]}\n")
			write(t, p.root, "agents/base.yaml", head)
			p.must("project", "git checkout -qb main && employee hook install claude && git add -A && git commit -qm start && "+c.state)
			answer := func(command string) string {
				event := eventIn(p.root, "PreToolUse", `,"tool_name":"Bash","tool_input":{"command":`+strconv.Quote(command)+`}`)
				output, _ := p.sh("project", "employee hook claude --project-contract employee.md", event)
				return output
			}
			for _, command := range c.asks {
				assert.Regexp(t, `"ask".*- protected: `, answer(command), command)
			}
			for _, command := range c.passes {
				assert.Empty(t, answer(command), command)
			}
		})
	}
}

func TestAnEditedContractDoesNotChangeItsOwnTestsOrAReplay(t *testing.T) {
	const stash = `{"tool": "Bash", "input": {"command": "git stash"}`
	p := newProject(t, head+"enforcement: {tests: ["+stash+", expect: allow}]}\n")
	write(t, p.root, "requests.jsonl", stash+"}\n")
	p.must("project", "git add -A && git commit -qm start && echo '# more' >> employee.md")

	checked, _ := p.sh("project", "employee check --stream", stash+"}\n")
	assert.Contains(t, checked, `"effect":"ask"`)
	p.must("project", "employee-lint employee.md")
	replayed, _ := p.sh("project", "employee replay requests.jsonl", "")
	assert.NotContains(t, replayed, "protected")
	assert.Contains(t, replayed, "1 request")
}
