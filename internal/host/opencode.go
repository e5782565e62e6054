package host

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// opencodePlugin makes the payloads and reads the answers, as opencode has no hooks that run a command.
//
//go:embed opencode.js
var opencodePlugin string

var opencode = &Host{
	Name:         "opencode",
	Settings:     ".opencode/plugins/employee.js",
	Plugin:       opencodePlugin,
	UserSettings: func() string { return "" },
	// Code that these load runs beside the plugin, and could change a call after we have allowed it.
	OtherSettings: []string{".opencode/plugins", ".opencode/plugin", ".opencode/tools", ".opencode/tool", "opencode.json", "opencode.jsonc"},
	Note:          "opencode loads the plugin when it starts, so restart it.",
	SkippedBy:     "--pure, OPENCODE_PURE and OPENCODE_DISABLE_PROJECT_CONFIG",
	Transcript:    &Transcript{Files: opencodeTranscripts, Marks: []string{`"tokens"`}, Read: opencodeTokens},
	ResultGaps:    "opencode shows no plugin what a subagent reports from the background, so the model may get that unread.",
	PromptSize:    10_000, // It has no limit.
	Workspace:     func(p Payload) string { return p.Get("project").Str },
	Answer:        opencodeAnswer,
	Events: []Event{
		{Name: "tool.before", Moment: BeforeTool, Call: opencodeCall}, // A plugin cannot put a question to a person, so we deny.
		{Name: "session.start", Moment: SessionStart},
		{Name: "session.prompt", Moment: PersonsPrompt, Prompt: usualPrompt},
		{Name: "session.idle", Moment: TurnEnd},
		{
			Name: "tool.after", Moment: ToolRan, Call: opencodeCall, SubagentTool: "task", Result: opencodeResult,
			Output: opencodeOutput, CanWithhold: always, ExitWithholds: true,
		},
		{Name: "tool.error", Moment: ToolRan, Call: opencodeCall, Output: outputUnder("error"), CanWithhold: always, ExitWithholds: true},
	},
	Tools: opencodeTools,
}

func opencodeCall(p Payload) Call {
	call := UsualCall(p)
	if slices.ContainsFunc(opencodeTools, func(tool Tool) bool { return tool.Name == call.Tool }) {
		return call
	}
	var servers []string
	for _, server := range p.Get("mcp_servers").Array() {
		servers = append(servers, server.Str)
	}
	if tool := onKnownServer(call.Tool, "_", servers); tool != "" {
		call.Tool = tool
	}
	return call
}

// opencodeResult takes a subagent's words out of their frame.
func opencodeResult(p Payload) string {
	text := p.Get("tool_response").Str
	if _, rest, isFramed := strings.Cut(text, "<task_result>\n"); isFramed {
		return strings.TrimSuffix(rest, "\n</task_result>\n</task>")
	}
	return text
}

// opencodeOutput also reads a file as it is, as the model gets it with a number before each line.
func opencodeOutput(p Payload) ([]gjson.Result, bool) {
	output := p.Get("tool_response")
	if file := p.Get("file_text"); file.Exists() {
		return []gjson.Result{file, output}, true
	}
	return []gjson.Result{output}, output.Exists()
}

// opencodeAnswer is never silent, as the plugin takes silence for a failure.
func opencodeAnswer(_ Event, _ Payload, r Reply) any {
	var form struct {
		Refusal string `json:"refusal,omitempty"`
		Context string `json:"context,omitempty"`
	}
	if r.Objects() {
		form.Refusal = r.Text
	} else {
		form.Context = r.Text
	}
	return form
}

// opencodeTranscripts returns the plugin's own, which has the subagents' replies too.
func opencodeTranscripts(p Payload, _ bool) []string { return namedTranscripts(p) }

func opencodeTokens(line Payload, _ *Memo) (Tokens, bool) {
	usage := line.Get("tokens")
	return Tokens{
		ID: line.Get("id").Str, Model: line.Get("model").Str, Time: timeOf(line),
		Input: usage.Get("input").Int(), Output: usage.Get("output").Int() + usage.Get("reasoning").Int(),
		CacheRead: usage.Get("cache.read").Int(), CacheWrite: usage.Get("cache.write").Int(),
	}, usage.IsObject()
}
