package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

const proxied = head + `permissions: {tool_access: [ide, "mcp__s__a*"]}
guardrails: {prohibited_actions: [drop table, Never read .env], required_approval: [send mail, Read(private/**)]}
enforcement:
  costs: {mcp__s__asks_back: 1}
  gates: [{id: todo, why: Finish it., kind: pattern, pattern: TODO, paths: ["files/*.py"]}]
`

// serveMCP is a server on the official SDK, which logs each call that reaches it.
func serveMCP() {
	server := mcp.NewServer(&mcp.Implementation{Name: "sample"}, &mcp.ServerOptions{PageSize: 1})
	for _, name := range []string{"act", "asks_back", "hidden", "write_file"} {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)}, func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			if name == "asks_back" && req.Params.RequestState == "" {
				return &mcp.CallToolResult{RequestState: "theirs", InputRequests: mcp.InputRequestMap{"more": &mcp.ElicitParams{Message: "More?"}}}, nil
			}
			fmt.Fprintf(os.Stderr, "%s %s %s%d\n", name, req.Params.Arguments, req.Params.RequestState, len(req.Params.InputResponses))
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "done"}}}, nil
		})
	}
	server.AddResourceTemplate(&mcp.ResourceTemplate{Name: "files", URITemplate: "file:///{+path}"}, func(_ context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: req.Params.URI, Text: "content"}}}, nil
	})
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}

func connect(t *testing.T, cmd *exec.Cmd, version string, options *mcp.ClientOptions, roots ...*mcp.Root) *mcp.ClientSession { //nolint:staticcheck // Servers still take roots.
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, options)
	client.AddRoots(roots...) //nolint:staticcheck // As above.
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, &mcp.ClientSessionOptions{ProtocolVersion: version})
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func callTool(t *testing.T, session *mcp.ClientSession, name, arguments string) string {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	require.NoError(t, err)
	return fmt.Sprint(map[bool]string{true: "error: "}[result.IsError], result.Content[0].(*mcp.TextContent).Text)
}

func TestTheSDKsClientInBothEras(t *testing.T) {
	for _, version := range []string{"2025-11-25", "2026-07-28"} {
		t.Run(version, func(t *testing.T) {
			dir := t.TempDir()
			write(t, dir, "employee.md", proxied)
			var reached strings.Builder
			var questions []string
			answers := []string{"accept", "decline", "accept", "accept"}
			cmd := inDir(dir, "employee", "mcp", "--name", "s", "--", "mcp-server")
			cmd.Stderr = &reached
			session := connect(t, cmd, version, &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				questions = append(questions, req.Params.Message)
				return &mcp.ElicitResult{Action: answers[len(questions)-1]}, nil
			}})
			assert.Equal(t, version, session.InitializeResult().ProtocolVersion)
			var names []string
			for tool, err := range session.Tools(t.Context(), nil) {
				require.NoError(t, err)
				names = append(names, tool.Name)
			}
			assert.Equal(t, []string{"act", "asks_back", "write_file"}, names)

			assert.Equal(t, "done", callTool(t, session, "act", `{"do":"read"}`))
			assert.Regexp(t, `^error: (?s).*prohibited.*contract line 4`, callTool(t, session, "act", `{"do":"drop table"}`))
			assert.Regexp(t, `^error: (?s).*not in tool_access`, callTool(t, session, "hidden", `{}`))
			assert.Equal(t, "done", callTool(t, session, "act", `{"do":"send mail"}`))
			assert.Regexp(t, `^error: (?s).*did not approve`, callTool(t, session, "act", `{"do":"send mail"}`))
			assert.Regexp(t, `^mcp__s__act {"do":"send mail"}\nA person must approve`, questions[0])
			assert.Equal(t, "done", callTool(t, session, "asks_back", `{"do":"send mail"}`))
			assert.Len(t, questions, 4)
			require.NoError(t, session.Close())
			assert.Equal(t, "act {\"do\":\"read\"} 0\nact {\"do\":\"send mail\"} 0\nasks_back {\"do\":\"send mail\"} theirs1\n", reached.String())
			balance, _ := run(t, dir, "", "employee", "budget", "--json")
			assert.Equal(t, "1", gjson.Get(balance, "spent").Str)

			mute := connect(t, inDir(dir, "employee", "mcp", "--name", "s", "--", "mcp-server"), version, nil)
			assert.Regexp(t, `^error: A person must approve`, callTool(t, mute, "act", `{"do":"send mail"}`))
		})
	}
}

