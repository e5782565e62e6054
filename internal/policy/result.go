package policy

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy/redact"
	"github.com/employee/employee/runtime/gate"
)

// ReadsResults reports whether some gate reads what tools return. It is also true
// of a policy that denies everything, as that must withhold them.
func (p *Policy) ReadsResults() bool {
	return p.fault != nil || slices.ContainsFunc(p.layers, func(l *layer) bool {
		return slices.ContainsFunc(l.gates.gates, func(g *mountedGate) bool { return g.sources.Results })
	})
}

// WithholdsResults reports whether a contract has a gate that reads results, and does more than watch.
func WithholdsResults(c *contract.Contract) bool {
	return slices.ContainsFunc(GatesOf(c), func(g contract.Gate) bool { return GateSources(g).Results && !g.Watch })
}

// ReviewResult runs the gates that read results over what a call returned, and
// records the firings. No reason quotes the result, and no escape counts in it:
// the text may be an outsider's.
func (p *Policy) ReviewResult(ctx context.Context, request Request, result string, approver Approver) Decision {
	if !p.ReadsResults() {
		return Decision{Effect: Allow}
	}
	return p.reviewByNewest(approver, func(p *Policy) *evaluation { return p.reviewResult(ctx, request, result) })
}

func (p *Policy) reviewResult(ctx context.Context, request Request, result string) *evaluation {
	e := p.begin(ctx, request)
	if e.objectToFault() {
		return e
	}
	e.discreet = true
	facts := e.factsForResult()
	text := textOfResult(result)
	for r, g := range e.eachGate {
		isOwnCall := len(g.Tools) == 0 || request.Tool == host.AnyTool || g.tools.mayHave(facts)
		if g.sources.Results && isOwnCall {
			members := strings.Join(g.keys.membersIn(result, maxWrappings), "\n")
			r.run(e, g, reading{place: "the result", input: gate.Input{Text: text + members}, allowsNoEscape: true})
		}
	}
	return e
}

// factsForResult reads the call again for the programs that it ran. It has run,
// so what is wrong with it no longer counts.
func (e *evaluation) factsForResult() *call.Facts {
	reader := &evaluation{ctx: e.ctx, policy: e.policy, layer: e.layer, request: e.request}
	reader.read()
	if reader.facts == nil {
		return &call.Facts{Tool: call.ToolNamed(e.request.Tool)}
	}
	return reader.facts
}

// maxWrappings bounds how often JSON is looked for inside a string of JSON.
const maxWrappings = 4

// textOfResult undoes the escapes of a result that is JSON, and gives each of its values a line.
func textOfResult(result string) string {
	var out strings.Builder
	writeResult(&out, result, maxWrappings)
	return out.String()
}

func writeResult(out *strings.Builder, text string, wrappings int) {
	if wrappings == 0 || !isJSONDocument(text) {
		out.WriteString(text + "\n")
		return
	}
	for s := range redact.Scalars(text) {
		switch {
		case s.IsKey:
			out.WriteString(s.Text + "\n")
		case !strings.ContainsAny(s.Text, "\"\\\n") && s.IsSecretByName():
			out.WriteString(s.Text + "\n" + secret.Spell(s.Name, s.Text) + "\n")
		case s.IsNumber:
			out.WriteString(inPlainDigits(s.Text) + "\n")
		default:
			writeResult(out, s.Text, wrappings-1)
		}
	}
}

func isJSONDocument(text string) bool {
	trimmed := strings.TrimSpace(text)
	const deepest = 10_000 // Validation recurses.
	opens := trimmed != "" && (trimmed[0] == '{' || trimmed[0] == '[')
	return opens && !strictjson.IsDeeperThan(trimmed, deepest) && gjson.Valid(trimmed)
}
