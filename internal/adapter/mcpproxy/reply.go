package mcpproxy

import (
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
)

// The JSON-RPC error codes that we send.
const (
	parseError     = -32700
	invalidRequest = -32600
	internalError  = -32603
	// refused is our own, outside the range that JSON-RPC and MCP reserve.
	refused = -31000
)

func resultLine(id gjson.Result, result string) string {
	return `{"jsonrpc":"2.0","id":` + id.Raw + `,"result":` + result + "}\n"
}

// errorLine leaves out an id that is not known, as MCP forbids a null one.
func errorLine(id gjson.Result, code int, text string) string {
	idMember := ""
	if id.Exists() {
		idMember = `"id":` + id.Raw + ","
	}
	return `{"jsonrpc":"2.0",` + idMember + `"error":` + errorObject(code, text) + "}\n"
}

func errorObject(code int, text string) string {
	return `{"code":` + strconv.Itoa(code) + `,"message":` + strictjson.Quote("employee: "+text) + `}`
}

// completeMember is what each result needs from revision 2026-07-28.
const completeMember = `"resultType":"complete",`

// toolFailure returns a tool's result. Each of the other members ends in a comma.
func toolFailure(otherMembers, text string) string {
	return `{` + otherMembers + `"isError":true,"content":[{"type":"text","text":` + strictjson.Quote(safe.Lines(text)) + `}]}`
}

func cancellationLine(rawID, reason string) string {
	return `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":` + rawID + `,"reason":` + strictjson.Quote(reason) + "}}\n"
}

// refusalForm is how a request can be refused.
type refusalForm uint8

const (
	asError refusalForm = iota
	asToolResult
	asStatelessToolResult
)

// refusalForm is a result where the protocol has one for a failure, as a model
// may never see an error. A call that asks for a task gets a task or an error.
func (m message) refusalForm() refusalForm {
	switch {
	case m.method != callTool:
		return asError
	case m.stateless():
		return asStatelessToolResult
	case m.params.Get("task").IsObject():
		return asError
	}
	return asToolResult
}

func (f refusalForm) line(id gjson.Result, text string) string {
	kind := ""
	switch f {
	case asError:
		return errorLine(id, refused, safe.Lines(text))
	case asStatelessToolResult:
		kind = completeMember
	}
	return resultLine(id, toolFailure(kind, text))
}

func (m message) refusalLine(text string) string { return m.refusalForm().line(m.id, text) }
