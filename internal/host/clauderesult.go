package host

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/base/toolresult"
)

// claudeShape is the form of a tool's result in Claude Code. A replacement in any
// other form is ignored, and the model then gets the result.
type claudeShape struct {
	// shown are the paths of what the model gets.
	shown []string
	// empty is a result that says nothing, and text is the path at which it takes ours.
	empty, text string
}

var claudeShapes = map[string]claudeShape{
	"Bash": {
		shown: []string{"stdout", "stderr", "structuredContent"},
		empty: `{"stderr":"","interrupted":false}`, text: "stdout",
	},
	"Read": {
		shown: []string{"file.content", "file.cells"},
		empty: `{"type":"text","file":{"filePath":"","numLines":1,"startLine":1,"totalLines":1}}`, text: "file.content",
	},
	"Grep": {
		shown: []string{"content", "filenames"},
		empty: `{"mode":"content","numFiles":0,"filenames":[]}`, text: "content",
	},
	"Glob": {
		shown: []string{"filenames"},
		empty: `{"durationMs":0,"numFiles":1,"filenames":[],"truncated":false}`, text: "filenames.0",
	},
	"WebFetch": {
		shown: []string{"result"},
		empty: `{"bytes":0,"code":200,"codeText":"","durationMs":0,"url":""}`, text: "result",
	},
	"WebSearch": {
		shown: []string{"results"},
		empty: `{"query":"","results":[],"durationSeconds":0}`, text: "results.0",
	},
	"ReadMcpResourceTool": {
		shown: []string{"contents", "error"},
		empty: `{"contents":[{"uri":""}]}`, text: "contents.0.text",
	},
	"Agent": {
		shown: []string{"content"},
		empty: `{"status":"completed","agentId":"","prompt":"","content":[{"type":"text"}],"totalToolUseCount":0,"totalDurationMs":0,"totalTokens":0,` +
			`"usage":{"input_tokens":0,"output_tokens":0,"cache_creation_input_tokens":null,"cache_read_input_tokens":null,` +
			`"server_tool_use":null,"service_tier":null,"cache_creation":null}}`,
		text: "content.0.text",
	},
}

// claudeWriters return the whole file to a hook, and to the model only that it was written.
var claudeWriters = []string{"Write", "Edit", "MultiEdit", "NotebookEdit"}

func claudeOutput(p Payload) ([]gjson.Result, bool) {
	tool, response := UsualCall(p).Tool, p.Get("tool_response")
	switch {
	case slices.Contains(claudeWriters, tool):
		return nil, true
	case BareName(tool) != tool || !response.IsObject():
		return []gjson.Result{response}, response.Exists()
	}
	var parts []gjson.Result
	for _, path := range claudeShapes[tool].shown {
		if part := response.Get(path); part.Exists() {
			parts = append(parts, part)
		}
	}
	// An image, a PDF and a subagent that has only been started have no text.
	isFile := tool == "Read" && response.Get("file").IsObject()
	isSubagent := tool == "Agent" && response.Get("status").Exists()
	if len(parts) == 0 && !isFile && !isSubagent { // We do not know the form, so all of it is read.
		parts = append(parts, toolresult.String(response.Raw))
	}
	return parts, true
}

// claudeReplacement returns the answer that puts a text in the place of a result.
func claudeReplacement(e Event, p Payload, text string) answer {
	tool := UsualCall(p).Tool
	specific := eventAnswer{Event: e.Name}
	if BareName(tool) != tool { // An MCP tool's result may have any form.
		specific.Output = json.RawMessage(toolresult.String(text).Raw)
		return answer{Specific: specific}
	}
	if shape, isKnown := claudeShapes[tool]; isKnown {
		specific.Output, _ = sjson.SetBytes([]byte(shape.empty), shape.text, text) // The path is plain.
		return answer{Specific: specific}
	}
	// We cannot know that an emptied result is taken, so the turn ends before the model would get it.
	const deepest = 32
	if response := p.Get("tool_response"); json.Valid([]byte(response.Raw)) && !strictjson.IsDeeperThan(response.Raw, deepest) {
		specific.Output = json.RawMessage(emptied("", response))
	}
	specific.Context = text
	reason := text + "\nThe turn was ended, as Claude Code may keep this tool's result in the conversation. Rewind before you go on."
	return answer{Specific: specific, Continue: new(false), StopReason: reason}
}

// emptied returns a value in the same form, without its text. It keeps the labels that name a form.
func emptied(key string, value gjson.Result) string {
	switch {
	case value.IsArray():
		return "[]"
	case value.IsObject():
		var members []string
		for _, member := range strictjson.MembersOf(value) {
			members = append(members, toolresult.String(member.Key).Raw+":"+emptied(member.Key, member.Value))
		}
		return "{" + strings.Join(members, ",") + "}"
	case value.Type == gjson.String && !toolresult.IsUnread(key, value):
		return `""`
	}
	return value.Raw
}
