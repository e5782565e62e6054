package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Fish can be asked what it would offer, with no terminal. The other shells'
// scripts make the same calls to our programs.
func TestCompletionInAShell(t *testing.T) {
	if _, err := exec.LookPath("fish"); err != nil {
		t.Skip("install fish")
	}
	dir := t.TempDir()
	write(t, dir, "agents/a.md", head)
	t.Setenv("HOME", dir)
	for typed, want := range map[string]string{
		"employee ex":                  "explain export",
		"employee hook install c":      "claude codex copilot cursor",
		"employee export --format s":   "skill",
		"employee check --task-":       "--task-id",
		"employee-lint --format g":     "github gitlab",
		"employee-lint --st":           "--strict",
		"employee-lint --strict agent": "agents/",
	} {
		output, _ := run(t, dir, "", "fish", "--no-config", "-c",
			`employee completion fish | source; employee-lint --completion fish | source; complete -C $argv[1] | cut -f1 | sort`, typed)
		assert.Equal(t, want, strings.Join(strings.Fields(output), " "), typed)
	}
}
