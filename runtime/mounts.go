package runtime

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/employee/employee/internal/policy"
)

// Result is what a tool or a subagent returns to the model.
type Result struct {
	Content string
	IsError bool
}

// Handler runs a tool call, or a subagent's task.
type Handler func(context.Context, Request) (Result, error)

// Middleware admits each call before next sees it. On a refusal next is never
// called, and the reason is the result, so that the model can mend the call.
// What next returns is withheld if it breaks a gate that reads results.
func (e *Employee) Middleware(next Handler) Handler {
	return func(ctx context.Context, req Request) (Result, error) {
		if d, err := e.Admit(ctx, req); d.Effect != Allow {
			return Result{Content: d.Explain(), IsError: true}, err
		}
		result, err := next(ctx, req)
		if !e.ReadsResults() {
			return result, err
		}
		text := result.Content
		if err != nil { // Many executors show the model a tool's error.
			text = strings.TrimPrefix(text+"\n"+err.Error(), "\n")
		}
		if d, failure := e.ReviewResult(ctx, req, text); d.Effect != Allow {
			return Result{Content: Withheld(d), IsError: true}, failure
		}
		return result, err
	}
}

// ToolSchema returns what the schema gates require of a tool's input, or nil.
// Offer it to the model as the tool's schema, and a breach cannot be expressed.
// A gate that asks is left out, so that the model can request what a person may approve.
func (e *Employee) ToolSchema(tool string) json.RawMessage {
	schemas := e.current().ToolSchemas(tool)
	switch len(schemas) {
	case 0:
		return nil
	case 1:
		return schemas[0]
	}
	all, _ := json.Marshal(schemas) // They are valid JSON.
	return json.RawMessage(`{"type":"object","allOf":` + string(all) + `}`)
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
	feedback := ""
	for out.Attempts < retry.Attempts {
		if ctx.Err() != nil {
			return out, context.Cause(ctx)
		}
		out.Attempts++
		text, err := retry.Write(ctx, feedback)
		if err != nil {
			return out, err
		}
		out.Decision, err = e.Review(ctx, Draft{text, retry.Path, retry.TaskID})
		if err != nil {
			return out, err
		}
		if out.Decision.Effect == Allow {
			out.Passed, out.Text = true, text
			return out, nil
		}
		if e.deniesEverything() { // No draft can pass, so another would only cost a model call.
			break
		}
		feedback = out.Decision.Explain()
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
		d, err := e.review(ctx, policy.Draft{Text: result.Content, Path: path, TaskID: req.TaskID, Discreet: true})
		if d.Effect != Allow {
			return Result{Content: "The subagent's result was withheld. " + d.Explain(), IsError: true}, err
		}
		return result, nil
	}
}
