package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/runtime"
)

// codexSession is what the earlier lines of one of Codex's rollout files have said.
type codexSession struct{ id, cwd string }

func (s *codexSession) steps(line strictjson.Members) ([]Step, error) {
	payload := strictjson.MembersOf(line.Get("payload"))
	switch line.Get("type").Str {
	case "session_meta":
		if s.id == "" { // A fork has the lines of its parent after its own first one.
			s.id = cmp.Or(payload.Get("session_id").Str, payload.Get("id").Str)
		}
		s.cwd = cmp.Or(payload.Get("cwd").Str, s.cwd)
	case "turn_context":
		s.cwd = cmp.Or(payload.Get("cwd").Str, s.cwd)
	case "response_item":
		return s.stepsOfItem(payload, line.Get("timestamp").Str)
	}
	return nil, nil
}

func (s *codexSession) stepsOfItem(item strictjson.Members, timestamp string) ([]Step, error) {
	call, isCall, err := codexCallOf(item)
	if !isCall || err != nil {
		return nil, err
	}
	// The hook is given the turn's directory, whatever workdir the call names.
	request := runtime.Request{Tool: call.tool, Input: call.input, Cwd: s.cwd, TaskID: s.id}
	step, err := transcriptStep(item.Get("call_id").Str, timestamp, request)
	step.Lost = call.lost
	return []Step{step}, err
}

// codexCall is a call as Codex gives it to a hook.
type codexCall struct {
	tool  string
	input []byte
	lost  string
}

func codexCallOf(item strictjson.Members) (call codexCall, isCall bool, err error) {
	name := codexToolName(item.Get("namespace").Str, item.Get("name").Str)
	switch item.Get("type").Str {
	case "local_shell_call":
		call, err = commandCall("Bash", item.Get("action.command"))
	case "custom_tool_call":
		call, err = customCall(name, item.Get("input"))
	case "function_call":
		if name == "write_stdin" || name == "wait" { // These go on with an earlier call, and meet no hook.
			return call, false, nil
		}
		call, err = functionCall(name, item.Get("arguments").String())
	default:
		return call, false, nil
	}
	return call, true, err
}

func customCall(name string, input gjson.Result) (codexCall, error) {
	call, err := commandCall(name, input)
	if name != "apply_patch" {
		call.lost = "the transcript has a script, and not the calls that it made"
	}
	return call, err
}

func functionCall(name, arguments string) (codexCall, error) {
	arguments = cmp.Or(strings.TrimSpace(arguments), "{}")
	if !json.Valid([]byte(arguments)) {
		return codexCall{}, errors.New("a call's arguments are not valid JSON")
	}
	switch name {
	case "shell", "container.exec", "shell_command":
		return commandCall("Bash", gjson.Get(arguments, "command"))
	case "exec_command":
		return commandCall("Bash", gjson.Get(arguments, "cmd"))
	case "apply_patch":
		return commandCall(name, gjson.Get(arguments, "input"))
	}
	return codexCall{tool: name, input: []byte(arguments)}, nil
}

// commandCall takes a command as one string, or as a program and its arguments.
func commandCall(tool string, command gjson.Result) (codexCall, error) {
	text := command.Str
	switch {
	case command.IsArray():
		var words []string
		for _, word := range command.Array() {
			words = append(words, shellWord(word.String()))
		}
		text = strings.Join(words, " ")
	case command.Type != gjson.String:
		return codexCall{}, errors.New("a call lacks its command")
	}
	input, err := decisionlog.Encode(map[string]string{"command": text})
	return codexCall{tool: tool, input: bytes.TrimSpace(input)}, err
}

func shellWord(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@,"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// codexToolName joins a namespace and a name as Codex does for its hooks.
func codexToolName(namespace, name string) string {
	const mcpPrefix = "mcp__"
	switch {
	case strings.HasPrefix(namespace, mcpPrefix):
		return strings.TrimRight(namespace, "_") + "__" + strings.TrimLeft(name, "_")
	case namespace == "" && strings.Contains(name, "__"): // Older versions have SERVER__TOOL.
		return mcpPrefix + strings.TrimPrefix(name, mcpPrefix)
	case namespace == "functions", namespace == "multi_agent_v1" && name == "spawn_agent":
		return name
	}
	return namespace + name
}
