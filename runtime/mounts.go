package runtime

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"

	"github.com/employee/employee/internal/paths"
	"github.com/employee/employee/internal/shell"
	"github.com/employee/employee/internal/toolcall"
	"github.com/employee/employee/runtime/gate"
)

// Result is what a tool or a subagent returns to the model.
type Result struct {
	Content string
	IsError bool
}

// Handler runs a tool call, or a subagent's task.
type Handler func(context.Context, Request) (Result, error)

// Explain returns a refusal in words for the model that was refused.
func (d Decision) Explain() string {
	opening := "Refused by the employee contract:"
	if d.Effect == Ask {
		opening = "A person must approve this first, under the employee contract:"
	}
	return opening + d.String()[len(d.Effect.String()):]
}

// Middleware admits each call before next sees it. On a refusal next is never
// called, and the reason is the result, so that the model can mend the call.
func (e *Employee) Middleware(next Handler) Handler {
	return func(ctx context.Context, req Request) (Result, error) {
		if d, err := e.Admit(ctx, req); d.Effect != Allow {
			return Result{Content: d.Explain(), IsError: true}, err
		}
		return next(ctx, req)
	}
}

// ToolSchema returns what the schema gates require of a tool's input, or nil.
// Offer it to the model as the tool's schema, and a breach cannot be expressed.
func (e *Employee) ToolSchema(tool string) json.RawMessage {
	call := toolcall.Named(tool)
	var schemas []json.RawMessage
	for i, declared := range e.contract.Enforcement.Gates {
		if g := &e.gates[i]; g.Kind == gate.KindSchema && (len(g.Tools) == 0 || g.tools.mayHave(call)) {
			schemas = append(schemas, declared.Schema)
		}
	}
	if len(schemas) < 2 {
		return append(schemas, nil)[0]
	}
	all, _ := json.Marshal(schemas) // They are valid JSON.
	return json.RawMessage(`{"type":"object","allOf":` + string(all) + `}`)
}

// Draft is text that an agent made.
type Draft struct {
	Text string
	// Path is the file that it is meant for, relative to the contract, or "".
	Path string
	// TaskID is the ledger's run.
	TaskID string
}

// Review runs the gates over a draft and records the firings: those whose paths
// have its Path, and those that are tied to no path and no tool.
func (e *Employee) Review(ctx context.Context, draft Draft) (Decision, error) {
	return e.recorded(ctx).review(draft)
}

func (e *evaluation) review(draft Draft) (Decision, error) {
	var spellings []string
	if draft.Path != "" {
		e.findWorktrees()
		spellings = paths.Spellings(shell.Join(e.place().dirs[0], draft.Path))
	}
	for i := range e.gates {
		if spelling := e.gatedAs(i, spellings); spelling != "" {
			name := e.place().relative(spelling)
			e.runGate(&e.gates[i], name, name, "", gate.Input{Text: draft.Text, Path: name})
		} else if e.gates[i].readsAnyText() {
			e.runGate(&e.gates[i], "the text", "", "", gate.Input{Text: draft.Text})
		}
	}
	e.ask(Request{Action: draft.Text, TaskID: draft.TaskID})
	_ = e.record(draft.TaskID) // Its failure is in e.
	return e.Decision, e.failure
}

// ReviewFile runs the gates that have a file among their paths over all of it,
// and records the firings. It is not gated, and is not read, if none has.
func (e *Employee) ReviewFile(ctx context.Context, path string) (d Decision, gated bool, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return Refusal(err), false, err
	}
	e.findWorktrees()
	v, spellings, text := e.recorded(ctx), paths.Spellings(path), ""
	for i := range e.gates {
		spelling := e.gatedAs(i, spellings)
		if spelling == "" {
			continue
		}
		if !gated {
			if text, err = readFile(path); err != nil {
				return Refusal(err), true, err
			}
		}
		name := e.place().relative(spelling)
		v.runGate(&e.gates[i], name, name, "", gate.Input{Text: text, Path: name})
		gated = true
	}
	_ = v.record("") // Its failure is in v.
	return v.Decision, gated, v.failure
}

// Retry says what to write, and how often to try.
type Retry struct {
	// Path and TaskID are those of each [Draft].
	Path, TaskID string
	Attempts     int
	// Write makes a draft. The feedback is "" at first, and then the last refusal.
	Write func(ctx context.Context, feedback string) (string, error)
}

// Outcome is the end of a [Retry]. Giving up is an outcome and not an error:
// route it, to a person for one.
type Outcome struct {
	// Passed is true if a draft passed the gates. Only then is there a Text.
	Passed   bool
	Text     string
	Attempts int
	// Decision is that on the last draft.
	Decision Decision
}

// Retry writes, reviews and feeds the findings back, until a draft passes or
// the attempts are used up.
func (e *Employee) Retry(ctx context.Context, retry Retry) (out Outcome, err error) {
	if retry.Attempts < 1 || retry.Write == nil {
		return out, errors.New("runtime: Retry needs Write and at least one attempt")
	}
	for feedback := ""; out.Attempts < retry.Attempts; feedback = out.Decision.Explain() {
		if ctx.Err() != nil {
			return out, context.Cause(ctx)
		}
		out.Attempts++
		text, err := retry.Write(ctx, feedback)
		if err != nil {
			return out, err
		}
		if out.Decision, err = e.Review(ctx, Draft{text, retry.Path, retry.TaskID}); err != nil {
			return out, err
		}
		if out.Decision.Effect == Allow {
			out.Passed, out.Text = true, text
			break
		}
	}
	return out, nil
}

// Boundary reviews a subagent's result as a draft for path, which may be "". One
// that breaks a gate is replaced by a refusal that quotes none of it.
func (e *Employee) Boundary(path string, subagent Handler) Handler {
	return func(ctx context.Context, req Request) (Result, error) {
		result, err := subagent(ctx, req)
		if err != nil {
			return Result{IsError: true}, err
		}
		v := e.recorded(ctx)
		v.discreet = true
		if d, err := v.review(Draft{result.Content, path, req.TaskID}); d.Effect != Allow {
			return Result{Content: "The subagent's result was withheld. " + d.Explain(), IsError: true}, err
		}
		return result, nil
	}
}
