package host

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

var cursor = &Host{
	Name:            "cursor",
	Settings:        ".cursor/hooks.json",
	UserSettings:    func() string { return inHome("", ".cursor", "hooks.json") },
	OtherSettings:   []string{"etc/cursor/hooks.json"},
	Note:            "Cursor does not say which server an MCP tool is on, so list such tools in tool_access by their bare names.",
	ResultGaps:      "Cursor can withhold only what an MCP tool returns. The model gets the results of its own tools, such as Shell and Read, and any result if the hook is killed.",
	PromptSize:      10_000,
	Borrows:         claude,
	IsSender:        func(p Payload) bool { return p.Get("cursor_version").Exists() },
	Workspace:       cursorWorkspace,
	Answer:          cursorAnswer,
	Entry:           cursorEntry,
	SettingsVersion: "1",
	OffKey:          "disableAllHooks",
	OffValue:        "true",
	Events: []Event{
		{Name: "preToolUse", Moment: BeforeTool},
		{Name: "sessionStart", Moment: SessionStart},
		{Name: "subagentStop", Moment: SubagentStop, Result: cursorResult},
		{Name: "postToolUse", Moment: ToolRan, Output: cursorOutput, CanWithhold: isCursorMCPCall},
		// preToolUse sees every call. Beside it, these narrower events would charge twice.
		{Name: "beforeShellExecution", Moment: BeforeTool, Asks: true, Optional: true, Call: cursorShellCall},
		{Name: "beforeMCPExecution", Moment: BeforeTool, Optional: true, Call: cursorMCPCall},
		{Name: "beforeReadFile", Moment: BeforeTool, Optional: true, Call: cursorReadCall},
	},
	Tools: cursorTools,
}

func cursorWorkspace(p Payload) string {
	root := p.Get("workspace_roots.0").Str
	if trimmed := strings.TrimPrefix(root, "/"); filepath.VolumeName(trimmed) != "" { // Cursor writes /c:/x on Windows.
		return trimmed
	}
	return root
}

func cursorShellCall(p Payload) Call { return Call{Tool: "Shell", Input: cursorInput(p, "command")} }

func cursorReadCall(p Payload) Call { return Call{Tool: "Read", Input: cursorInput(p, "file_path")} }

// cursorInput makes a tool's input of one string of the payload.
func cursorInput(p Payload, key string) gjson.Result {
	value := p.Get(key)
	if value.Type != gjson.String {
		return gjson.Result{}
	}
	return gjson.Parse(`{"` + key + `":` + value.Raw + `}`)
}

func cursorMCPCall(p Payload) Call {
	call := UsualCall(p)
	call.Tool = OnServer(p.Get("mcp_server_name").Str, call.Tool)
	if call.Input.Type == gjson.String {
		call.Input = gjson.Parse(cmp.Or(call.Input.Str, "{}"))
	}
	return call
}

func cursorResult(p Payload) string { return cmp.Or(lastMessage(p), p.Get("summary").Str) }

// cursorOutput reads a result that comes as JSON in a string.
func cursorOutput(p Payload) ([]gjson.Result, bool) {
	output := p.Get("tool_output")
	if json.Valid([]byte(output.Str)) {
		return []gjson.Result{gjson.Parse(output.Str)}, true
	}
	return []gjson.Result{output}, output.Exists()
}

func isCursorMCPCall(p Payload) bool { return OnUnknownServer(UsualCall(p).Tool) }

// cursorAnswer is never silent, as Cursor blocks a call on silence.
func cursorAnswer(_ Event, p Payload, r Reply) any {
	var form struct {
		Permission   string `json:"permission,omitempty"`
		UserMessage  string `json:"user_message,omitempty"`
		AgentMessage string `json:"agent_message,omitempty"`
		Context      string `json:"additional_context,omitempty"`
		Followup     string `json:"followup_message,omitempty"`
		Output       string `json:"updated_mcp_tool_output,omitempty"`
	}
	switch r.Kind {
	case Deny, Ask:
		form.Permission, form.UserMessage, form.AgentMessage = r.permission(), r.Text, r.Text
	case AddContext:
		form.Context = r.Text
	case Withhold:
		form.Output = r.Text
	case Warn:
		form.Context = r.Text + ignoreRequest
	case SendBack:
		if p.Get("loop_count").Int() == 0 {
			form.Followup = r.Text + mendRequest
		}
	}
	return form
}

func cursorEntry(e Event, command string, seconds int) any {
	return struct {
		Command    string `json:"command"`
		Timeout    int    `json:"timeout"`
		FailClosed bool   `json:"failClosed,omitempty"`
	}{Command: command, Timeout: seconds, FailClosed: e.Moment == BeforeTool}
}
