//go:build unix

package e2e

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// wire is the proxy in front of a shell script. In front of cat, whatever
// reaches the server comes back, so a test can also play the server's answers.
type wire struct {
	t   *testing.T
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func newWire(t *testing.T, script string) *wire {
	dir := t.TempDir()
	write(t, dir, "employee.md", proxied)
	w := &wire{t: t, cmd: inDir(dir, "employee", "mcp", "--name", "s", "--", "sh", "-c", script)}
	var err error
	w.in, err = w.cmd.StdinPipe()
	require.NoError(t, err)
	out, err := w.cmd.StdoutPipe()
	require.NoError(t, err)
	w.out = bufio.NewReader(out)
	require.NoError(t, w.cmd.Start())
	time.AfterFunc(3*time.Minute, func() { _ = w.cmd.Process.Kill() }) // A lost answer fails one test, and hangs none.
	t.Cleanup(func() { _, _ = w.cmd.Process.Kill(), w.cmd.Wait() })
	return w
}

func (w *wire) send(line string) {
	_, err := io.WriteString(w.in, line+"\n")
	assert.NoError(w.t, err)
}

func (w *wire) next() gjson.Result {
	line, err := w.out.ReadString('\n')
	require.NoError(w.t, err)
	return gjson.Result{Type: gjson.JSON, Raw: strings.TrimSuffix(line, "\n")}
}

func (w *wire) ask(line string) gjson.Result {
	w.send(line)
	return w.next()
}

func toolCall(id, params string) string {
	return `{"jsonrpc":"2.0","id":` + id + `,"method":"tools/call","params":{"name":"act",` + params + `}}`
}

func TestAllElsePassesByteForByte(t *testing.T) {
	w := newWire(t, "cat")
	lines := []string{
		`{ "id": 123456789012345678901234567890, "method": "x/y", "extra": [1.0, "\u00e9"] }` + "\r",
		toolCall(`1.5`, `"_meta":{"progressToken":1},"arguments":{"a":"`+strings.Repeat("x", 2<<20)+`"}`),
		`{"method":"notifications/cancelled","params":{"requestId":2.5}}`, `{"id":"r","result":{"tools":[{"name":"hidden"}]}}`, `{"id":null,"error":{"code":1}}`,
	}
	go func() {
		for _, line := range slices.Repeat(lines, 3) {
			w.send(line)
		}
	}()
	var got []string
	for range 3 * len(lines) {
		got = append(got, w.next().Raw)
	}
	// A slow decision lets the messages behind it pass.
	assert.True(t, slices.Equal(slices.Sorted(slices.Values(slices.Repeat(lines, 3))), slices.Sorted(slices.Values(got))))

	w.ask(`{"id":9007199254740993,"method":"tools/list"}`)
	assert.Equal(t, `{"result":{"nextCursor":"", "tools":[{"name":"act", "n":1.0}]},"id":9007199254740992}`,
		w.ask(`{"result":{"nextCursor":"", "tools":[{"name":"hidden"}, {"name":"act", "n":1.0}]},"id":9007199254740992}`).Raw)
}

func TestAmbiguousMessagesNeverReachTheServer(t *testing.T) {
	w := newWire(t, "cat")
	for line, says := range map[string]string{
		toolCall("1", `"arguments":{"a":1,"\u0041":2}`): "twice", toolCall("1", `"argumentſ":{}`): "spelt", toolCall("1", `"arguments":"{}"`): "not an object",
		toolCall("null", `"a":1`): "needs an id", `{"method":"tools/call","params":{"name":"act"}}`: "needs an id", "[]": "batch",
		`{"id":1,"method":"ping","method":"tools/call"}`: "twice", `{"id":1,"Method":"tools/call"}`: "spelt", `{"id":1,"method":"Tools/Call"}`: "spelt",
		`{"id":1,"method":["tools/call"]}`: "not a string", `{"id":1,"method":"tools/call","params":["act"]}`: "params.name",
		`{"a":` + "\r" + toolCall("1", `"a":1`) + "\r}": "carriage return", `{"method":"ping"}` + toolCall("1", `"a":1`): "not valid JSON",
		toolCall("1", "\"a\":\"\xff\""): "UTF-8", toolCall("1", `"a":"`+strings.Repeat("x", 16<<20)+`"`): "16 MiB",
	} {
		answer := w.ask(line)
		assert.False(t, answer.Get("method").Exists(), "%.80s", line)
		assert.Contains(t, answer.Get("error.message").Str+answer.Get("result.content.0.text").Str, says, "%.80s", line)
	}
	assert.Equal(t, `{"method":"still/here"}`, w.ask(`{"method":"still/here"}`).Raw)
}

func TestAnAnswerPastTheLimitBecomesAnError(t *testing.T) {
	w := newWire(t, `read a; printf '{"result":"'; head -c 17000000 /dev/zero | tr '\0' x; echo '","id":7}'; cat`)
	answer := w.ask(`{"id":7,"method":"resources/read","params":{"uri":"memo://a"}}`)
	assert.Equal(t, "7", answer.Get("id").Raw)
	assert.Contains(t, answer.Get("error.message").Str, "16 MiB")
}

func TestAStatelessApprovalIsForOneCall(t *testing.T) {
	w := newWire(t, "cat")
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}`
	plain := func(to string) string { return toolCall("1", meta+`,"arguments":{"do":"send mail","to":"`+to+`"}`) }
	approved := func(to, state string) string {
		return strings.TrimSuffix(plain(to), "}}") + `,"requestState":"` + state + `","inputResponses":{"approval":{"action":"accept"}}}}`
	}
	state := func() string { return w.ask(plain("ann")).Get("result.requestState").Str }
	assert.Equal(t, "input_required", w.ask(approved("ann", "forged")).Get("result.resultType").Str)
	assert.Equal(t, `["complete",true]`, w.ask(approved("bob", state())).Get("result.[resultType,isError]").Raw)
	once := state()
	assert.Equal(t, plain("ann"), w.ask(approved("ann", once)).Raw)
	assert.True(t, w.ask(approved("ann", once)).Get("result.isError").Bool())
}

func TestAQuestionHoldsNothingUpAndCanBeCancelled(t *testing.T) {
	w := newWire(t, "cat")
	w.ask(`{"id":0,"method":"initialize","params":{"capabilities":{"elicitation":{}}}}`)
	id := w.ask(toolCall("1", `"arguments":{"do":"send mail"}`)).Get("id").Raw
	assert.Equal(t, "ping", w.ask(`{"id":2,"method":"ping"}`).Get("method").Str)
	w.send(`{"method":"notifications/cancelled","params":{"requestId":1}}`)
	assert.ElementsMatch(t, []string{"1", id}, []string{w.next().Get("params.requestId").Raw, w.next().Get("params.requestId").Raw})
	w.send(`{"id":` + id + `,"result":{"action":"accept"}}`)
	assert.Equal(t, "ping", w.ask(`{"id":3,"method":"ping"}`).Get("method").Str)
}

func TestWhenEitherSideDiesNothingIsLeft(t *testing.T) {
	const stubborn = `trap '' TERM; sleep 600 & echo $!; echo $$; `
	for name, c := range map[string]struct {
		script string
		end    func(*wire)
		code   int
	}{
		"the client leaves": {stubborn + "wait", func(w *wire) { _ = w.in.Close() }, 0},
		"the client leaves a server that does not read": {stubborn + "wait", func(w *wire) {
			w.send(`{"method":"ping","a":"` + strings.Repeat("x", 1<<20) + `"}`)
			_ = w.in.Close()
		}, 0},
		"we are signalled": {stubborn + "wait", func(w *wire) { _ = w.cmd.Process.Signal(syscall.SIGTERM) }, 0},
		"the server dies": {stubborn + "read a; exit 3", func(w *wire) {
			assert.Equal(w.t, `["x","employee: the server ended (exit status 3) before it answered"]`, w.ask(toolCall(`"x"`, `"a":1`)).Get("[id,error.message]").Raw)
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWire(t, c.script)
			pids := []string{w.next().Raw, w.next().Raw}
			c.end(w)
			_ = w.cmd.Wait()
			assert.Equal(t, c.code, w.cmd.ProcessState.ExitCode())
			for _, pid := range pids {
				assert.Eventually(t, func() bool {
					number, err := strconv.Atoi(pid)
					state, _ := os.ReadFile("/proc/" + pid + "/stat") // In a container, nothing may reap it.
					return err == nil && (syscall.Kill(number, 0) != nil || strings.Contains(string(state), ") Z "))
				}, time.Minute, 20*time.Millisecond)
			}
		})
	}
}
