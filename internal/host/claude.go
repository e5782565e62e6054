package host

import (
	"path/filepath"
	"strings"

	"github.com/employee/employee/internal/base/strictjson"
)

var claude = &Host{
	Name:             "claude",
	Settings:         ".claude/settings.json",
	UserSettings:     func() string { return inHome("CLAUDE_CONFIG_DIR", ".claude", "settings.json") },
	IgnoresRootBelow: true,
	LocalSettings:    ".claude/settings.local.json",
	SkippedBy:        "--bare, --safe-mode, --setting-sources without project or local, and --settings with disableAllHooks",
	Transcript:       &Transcript{Files: claudeTranscripts, Marks: []string{`"usage"`}, Read: claudeTokens, Off: "--no-session-persistence"},
	OtherSettings:    []string{".claude/settings.local.json", "managed-settings.json"},
	ResultGaps:       "Claude Code cannot withhold the result of a call that fails, such as a command that exits 1: you get a warning, and the model gets the result. It also gets any result if the hook is killed.",
	PromptSize:       10_000,
	ProjectVariable:  "CLAUDE_PROJECT_DIR",
	Answer:           claudeAnswer,
	Entry:            claudeEntry,
	TakesArgs:        true,
	OffKey:           "disableAllHooks",
	OffValue:         "true",
	Events: []Event{
		{Name: "PreToolUse", Moment: BeforeTool, Asks: true},
		{Name: "SessionStart", Moment: SessionStart},
		{Name: "UserPromptSubmit", Moment: PersonsPrompt, Prompt: usualPrompt},
		{Name: "SubagentStart", Moment: SubagentStart},
		{Name: "SubagentStop", Moment: SubagentStop, Result: lastMessage},
		{Name: "PostToolUse", Moment: ToolRan, Output: claudeOutput, CanWithhold: always},
		{Name: "PostToolUseFailure", Moment: ToolRan, Output: outputUnder("error"), CanWithhold: never},
		{Name: "PermissionDenied", Moment: ToolDenied},
		{Name: "PostToolBatch", Moment: ToolsDone},
		{Name: "Stop", Moment: TurnEnd},
		{Name: "SessionEnd", Moment: SessionEnd},
	},
	Tools: claudeTools,
}

func claudeAnswer(e Event, p Payload, r Reply) any {
	if r.Kind == Withhold { // Claude Code shows the model the result beside the reason of a block.
		return claudeReplacement(e, p, r.Text)
	}
	return usualAnswer(e, p, r)
}

func claudeEntry(e Event, command string, seconds int) any {
	return usualEntry(e, command, seconds, "*")
}

// claudeTranscripts finds those of subagents in a directory that is named after the session's.
func claudeTranscripts(p Payload, all bool) []string {
	files := namedTranscripts(p)
	session, hasFile := strings.CutSuffix(p.Get("transcript_path").Str, ".jsonl")
	subagent := p.Get("agent_id").Str
	if !hasFile || !all && (subagent == "" || len(files) > 1) {
		return files
	}
	for _, file := range transcriptsUnder(filepath.Join(session, "subagents")) {
		isOfAnother := filepath.Ext(file) == ".jsonl" && filepath.Base(file) != "agent-"+subagent+".jsonl"
		if all || !isOfAnother {
			files = append(files, file)
		}
	}
	return files
}

// claudeTokens reads a reply, which has a line for each of its blocks.
func claudeTokens(line Payload, _ *Memo) (Tokens, bool) {
	if line.Get("type").Str != "assistant" {
		return Tokens{}, false
	}
	message := strictjson.MembersOf(line.Get("message"))
	usage := message.Get("usage")
	return Tokens{
		ID: message.Get("id").Str, Model: message.Get("model").Str, Time: timeOf(line),
		Input: usage.Get("input_tokens").Int(), Output: usage.Get("output_tokens").Int(),
		CacheRead: usage.Get("cache_read_input_tokens").Int(), CacheWrite: usage.Get("cache_creation_input_tokens").Int(),
	}, usage.IsObject()
}
