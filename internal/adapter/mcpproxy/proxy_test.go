package mcpproxy

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/runtime"
)

const (
	head       = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"
	guardrails = head + `permissions: {tool_access: [mcp__s__act]}
guardrails: {prohibited_actions: [drop table], required_approval: [send mail]}
`
	handshake     = `{"id":0,"method":"initialize","params":{"capabilities":{"elicitation":{}}}}`
	statelessMeta = `,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}`
	ping          = `{"id":9,"method":"ping"}`
)

// peer is the client or the server, which a test plays line by line.
type peer struct {
	t     *testing.T
	out   io.WriteCloser
	lines chan string
}

// newPeer also returns the proxy's ends of its pipes.
func newPeer(t *testing.T) (*peer, io.Reader, io.Writer) {
	fromPeer, out := io.Pipe()
	in, toPeer := io.Pipe()
	t.Cleanup(func() { assert.NoError(t, errors.Join(out.Close(), in.Close())) })
	p := &peer{t: t, out: out, lines: make(chan string, 16)}
	go func() {
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			p.lines <- scanner.Text()
		}
	}()
	return p, fromPeer, toPeer
}

func (p *peer) send(line string) {
	_, err := io.WriteString(p.out, line+"\n")
	require.NoError(p.t, err)
}

func (p *peer) next() gjson.Result { return gjson.Parse(<-p.lines) }

// passes sends a line, and expects it to be the next that the other side gets.
func (p *peer) passes(line string, other *peer) {
	p.t.Helper()
	p.send(line)
	assert.Equal(p.t, line, other.next().Raw)
}

func connect(t *testing.T) (p *proxy, client, server *peer) { return connectUnder(t, guardrails) }

func connectUnder(t *testing.T, source string) (p *proxy, client, server *peer) {
	c, err := contract.Parse([]byte(source))
	require.NoError(t, err)
	emp, err := runtime.Options{Approver: Approver}.New(c)
	require.NoError(t, err)
	return connectTo(t, emp)
}

func connectTo(t *testing.T, emp *runtime.Employee) (p *proxy, client, server *peer) {
	client, fromClient, toClient := newPeer(t)
	server, fromServer, toServer := newPeer(t)
	p = newProxy(emp, "s", "task", fromClient, toClient, toServer)
	p.dirs = []string{t.TempDir()}
	go p.readClient(t.Context())
	go p.readServer(fromServer)
	return p, client, server
}

func callTo(action, moreParams string) string {
	return `{"id":1,"method":"tools/call","params":{"name":"act","arguments":{"do":"` + action + `"}` + moreParams + `}}`
}

func TestOnlyAnAllowedCallReachesTheServer(t *testing.T) {
	_, client, server := connect(t)
	for action, says := range map[string]string{"drop table": "prohibited", "send mail": "cannot ask"} {
		client.send(callTo(action, ""))
		assert.Contains(t, client.next().Get("result.content.0.text").Str, says)
	}
	client.passes(callTo("file", ""), server)
	server.passes(`{"id":1,"result":{}}`, client)
}

func TestAListLosesItsForbiddenTools(t *testing.T) {
	_, client, server := connect(t)
	client.passes(`{"id":1,"method":"tools/list"}`, server)
	server.send(`{"id":1,"result":{"tools":[{"name":"hidden"},{"name":"act"}]}}`)
	assert.Equal(t, `[{"name":"act"}]`, client.next().Get("result.tools").Raw)
}

func TestEveryPageOfAFilteredListIsPrivate(t *testing.T) {
	_, client, server := connect(t)
	for _, tools := range []string{`{"name":"act"}`, `{"name":"hidden"},{"name":"act"}`} {
		client.passes(`{"id":1,"method":"tools/list"}`, server)
		server.send(`{"id":1,"result":{"tools":[` + tools + `],"cacheScope":"public"}}`)
		assert.JSONEq(t, `{"tools":[{"name":"act"}],"cacheScope":"private"}`, client.next().Get("result").Raw)
	}
	_, client, server = connectUnder(t, head)
	client.passes(`{"id":1,"method":"tools/list"}`, server)
	server.passes(`{"id":1,"result":{"tools":[{"name":"any"}],"cacheScope":"public"}}`, client)
}

