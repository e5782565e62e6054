package hook

import (
	"cmp"
	"context"
	"errors"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/runtime"
)

func (e *event) respond(ctx context.Context, agent Agent) (host.Reply, error) {
	switch e.Moment {
	case host.BeforeTool:
		return e.beforeTool(ctx, agent)
	case host.ToolRan:
		if err := e.closeHolds(ctx, agent); err != nil {
			return host.Reply{}, err
		}
		return e.reviewResult(ctx, agent.Employee)
	case host.ToolDenied, host.ToolsDone:
		return host.Reply{}, e.closeHolds(ctx, agent)
	}
	// What cannot be booked now stays due, and stops the next call. It must not cost this event its reply.
	_, unbooked := e.bookTokens(ctx, agent)
	switch e.Moment {
	case host.SessionStart, host.SubagentStart:
		return host.Reply{Kind: host.AddContext, Text: fittedPrompt(agent.Employee, "", e.host.PromptSize)}, nil
	case host.PersonsPrompt:
		return e.mentionedGates(agent.Employee), nil
	case host.SubagentStop:
		d, err := agent.Review(ctx, runtime.Draft{Text: e.Result(e.payload), TaskID: e.conversation()})
		if err != nil || d.Effect == runtime.Allow {
			return host.Reply{}, cmp.Or(err, e.closeHolds(ctx, agent))
		}
		return host.Reply{Kind: host.SendBack, Text: safe.Lines(d.Explain())}, nil
	case host.SubagentResult:
		result, err := agent.Boundary("", func(context.Context, runtime.Request) (runtime.Result, error) {
			return runtime.Result{Content: e.Result(e.payload)}, nil
		})(ctx, runtime.Request{TaskID: e.conversation()})
		if !result.IsError && err == nil {
			return e.reviewResult(ctx, agent.Employee)
		}
		return host.Reply{Kind: host.Deny, Text: safe.Lines(result.Content)}, err
	}
	return host.Reply{}, errors.Join(unbooked, e.closeHolds(ctx, agent))
}

func (e *event) beforeTool(ctx context.Context, agent Agent) (host.Reply, error) {
	req, err := e.request()
	if err != nil {
		return host.Reply{}, err
	}
	d, err := e.bookTokens(ctx, agent)
	if err == nil && d.Effect == runtime.Allow {
		d, err = e.decide(ctx, agent.Employee, req)
	}
	if err == nil && d.Effect == runtime.Allow && e.Briefs != nil && e.Briefs(e.payload) {
		task := gjson.GetBytes(req.Input, "prompt").Str
		return host.Reply{Kind: host.Brief, Text: fittedPrompt(agent.Employee, task, e.host.PromptSize)}, nil
	}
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
		return emp.AdmitHolding(ctx, req, e.holdOf(e.text("tool_use_id")))
	}
	return emp.Admit(ctx, req)
}

// mentionedGates adds those that the session's prompt left out, and that the person's words bring in.
func (e *event) mentionedGates(emp *runtime.Employee) host.Reply {
	text := emp.HideSecrets(policy.MentionedGates(emp.Contract(), e.Prompt(e.payload)))
	if text == "" {
		return host.Reply{}
	}
	return host.Reply{Kind: host.AddContext, Text: safe.Shorten(text, e.host.PromptSize)}
}

// fittedPrompt shows all of the rules or none, as a part would pass for all.
func fittedPrompt(emp *runtime.Employee, task string, size int) string {
	if text := emp.Prompt(runtime.PromptOptions{Task: task, MaxSize: size}); len(text) <= size {
		return text
	}
	return "You work under a contract whose guardrails are too long to show here. Before you do anything else, read all of " +
		prompt.Files(emp.Contract()) + " and follow it. Code checks each of your tool calls against it.\n"
}
