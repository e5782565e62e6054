package host

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// Call is a tool call as a payload gives it.
type Call struct {
	Tool  string
	Input gjson.Result
}

// UsualCall reads the keys in which most events give their call.
func UsualCall(p Payload) Call { return Call{Tool: p.Get("tool_name").Str, Input: p.Get("tool_input")} }

// WithoutForeignKeys drops the keys that would say, in another host's tool, where a call acts or what
// it leaves out. This host ignores them, so they would have the call judged by what it does not do.
func (h *Host) WithoutForeignKeys(call Call) Call {
	at := slices.IndexFunc(h.Tools, func(tool Tool) bool { return tool.Name == call.Tool })
	if at < 0 || !call.Input.IsObject() {
		return call
	}
	tool := h.Tools[at]
	if tool.Generic || tool.Subject == "" && tool.Keys == nil {
		return call
	}
	own := append([]string{tool.Subject, tool.Content, tool.Old, tool.New, tool.Edits}, tool.Keys...)
	var kept []string
	hasSubject, hasForeign := tool.Subject == "", false
	for key, value := range call.Input.ForEach {
		hasSubject = hasSubject || key.Str == tool.Subject
		if slices.Contains(steeringKeys, key.Str) && !slices.Contains(own, key.Str) {
			hasForeign = true
			continue
		}
		kept = append(kept, key.Raw+":"+value.Raw)
	}
	if hasSubject && hasForeign {
		call.Input = gjson.Parse("{" + strings.Join(kept, ",") + "}")
	}
	return call
}

// steeringKeys are those by which some tool is told where to act, or on what.
var steeringKeys = []string{
	"command", "cwd", "working_directory", "dir_path", "workdir", "patchText", "url",
	"path", "paths", "file_path", "filePath", "notebook_path", "glob", "type", "include", "include_pattern", "exclude", "no_ignore",
	"content", "file_text", "new_source", "edits", "old_string", "new_string", "old_str", "new_str", "oldString", "newString",
	"replace_all", "replaceAll", "allow_multiple",
}

// notInToolName matches what a host turns into an underscore when it puts a server's name before a tool's.
var notInToolName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\w-]`) })

// onKnownServer returns the full name of an MCP tool that a host has joined to one of
// the servers, or "". Of two servers that fit, it takes the longer name.
func onKnownServer(name, separator string, servers []string) string {
	found, tool := "", ""
	for _, server := range servers {
		rest, isOnIt := strings.CutPrefix(name, notInToolName().ReplaceAllString(server, "_")+separator)
		if isOnIt && len(server) > len(found) {
			found, tool = server, rest
		}
	}
	return OnServer(found, tool)
}
