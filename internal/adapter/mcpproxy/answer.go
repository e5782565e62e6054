package mcpproxy

import (
	"errors"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
)

// readServer passes on all that the server says, and returns when it ends.
func (p *proxy) readServer(server io.Reader) {
	lines := strictjson.NewLines(server)
	for {
		data, err := lines.Next()
		if errors.Is(err, strictjson.ErrTooLarge) {
			p.reportOversized(oversized(data, lines), err)
			continue
		}
		if err != nil {
			return
		}
		line := string(data)
		if !strings.HasSuffix(line, "\n") && !gjson.Valid(line) {
			return // It died in the middle of a message.
		}
		if isBatch(line) {
			line = p.relayBatch(line)
		} else {
			line = p.relay(line)
		}
		if line != "" {
			p.toClient.send(line)
		}
	}
}

// reportOversized tells whoever waits on a message of the server's that was too large.
func (p *proxy) reportOversized(m message, cause error) {
	if m.method == "" {
		p.settle(nil, p.relay(errorLine(m.id, internalError, "the server's answer is "+cause.Error())))
	} else if m.id.Exists() {
		go p.toServer.send(errorLine(m.id, invalidRequest, "the request is "+cause.Error()))
	}
}

// relayBatch is relay for each member of a batch of the server's.
func (p *proxy) relayBatch(line string) string {
	t := p.terms()
	members, err := membersOf(line)
	if err != nil && t.withholdsResults {
		return "" // A lenient client might find answers in it.
	}
	if err != nil {
		return line // It is no message, such as a line of a log.
	}
	var relayed []string
	isChanged := t.withholdsResults && hasInnerReturn(line)
	for member := range members {
		passed := p.relay(member)
		isChanged = isChanged || passed != member
		if passed != "" {
			relayed = append(relayed, passed)
		}
	}
	switch {
	case !isChanged:
		return line
	case len(relayed) == 0:
		return ""
	}
	return batchLine(relayed)
}

// relay matches a message of the server's to its request. It returns the message
// as the client is to get it, or "" if it is dropped, or waits for gates or the rest of a batch.
func (p *proxy) relay(line string) string {
	t := p.terms()
	if t.withholdsResults {
		if err := checkServerMessage(line); err != nil {
			p.dropUnclear(line, err)
			return ""
		}
	}
	envelope := strictjson.MembersOf(gjson.Parse(line))
	method := envelope.Get("method")
	if t.readsResults && strings.HasPrefix(foldedMethod(method.Str), taskNews) {
		p.reviewTaskNews(line, method.Str, envelope.Get("params"))
		return ""
	}
	if method.Str == acknowledged {
		p.toolList.noteSubscription(envelope.Get("params"))
	}
	if method.Type != gjson.Null {
		return line
	}
	id := envelope.Get("id")
	r := p.takeRequest(id)
	if r != nil {
		line = p.readAnswer(r, line, envelope.Get("result"))
	}
	switch {
	case r == nil && (strings.HasPrefix(id.Str, ours) || p.isOverdue(id)):
	case t.readsResults && (r == nil || r.mayBeReviewed()):
		p.reviewAnswer(r, line)
	case r != nil && r.batch != nil:
		p.settle(r.batch, line)
	default:
		return line
	}
	return ""
}

// readAnswer sees each answer with its request, and returns it as the client is to get it.
func (p *proxy) readAnswer(r *request, line string, result gjson.Result) string {
	if r.fingerprint != "" {
		p.noteContinuation(r.fingerprint, result)
	}
	if r.deadline != nil {
		p.limitTask(r.deadline, result)
	}
	if r.method == initialize {
		p.toolList.noteHandshake(result)
	}
	// Where a client uses an id twice, we cannot tell which answer is the list.
	if r.method == listTools || r.sharesID {
		return p.withoutForbidden(line)
	}
	return line
}

// withoutForbidden drops tools from one page of a list, and keeps all else.
func (p *proxy) withoutForbidden(line string) string {
	tools := gjson.Get(line, "result.tools")
	if !tools.IsArray() {
		return line
	}
	emp := p.emp.Snapshot()
	all := tools.Array()
	var kept []string
	for _, tool := range all {
		if p.toolList.offers(emp, host.OnServer(p.server, tool.Get("name").Str)) {
			kept = append(kept, tool.Raw)
		}
	}
	if len(kept) < len(all) {
		line = replaced(line, tools, "["+strings.Join(kept, ",")+"]")
	}
	// The list is now this agent's own. That holds for a page that lost nothing too.
	_, isRestricted := policy.GrantedTools(emp.Contract())
	isFiltered := len(kept) < len(all) || isRestricted
	if scope := gjson.Get(line, "result.cacheScope"); isFiltered && scope.Str == "public" {
		line = replaced(line, scope, `"private"`)
	}
	return line
}

// replaced returns a line with other JSON in the place of one of its values.
func replaced(line string, value gjson.Result, raw string) string {
	return line[:value.Index] + raw + line[value.Index+len(value.Raw):]
}
