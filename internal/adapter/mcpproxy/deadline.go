package mcpproxy

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// deadline is when max_execution_time ends for a request.
type deadline struct {
	at time.Time
	// limit is the one that held when the server got the request.
	limit time.Duration
	// meta is what a request of ours must carry in the era of this one.
	meta string
}

// isTimed leaves out subscriptions, which are meant to last.
func (m message) isTimed() bool {
	return m.method == callTool || m.method == readResource || m.method == getPrompt
}

// requiredMeta returns the member that each stateless request has, after a comma.
func (m message) requiredMeta() string {
	if !m.stateless() {
		return ""
	}
	var members []string
	for _, key := range []string{"protocolVersion", "clientCapabilities"} {
		if value := m.params.Get(metaPrefix + key); value.Exists() {
			members = append(members, `"io.modelcontextprotocol/`+key+`":`+value.Raw)
		}
	}
	return `,"_meta":{` + strings.Join(members, ",") + "}"
}

// setAlarm is called with p.mu held, and keeps an alarm that is earlier. A timer
// for each request would slow every call.
func (p *proxy) setAlarm(at time.Time) {
	if !p.alarmTime.IsZero() && !at.Before(p.alarmTime) {
		return
	}
	if p.alarm != nil {
		p.alarm.Stop()
	}
	p.alarmTime = at
	p.alarm = time.AfterFunc(time.Until(at), p.endOverdue)
}

// endOverdue answers overdue requests in the server's place, and tells it to stop.
func (p *proxy) endOverdue() {
	for _, r := range p.takeOverdue() {
		reason := "the contract's max_execution_time of " + r.deadline.limit.String() + " has passed"
		text := "The call was ended, as " + reason + ". The server was told to stop, and may have done a part of the work."
		// Either side may have stopped reading, and must not hold up the other's messages.
		go p.toServer.send(cancellationLine(r.id.Raw, reason))
		go p.settle(r.batch, r.refusal.line(r.id, text))
	}
}

// takeOverdue forgets the requests whose time has passed, and sets the alarm for the next.
func (p *proxy) takeOverdue() []*request {
	p.mu.Lock()
	defer p.mu.Unlock()
	var timed []*request
	for _, requests := range p.pending {
		for _, r := range requests {
			if r.deadline != nil {
				timed = append(timed, r)
			}
		}
	}
	slices.SortFunc(timed, func(a, b *request) int { return a.deadline.at.Compare(b.deadline.at) })
	p.alarmTime = time.Time{}
	if len(p.overdue) >= maxOpen {
		clear(p.overdue)
	}
	for i, r := range timed {
		if time.Now().Before(r.deadline.at) {
			p.setAlarm(r.deadline.at)
			return timed[:i]
		}
		p.abandon(r)
		p.overdue[idKey(r.id)] = true
	}
	return timed
}

// isOverdue reports an answer that comes after we have given ours.
func (p *proxy) isOverdue(id gjson.Result) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return id.Exists() && p.overdue[idKey(id)]
}

// limitTask carries a deadline over to the task that a server has made of a call.
// A task that has ended by then cannot be cancelled, and keeps its result.
func (p *proxy) limitTask(d *deadline, result gjson.Result) {
	id := newTaskID(result)
	if id.Type != gjson.String {
		return
	}
	line := `{"jsonrpc":"2.0","id":"` + ours + rand.Text() + `","method":"tasks/cancel","params":{"taskId":` + id.Raw + d.meta + "}}\n"
	time.AfterFunc(time.Until(d.at), func() { p.toServer.send(line) })
}
