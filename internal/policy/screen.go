package policy

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/employee/employee/internal/match/phrase"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/runtime/gate"
)

// Screen reads prose that describes work with the entries, the exclusions, the
// gates on words and some extra gates, and records the firings under run. The
// prose may be an outsider's, so no escape counts.
func (p *Policy) Screen(ctx context.Context, prose, run string, extra []gate.Gate) Decision {
	e := p.begin(ctx, Request{TaskID: run})
	if e.objectToFault() {
		return e.finish()
	}
	for _, l := range p.layers {
		e.layer = l
		l.lifecycle.check(e)
		l.entries.screen(e, prose)
		l.scope.screen(e, prose)
		for _, g := range l.gates.gates {
			if g.kind.WholeWords && g.sources.Requests {
				l.gates.screen(e, g, prose)
			}
		}
	}
	for _, g := range extra {
		e.layer.gates.screen(e, &mountedGate{Gate: g}, prose)
	}
	e.layer = p.layers[0]
	e.objectToEffort()
	reasons := e.decision.Reasons
	for i := range reasons[:min(len(reasons), findingsShown)] {
		if r := &reasons[i]; r.End == 0 && r.Rule != ruleid.Lifecycle {
			r.Start, r.End = longestWordOf(r.Matched, prose)
		}
	}
	return e.finish()
}

func (r *gateRule) screen(e *evaluation, g *mountedGate, prose string) {
	e.ran(g.ID)
	findings, err := r.find(e, g, reading{input: gate.Input{Text: prose}})
	if err != nil {
		findings = []gate.Finding{{Message: "could not be judged: " + err.Error()}}
	}
	if len(findings) > 0 {
		message := describe(g, "the text", findings, false)
		e.addFinding(g, Reason{Rule: g.ID, Effect: effectOf(g.Ask), Field: g.field, Message: message, Start: findings[0].Start, End: findings[0].End}, "", "")
	}
}

// longestWordOf points into prose for an entry whose words match in any order.
func longestWordOf(entry, prose string) (start, end int) {
	words := strings.FieldsFunc(entry, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	hits := phrase.CompileWords(words).FindAll(prose)
	if len(hits) == 0 {
		return 0, 0
	}
	longest := slices.MaxFunc(hits, func(a, b phrase.Hit) int { return len(words[a.Entry]) - len(words[b.Entry]) })
	origins := text.Origins(prose)
	return int(origins[longest.Start]), int(origins[longest.End])
}
