package mcpproxy

import (
	"context"
	"errors"
	"time"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/runtime"
)

// grace is how long a server has to end, once its input is closed and again
// once it is asked to. One that owes answers has longer the first time.
const (
	grace      = 2 * time.Second
	owingGrace = 3 * grace
)

// Session is a server to run, and the contract to hold its client to.
type Session struct {
	// Employee has [Approver] among its options.
	Employee *runtime.Employee
	// Server is the name in mcp__NAME__tool, or "" if it has none.
	Server, TaskID string
	Command        []string
}

// Run starts the server and serves until either side or ctx ends. It leaves no
// process behind, and no request without an answer.
func (s Session) Run(ctx context.Context, client console.Streams) error {
	dirs, err := dirsOf(s.Command[1:])
	if err != nil {
		return err
	}
	server, err := startServer(s.Command, client.Err)
	if err != nil {
		return err
	}
	defer server.output.Close()

	p := newProxy(s.Employee, s.Server, s.TaskID, client.In, client.Out, server.input)
	p.dirs = dirs
	session, endSession := context.WithCancelCause(ctx)
	defer endSession(nil)
	outputEnded := watch(func() { p.readServer(server.output) })
	go p.readClient(session)
	go p.announceChanges(session)

	weEndedIt, timeToExit := p.awaitEnd(ctx, p.watchHangUp(client), server.exited, outputEnded)
	endSession(errors.New("the MCP session has ended"))
	wasSignalled := server.stop(ctx, timeToExit)
	p.drain(outputEnded)
	p.endReviews(ctx)
	if wasSignalled && weEndedIt {
		return p.finish(nil, weEndedIt) // It ended as we told it to, which is no failure.
	}
	return p.finish(server.exitErr, weEndedIt)
}

// watchHangUp closes the channel if the client leaves while the server takes no
// input. We then read none, and so would not see the client's input end.
func (p *proxy) watchHangUp(client console.Streams) <-chan struct{} {
	hungUp := make(chan struct{})
	go func() {
		if console.AwaitHangUp(client.In) {
			p.toServer.awaitStall(owingGrace)
			close(hungUp)
		}
	}()
	return hungUp
}

// awaitEnd returns when the session is over. It reports whether the cause was on
// our side or the client's, and how long the server is given to exit by itself.
func (p *proxy) awaitEnd(ctx context.Context, clientHungUp, serverExited, outputEnded <-chan struct{}) (weEndedIt bool, timeToExit time.Duration) {
	select {
	case <-p.clientGone:
		await(watch(p.awaitDecisions), ctx.Done(), time.Minute)
		if p.owesAnswers() {
			return true, owingGrace
		}
		return true, grace
	case <-clientHungUp:
		return true, grace
	case <-p.toClient.broken:
		return true, grace
	case <-ctx.Done():
		return true, grace
	case <-serverExited:
		return false, grace
	case <-outputEnded:
		return false, grace
	case <-p.toServer.broken:
		return false, grace
	}
}

// drain gives the server's last answers, and our own, time to reach the client.
func (p *proxy) drain(outputEnded <-chan struct{}) {
	drained := watch(func() {
		<-outputEnded
		p.awaitDecisions()
	})
	await(drained, p.toClient.broken, owingGrace)
}

// finish answers what the server never will.
func (p *proxy) finish(exit error, weEndedIt bool) error {
	text := "the server ended"
	if exit != nil {
		text += " (" + exit.Error() + ")"
	}
	owed := p.takeUnanswered()
	await(watch(func() {
		for _, r := range owed {
			p.settle(r.batch, errorLine(r.id, internalError, text+" before it answered"))
		}
	}), nil, grace)
	quitEarly := !weEndedIt && len(owed) > 0
	if exit != nil || quitEarly {
		return errors.New(text)
	}
	return nil
}

// watch runs a function, and closes the channel when it returns.
func watch(run func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		run()
	}()
	return done
}

// await reports whether done came first.
func await(done, giveUp <-chan struct{}, limit time.Duration) bool {
	select {
	case <-done:
		return true
	case <-giveUp:
	case <-time.After(limit):
	}
	return false
}
