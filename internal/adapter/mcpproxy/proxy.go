// Package mcpproxy stands between an MCP client and a server on standard input
// and output. It forwards the very bytes that it checked.
package mcpproxy

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/runtime"
)

// proxy is one session between a client and a server.
type proxy struct {
	emp            *runtime.Employee
	server, taskID string
	dirs           []string // where the server may resolve a relative path
	latestTerms    atomic.Pointer[terms]
	toolList       toolList
	reviews        reviews

	// queued is the rest of a batch. It belongs to the goroutine that reads the client.
	queued             []member
	fromClient         *strictjson.Lines
	toClient, toServer *lineWriter
	// clientGone is closed at the end of the client's input.
	clientGone chan struct{}
	// calls is held for reading by each call that is being decided.
	calls sync.RWMutex

	mu      sync.Mutex
	pending map[string][]*request // what the server has yet to answer, by id
	overdue map[string]bool       // the ids that we have answered in its place
	// alarm runs endOverdue at alarmTime, which is the earliest deadline or zero.
	alarm     *time.Timer
	alarmTime time.Time
	deciding  map[string]context.CancelFunc
	roots     []string
	approvals approvals
	// abandoned has the ids under which a result may come that nobody waits for.
	abandoned map[string]bool
	// tasks has the call that each of the server's tasks was made of.
	tasks map[string]runtime.Request
}

func newProxy(emp *runtime.Employee, server, taskID string, client io.Reader, toClient, toServer io.Writer) *proxy {
	p := &proxy{
		emp:        emp,
		server:     server,
		taskID:     taskID,
		fromClient: strictjson.NewLines(client),
		toClient:   newLineWriter(toClient),
		toServer:   newLineWriter(toServer),
		clientGone: make(chan struct{}),
		pending:    map[string][]*request{},
		overdue:    map[string]bool{},
		deciding:   map[string]context.CancelFunc{},
		approvals:  approvals{waiting: map[string]chan bool{}, asked: map[string]askedCall{}, continued: map[string]bool{}},
		abandoned:  map[string]bool{},
		tasks:      map[string]runtime.Request{},
	}
	p.reviews.ctx, p.reviews.cancel = context.WithCancel(context.Background())
	return p
}

// readClient runs until the client's input ends, or another goroutine takes over.
func (p *proxy) readClient(ctx context.Context) {
	for {
		if len(p.queued) > 0 {
			next := p.queued[0]
			p.queued = slices.Delete(p.queued, 0, 1)
			if !p.handle(ctx, next.line, next.batch) {
				return
			}
			continue
		}
		data, err := p.fromClient.Next()
		if errors.Is(err, strictjson.ErrTooLarge) {
			p.refuse(oversized(data, p.fromClient), err)
			continue
		}
		line := string(data)
		switch {
		case err != nil:
			close(p.clientGone)
			return
		case strings.TrimSpace(line) == "":
		case isBatch(line):
			p.queueBatch(line)
		case !p.handle(ctx, line, nil):
			return
		}
	}
}

// handle reports whether this goroutine is still the one that reads the client.
func (p *proxy) handle(ctx context.Context, line string, b *batch) bool {
	m, err := readMessage(line)
	m.batch = b
	switch {
	case err != nil:
		p.refuse(m, err)
		return true
	case m.needsDecision():
		return p.decide(ctx, m)
	case m.method == "" && p.takeAnswer(m):
		p.settle(b, "")
		return true
	case m.method == "notifications/cancelled":
		p.cancelRequest(m.params.Get("requestId"))
	}
	p.mu.Lock()
	switch m.method {
	case "":
		p.noteRoots(gjson.Get(line, "result.roots"))
	case initialize:
		p.approvals.offered = offersForms(m.params.Get("capabilities"))
	}
	p.mu.Unlock()
	p.forward(m, "")
	return true
}

func (p *proxy) refuse(m message, cause error) {
	text := "the message is refused: " + cause.Error()
	hasOutcome := func() bool { return gjson.Get(m.line, "result").Exists() || gjson.Get(m.line, "error").Exists() }
	switch {
	case m.answerable && m.method == callTool:
		p.settle(m.batch, m.refusalLine("Refused by the employee contract's proxy: "+cause.Error()))
	case m.answerable && m.method == "" && hasOutcome():
		if !p.takeAnswer(message{id: m.id}) { // The server is the one who waits.
			p.toServer.send(errorLine(m.id, internalError, text))
		}
		p.settle(m.batch, "")
	case !errors.Is(cause, strictjson.ErrTooLarge) && !json.Valid([]byte(m.line)):
		p.settle(m.batch, errorLine(m.id, parseError, text))
	default:
		p.settle(m.batch, errorLine(m.id, invalidRequest, text))
	}
}

// oversized reads what it can of a message past the limit, so that whoever
// waits for it is told. Some write the id last.
func oversized(head []byte, lines *strictjson.Lines) message {
	m, _ := readMessage(string(head[:4096])) // It is refused already.
	if !m.id.Exists() {
		tail := string(lines.Tail())
		if at := strings.LastIndex(tail, `"id"`); at >= 0 {
			if last, err := readMessage("{" + tail[at:]); err == nil {
				m.id, m.answerable = last.id, last.answerable
			}
		}
	}
	return m
}
