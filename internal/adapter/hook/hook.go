// Package hook puts a contract around a coding agent. It translates the host's
// event, calls the runtime and translates back.
package hook

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/process"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/runtime"
)

// Opener compiles the contract, which it looks for from each place in turn.
type Opener func(places []string) (*runtime.Employee, error)

// Run answers the event on standard input, and returns the exit code. A host
// lets a call run when its hook fails or is slow, so whatever goes wrong before
// a tool call, the end of ctx too, blocks it. After one, it withholds the result.
func Run(ctx context.Context, h *host.Host, streams console.Streams, open Opener) int {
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
		if err != nil || unreadable != nil || e.Moment == host.Ignored {
			return cmp.Or(err, unreadable, context.Cause(ctx))
		}
		emp, err := open(e.places())
		if err != nil {
			return err
		}
		withholdsNothing.Store(!policy.WithholdsResults(emp.Contract()))
		reply, err = e.respond(ctx, emp)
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
		fmt.Fprintln(streams.Err, "employee: blocked, because the contract could not be applied:", cause)
		return 2
	case e.Moment == host.ToolRan && mayWithhold && e.CanWithhold(e.payload):
		return e.withholdUnread(streams, cause)
	}
	fmt.Fprintln(streams.Err, "employee:", cause)
	if e.ExitWithholds {
		return 0 // The host may be set to withhold the result on any other code.
	}
	return 1 // On a stop event, 2 would mean "continue", without end.
}

func (e *event) respond(ctx context.Context, emp *runtime.Employee) (host.Reply, error) {
	switch e.Moment {
	case host.SessionStart:
		return host.Reply{Kind: host.AddContext, Text: fittedPrompt(emp, e.host.PromptSize), Notice: e.staleInstallation(emp)}, nil
	case host.SubagentStop:
		d, err := emp.Review(ctx, runtime.Draft{Text: e.Result(e.payload), TaskID: e.conversation()})
		if err != nil || d.Effect == runtime.Allow {
			return host.Reply{}, err
		}
		return host.Reply{Kind: host.SendBack, Text: safe.Lines(d.Explain())}, nil
	case host.SubagentResult:
		result, err := emp.Boundary("", func(context.Context, runtime.Request) (runtime.Result, error) {
			return runtime.Result{Content: e.Result(e.payload)}, nil
		})(ctx, runtime.Request{TaskID: e.conversation()})
		if !result.IsError && err == nil {
			return e.reviewResult(ctx, emp)
		}
		return host.Reply{Kind: host.Deny, Text: safe.Lines(result.Content)}, err
	case host.ToolRan:
		if err := e.closeHold(ctx, emp); err != nil {
			return host.Reply{}, err
		}
		return e.reviewResult(ctx, emp)
	case host.ToolDenied:
		return host.Reply{}, e.closeHold(ctx, emp)
	}
	req, err := e.request()
	if err != nil {
		return host.Reply{}, err
	}
	d, err := e.decide(ctx, emp, req)
	return e.verdict(req, d), err
}

func (e *event) decide(ctx context.Context, emp *runtime.Employee, req runtime.Request) (runtime.Decision, error) {
	switch {
	case e.payload.Get("review_only").Bool(): // Nothing will run.
		return emp.Check(req), nil
	case e.borrowed && isInstalled(e.host, e.workspace()): // The host's own hook charges it.
		d := emp.Check(req)
		// That hook stores the question too, and may just have used up its answer.
		if d.Effect == runtime.Ask && seesEveryCall(e.host, e.workspace(), emp.Contract().Path) {
			return runtime.Decision{Effect: runtime.Allow}, nil
		}
		return d, nil
	case e.Asks:
		return emp.AdmitHolding(ctx, req, cmp.Or(e.text("tool_use_id"), e.host.Name+"-"+rand.Text()))
	}
	return emp.Admit(ctx, req)
}

// closeHold settles a call that was put to a person and ran, even if it failed.
func (e *event) closeHold(ctx context.Context, emp *runtime.Employee) error {
	hostAsks := slices.ContainsFunc(e.host.Events, func(other host.Event) bool { return other.Asks })
	c := emp.Contract()
	takesHolds := hostAsks && (policy.PricesCalls(c) || len(policy.HistoryGates(c)) > 0)
	if !takesHolds {
		return nil
	}
	balance, err := emp.Budget().Balance(ctx)
	at := slices.IndexFunc(balance.Holds, func(h budget.Hold) bool { return h.ID == e.text("tool_use_id") })
	switch {
	case at < 0:
	case e.Moment == host.ToolRan:
		_, err = emp.Budget().Settle(ctx, balance.Holds[at].ID, balance.Holds[at].Amount)
	default:
		_, err = emp.Budget().Release(ctx, balance.Holds[at].ID)
	}
	return err
}

// fittedPrompt shows all of the rules or none, as a part would pass for all.
func fittedPrompt(emp *runtime.Employee, size int) string {
	if text := emp.Prompt(runtime.PromptOptions{MaxSize: size}); len(text) <= size {
		return text
	}
	return "You work under a contract whose guardrails are too long to show here. Before you do anything else, read all of " +
		prompt.Files(emp.Contract()) + " and follow it. Code checks each of your tool calls against it.\n"
}