func TestAListIsFilteredIfItsIDIsSharedOrItWasCancelled(t *testing.T) {
	const list = `{"id":9,"result":{"tools":[{"name":"hidden"}]}}`
	_, client, server := connect(t)
	client.passes(`{"id":9,"method":"tools/list"}`, server)
	client.passes(ping, server)
	server.passes(`{"id":9,"result":{}}`, client)
	server.send(list)
	assert.Equal(t, `[]`, client.next().Get("result.tools").Raw)

	client.passes(`{"id":9,"method":"tools/list"}`, server)
	client.passes(`{"method":"notifications/cancelled","params":{"requestId":9}}`, server)
	server.send(list)
	assert.Equal(t, `[]`, client.next().Get("result.tools").Raw)
}

func TestACallForATaskIsRefusedWithAnError(t *testing.T) {
	_, client, _ := connect(t)
	for action, says := range map[string]string{"drop table": "prohibited", "send mail": "cannot ask", `a","do":"b`: "twice"} {
		client.send(callTo(action, `,"task":{}`))
		assert.Contains(t, client.next().Get("error.message").Str, says)
	}
}

func TestAnErrorHasNoNullID(t *testing.T) {
	_, client, _ := connect(t)
	for line, code := range map[string]int{`{`: parseError, `[{`: parseError, `[]`: invalidRequest, `{"id":null,"method":"tools/call"}`: invalidRequest} {
		client.send(line)
		answer := client.next()
		assert.False(t, answer.Get("id").Exists(), line)
		assert.EqualValues(t, code, answer.Get("error.code").Int(), line)
	}
}

func TestApprovalAfterAHandshake(t *testing.T) {
	_, client, server := connect(t)
	client.passes(handshake, server)
	answer := func(action string) {
		client.send(callTo("send mail", ""))
		client.send(`{"id":` + client.next().Get("id").Raw + `,"result":{"action":"` + action + `"}}`)
	}
	answer("decline")
	assert.True(t, client.next().Get("result.isError").Bool())
	client.passes(ping, server)
	answer("accept")
	assert.Equal(t, callTo("send mail", ""), server.next().Raw)
}

func TestAStatelessApprovalIsUsedOnce(t *testing.T) {
	_, client, server := connect(t)
	client.send(callTo("send mail", statelessMeta))
	state := client.next().Get("result.requestState").Raw
	approved := callTo("send mail", statelessMeta+`,"requestState":`+state+`,"inputResponses":{"approval":{"action":"accept"}}`)
	client.send(approved)
	assert.Equal(t, callTo("send mail", statelessMeta), server.next().Raw)
	client.send(approved)
	assert.Contains(t, client.next().Get("result.content.0.text").Str, "used already")
}

func TestCancellingACallWithdrawsItsQuestion(t *testing.T) {
	p, client, server := connect(t)
	client.passes(handshake, server)
	client.send(callTo("send mail", ""))
	id := client.next().Get("id").Raw
	client.passes(`{"method":"notifications/cancelled","params":{"requestId":1}}`, server)
	assert.Equal(t, id, client.next().Get("params.requestId").Raw)
	client.send(`{"id":` + id + `,"result":{"action":"accept"}}`)
	p.awaitDecisions()
	client.passes(ping, server)
}

func TestMalformedAndOversizedMessagesAreAnswered(t *testing.T) {
	_, client, server := connect(t)
	padding := strings.Repeat("x", strictjson.MaxSize)
	for line, says := range map[string]string{`{"id":1,`: "not valid JSON", `[]`: "batch", callTo(padding, ""): "16 MiB"} {
		client.send(line)
		assert.Contains(t, client.next().Raw, says)
	}
	client.passes(ping, server)
	server.send(`{"result":"` + padding + `","id":9}`)
	answer := client.next()
	assert.Equal(t, "9", answer.Get("id").Raw)
	assert.Contains(t, answer.Get("error.message").Str, "16 MiB")
}

func TestWhatADeadServerOwedIsAnswered(t *testing.T) {
	p, client, server := connect(t)
	client.passes(ping, server)
	p.readServer(strings.NewReader(`{"id":9,"res`))
	require.EqualError(t, p.finish(errors.New("exit status 3"), false), "the server ended (exit status 3)")
	assert.Contains(t, client.next().Get("error.message").Str, "before it answered")
}
