package policy

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/exact"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy/redact"
	"github.com/employee/employee/runtime/gate"
)

// checkProse reads a request's task and action.
func (r *gateRule) checkProse(e *evaluation, g *mountedGate) {
	if task := e.request.Task; task != "" {
		r.run(e, g, reading{place: "the task", input: gate.Input{Text: task}})
	}
	if action := e.request.Action; action != "" {
		r.run(e, g, reading{place: "the action", input: gate.Input{Text: action}})
	}
}

// checkCall reads a call's wording. A path or a number is no place for whole words.
func (r *gateRule) checkCall(e *evaluation, g *mountedGate) {
	facts := e.facts
	texts := facts.Texts
	if !g.kind.WholeWords {
		texts = slices.Concat(texts, facts.Paths, valuesBeyondWording(facts.Input, facts.Tool.Class, g.kind.NeedsKeys))
	}
	if facts.Tool.Class == host.Unclassed {
		texts = slices.Concat(texts, g.keys.membersIn(facts.Input, maxWrappings))
	}
	if r.run(e, g, reading{place: "the call", input: gate.Input{Text: strings.Join(texts, "\n")}}) {
		return
	}
	if unquoted := facts.Unquoted(); len(unquoted) > 0 {
		r.run(e, g, reading{place: "the command without its quotes", input: gate.Input{Text: strings.Join(unquoted, "\n")}})
	}
}

// valuesBeyondWording returns a call's numbers and its search of the web, which leaves
// the machine. With keys, a value under a secret's name comes again, after that name.
func valuesBeyondWording(input string, class host.Class, withKeys bool) (values []string) {
	for s := range redact.Scalars(input) {
		switch {
		case s.IsKey:
		case withKeys && s.IsSecretByName():
			values = append(values, secret.Spell(s.Name, s.Text))
		case s.IsNumber:
			values = append(values, inPlainDigits(s.Text))
		case class == host.Browser && s.Key == "query":
			values = append(values, s.Text)
		}
	}
	return values
}

// inPlainDigits writes out an exponent, which some encoders give to any long number.
func inPlainDigits(number string) string {
	if !strings.ContainsAny(number, "eE") {
		return number
	}
	n, err := exact.Parse(number)
	if err != nil {
		return number
	}
	return n.String()
}

// checkWhole gives a command gate the request as a stream has it.
func (r *gateRule) checkWhole(e *evaluation, g *mountedGate) {
	line, err := e.request.MarshalJSON()
	if err != nil {
		return // The input is no JSON, and was refused for that.
	}
	r.run(e, g, reading{place: "the request", input: gate.Input{Text: string(line) + "\n"}})
}
