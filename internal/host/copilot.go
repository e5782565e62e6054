package host

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/toolresult"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
)

const copilotProjectVariable = "COPILOT_PROJECT_DIR"

var copilot = &Host{
	Name:          "copilot",
	Settings:      ".github/hooks/employee.json",
	UserSettings:  func() string { return inCopilotHome("settings.json") },
	ReadsOnlyRoot: true,
	OtherSettings: []string{
		".github/hooks", // A hook in another file there could change a call after we have allowed it.
		".github/copilot/settings.json", ".github/copilot/settings.local.json", ".copilot/settings.json", ".copilot/config.json",
	},
	Note:            "Copilot CLI skips the project's hooks until you trust its folder. If it times the hook out, the call runs.",
	SkippedBy:       "-p in a folder that is not trusted, unless it starts at the repository's root with --trust-folder or COPILOT_ALLOW_ALL=true",
	Trust:           copilotTrust,
	Transcript:      &Transcript{Files: copilotTranscripts, Marks: []string{`"session.usage_record"`}, Read: copilotTokens, Lags: true},
	ResultGaps:      "Copilot CLI cannot withhold an error, such as an MCP tool's, though it can the output of a command that fails. The model also gets any result if the hook is killed.",
	PromptSize:      10_000,
	ProjectVariable: copilotProjectVariable,
	Borrows:         claude,
	IsSender:        isFromCopilot,
	SharesPayloads:  true,
	UnnamedEvent:    copilotUnnamedEvent,
	Conversation:    copilotSession,
	Answer:          copilotAnswer,
	IgnoresStderr:   true,
	Entry:           copilotEntry,
	SettingsVersion: "1",
	OffKey:          "disableAllHooks",
	OffValue:        "true",
	OffFiles:        []string{".github/copilot/settings.local.json", ".github/copilot/settings.json", claude.LocalSettings, claude.Settings},
	// It has each event under two names. Only under these does a payload say which event it is.
	Events: []Event{
		{Name: "PreToolUse", Moment: BeforeTool, Call: copilotCall}, // A yes to our ask would override its own denials, so we deny.
		{Name: "SessionStart", Moment: SessionStart},
		{Name: "UserPromptSubmit", Moment: PersonsPrompt, Prompt: copilotPrompt},
		{Name: "SubagentStart", Moment: SubagentStart},
		{Name: "SubagentStop", Moment: SubagentStop, Result: lastMessage},
		{Name: "PostToolUse", Moment: ToolRan, Call: copilotCall, Output: copilotOutput, CanWithhold: always},
		{Name: "PostToolUseFailure", Moment: ToolRan, Call: copilotCall, Output: outputUnder("error"), CanWithhold: never},
		{Name: "Stop", Moment: TurnEnd},
		{Name: "SessionEnd", Moment: SessionEnd},
	},
	Tools: copilotTools,
}

func inCopilotHome(name string) string { return inHome("COPILOT_HOME", ".copilot", name) }

// isFromCopilot wants two signs, as its payloads are much like Claude Code's. It sets the variable for hooks alone.
func isFromCopilot(p Payload) bool {
	return os.Getenv(copilotProjectVariable) != "" && p.Get("timestamp").Exists()
}

func copilotUnnamedEvent(p Payload) string {
	isAboutCall := p.Get("toolName").Exists() || p.Get("tool_name").Exists()
	if p.Get("agentName").Exists() && !p.Get("stopReason").Exists() && !isAboutCall {
		return "SubagentStart"
	}
	return ""
}

// copilotSession minds that a subagent's events give its own id as the session's.
func copilotSession(p Payload) string {
	return cmp.Or(p.Get("parent_agent_id").Str, p.Get("session_id").Str, p.Get("sessionId").Str)
}

// copilotPrompt leaves out a subagent's task, which comes as a prompt too, with our own before it.
func copilotPrompt(p Payload) string {
	if p.Get("agent_id").Exists() {
		return ""
	}
	return usualPrompt(p)
}

func copilotCall(p Payload) Call {
	call := UsualCall(p)
	switch {
	case call.Tool == "Edit" && call.Input.Type == gjson.String:
		return Call{Tool: "apply_patch", Input: gjson.Parse(`{"command":` + call.Input.Raw + `}`)}
	case call.Tool == "Bash" && runtime.GOOS == "windows":
		call.Tool = "PowerShell"
	case call.Tool == "sql":
		call.Tool = copilotSQL
	case strings.Contains(call.Tool, "-"): // None of its own tools has one.
		call.Tool = copilotMCPTool(call.Tool, copilotServers())
	}
	return call
}

