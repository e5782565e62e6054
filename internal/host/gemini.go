package host

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/base/toolresult"
)

var gemini = &Host{
	Name:            "gemini",
	Settings:        ".gemini/settings.json",
	OtherSettings:   []string{"gemini-cli/settings.json"},
	Note:            "Gemini CLI has no fail-closed setting: if the hook is killed, the call runs. It warns once that the project's hooks changed.",
	ResultGaps:      "Gemini CLI gives the model the result if the hook is killed.",
	PromptSize:      10_000, // It states no limit.
	ProjectVariable: "GEMINI_PROJECT_DIR",
	Answer:          geminiAnswer,
	Entry:           geminiEntry,
	AllowsComments:  true,
	OffKey:          "hooksConfig.enabled",
	OffValue:        "false",
	Events: []Event{
		{Name: "BeforeTool", Moment: BeforeTool, Call: geminiCall}, // An ask would replace a denial by its own policy, so we deny.
		{Name: "SessionStart", Moment: SessionStart},
		{
			Name: "AfterTool", Moment: ToolRan, Call: geminiCall, SubagentTool: "invoke_agent", Result: geminiResult,
			Output: geminiOutput, CanWithhold: always, ExitWithholds: true,
		},
	},
	Tools: geminiTools,
}

// geminiCall names an MCP tool anew, as Gemini's own names are ambiguous and may be cut short.
func geminiCall(p Payload) Call {
	call := UsualCall(p)
	if tool := p.Get("mcp_context.tool_name").Str; tool != "" {
		call.Tool = OnServer(p.Get("mcp_context.server_name").Str, tool)
	}
	return call
}

func geminiResult(p Payload) string {
	content := p.Get("tool_response.llmContent")
	if !content.Exists() {
		content = p.Get("tool_response")
	}
	var parts []string
	for scalar := range strictjson.Scalars(content.Raw) {
		if !scalar.IsKey {
			parts = append(parts, scalar.Text)
		}
	}
	return strings.Join(parts, "\n")
}

// geminiOutput leaves out returnDisplay, which only the person sees.
func geminiOutput(p Payload) ([]gjson.Result, bool) {
	response := p.Get("tool_response")
	if !response.IsObject() {
		return []gjson.Result{response}, response.Exists()
	}
	parts := []gjson.Result{response.Get("error.message")}
	for _, part := range response.Get("llmContent").Array() {
		if text := part.Get("text"); part.IsObject() && text.Type == gjson.String {
			part = text
		}
		if part.Type == gjson.String {
			part = toolresult.String(withoutGeminiFrame(part.Str))
		}
		parts = append(parts, part)
	}
	return parts, true
}

// geminiFooter matches the lines that Gemini CLI puts below a command's output.
var geminiFooter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\nExit Code: \d+)?\nProcess Group PGID: \d+$`)
})

// withoutGeminiFrame returns a result as the tool gave it, so that JSON is known
// for JSON, and a pattern finds the start of the first line.
func withoutGeminiFrame(text string) string {
	text = strings.TrimPrefix(text, "<untrusted_context>\n")
	text = strings.TrimSuffix(text, "\n</untrusted_context>")
	if output, isCommand := strings.CutPrefix(text, "Output: "); isCommand && geminiFooter().MatchString(output) {
		return geminiFooter().ReplaceAllString(output, "")
	}
	return text
}

func geminiAnswer(e Event, p Payload, r Reply) any {
	if r.Kind == Deny || r.Kind == Ask || r.Kind == Withhold {
		return answer{Decision: r.permission(), Reason: r.Text}
	}
	return usualAnswer(e, p, r)
}

// geminiEntry gives the timeout in milliseconds.
func geminiEntry(e Event, command string, seconds int) any {
	entry := group{Hooks: []handler{{Type: "command", Command: command, Timeout: seconds * 1000}}}
	if e.Moment == BeforeTool || e.Moment == ToolRan {
		entry.Matcher = ".*"
	}
	return entry
}
