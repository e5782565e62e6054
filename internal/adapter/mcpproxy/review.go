package mcpproxy

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/adapter/question"
	"github.com/employee/employee/internal/base/process"
	"github.com/employee/employee/internal/base/toolresult"
	"github.com/employee/employee/runtime"
)

// manyReviews is how many may be under way before the server is slowed down.
const manyReviews = 32

// reviews are the results that gates are reading.
type reviews struct {
	// ctx outlasts the session's, as a server may answer after the client's input has ended.
	ctx    context.Context
	cancel context.CancelFunc
	// running is held for reading by each review, and count counts them.
	running sync.RWMutex
	count   atomic.Int64
}

// review is a message of the server's that the client gets only if the gates allow.
type review struct {
	proxy *proxy
	line  string
	// origin is the call that it comes of.
	origin runtime.Request
	// id is that of the request that it answers, if any, and batch is that request's.
	id    gjson.Result
	batch *batch
	// mayAsk is set where the client can take a question while it waits for the answer.
	mayAsk bool
	// replacement returns what the client gets in its place.
	replacement func(text string) string
}

type reviewKey struct{}

// start passes the message on, or its replacement, once the gates have read the
// given parts of it. The server's messages keep their order unless that is slow.
func (r *review) start(parts ...gjson.Result) {
	p := r.proxy
	text := toolresult.Text(parts...)
	if text == "" {
		p.settle(r.batch, r.line)
		return
	}
	p.reviews.running.RLock()
	count := p.reviews.count.Add(1)
	done := watch(func() {
		defer p.reviews.running.RUnlock()
		defer p.reviews.count.Add(-1)
		p.settle(r.batch, r.judge(text))
	})
	if count == 1 || count > manyReviews {
		await(done, nil, patience)
	}
}

// judge returns what the client gets, or "" if it has cancelled its request meanwhile.
func (r *review) judge(text string) string {
	p := r.proxy
	ctx, cancel := context.WithCancel(context.WithValue(p.reviews.ctx, reviewKey{}, r))
	defer cancel()
	if r.id.Exists() {
		defer p.cancelWith(r.id, cancel)()
	}
	decided := make(chan runtime.Decision, 1)
	err := process.Supervise(ctx, func() error {
		d, _ := p.emp.ReviewResult(ctx, r.origin, text) // The denial says what failed.
		decided <- d
		return nil
	})
	if ctx.Err() != nil && p.reviews.ctx.Err() == nil {
		return ""
	}
	if err != nil {
		return r.replacement(runtime.Withheld(runtime.Refusal(err)))
	}
	d := <-decided
	if d.Effect == runtime.Allow {
		return r.line
	}
	return r.replacement(question.Withheld(d))
}

// ask shows the person the call and the reasons, which quote none of the result.
func (r *review) ask(ctx context.Context, d runtime.Decision) (bool, error) {
	if !r.mayAsk {
		return false, runtime.ErrUnanswered
	}
	text := question.Text(r.origin.Tool, string(r.origin.Input), d) + "\nThe call has run. Show its result to the model?"
	return r.proxy.askNow(ctx, elicitationOf(text), func() {})
}

// endReviews lets those that are under way finish, and withholds what takes too long.
func (p *proxy) endReviews(ctx context.Context) {
	ended := watch(func() {
		p.reviews.running.Lock()
		defer p.reviews.running.Unlock()
	})
	select {
	case <-ended:
	case <-ctx.Done():
	case <-p.toClient.broken:
	case <-time.After(time.Minute):
	}
	p.reviews.cancel()
	await(ended, nil, grace)
}
