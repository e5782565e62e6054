package hook

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/runtime"
)

func TestAPanicAndASilentHostBlock(t *testing.T) {
	never, _ := io.Pipe()
	for says, input := range map[string]io.Reader{"broken": strings.NewReader(`{"hook_event_name":"PreToolUse"}`), "deadline": never} {
		ctx, cancel := context.WithCancelCause(t.Context())
		if says == "deadline" {
			cancel(errors.New(says))
		}
		var out, complaint strings.Builder
		code := Run(ctx, named(t, "codex"), Entry{}, console.Streams{In: input, Out: &out, Err: &complaint}, func(Start) (Agent, error) { panic("broken") })
		cancel(nil)
		assert.Equal(t, 2, code)
		assert.Empty(t, out.String())
		assert.Contains(t, complaint.String(), says)
	}
}

func TestADeadlineOnAStopNeverMeansContinue(t *testing.T) {
	in, sender := io.Pipe()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for _, part := range []string{`{"hook_event_name":"SubagentStop"}`, "\n"} { // The input never ends.
			_, _ = io.WriteString(sender, part)
		}
		cancel()
	}()
	assert.Equal(t, 1, Run(ctx, named(t, "claude"), Entry{}, console.Streams{In: in, Out: io.Discard, Err: io.Discard}, nil))
}

func named(t *testing.T, name string) *host.Host {
	t.Helper()
	h, err := host.Named(name)
	require.NoError(t, err)
	return h
}

func guardedProject(t *testing.T) (dir string, emp *runtime.Employee) {
	t.Helper()
	const contract = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n" +
		"guardrails: {prohibited_actions: [rm -rf], required_approval: [terraform apply]}\n"
	dir = t.TempDir()
	path := filepath.Join(dir, "employee.md")
	require.NoError(t, os.WriteFile(path, []byte(contract), 0o644))
	emp, err := runtime.Load(path)
	require.NoError(t, err)
	return dir, emp
}

func TestEveryHostsSettingsAreRefusedToTheAgent(t *testing.T) {
	dir, emp := guardedProject(t)
	write := func(path string) runtime.Effect {
		input := `{"file_path":` + strconv.Quote(filepath.Join(dir, path)) + `,"content":"{}"}`
		return emp.Check(runtime.Request{Tool: "Write", Input: []byte(input), Cwd: dir}).Effect
	}
	assert.Equal(t, runtime.Allow, write("other.json"))
	for _, h := range host.All {
		for _, path := range h.Protected() {
			assert.Equal(t, runtime.Deny, write(path), path)
		}
	}
}

func TestEachHostAnswersInItsOwnForm(t *testing.T) {
	forms := map[string]struct{ tool, key, allow, ask string }{
		"claude": {"Bash", "hookSpecificOutput.permissionDecision", "", "ask"},
		"codex":  {"Bash", "hookSpecificOutput.permissionDecision", "", "deny"},
		"gemini": {"run_shell_command", "decision", "", "deny"},
		"cursor": {"Shell", "permission", "{}\n", "deny"},
	}
	_, emp := guardedProject(t)
	open := Opener(func(Start) (Agent, error) { return Agent{emp, t.TempDir()}, nil })
	for name, form := range forms {
		h := named(t, name)
		answer := func(command string) string {
			payload := `{"hook_event_name":"` + h.Events[0].Name + `","tool_name":"` + form.tool + `","tool_input":{"command":"` + command + `"}}`
			var out strings.Builder
			require.Zero(t, Run(t.Context(), h, Entry{}, console.Streams{In: strings.NewReader(payload), Out: &out, Err: &out}, open), name)
			return out.String()
		}
		assert.Equal(t, form.allow, answer("ls"), name)
		assert.Equal(t, form.ask, gjson.Get(answer("terraform apply"), form.key).Str, name)
		assert.Equal(t, "deny", gjson.Get(answer("rm -rf x"), form.key).Str, name)
	}
}
