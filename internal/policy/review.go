package policy

import (
	"context"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/runtime/gate"
)

// Draft is text that an agent made.
type Draft struct {
	Text string
	// Path is the file that it is meant for, relative to the contract, or "".
	Path   string
	TaskID string
	// Discreet keeps the text out of the reasons.
	Discreet bool
}

// Review runs the gates over a draft, and records the firings.
func (p *Policy) Review(ctx context.Context, draft Draft, approver Approver) Decision {
	return p.reviewByNewest(approver, func(p *Policy) *evaluation { return p.review(ctx, draft) })
}

func (p *Policy) review(ctx context.Context, draft Draft) *evaluation {
	e := p.begin(ctx, Request{TaskID: draft.TaskID})
	if e.objectToFault() {
		return e
	}
	e.discreet = draft.Discreet
	var spellings []string
	if draft.Path != "" {
		spellings = paths.NewResolver(p.options.System).Spellings(paths.Join(p.layers[0].dir, draft.Path))
	}
	for r, g := range e.eachGate {
		if name := r.nameOfFile(e, g, spellings); name != "" {
			r.run(e, g, reading{place: name, input: gate.Input{Text: draft.Text, Path: name}})
		} else if g.readsReports() {
			r.run(e, g, reading{place: "the text", input: gate.Input{Text: draft.Text}})
		}
	}
	return e
}

// ReviewFile runs the gates that have a file among their paths over all of it,
// and records the firings. It is not gated, and is not read, if none has.
func (p *Policy) ReviewFile(ctx context.Context, path string) (d Decision, gated bool) {
	e := p.begin(ctx, Request{})
	if e.objectToFault() {
		return e.finish(), true
	}
	path, err := paths.Abs(path)
	if err != nil {
		e.fail(ruleid.Request, err)
		return e.decision, false
	}
	spellings := paths.NewResolver(p.options.System).Spellings(path)
	var text string
	for r, g := range e.eachGate {
		name := r.nameOfFile(e, g, spellings)
		if name == "" || !g.readsWholeFiles {
			continue
		}
		if !gated {
			text, err = p.options.System.ReadText(path)
		}
		if err != nil {
			e.fail(ruleid.Request, err)
			return e.decision, true
		}
		gated = true
		r.run(e, g, reading{place: name, input: gate.Input{Text: text, Path: name}})
	}
	return e.finish(), gated
}

// eachGate yields every gate with its rule, and moves the evaluation to its layer.
func (e *evaluation) eachGate(yield func(*gateRule, *mountedGate) bool) {
	for _, l := range e.policy.layers {
		e.layer = l
		for _, g := range l.gates.gates {
			if !yield(l.gates, g) {
				return
			}
		}
	}
}

func (r *gateRule) nameOfFile(e *evaluation, g *mountedGate, spellings []string) string {
	if len(spellings) == 0 || !g.sources.Files {
		return ""
	}
	return r.areasFor(e).nameFor(g, spellings)
}