func TestTheSDKsClientReadsResourcesInEachRevision(t *testing.T) {
	for _, version := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"} {
		t.Run(version, func(t *testing.T) {
			dir := t.TempDir()
			write(t, dir, "employee.md", proxied)
			var question string
			session := connect(t, inDir(dir, "employee", "mcp", "--", "mcp-server"), version, &mcp.ClientOptions{
				ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
					question = req.Params.Message
					return &mcp.ElicitResult{Action: "accept"}, nil
				},
			})
			_, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "file:///srv/.env"})
			require.ErrorContains(t, err, `"Never read .env" is prohibited`)
			for _, uri := range []string{"file:///srv/notes.md", "file:///srv/private/a.md"} {
				result, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
				require.NoError(t, err)
				assert.Equal(t, "content", result.Contents[0].Text)
			}
			assert.Regexp(t, `^resources/read "file:///srv/private/a.md"\n`, question)
		})
	}
}

func TestTheTypeScriptSDKKeepsEachReason(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "employee.md", head+"guardrails: {prohibited_actions: [drop table, Never read .env], max_execution_time: 1}")
	output, code := run(t, dir, "", "node", filepath.Join(outside(t), "client.js"))
	require.Zero(t, code)
	for key, want := range map[string]string{
		"refusedTask": `"drop table" is prohibited`, "resource": `"Never read .env" is prohibited`,
		"slowCall": "max_execution_time of 1s", "slowTask": "cancelled", "serverSawCancellation": "true", "clientErrors": "[]",
	} {
		assert.Contains(t, gjson.Get(output, key).String(), want, key)
	}
}

func TestTheRealFilesystemServer(t *testing.T) {
	server := filepath.Join(outside(t), "node_modules/.bin/mcp-server-filesystem")
	for _, byRoots := range []bool{false, true} {
		dir := t.TempDir()
		files := filepath.Join(dir, "files")
		write(t, dir, "employee.md", proxied)
		write(t, files, "old.py", "TO\n")
		cmd, roots := inDir(dir, "employee", "mcp", "--", server, files), []*mcp.Root{} //nolint:staticcheck // Servers still take roots.
		if byRoots {
			cmd.Args, roots = cmd.Args[:len(cmd.Args)-1], append(roots, &mcp.Root{URI: "file://" + files}) //nolint:staticcheck // As above.
		}
		session := connect(t, cmd, "", nil, roots...)
		require.Eventually(t, func() bool { return strings.Contains(callTool(t, session, "list_allowed_directories", `{}`), files) }, time.Minute, 20*time.Millisecond)

		assert.NotContains(t, callTool(t, session, "write_file", `{"path":"good.py","content":"x = 1"}`), "error")
		assert.FileExists(t, filepath.Join(files, "good.py"))
		for _, path := range []string{"bad.py", filepath.Join(files, "bad.py")} {
			assert.Contains(t, callTool(t, session, "write_file", `{"path":"`+path+`","content":"TODO"}`), "Finish it.")
		}
		assert.NoFileExists(t, filepath.Join(files, "bad.py"))
		assert.Contains(t, callTool(t, session, "edit_file", `{"path":"old.py","edits":[{"oldText":"O","newText":"ODO"}]}`), "Finish it.")
		assert.Equal(t, "TO\n", callTool(t, session, "read_text_file", `{"path":"old.py"}`))
	}
}
