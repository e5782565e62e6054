package mcpproxy

import (
	"context"
	"slices"
	"time"

	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/runtime"
)

// patience is how long a decision may hold up the messages behind it. Within
// it, the server gets them in the order in which they were sent.
const patience = 250 * time.Millisecond

// call is a guarded request on its way to a decision.
type call struct {
	message
	proxy *proxy
	// stepAside lets another goroutine read the client while this one waits.
	stepAside func()
	// fingerprint, answer and retry are for the stateless era. The answer is
	// set on a call that comes back with one, and retry when we ask for one.
	fingerprint string
	answer      *bool
	retry       string
	// shown are the reasons that the answer is to.
	shown []runtime.Reason
}

type callKey struct{}

// decide reports whether this goroutine is still the one that reads the client.
func (p *proxy) decide(session context.Context, m message) bool {
	ctx, cancel := context.WithCancel(session)
	defer cancel()
	p.calls.RLock()
	defer p.calls.RUnlock()
	decided := p.cancelWith(m.id, cancel)

	handover := time.AfterFunc(patience, func() { p.readClient(session) })
	c := &call{message: m, proxy: p, stepAside: func() {
		if handover.Stop() {
			go p.readClient(session)
		}
	}}
	reply := c.admit(context.WithValue(ctx, callKey{}, c))

	decided()
	reading := handover.Stop()
	switch {
	case reply == "":
		p.forward(c.message, c.fingerprint)
	case ctx.Err() == nil || session.Err() != nil:
		p.settle(m.batch, reply)
	default: // A cancelled request gets no reply.
		p.settle(m.batch, "")
	}
	return reading
}

// awaitDecisions returns when no call is being decided.
func (p *proxy) awaitDecisions() {
	p.calls.Lock()
	defer p.calls.Unlock()
}

// admit returns our own reply, or "" for a call that goes to the server.
func (c *call) admit(ctx context.Context) string {
	p := c.proxy
	continued, err := c.resume()
	if err != nil {
		return c.refusalLine("Refused by the employee contract's proxy: " + err.Error())
	}
	req := p.requestOf(c.message)
	var d runtime.Decision
	if continued {
		d = p.emp.CheckContext(ctx, req)
		if !slices.ContainsFunc(d.Reasons, p.stopsLaterRound) {
			return ""
		}
	} else {
		d, _ = p.emp.Admit(ctx, req) // The denial says what failed.
	}
	switch {
	case d.Effect == runtime.Allow:
		return ""
	case c.retry != "":
		return resultLine(c.id, c.retry)
	case d.Effect == runtime.Ask && d.Approval == "":
		return c.refusalLine(d.Explain() + "\nThis client cannot ask for approval, so the call is refused. Tell the person.")
	}
	return c.refusalLine(d.Explain())
}

// stopsLaterRound leaves out what a call's first round settled. It was approved,
// paid for and counted in the history then, and must not now count against itself.
func (p *proxy) stopsLaterRound(r runtime.Reason) bool {
	isSettled := r.Rule == runtime.RuleBudget || slices.Contains(p.terms().historyGates, r.Rule)
	return r.Effect == runtime.Deny && !isSettled
}

// requestOf returns what the contract is asked about.
func (p *proxy) requestOf(m message) runtime.Request {
	if m.method != callTool {
		return p.resourceRequest(m)
	}
	req := runtime.Request{Tool: host.OnServer(p.server, m.params.Get("name").Str), OtherDirs: p.possibleDirs(), TaskID: p.taskID}
	if arguments := m.params.Get("arguments"); arguments.IsObject() {
		req.Input = []byte(arguments.Raw)
	}
	return req
}
