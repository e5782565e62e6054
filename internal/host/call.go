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

// withOwnKeys is for a host that ignores the keys that its tool does not have. Left in the
// input, those of another host's tool could have the call judged by a path that it does not use.
func withOwnKeys(tools []Tool, call Call) Call {
	at := slices.IndexFunc(tools, func(tool Tool) bool { return tool.Name == call.Tool })
	if at < 0 || !call.Input.IsObject() {
		return call
	}
	tool := tools[at]
	keysAreKnown := !tool.Generic && (tool.Subject != "" || tool.Keys != nil)
	if !keysAreKnown {
		return call
	}
	own := append([]string{tool.Subject, tool.Content, tool.Old, tool.New}, tool.Keys...)
	var members []string
	for key, value := range call.Input.ForEach {
		if key.Str != "" && slices.Contains(own, key.Str) {
			members = append(members, key.Raw+":"+value.Raw)
		}
	}
	call.Input = gjson.Parse("{" + strings.Join(members, ",") + "}")
	return call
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