// copilotMCPTool reads a name of the form SERVER-TOOL, where both parts may have hyphens.
func copilotMCPTool(name string, servers []string) string {
	if tool := onKnownServer(name, "-", servers); tool != "" {
		return tool
	}
	// A tool's name most often has either hyphens or underscores.
	at := strings.Index(name, "-")
	if last := strings.LastIndex(name, "-"); strings.Contains(name[last:], "_") {
		at = last
	}
	return cmp.Or(OnServer(name[:at], name[at+1:]), name)
}

// copilotServers returns the MCP servers that are built in or in its files. A plugin or a flag may add others.
func copilotServers() []string {
	servers := []string{"github-mcp-server"}
	project := os.Getenv(copilotProjectVariable)
	for _, path := range []string{inCopilotHome("mcp-config.json"), filepath.Join(project, ".mcp.json"), filepath.Join(project, ".github", "mcp.json")} {
		for name := range commentedJSON(path).Get("mcpServers").Map() {
			servers = append(servers, name)
		}
	}
	return servers
}

// copilotFooter matches the line that Copilot CLI puts below a command's output.
var copilotFooter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\n?<shellId: \w+ completed with exit code \d+>$`)
})

func copilotOutput(p Payload) ([]gjson.Result, bool) {
	output := p.Get("tool_result.text_result_for_llm")
	return []gjson.Result{toolresult.String(copilotFooter().ReplaceAllString(output.Str, ""))}, output.Type == gjson.String
}

func copilotAnswer(e Event, p Payload, r Reply) any {
	type result struct {
		Type string `json:"resultType"`
		Text string `json:"textResultForLlm"`
	}
	var form struct {
		Decision string `json:"permissionDecision,omitempty"`
		Reason   string `json:"permissionDecisionReason,omitempty"`
		Context  string `json:"additionalContext,omitempty"`
		Result   result `json:"modifiedResult,omitzero"`
	}
	switch r.Kind {
	case Deny, Ask:
		form.Decision, form.Reason = r.permission(), r.Text
	case AddContext:
		form.Context = r.Text
	case Withhold:
		form.Result = result{Type: "success", Text: r.Text}
	case Warn:
		form.Context = r.Text + ignoreRequest
	default:
		return usualAnswer(e, p, r)
	}
	return form
}

func copilotEntry(_ Event, command string, seconds int) any {
	return struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int    `json:"timeoutSec"`
	}{Type: "command", Command: command, Timeout: seconds}
}

// copilotTranscripts returns one file, which has the subagents' replies too. Few events name it.
func copilotTranscripts(p Payload, _ bool) []string {
	if named := namedTranscripts(p); len(named) > 0 {
		return named
	}
	session := copilotSession(p)
	if session == "" {
		return nil
	}
	return []string{inCopilotHome(filepath.Join("session-state", filepath.Base(session), "events.jsonl"))}
}

func copilotTokens(line Payload, _ *Memo) (Tokens, bool) {
	if line.Get("type").Str != "session.usage_record" {
		return Tokens{}, false
	}
	usage := line.Get("data.usage")
	read, written := usage.Get("cacheReadTokens").Int(), usage.Get("cacheWriteTokens").Int()
	return Tokens{
		ID: line.Get("id").Str, Model: usage.Get("model").Str, Time: timeOf(line), CacheRead: read, CacheWrite: written,
		Input: max(0, usage.Get("inputTokens").Int()-read-written), Output: usage.Get("outputTokens").Int(),
	}, usage.IsObject()
}

func copilotTrust(project string, _ []Handler) Trust {
	project = filepath.ToSlash(project)
	mainTree := project
	if tree := repo.Find(system.Local(), project); tree != nil {
		mainTree = tree.MainRoot()
	}
	isAbove := func(folder gjson.Result) bool {
		trusted := paths.Resolve(folder.Str)
		return paths.Within(project, trusted) || paths.Within(mainTree, trusted)
	}
	if slices.ContainsFunc(commentedJSON(inCopilotHome("config.json")).Get("trustedFolders").Array(), isAbove) {
		return Trust{}
	}
	return Trust{true, "Copilot CLI does not trust this folder for good, so with -p it skips its hooks. Start it here, and have it remember the folder."}
}
