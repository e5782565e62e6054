package mcpproxy

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/employee/employee/internal/adapter/question"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/runtime"
)

const (
	// ours starts the ids and request states that the server must never see.
	ours = "employee-approval-"
	// maxOpen bounds the questions and rounds that a client may leave unanswered, and the members of a list.
	maxOpen = 1024
)

// approvals are the questions that are out with the client.
type approvals struct {
	// offered is what the client said in its handshake, in the era that has one.
	offered bool
	waiting map[string]chan bool
	// asked holds stateless questions by their random state, which so cannot be forged.
	asked map[string]askedCall
	// continued holds admitted calls for which the server itself wants more input.
	continued map[string]bool
}

// askedCall is a call that we sent back, with what it carried for the server.
type askedCall struct {
	fingerprint, requestState, inputResponses string
	shown                                     []runtime.Reason
}

func offersForms(capabilities gjson.Result) bool {
	elicitation := capabilities.Get("elicitation")
	offersOnlyURLs := elicitation.Get("url").Exists() && !elicitation.Get("form").Exists()
	return elicitation.IsObject() && !offersOnlyURLs
}

// Approver is the [runtime.Options] approver of an Employee that a proxy uses.
func Approver(ctx context.Context, req runtime.Request, d runtime.Decision) (bool, error) {
	if held, isResult := ctx.Value(reviewKey{}).(*review); isResult {
		return held.ask(ctx, d)
	}
	c, ok := ctx.Value(callKey{}).(*call)
	if !ok {
		return false, runtime.ErrUnanswered
	}
	if c.answer != nil {
		return c.answerTo(d)
	}
	elicitation := elicitationOf(c.wording(req, d) + "\nAllow this one call?")
	if !c.stateless() {
		return c.proxy.askNow(ctx, elicitation, c.stepAside)
	}
	hasRounds := c.method != listen && c.method != subscribe
	if hasRounds && offersForms(c.params.Get(metaPrefix+"clientCapabilities")) {
		c.askForRetry(elicitation, d.Reasons)
		return false, runtime.ErrAsked
	}
	return false, runtime.ErrUnanswered
}

// elicitationOf returns the members of a request that puts a question with no fields.
func elicitationOf(text string) string {
	return `"method":"elicitation/create","params":{"message":` + strictjson.Quote(text) + `,"requestedSchema":{"type":"object","properties":{}}}`
}

// wording shows a request for a resource or a prompt as the client made it.
func (c *call) wording(req runtime.Request, d runtime.Decision) string {
	switch c.method {
	case callTool:
		return question.Text(req.Tool, string(req.Input), d)
	case getPrompt:
		return question.Text(c.method+" "+c.params.Get("name").Str, c.params.Get("arguments").Raw, d)
	case listen:
		return question.Text(c.method, c.params.Get(subscribedURIs).Raw, d)
	}
	return question.Text(c.method, c.params.Get("uri").Raw, d)
}

func (p *proxy) askNow(ctx context.Context, elicitation string, beforeWaiting func()) (bool, error) {
	id, answer := ours+rand.Text(), make(chan bool, 1)
	p.mu.Lock()
	offered := p.approvals.offered && len(p.approvals.waiting) < maxOpen
	if offered {
		p.approvals.waiting[id] = answer
	}
	p.mu.Unlock()
	if !offered {
		return false, runtime.ErrUnanswered
	}
	beforeWaiting()
	p.toClient.send(`{"jsonrpc":"2.0","id":"` + id + `",` + elicitation + "}\n")
	select {
	case approved := <-answer:
		return approved, nil
	case <-p.clientGone:
	case <-ctx.Done():
		p.toClient.send(cancellationLine(strictjson.Quote(id), "the call has ended"))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.approvals.waiting, id)
	// The answer may have come just as the client left.
	approved := len(answer) > 0 && <-answer
	return approved && ctx.Err() == nil, nil
}

// takeAnswer reports whether a response was to a question of ours.
func (p *proxy) takeAnswer(m message) bool {
	if !strings.HasPrefix(m.id.Str, ours) {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if answer := p.approvals.waiting[m.id.Str]; answer != nil {
		delete(p.approvals.waiting, m.id.Str)
		answer <- gjson.Get(m.line, "result.action").Str == "accept"
	}
	return true
}

func (c *call) askForRetry(elicitation string, shown []runtime.Reason) {
	p, state := c.proxy, ours+rand.Text()
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.approvals.asked) >= maxOpen {
		clear(p.approvals.asked)
	}
	p.approvals.asked[state] = askedCall{c.fingerprint, strings.Clone(c.params.Get("requestState").Raw), strings.Clone(c.params.Get("inputResponses").Raw), shown}
	c.retry = `{"resultType":"input_required","requestState":"` + state + `","inputRequests":{"approval":{` + elicitation + `}}}`
}

// resume reads a stateless call that comes back. If it answers our question, the
// answer is taken out of it. If it answers the server's, it is continued.
func (c *call) resume() (continued bool, err error) {
	p, state := c.proxy, c.params.Get("requestState").Str
	if !c.stateless() {
		return false, nil
	}
	arguments := c.params.Get("arguments").Get(`@pretty:{"sortKeys":true,"indent":""}`)
	sum := sha256.Sum256([]byte(c.method + c.params.Get("name").Raw + "\n" + c.params.Get("uri").Raw + "\n" + arguments.Raw))
	c.fingerprint = string(sum[:])
	responses := c.params.Get("inputResponses")
	p.mu.Lock()
	defer p.mu.Unlock()
	if !strings.HasPrefix(state, ours) {
		for _, response := range responses.ForEach {
			p.noteRoots(response.Get("roots"))
		}
		carriesAnswer := state != "" || responses.Exists()
		continued = carriesAnswer && p.approvals.continued[c.fingerprint+state]
		if continued {
			delete(p.approvals.continued, c.fingerprint+state)
		}
		return continued, nil
	}
	asked := p.approvals.asked[state]
	delete(p.approvals.asked, state)
	if asked.fingerprint != c.fingerprint {
		return false, errors.New("this approval was used already, or is for another call; make the call anew")
	}
	c.shown = asked.shown
	c.answer = new(responses.Get("approval.action").Str == "accept")
	for path, was := range map[string]string{"params.requestState": asked.requestState, "params.inputResponses": asked.inputResponses} {
		if was == "" {
			c.line, err = sjson.Delete(c.line, path)
		} else {
			c.line, err = sjson.SetRaw(c.line, path, was)
		}
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

func (p *proxy) noteContinuation(fingerprint string, result gjson.Result) {
	if result.Get("resultType").Str != "input_required" {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.approvals.continued) >= maxOpen {
		clear(p.approvals.continued)
	}
	p.approvals.continued[fingerprint+result.Get("requestState").Str] = true
}
