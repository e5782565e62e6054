package host

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/base/toolresult"
	"github.com/employee/employee/internal/call/paths"
)

var gemini = &Host{
	Name:             "gemini",
	Settings:         ".gemini/settings.json",
	UserSettings:     func() string { return inGeminiHome("settings.json") },
	IgnoresRootBelow: true,
	SkippedBy:        "--skip-trust in a folder that is not trusted; set GEMINI_CLI_TRUST_WORKSPACE=true instead",
	Trust:            geminiTrust,
	Transcript:       &Transcript{Files: geminiTranscripts, Marks: []string{`"tokens"`}, Read: geminiTokens},
	OtherSettings:    []string{"gemini-cli/settings.json", ".gemini/trustedFolders.json"},
	Note:             "Gemini CLI has no fail-closed setting: if the hook is killed, the call runs. It warns once that the project's hooks changed.",
	ResultGaps:       "Gemini CLI gives the model the result if the hook is killed.",
	PromptSize:       10_000, // It states no limit.
	ProjectVariable:  "GEMINI_PROJECT_DIR",
	Answer:           geminiAnswer,
	Entry:            geminiEntry,
	AllowsComments:   true,
	OffKey:           "hooksConfig.enabled",
	OffValue:         "false",
	Events: []Event{
		{Name: "BeforeTool", Moment: BeforeTool, Call: geminiCall, Briefs: startsOwnSubagent}, // An ask would replace a denial by its own policy, so we deny.
		{Name: "SessionStart", Moment: SessionStart},
		{Name: "BeforeAgent", Moment: PersonsPrompt, Prompt: geminiPrompt},
		{Name: "SessionEnd", Moment: SessionEnd},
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
	if r.Kind == Brief {
		input := p.Get("tool_input")
		briefed, _ := sjson.Set(input.Raw, "prompt", r.Text+"\nYOUR TASK\n"+input.Get("prompt").Str) // It is an object.
		return answer{Specific: eventAnswer{Event: e.Name, Input: []byte(briefed)}}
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

// startsOwnSubagent knows only the built-in ones. Any other may be a remote agent, which is not to be sent the contract.
func startsOwnSubagent(p Payload) bool {
	name := p.Get("tool_input.agent_name").Str
	return geminiCall(p).Tool == "invoke_agent" && (name == "generalist" || name == "codebase_investigator")
}

// geminiPrompt leaves out what hooks have added, which stands before the person's words in a headless run.
func geminiPrompt(p Payload) string {
	text := usualPrompt(p)
	if _, words, isClosed := strings.Cut(text, "</hook_context>"); isClosed && strings.HasPrefix(text, "<hook_context>") {
		return words
	}
	return text
}

// geminiTranscripts always has those of subagents, as no event says which of them it is about.
func geminiTranscripts(p Payload, _ bool) []string {
	files, session := namedTranscripts(p), p.Get("session_id").Str
	if len(files) == 0 || session == "" {
		return files
	}
	return append(files, transcriptsUnder(filepath.Join(filepath.Dir(files[0]), filepath.Base(session)))...)
}

// geminiTokens reads a reply, which is written again whenever one of its calls moves on.
func geminiTokens(line Payload, _ *Memo) (Tokens, bool) {
	usage := line.Get("tokens")
	cached := usage.Get("cached").Int()
	return Tokens{
		ID: line.Get("id").Str, Model: line.Get("model").Str, Time: timeOf(line), CacheRead: cached,
		Input: max(0, usage.Get("input").Int()-cached) + usage.Get("tool").Int(), Output: usage.Get("output").Int() + usage.Get("thoughts").Int(),
	}, usage.IsObject()
}

// inGeminiHome minds that its variable names the directory above its own.
func inGeminiHome(name string) string {
	return inHome("GEMINI_CLI_HOME", "", filepath.Join(".gemini", name))
}

func geminiTrust(project string, ours []Handler) Trust {
	user := commentedJSON(inGeminiHome("settings.json"))
	listedAs := cmp.Or(gjson.Get(ours[0].JSON, "name").Str, ours[0].Command)
	for _, settings := range []gjson.Result{user, commentedJSON(filepath.Join(project, ".gemini", "settings.json"))} {
		if slices.ContainsFunc(settings.Get("hooksConfig.disabled").Array(), func(name gjson.Result) bool { return name.Str == listedAs }) {
			return Trust{true, "The hook is listed under hooksConfig.disabled."}
		}
	}
	switch variable := os.Getenv("GEMINI_CLI_TRUST_WORKSPACE"); {
	case variable == "false" || os.Getenv("GEMINI_RESTRICTED_MODE") == "true":
		return Trust{true, "The environment makes Gemini CLI trust no folder, so it runs no hook."}
	case variable == "true" || user.Get("security.folderTrust.enabled").Type == gjson.False:
		return Trust{}
	}
	longest, level := "", ""
	for rule, value := range commentedJSON(cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), inGeminiHome("trustedFolders.json"))).ForEach {
		dir := rule.Str
		if value.Str == "TRUST_PARENT" {
			dir = filepath.Dir(dir)
		}
		if len(rule.Str) > len(longest) && paths.Within(filepath.ToSlash(project), paths.Resolve(dir)) {
			longest, level = rule.Str, value.Str
		}
	}
	switch level {
	case "TRUST_FOLDER", "TRUST_PARENT":
		return Trust{}
	case "DO_NOT_TRUST":
		return Trust{true, "Gemini CLI is set not to trust this folder, so it runs no hook here. Change that in /permissions."}
	}
	return Trust{false, "Gemini CLI does not trust this folder yet, and asks when it starts. If you say no, it runs no hook here."}
}
