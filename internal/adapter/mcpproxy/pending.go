package mcpproxy

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// request is one that the server has.
type request struct {
	id     gjson.Result
	method string
	// sharesID is set if another request has had its id, and may be answered while it is pending.
	sharesID bool
	// batch is nil for a request that came alone.
	batch   *batch
	refusal refusalForm
	// fingerprint is that of a stateless call, which may need more rounds.
	fingerprint string
	// deadline is nil unless the request is held to max_execution_time.
	deadline *deadline
	// origin is nil unless gates could read the answer.
	origin *origin
}

// forward gives the server a message, and notes a request as pending.
func (p *proxy) forward(m message, fingerprint string) {
	if m.method == "" || !m.id.Exists() {
		p.toServer.send(m.line)
		p.settle(m.batch, "")
		return
	}
	r := &request{id: m.id, method: strings.Clone(m.method), batch: m.batch, refusal: m.refusalForm(), fingerprint: fingerprint}
	r.id.Raw = strings.Clone(r.id.Raw) // Or the whole line would be kept.
	r.id.Str = strings.Clone(r.id.Str)
	t := p.terms()
	r.origin = p.originOf(t, m)
	key := idKey(r.id)
	p.mu.Lock()
	r.sharesID = p.abandoned[key]
	p.pending[key] = append(p.pending[key], r)
	if same := p.pending[key]; len(same) > 1 {
		same[len(same)-2].sharesID = true
		r.sharesID = true
	}
	delete(p.overdue, key)
	if t.timeLimit > 0 && m.isTimed() {
		r.deadline = &deadline{at: time.Now().Add(t.timeLimit), limit: t.timeLimit, meta: m.requiredMeta()}
		p.setAlarm(r.deadline.at)
	}
	p.mu.Unlock()
	p.toServer.send(m.line)
}

// takeRequest returns the request that an answer is for, and forgets it. It
// returns nil if there is none.
func (p *proxy) takeRequest(id gjson.Result) *request {
	p.mu.Lock()
	defer p.mu.Unlock()
	requests := p.pending[idKey(id)]
	if len(requests) == 0 || !id.Exists() {
		return nil
	}
	r := requests[max(0, slices.IndexFunc(requests, func(r *request) bool { return r.id.Raw == id.Raw }))]
	p.forget(r)
	return r
}

// forget is called with p.mu held, for a request that is pending.
func (p *proxy) forget(r *request) {
	key := idKey(r.id)
	if len(p.pending[key]) == 1 {
		delete(p.pending, key)
		return
	}
	p.pending[key] = slices.DeleteFunc(p.pending[key], func(other *request) bool { return other == r })
}

// abandon is forget for a request that the server may still answer. If the client
// used its id again, that result would pass for another request's.
func (p *proxy) abandon(r *request) {
	p.forget(r)
	if r.mayBeReviewed() {
		p.abandoned[idKey(r.id)] = true
	}
}

// cancelWith lets the client end some work by cancelling a request, until done is called.
func (p *proxy) cancelWith(id gjson.Result, cancel context.CancelFunc) (done func()) {
	key := idKey(id)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.deciding[key] = cancel
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.deciding, key)
	}
}

// cancelRequest stops waiting for an answer that may now never come.
func (p *proxy) cancelRequest(id gjson.Result) {
	key := idKey(id)
	var waiting *batch
	p.mu.Lock()
	if cancel := p.deciding[key]; cancel != nil {
		cancel()
	}
	if requests := p.pending[key]; len(requests) == 1 {
		r := requests[0]
		waiting, r.batch = r.batch, nil
		if r.method != listTools { // A list still has to be filtered if it comes.
			p.abandon(r)
		}
	}
	p.mu.Unlock()
	p.settle(waiting, "")
}

func (p *proxy) owesAnswers() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.pending) > 0
}

// takeUnanswered returns all pending requests, and forgets them.
func (p *proxy) takeUnanswered() (owed []*request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, requests := range p.pending {
		owed = append(owed, requests...)
	}
	clear(p.pending)
	return owed
}
