package mcpproxy

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/runtime"
)

// origin is what an answer is the result of.
type origin struct {
	call func() runtime.Request
	// taskID is that of the server's task that the request is about, or "".
	taskID    string
	stateless bool
}

// unknownCall stands for a call that we cannot name. Every gate reads its result.
func (p *proxy) unknownCall() runtime.Request {
	return runtime.Request{Tool: host.AnyTool, TaskID: p.taskID}
}

// originOf returns nil for a request whose answer no gate could read.
func (p *proxy) originOf(t *terms, m message) *origin {
	switch {
	case m.isTimed() && t.readsResults:
		call := p.requestOf(m) // The call may change the files that this looks at.
		return &origin{call: func() runtime.Request { return call }, stateless: m.stateless()}
	case m.isTimed(): // The contract may have such a gate by the time of the answer.
		return &origin{call: func() runtime.Request { return p.requestOf(m) }, stateless: m.stateless()}
	case strings.HasPrefix(foldedMethod(m.method), taskPrefix):
		id := strings.Clone(m.params.Get("taskId").Str)
		call := p.callOfTask(id)
		return &origin{call: func() runtime.Request { return call }, taskID: id, stateless: m.stateless()}
	}
	return nil
}

// reviewAnswer holds an answer for the gates. The request is nil if none is waiting for it.
func (p *proxy) reviewAnswer(r *request, line string) {
	parsed := gjson.Parse(line)
	id := idOf(strictjson.MembersOf(parsed))
	held := &review{proxy: p, line: line, origin: p.unknownCall(), id: id}
	held.replacement = func(text string) string { return asError.line(id, text) }
	if r == nil { // A client may still take it, for a call that it cancelled or whose id it spells otherwise.
		held.id = gjson.Result{}
		held.start(parsed)
		return
	}
	held.batch = r.batch
	held.replacement = func(text string) string { return r.withheldLine(parsed, text) }
	if !r.sharesID {
		held.origin = r.origin.call()
		isPolled := strings.HasPrefix(r.method, taskPrefix) && r.method != taskResult
		held.mayAsk = !r.origin.stateless && !isPolled
	}
	p.noteTask(parsed.Get("result"), held.origin)
	held.start(parsed)
}

// withheldLine returns the answer that says why the server's was withheld.
func (r *request) withheldLine(answer gjson.Result, text string) string {
	result := answer.Get("result")
	switch {
	case r.sharesID:
	case r.method == taskResult:
		related := `"_meta":{"io.modelcontextprotocol/related-task":{"taskId":` + strictjson.Quote(r.origin.taskID) + "}},"
		return resultLine(r.id, toolFailure(related, text))
	case r.method == getTask && result.IsObject():
		return resultLine(r.id, withheldTask(result, text))
	}
	return r.refusal.line(r.id, text)
}

// mayBeReviewed reports whether gates that read results read the answer. Where an
// id is shared, the answer may be another request's.
func (r *request) mayBeReviewed() bool { return r.origin != nil || r.sharesID }

// checkServerMessage refuses what a client could take for another message than we
// do, such as an answer to another request. Inside a result, the gates get every reading.
func checkServerMessage(line string) error {
	parsed := gjson.Parse(line)
	switch {
	case !utf8.ValidString(line):
		return errors.New("it is not valid UTF-8")
	case !json.Valid([]byte(line)) || !parsed.IsObject():
		return errors.New("it is not one JSON object")
	case hasInnerReturn(line):
		return errors.New("a carriage return is inside it")
	}
	envelope := strictjson.MembersOf(parsed)
	keys := []string{"id", "method", "params", "result", "error"}
	for _, key := range keys {
		if countKey(envelope, key) > 1 {
			return errors.New("the key " + strconv.Quote(key) + " is there twice")
		}
	}
	hasOutcome := envelope.Get("result").Type != gjson.Null || envelope.Get("error").Type != gjson.Null
	if hasOutcome && envelope.Get("method").Type != gjson.Null {
		return errors.New("it is both a request and an answer")
	}
	return checkKeyCase(envelope, keys...)
}

// dropUnclear answers in the server's place, if a line that it wrote seems meant for some request.
func (p *proxy) dropUnclear(line string, cause error) {
	envelope := strictjson.MembersOf(gjson.Parse(line))
	if countKey(envelope, "result")+countKey(envelope, "error") == 0 {
		return
	}
	text := "The server's answer was withheld, as the contract's gates cannot be sure what it says: " + safe.Line(cause.Error())
	for _, member := range envelope {
		if strictjson.FoldKey(member.Key) != "id" {
			continue
		}
		if r := p.takeRequest(member.Value); r != nil {
			p.settle(r.batch, r.refusal.line(r.id, text))
		}
	}
}
