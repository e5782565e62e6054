package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func (b *bench) hookEvent(tool, input string) string {
	return `{"hook_event_name":"PreToolUse","session_id":"s","cwd":` + quoted(b.dir) + `,"tool_name":"` + tool + `","tool_input":` + input + `}`
}

func (b *bench) hook() {
	if name := "One hook call, with its ledger lines"; b.wants(name) {
		event, path := b.write("event.json", b.hookEvent("Bash", `{"command":`+quoted(b.command())+`}`)), b.write("hooked.md", b.contract(3000)+gates)
		versus(name, 7, "", medians(201, process(0, event, "employee", "hook", "claude", "-c", path), process(0, event, "empty")), "an empty Go program")
	}
	if name := "One hook call, under the starter"; b.wants(name) {
		event := b.write("event.json", b.hookEvent("Bash", `{"command":`+quoted(b.command())+`}`))
		ours := process(0, event, "employee", "hook", "claude", "-c", b.starter())
		versus(name, 5, "", medians(201, ours, process(0, event, "empty")), "an empty Go program")
		peer := process(0, event, must(filepath.Abs("node_modules/.bin/cc-safety-net")), "hook", "--coding-cli")
		versus(name, 0.15, "", medians(101, ours, peer), "cc-safety-net")
	}
}

// hookWithTokens has a long transcript that gains a reply before each call.
func (b *bench) hookWithTokens() {
	const name = "One hook call that books tokens, with a 50 MB transcript"
	if !b.wants(name) {
		return
	}
	reply := func() string {
		return fmt.Sprintf(`{"type":"assistant","message":{"id":"msg_%d","model":"m","content":[{"type":"text","text":%s}],"usage":{"input_tokens":%d,"output_tokens":%d}}}`,
			b.Int(), quoted(b.prose(5000)), b.IntN(9000), b.IntN(900))
	}
	transcript := b.write("priced/transcript.jsonl", lines(b.many(10_000, reply)))
	b.write("priced/employee.md", b.contract(3000)+"enforcement: {prices: {m: {input: 0.01, output: 0.05}}}\n")
	event := b.write("priced/event.json", strings.Replace(b.hookEvent("Bash", `{"command":`+quoted(b.command())+`}`), "{", `{"transcript_path":`+quoted(transcript)+",", 1))
	ours := process(0, event, "employee", "hook", "claude", "-c", b.path("priced/employee.md"))
	grown := func() cost {
		file := must(os.OpenFile(transcript, os.O_APPEND|os.O_WRONLY, 0))
		must(file.WriteString(reply() + "\n"))
		check(file.Close())
		return ours()
	}
	versus(name, 7, "", medians(201, grown, process(0, event, "empty")), "an empty Go program")
}

// session is a client of an MCP server that waits for each answer.
type session struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func connect(argv ...string) session {
	cmd := exec.Command(argv[0], argv[1:]...)
	s := session{cmd, must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe()))}
	check(cmd.Start())
	s.ask("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`)
	must(io.WriteString(s.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"))
	return s
}

func (s session) ask(method, params string) cost {
	request := []byte(`{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":` + params + "}\n")
	start := time.Now()
	must(s.in.Write(request))
	answer := must(s.out.ReadBytes('\n'))
	elapsed := time.Since(start)
	if bytes.Contains(answer, []byte(`"isError":true`)) || !bytes.Contains(answer, []byte(`"result"`)) {
		log.Panicf("%.300s", answer)
	}
	return cost{time: float64(elapsed)}
}

// meanOfCalls spans the server's cycle of collections. A call of 1 MB takes twice as long while its
// heap grows, which is about half of the time, so the median of single calls falls on either side.
func (s session) meanOfCalls(params string) (mean cost) {
	const calls = 10
	for range calls {
		mean.time += s.ask("tools/call", params).time / calls
	}
	return mean
}

func (b *bench) proxy() {
	server := []string{must(filepath.Abs("node_modules/.bin/mcp-server-filesystem")), b.path("files")}
	small, large := b.write("files/small.txt", lines(b.many(40, func() string { return b.prose(50) }))), lines(b.many(20_000, func() string { return b.prose(50) }))
	path := b.write("proxied.md", b.contract(3000)+gates)
	for _, c := range []struct {
		name, params string
		rounds       int
		target       float64
	}{
		{"MCP proxy, reading 2 KB", `{"name":"read_text_file","arguments":{"path":` + quoted(small) + `}}`, 301, 1.25},
		{"MCP proxy, a gated write of 2 KB", `{"name":"write_file","arguments":{"path":` + quoted(b.path("files/a.go")) + `,"content":` + quoted(b.goSource(15)) + `}}`, 301, 1.25},
		{"MCP proxy, reading 1 MB", `{"name":"read_text_file","arguments":{"path":` + quoted(b.write("files/large.txt", large)) + `}}`, 31, 1.25},
		{"MCP proxy, writing 1 MB", `{"name":"write_file","arguments":{"path":` + quoted(b.path("files/a.md")) + `,"content":` + quoted(large) + `}}`, 31, 1.6},
	} {
		if !b.wants(c.name) {
			continue
		}
		var sessions []session
		var calls []func() cost
		for _, before := range [][]string{{"employee", "mcp", "-c", path, "--"}, nil, {"sh", "-c", `cat | "$0" "$1" | cat`}} {
			s := connect(append(before, server...)...)
			sessions, calls = append(sessions, s), append(calls, func() cost { return s.meanOfCalls(c.params) })
		}
		costs := medians(c.rounds, calls...)
		versus(c.name, c.target, " (through two bare `cat`s "+costs[2].String()+")", costs[:2], "the server alone")
		for _, s := range sessions {
			check(errors.Join(s.in.Close(), s.cmd.Wait()))
		}
	}
}
