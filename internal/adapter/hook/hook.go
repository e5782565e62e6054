// Package hook puts a contract around a coding agent. It translates the host's
// event, calls the runtime and translates back.
package hook

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/process"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	grammar "github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime"
)

// Opener compiles the contract of a session.
type Opener func(Start) (Agent, error)

// Start is where a session began.
type Start struct {
	// Project is that of an [Entry] with a contract. Without one, the contract is looked for from each of the Places in turn.
	Project string
	Places  []string
	// Protect has files of the host's that the agent may not change.
	Protect []string
}

// Agent is a contract with its state.
type Agent struct {
	*runtime.Employee
	StateDir string
}

// Run answers the event on standard input, and returns the exit code. A host
// lets a call run when its hook fails or is slow, so whatever goes wrong before
// a tool call, the end of ctx too, blocks it. After one, it withholds the result.
func Run(ctx context.Context, h *host.Host, entry Entry, streams console.Streams, open Opener) int {
	var current atomic.Pointer[event]
	current.Store(new(unreadEvent(h)))
	var reply host.Reply
	// withholdsNothing is set once the contract is known to have no gate that could.
	var withholdsNothing atomic.Bool
	err := process.Supervise(ctx, func() error {
		// The deadline may come before the input's end, and must not make a stop loop.
		in := bufio.NewReader(streams.In)
		if _, err := in.Peek(1); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		opening, _ := in.Peek(in.Buffered())
		if early, _ := readEvent(h, string(opening)); early.Moment == host.SubagentStop {
			current.Store(&early)
		}
		input, err := io.ReadAll(io.LimitReader(in, int64(strictjson.MaxSize+len("\r\n")+1)))
		e, unreadable := readEvent(h, string(input))
		current.Store(&e)
		if e.Moment == host.ToolRan {
			_, _ = io.Copy(io.Discard, in) // A host that cannot write all of its input may not read the answer.
		}
		project, lost := entry.project(h, e.places())
		if errors.Is(lost, errElsewhere) {
			return nil
		}
		if err != nil || unreadable != nil || e.Moment == host.Ignored {
			return cmp.Or(err, unreadable, context.Cause(ctx))
		}
		if lost != nil {
			return lost
		}
		if e.Moment == host.BeforeTool {
			go grammar.Prepare() // It takes about as long as reading the contract.
		}
		agent, err := open(Start{Project: project, Places: e.places(), Protect: e.transcripts()})
		if err != nil {
			return err
		}
		withholdsNothing.Store(!policy.WithholdsResults(agent.Contract()))
		reply, err = e.once(agent, h.Name+" "+entry.kind(), func() (host.Reply, error) {
			reply, err := e.respond(ctx, agent)
			if e.Moment == host.SessionStart {
				reply.Notice = strings.TrimSpace(reply.Notice + " " + e.notice(agent, entry, project))
			}
			return reply, cmp.Or(err, context.Cause(ctx))
		})
		return cmp.Or(err, context.Cause(ctx))
	})
	e := current.Load()
	if err == nil {
		err = e.answer(streams.Out, reply)
	}
	if err == nil {
		return 0
	}
	return e.fail(streams, safe.Log(err.Error()), !withholdsNothing.Load())
}

// fail tells the host of a failure in the way that the event needs, and returns the exit code.
func (e *event) fail(streams console.Streams, cause string, mayWithhold bool) int {
	switch {
	case e.Moment == host.BeforeTool || e.Moment == host.SubagentResult:
		text := "employee: blocked, because the contract could not be applied: " + cause
		fmt.Fprintln(streams.Err, text)
		if e.host.IgnoresStderr {
			_ = e.answer(streams.Out, host.Reply{Kind: host.Deny, Text: text}) // The exit code blocks without it.
		}
		return 2
	case e.Moment == host.ToolRan && mayWithhold && e.CanWithhold(e.payload):
		return e.withholdUnread(streams, cause)
	}
	fmt.Fprintln(streams.Err, "employee:", cause)
	if e.ExitWithholds {
		_ = e.answer(streams.Out, host.Reply{}) // Only a host that takes silence for a failure gets one.
		return 0                                // The host may be set to withhold the result on any other code.
	}
	return 1 // On a stop event, 2 would mean "continue", without end.
}
