package mcpproxy

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/base/toolresult"
	"github.com/employee/employee/runtime"
)

// The methods by which a client learns of a task that a server has made of a call.
const (
	taskPrefix = "tasks/"
	// taskResult gets the result in revision 2025-11-25. Later, getTask and taskNews carry it.
	taskResult = "tasks/result"
	getTask    = "tasks/get"
	taskNews   = "notifications/tasks"
)

// newTaskID returns the id of the task that a result announces, in either era.
func newTaskID(result gjson.Result) gjson.Result {
	if result.Get("resultType").Str == "task" {
		return result.Get("taskId")
	}
	return result.Get("task.taskId")
}

// noteTask remembers which call a task was made of. One that is forgotten meets every gate.
func (p *proxy) noteTask(result gjson.Result, call runtime.Request) {
	id := newTaskID(result).Str
	if id == "" {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.tasks) >= maxOpen {
		clear(p.tasks)
	}
	if earlier, isTaken := p.tasks[id]; isTaken && earlier.Tool != call.Tool {
		call = p.unknownCall()
	}
	p.tasks[strings.Clone(id)] = call
}

func (p *proxy) callOfTask(id string) runtime.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	if call, isKnown := p.tasks[id]; isKnown {
		return call
	}
	return p.unknownCall()
}

// reviewTaskNews holds a notification of a task's state for the gates.
func (p *proxy) reviewTaskNews(line, method string, task gjson.Result) {
	held := &review{proxy: p, line: line, origin: p.unknownCall()}
	if members := strictjson.MembersOf(task); countKey(members, "taskid") == 1 {
		held.origin = p.callOfTask(members.Get("taskId").Str)
	}
	held.replacement = func(text string) string {
		return `{"jsonrpc":"2.0","method":` + strictjson.Quote(method) + `,"params":` + withheldTask(task, text) + "}\n"
	}
	held.start(task)
}

// withheldTask keeps a task's state, so that the client goes on or stops as it
// would have. The text takes the place of all that the task said.
func withheldTask(task gjson.Result, text string) string {
	members := append(unreadMembers(task), `"statusMessage":`+strictjson.Quote(safe.Lines(text)))
	if meta := unreadMembers(task.Get("_meta")); len(meta) > 0 {
		members = append(members, `"_meta":{`+strings.Join(meta, ",")+"}")
	}
	if task.Get("result").Exists() {
		members = append(members, `"result":`+toolFailure(completeMember, text))
	}
	if task.Get("error").Exists() {
		members = append(members, `"error":`+errorObject(refused, safe.Lines(text)))
	}
	return "{" + strings.Join(members, ",") + "}"
}

func unreadMembers(object gjson.Result) []string {
	var members []string
	for _, member := range strictjson.MembersOf(object) {
		if toolresult.IsUnread(member.Key, member.Value) {
			members = append(members, strictjson.Quote(member.Key)+":"+member.Value.Raw)
		}
	}
	return members
}
