package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each count has a decimal place of its own in the sum.
const pricedTokens = head + `economy: {budget_limit: 100000}
enforcement: {prices: {m: {input: 1000000, output: 10000000, cache_read: 100000000, cache_write: 1000000000}}}
`

type transcribed struct {
	t    *testing.T
	dir  string
	send func(args, payload string) hookRun
}

func newTranscribed(t *testing.T) transcribed {
	dir, send := hookProject(t, pricedTokens)
	return transcribed{t, dir, send}
}

func (s transcribed) append(name string, lines ...string) {
	old, _ := os.ReadFile(filepath.Join(s.dir, name))
	write(s.t, s.dir, name, string(old)+strings.Join(lines, ""))
}

// spentAfter sends an event about the transcript t.jsonl.
func (s transcribed) spentAfter(host, event, more string) string {
	s.t.Helper()
	ran := s.send("hook "+host, toolEvent(event, "Bash", `{"command":"ls"}`, `,"transcript_path":"DIR/t.jsonl"`+more))
	require.Zero(s.t, ran.code, ran.stderr)
	return s.send("budget --json", "").stdout.Get("spent").Str
}

func claudeReply(id, usage string) string {
	return `{"type":"assistant","timestamp":"` + time.Now().UTC().Format(time.RFC3339Nano) + `","message":{"id":"` + id + `","model":"m","usage":{` + usage + `}}}` + "\n"
}

func TestClaudesTokensAreBookedOnce(t *testing.T) {
	s := newTranscribed(t)
	assert.Equal(t, "0", s.spentAfter("claude", "PreToolUse", ""))
	const all = `"input_tokens":1,"cache_read_input_tokens":3,"cache_creation_input_tokens":4,"output_tokens":`
	s.append("t.jsonl", claudeReply("a", all+"1"), `{"type":"user","toolUseResult":{"usage":{"input_tokens":9}}}`+"\n", "not JSON \"usage\"\n")
	assert.Equal(t, "4311", s.spentAfter("claude", "PreToolUse", ""))

	next := claudeReply("b", `"input_tokens":1`)
	s.append("t.jsonl", claudeReply("a", all+"2"), next[:30])
	assert.Equal(t, "4321", s.spentAfter("claude", "PreToolUse", ""), "a reply that grew, and half a line")
	s.append("t.jsonl", next[30:])
	s.append("t/subagents/agent-x.jsonl", claudeReply("c", `"input_tokens":1`))
	s.append("t/subagents/deep/agent-y.jsonl", claudeReply("d", `"input_tokens":1`))
	assert.Equal(t, "4323", s.spentAfter("claude", "PreToolUse", `,"agent_id":"x"`))
	assert.Equal(t, "4324", s.spentAfter("claude", "Stop", ""))

	write(t, s.dir, "t.jsonl", next+claudeReply("e", `"input_tokens":1`))
	assert.Equal(t, "4325", s.spentAfter("claude", "SessionEnd", ""), "the file was written anew")
	assert.Contains(t, s.send("hook claude", toolEvent("PreToolUse", "Bash", `{"command":"rm t.jsonl"}`, `,"transcript_path":"DIR/t.jsonl"`)).stdout.Raw, "protected")
}

func TestAConversationThatIsTakenUpIsNotPaidForAgain(t *testing.T) {
	s := newTranscribed(t)
	copiedLate := claudeReply("b", `"input_tokens":5`)
	s.append("t.jsonl", claudeReply("a", `"input_tokens":5`))
	assert.Equal(t, "0", s.spentAfter("claude", "SessionStart", `,"source":"fork"`))
	s.append("t.jsonl", copiedLate, claudeReply("c", `"input_tokens":1`))
	assert.Equal(t, "1", s.spentAfter("claude", "PreToolUse", ""))
	s.append("t.jsonl", claudeReply("d", `"input_tokens":1`))
	assert.Equal(t, "2", s.spentAfter("claude", "SessionStart", `,"source":"resume"`))
}

func TestParallelCallsBookATranscriptOnce(t *testing.T) {
	s := newTranscribed(t)
	for i := range 50 {
		s.append("t.jsonl", claudeReply(strconv.Itoa(i), `"input_tokens":1`))
	}
	var group sync.WaitGroup
	for i := range 10 {
		group.Go(func() { assert.Equal(t, "50", s.spentAfter("claude", "PreToolUse", `,"n":`+strconv.Itoa(i))) })
	}
	group.Wait()
}

func TestAModelWithNoPriceStopsCallsUntilItHasOne(t *testing.T) {
	s := newTranscribed(t)
	s.append("t.jsonl", strings.Replace(claudeReply("a", `"input_tokens":2`), `"m"`, `"new"`, 1))
	for range 2 {
		ran := s.send("hook claude", toolEvent("PreToolUse", "Bash", `{"command":"ls"}`, `,"transcript_path":"DIR/t.jsonl"`))
		assert.Contains(t, ran.stdout.Get("hookSpecificOutput.permissionDecisionReason").Str, `the model "new" has no price`)
	}
	write(t, s.dir, "employee.md", strings.Replace(pricedTokens, "{m:", "{new:", 1))
	assert.Equal(t, "2", s.spentAfter("claude", "PreToolUse", ""))
}

func TestCodexsTokensAreBookedOnce(t *testing.T) {
	const usage = `{"input_tokens":8,"cached_input_tokens":3,"cache_write_input_tokens":4,"output_tokens":2,"reasoning_output_tokens":1}`
	start := `{"type":"session_meta","payload":{"id":"me"}}` + "\n" + `{"type":"turn_context","payload":{"model":"m"}}` + "\n"
	total := func(usage string) string {
		return `{"type":"event_msg","payload":{"type":"token_count","info":{"total_token_usage":` + usage + `}}}` + "\n"
	}
	record := func(thread string) string {
		return `{"type":"token_usage_record","payload":{"thread_id":"` + thread + `","response_id":"r` + thread + `","model":"m","usage":` + usage + `}}` + "\n"
	}
	s := newTranscribed(t)
	s.append("t.jsonl", start, record("parent"), record("me"), total(usage))
	assert.Equal(t, "4321", s.spentAfter("codex", "PreToolUse", ""))

	s = newTranscribed(t)
	s.append("t.jsonl", start, total(`{"input_tokens":1}`), total(usage), total(usage))
	assert.Equal(t, "4321", s.spentAfter("codex", "Stop", ""), "an older Codex has only totals")
	assert.Contains(t, s.send("hook codex", `{"hook_event_name":"SessionStart","transcript_path":null}`).stdout.Get("systemMessage").Str, "not counted")
}

func TestGeminisTokensAreBookedOnce(t *testing.T) {
	reply := func(id string) string {
		return `{"id":"` + id + `","type":"gemini","model":"m","tokens":{"input":3,"cached":3,"tool":1,"output":1,"thoughts":1}}` + "\n"
	}
	s := newTranscribed(t)
	s.append("t.jsonl", reply("a"), reply("a"))
	s.append("s1/sub.jsonl", reply("b"))
	assert.Equal(t, "642", s.spentAfter("gemini", "BeforeTool", ""))
}
