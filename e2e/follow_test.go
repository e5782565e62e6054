package e2e

import (
	"bufio"
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStreamFollowsItsContract(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "employee.md", head)
	cmd := inDir(dir, "employee", "admit", "--stream")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	in, err := cmd.StdinPipe()
	require.NoError(t, err)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	answers := bufio.NewScanner(out)
	admit := func() string {
		fmt.Fprintln(in, `{"action":"work","cost":1}`)
		require.True(t, answers.Scan())
		return answers.Text()
	}
	require.Contains(t, admit(), `"effect":"allow"`)

	for _, step := range []struct{ source, want string }{
		{strings.Replace(head, "active", "suspended", 1), "not active"},
		{"role: 1", "cannot be used"},
		{head + "economy: {budget_limit: 1}", "1 already spent"},
	} {
		write(t, dir, "employee.md", step.source)
		time.Sleep(time.Second)
		assert.Contains(t, admit(), step.want)
		assert.Contains(t, admit(), step.want)
		fmt.Fprintln(in, `{"op":"prompt"}`)
		require.True(t, answers.Scan())
		assert.Equal(t, step.source != "role: 1", strings.Contains(answers.Text(), `"prompt"`))
	}
	require.NoError(t, in.Close())
	require.NoError(t, cmd.Wait())
	assert.Regexp(t, `^employee: reloaded .*\nemployee: .* cannot be used.*\nemployee: reloaded .*\n$`, stderr.String())
}

func TestAStreamReadsAContractFromAPipeOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "employee.md", head+"identity: {agent_id: clerk}")
	output, code := run(t, dir, "", "bash", "-c", `(sleep 1; echo '{"action":"work"}') | employee admit --stream -c <(cat employee.md)`)
	assert.Zero(t, code)
	assert.Contains(t, output, `"effect":"allow"`)
}

func TestTheSDKsClientHearsThatItsToolsChanged(t *testing.T) {
	for _, version := range []string{"2025-11-25", "2026-07-28"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			write(t, dir, "employee.md", head+"permissions: {tool_access: [act]}")
			changed := make(chan struct{}, 8)
			session := connect(t, inDir(dir, "employee", "mcp", "--", "mcp-server"), version, &mcp.ClientOptions{
				ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changed <- struct{}{} },
			})
			list := func() (names []string) {
				for tool, err := range session.Tools(t.Context(), nil) {
					require.NoError(t, err)
					names = append(names, tool.Name)
				}
				return names
			}
			require.Equal(t, []string{"act"}, list())

			write(t, dir, "employee.md", head+"permissions: {tool_access: [hidden]}")
			select {
			case <-changed:
			case <-time.After(time.Minute):
				require.Fail(t, "the client was not told")
			}
			assert.Equal(t, []string{"hidden"}, list())
			assert.Contains(t, callTool(t, session, "act", `{}`), "not in tool_access")
			assert.Equal(t, "done", callTool(t, session, "hidden", `{}`))
		})
	}
}
