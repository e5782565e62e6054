package e2e

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/pgtest"
)

const asksToDeploy = head + "identity: {agent_id: fleet}\nguardrails: {required_approval: [terraform apply, send mail]}\n"

var toldToRun = regexp.MustCompile("`(employee approve [^`]+)`")

// runAsPerson runs the command that a refusal names, in a shell that has neither the contract nor the agent's variables.
func runAsPerson(t *testing.T, refusal string) {
	t.Helper()
	match := toldToRun.FindStringSubmatch(refusal)
	require.NotNil(t, match, refusal)
	cmd := inDir(t.TempDir(), "sh", "-c", match[1])
	cmd.Env = append(cmd.Env, "PGPASSWORD="+pgtest.Password)
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func TestOfTwentyRetriesOnePasses(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		f := fleet{t, t.TempDir(), url}
		write(t, f.dir, "employee.md", asksToDeploy)
		race := func() (allowed int, refusals map[string]bool) {
			outputs := make([][]byte, 20)
			var group sync.WaitGroup
			for i := range outputs {
				group.Go(func() { outputs[i], _ = f.command("admit", "--action", "send mail", "--cost", "1").CombinedOutput() }) // The text is checked.
			}
			group.Wait()
			refusals = map[string]bool{}
			for _, output := range outputs {
				if strings.HasPrefix(string(output), "allow") {
					allowed++
				} else {
					refusals[string(output)] = true
				}
			}
			return allowed, refusals
		}
		allowed, refusals := race()
		assert.Zero(t, allowed)
		require.Len(t, refusals, 1)
		for refusal := range refusals {
			assert.NotContains(t, refusal, pgtest.Password)
			runAsPerson(t, refusal)
		}
		allowed, refusals = race()
		assert.Equal(t, 1, allowed)
		assert.Len(t, refusals, 1)
		assert.EqualValues(t, 1, f.spent())
	})
}

func TestAHookThatCannotAskStoresTheQuestion(t *testing.T) {
	for _, h := range []struct{ host, event, tool, reason string }{
		{"codex", "PreToolUse", "Bash", "hookSpecificOutput.permissionDecisionReason"},
		{"gemini", "BeforeTool", "run_shell_command", "reason"},
		{"cursor", "preToolUse", "Shell", "agent_message"},
	} {
		t.Run(h.host, func(t *testing.T) {
			_, send := hookProject(t, asksToDeploy)
			refusal := func(description string) string {
				input := `{"command":"terraform apply","description":"` + description + `"}`
				return send("hook "+h.host+" --state it's", toolEvent(h.event, h.tool, input, "")).stdout.Get(h.reason).Str
			}
			runAsPerson(t, refusal("Apply"))
			assert.Empty(t, refusal("Apply, now that it is approved"))
			assert.NotEmpty(t, refusal("Again"))
		})
	}
}

func TestAHostThatAsksStoresNothing(t *testing.T) {
	_, send := hookProject(t, asksToDeploy)
	asked := send("hook claude", toolEvent("PreToolUse", "Bash", `{"command":"terraform apply"}`, ""))
	assert.Equal(t, "ask", asked.stdout.Get("hookSpecificOutput.permissionDecision").Str)
	assert.Empty(t, send("approvals --json", "").stdout.Raw)
}

func TestABorrowedHookLeavesAQuestionToTheHostsOwn(t *testing.T) {
	dir, send := hookProject(t, asksToDeploy)
	require.Zero(t, send("hook install cursor", "").code)
	refusal := func(args string) string {
		event := toolEvent("preToolUse", "Shell", `{"command":"terraform apply"}`, `,"cursor_version":"2","workspace_roots":["DIR"]`)
		return send("hook "+args, event).stdout.Get("agent_message").Str
	}
	runAsPerson(t, refusal("cursor"))
	assert.Empty(t, refusal("cursor"))
	assert.Empty(t, refusal("claude"))
	write(t, dir, "other.md", asksToDeploy)
	assert.Contains(t, refusal("claude -c other.md"), "A person must approve")
}

func TestTheProxyStoresWhatItsClientCannotAsk(t *testing.T) {
	for _, version := range []string{"2025-11-25", "2026-07-28"} {
		dir := t.TempDir()
		write(t, dir, "employee.md", asksToDeploy)
		session := connect(t, inDir(dir, "employee", "mcp", "--", "mcp-server"), version, nil)
		runAsPerson(t, callTool(t, session, "act", `{"do":"send mail","to":"a"}`))
		assert.Equal(t, "done", callTool(t, session, "act", `{"to":"a","do":"send mail"}`))
		assert.Contains(t, callTool(t, session, "act", `{"to":"a","do":"send mail"}`), "must approve")
	}
}

func TestAdmitWaitsForTheAnswer(t *testing.T) {
	for want, meanwhile := range map[int]string{0: asksToDeploy, 2: strings.Replace(asksToDeploy, "active", "suspended", 1)} {
		dir := t.TempDir()
		write(t, dir, "employee.md", asksToDeploy)
		cmd := inDir(dir, "employee", "admit", "--action", "send mail", "--wait", "5m")
		stderr, err := cmd.StderrPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		notice, err := bufio.NewReader(stderr).ReadString('\n')
		require.NoError(t, err)
		write(t, dir, "employee.md", meanwhile)
		runAsPerson(t, notice)
		_ = cmd.Wait() // The exit code is checked.
		assert.Equal(t, want, cmd.ProcessState.ExitCode())
	}
}

func TestTheChatExamplePostsEachQuestionOnce(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	posts := make(chan string, 10)
	var wasLimited atomic.Bool
	webhook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // The body is checked.
		if !wasLimited.Swap(true) {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		posts <- gjson.GetBytes(body, "text").Str
	}))
	defer webhook.Close()

	dir, send := hookProject(t, asksToDeploy)
	follow := inDir(dir, "employee", "approvals", "--follow", "--json")
	script := inDir(dir, "python3", filepath.Join(repository(t), "examples/approvals/to_chat.py"))
	script.Env = append(script.Env, "WEBHOOK_URL="+webhook.URL, "no_proxy=*")
	var err error
	script.Stdin, err = follow.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, follow.Start())
	require.NoError(t, script.Start())
	ended := make(chan error, 1)
	go func() { ended <- script.Wait() }()
	defer func() {
		assert.NoError(t, follow.Process.Kill())
		assert.NoError(t, <-ended)
		_ = follow.Wait() // It was killed.
	}()

	for action, shown := range map[string]string{"send mail <!channel>": "send mail &lt;!channel&gt;", "send mail again": "send mail again"} {
		id := send("admit --stream", `{"action":"`+action+`"}`+"\n").stdout.Get("approval").Str
		select {
		case post := <-posts:
			assert.Regexp(t, `(?s)^`+shown+`\nfleet needs approval.*\nemployee approve `+id+`$`, post)
		case err := <-ended:
			ended <- err
			require.FailNow(t, "the script ended")
		}
	}
}
