package policy

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/runtime/gate"
	"github.com/employee/employee/runtime/ledger"
)

// reading is one text for a gate to judge.
type reading struct {
	// place names it for a person.
	place string
	input gate.Input
	// before is the text that it replaces, whose findings do not count.
	before string
	unsure bool
	// allowsNoEscape is set for text that the agent did not write.
	allowsNoEscape bool
}

// run applies a gate, and reports whether it found anything.
func (r *gateRule) run(e *evaluation, g *mountedGate, text reading) bool {
	path := text.input.Path
	findings, err := r.find(e, g, text)
	isAskedAbout := e.isDeciding && e.meter().Err() != nil && !g.Watch
	if errors.Is(err, effort.ErrSpent) && isAskedAbout {
		return true
	}
	e.firings.passed(g.ID, path)
	if err != nil { // Even a gate that only asks denies when it is broken.
		message := prompt.OneLine(g.Why) + " The gate could not judge " + safe.Line(text.place)
		if !e.discreet {
			message += ": " + err.Error()
		}
		e.addFinding(g, Reason{Rule: g.ID, Field: g.field, Message: message, Err: err}, path, "failed")
		return true
	}
	var open, escaped []gate.Finding
	for _, f := range findings {
		if f.Escaped && !text.allowsNoEscape {
			escaped = append(escaped, f)
		} else {
			open = append(open, f)
		}
	}
	if len(escaped) > 0 {
		e.firings.escaped(g.ID, path, linesOf(escaped))
	}
	if len(open) > 0 {
		message := describe(g, text.place, open, e.discreet)
		e.addFinding(g, Reason{Rule: g.ID, Effect: effectOf(g.Ask).orAsk(text.unsure), Field: g.field, Message: message}, path, linesOf(open))
	}
	return len(findings) > 0
}

// addFinding adds a gate's objection, or only notes it if the gate watches.
func (e *evaluation) addFinding(g *mountedGate, r Reason, path, lines string) {
	if !g.Watch {
		e.addReasonAt(r, path, lines)
		return
	}
	r.Effect = Allow
	e.decision.Watched = append(e.decision.Watched, e.placed(r))
	if e.firings != nil {
		e.firings.note(r.Rule, path, ledger.Watched, strings.TrimSpace(r.Field+" "+lines))
	}
}

// meterFor keeps the work of a gate that watches from using up a request's, which would stop it.
func (e *evaluation) meterFor(g *mountedGate) *effort.Meter {
	if g.Watch {
		return &e.watchEffort
	}
	return e.meter()
}

func (r *gateRule) find(e *evaluation, g *mountedGate, text reading) ([]gate.Finding, error) {
	if !e.meterFor(g).Spend(stepsForRun + stepsForRunByte*len(text.input.Text)) {
		return nil, effort.ErrSpent
	}
	ctx := effort.With(e.ctx, e.meterFor(g))
	if r.options.SkipCommands {
		if g.kind.RunsProgram {
			return nil, gate.ErrCommandSkipped
		}
		ctx = gate.WithoutCommands(ctx) // A predicate of the user's may wrap one.
	}
	return g.RunEdit(ctx, text.before, text.input)
}

const findingsShown = 20

// describe tells the model where the findings are and why they matter.
func describe(g *mountedGate, place string, findings []gate.Finding, discreet bool) string {
	var parts []string
	for _, f := range findings[:min(len(findings), findingsShown)] {
		part := safe.Excerpt(f.Message, 300)
		if discreet {
			part = "breaks it"
		}
		if f.Line > 0 {
			part = "line " + strconv.Itoa(f.Line) + " " + part
		}
		parts = append(parts, part)
	}
	if more := len(findings) - len(parts); more > 0 {
		parts = append(parts, "and "+strconv.Itoa(more)+" more")
	}
	return prompt.OneLine(g.Why) + " In " + safe.Line(place) + ": " + strings.Join(slices.Compact(parts), "; ")
}

func linesOf(findings []gate.Finding) string {
	var lines []string
	for _, f := range findings[:min(len(findings), findingsShown)] {
		if f.Line > 0 {
			lines = append(lines, strconv.Itoa(f.Line))
		}
	}
	if lines == nil {
		return ""
	}
	return "at line " + strings.Join(slices.Compact(lines), ", ")
}
