package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

func (b *bench) starter() string {
	path := b.path("starter.md")
	check(os.RemoveAll(path))
	check(exec.Command("employee", "init", path).Run())
	return path
}

// transcript is a session of Claude Code. Each call chains up to four commands, as an agent's do.
// Some of them read secrets, so a replay under the starter exits 2.
func (b *bench) transcript(calls int) string {
	at := time.Now().AddDate(0, 0, -1).UTC()
	return lines(b.many(calls, func() string {
		at = at.Add(time.Second)
		command := strings.Join(b.many(1+b.IntN(4), b.command), " && ")
		return fmt.Sprintf(`{"type":"assistant","sessionId":"s","cwd":%s,"timestamp":%q,"message":{"role":"assistant","content":[`+
			`{"type":"tool_use","id":"toolu_%020d","name":"Bash","input":{"command":%s}}]}}`, quoted(b.dir), at.Format(time.RFC3339), b.Int(), quoted(command))
	}))
}

// decisions is a log of denied commands.
func (b *bench) decisions(n int) string {
	at := time.Now().UTC().Format(time.RFC3339)
	return lines(b.many(n, func() string {
		entry := quoted(b.pick(things))
		return fmt.Sprintf(`{"time":%q,"id":%q,"kind":"request","effect":"deny","reasons":[{"rule":"prohibited","effect":"deny","matched":%s,"message":%s}],`+
			`"request":{"tool":"Bash","input":{"command":%s}}}`, at, b.coined(), entry, quoted(b.prose(80)), quoted(b.command()))
	}))
}

func (b *bench) replay() {
	const calls, perSecond = 40_000, 20_000
	if name := "Replay, 40,000 shell commands under the starter"; b.wants(name) {
		ours := medians(5, process(2, "", "employee", "replay", "-c", b.starter(), b.write("session.jsonl", b.transcript(calls))))[0]
		rate := fmt.Sprintf(" (%.0f a second), %s", calls/ours.time*1e9, ours.megabytes())
		versus(name, 1, rate, []cost{ours, {time: calls / perSecond * 1e9}}, "20,000 a second")
	}
}
