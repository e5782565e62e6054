package policy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/condition"
	"github.com/employee/employee/internal/gatekind"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/match/glob"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/internal/slip"
	"github.com/employee/employee/runtime/gate"
)

// gateRule runs the gates. Each has its own id, and its kind's row says what it reads.
type gateRule struct {
	layer   *layer
	options *Options
	gates   []*mountedGate
	// entries finds those that the conditions name, and counters are what they count.
	entries  *entryMatcher
	counters []counter
	// toolsByName has what the texts stand for that a condition may compare the tool with.
	toolsByName map[string]*toolSet
	// areas is replaced when a git work tree is added or removed.
	areas atomic.Pointer[gatedAreas]
}

type mountedGate struct {
	gate.Gate
	kind    gatekind.Kind
	sources gatekind.Sources
	tools   toolSet
	// field is "" for a gate from Go.
	field string
	// schema is that of a declared gate on a tool's input.
	schema json.RawMessage
	// keys are those of a declared pattern.
	keys patternKeys
	// when is nil but for a gate of that kind, and whenText is how messages quote it.
	when     *condition.Condition
	whenText string
	// getsRequest is set for a command that is given the whole request.
	getsRequest bool
	// readsWholeFiles is set if `employee gate` runs it.
	readsWholeFiles bool
}

const gatesField = "enforcement.gates"

func (r *gateRule) fields() []Field {
	return []Field{{Path: gatesField, Clauses: r.clauses, IsItemized: true, With: []string{rootField, timezoneField}, Compare: compareGates}}
}

// GatesOf returns the gates of a contract and its parents.
func GatesOf(c *contract.Contract) (gates []contract.Gate) {
	for _, layer := range c.Layers() {
		gates = append(gates, layer.Enforcement.Gates...)
	}
	return gates
}

// mountGates builds the gates of every layer, and adds those from Go. It runs nothing.
func (p *Policy) mountGates() error {
	known := counted{}
	for _, l := range slices.Backward(p.layers) {
		if err := l.gates.mount(known); err != nil {
			return err
		}
	}
	own := p.layers[0].gates
	for _, g := range p.options.Gates {
		mounted, err := own.mountOwn(g, p.gateNamed(g.ID) != nil)
		if err != nil {
			return fmt.Errorf("runtime: the gate %q %w", g.ID, err)
		}
		own.gates = append(own.gates, mounted)
	}
	return nil
}

func (r *gateRule) mount(known counted) error {
	c := r.layer.contract
	for i, declared := range c.Enforcement.Gates {
		mounted, err := r.mountDeclared(declared, known.conditionOf(r.layer, declared))
		if err != nil {
			return fmt.Errorf("gate %s: %w", declared.ID, err)
		}
		mounted.field = item(gatesField, i)
		r.gates = append(r.gates, mounted)
	}
	r.entries = newEntryMatcher(r.layer, r.options, func() []Spelling { return conditionSpellings(c, r.gates) })
	return nil
}

func (r *gateRule) mountDeclared(declared contract.Gate, when *condition.Condition) (*mountedGate, error) {
	kind, _ := gatekind.Named(declared.Kind) // The contract is valid.
	g := r.newMounted(kind, gate.Gate{
		ID: declared.ID, Why: declared.Why, Kind: kind.Name, Paths: declared.Paths, Reads: gatekind.SourcesNamed(declared.Reads),
		Tools: declared.Tools, Mentions: declared.Mentions, Escape: declared.Escape, Ask: declared.Ask, Watch: declared.Watch,
	})
	g.schema, g.getsRequest = declared.Schema, declared.Stdin == "request"
	g.when, g.keys = when, keysOf(declared.Pattern)
	if g.when != nil {
		g.whenText = "`" + safe.Excerpt(prompt.OneLine(declared.When), 400) + "`"
		r.addCounters(g.when)
		r.addToolNames(g.when)
		return g, nil
	}
	var err error
	g.Check, err = kind.Build(gatekind.Spec{
		Pattern: declared.Pattern, Words: declared.Words, Schema: declared.Schema,
		Script: declared.Script, Command: declared.Command, Timeout: declared.Timeout, Dir: filepath.FromSlash(r.layer.home),
	})
	if kind.RunsProgram && r.layer.home != r.layer.dir {
		g.Check = withPathsFrom(r.layer.dir, g.Check)
	}
	return g, err
}

// withPathsFrom gives absolute paths to a command that does not run in the root.
func withPathsFrom(root string, check gate.Predicate) gate.Predicate {
	return func(ctx context.Context, in gate.Input) ([]gate.Finding, error) {
		if in.Path != "" {
			in.Path = paths.Join(root, in.Path)
		}
		return check(ctx, in)
	}
}

func (r *gateRule) newMounted(kind gatekind.Kind, g gate.Gate) *mountedGate {
	return &mountedGate{
		Gate: g, kind: kind, sources: kind.Sources(g.Paths, g.Reads), tools: newToolSet(r.layer.contract, g.Tools),
		readsWholeFiles: readsWholeFiles(kind, g.Paths, g.Reads),
	}
}

// mountOwn holds a gate from Go to what the validator asks of a declared one.
func (r *gateRule) mountOwn(g gate.Gate, taken bool) (*mountedGate, error) {
	switch {
	case g.ID == "" || g.Check == nil || taken:
		return nil, errors.New("needs a Check and an ID of its own")
	case g.Ask && g.Watch:
		return nil, errors.New("cannot both Ask and Watch")
	case slices.Contains(ruleid.All, g.ID):
		return nil, errors.New("has the name of a built-in rule; give it an ID of its own")
	}
	if err := r.checkOwnLists(g); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(slices.Concat(g.Paths, g.Tools), func(pattern string) bool { return !glob.IsTractable(pattern) }) {
		return nil, errors.New("has a glob of more than 1,024 bytes or alternatives, which is the limit")
	}
	kind, err := gatekind.Of(g)
	if err != nil {
		return nil, fmt.Errorf("cannot be mounted: %w", err)
	}
	if kind.Reads == gatekind.Input && len(g.Paths) > 0 {
		return nil, errors.New("reads a tool's input, and so cannot have Paths")
	}
	if err := kind.CheckSources(g.Paths, g.Reads); err != nil {
		return nil, fmt.Errorf("has Reads that %w", err)
	}
	return r.newMounted(kind, g), nil
}

// checkOwnLists refuses a path or a tool of a gate from Go that would never match.
func (r *gateRule) checkOwnLists(g gate.Gate) error {
	for _, glob := range g.Paths {
		if found := slip.Path(glob); found != nil {
			return found.Err("has a path that")
		}
	}
	for _, tool := range g.Tools {
		found := slip.Tool(tool)
		if found != nil && labelsOf(r.layer.contract)[ToolKey(tool)] == nil {
			return found.Err("has a tool that")
		}
	}
	return nil
}

// GateSources returns what a declared gate reads.
func GateSources(g contract.Gate) gatekind.Sources {
	kind, _ := gatekind.Named(g.Kind)
	return kind.Sources(g.Paths, gatekind.SourcesNamed(g.Reads))
}

// ReadsWholeFiles reports whether `employee gate` runs a declared gate.
func ReadsWholeFiles(g contract.Gate) bool {
	kind, _ := gatekind.Named(g.Kind)
	return readsWholeFiles(kind, g.Paths, gatekind.SourcesNamed(g.Reads))
}

// readsWholeFiles leaves out a pattern that does not say that it is for files.
// Most are for commands, and would be found in the contract itself.
func readsWholeFiles(kind gatekind.Kind, paths []string, reads []gate.Source) bool {
	isForAnyText := kind.Key != "" && len(paths)+len(reads) == 0
	return kind.Sources(paths, reads).Files && !isForAnyText
}

// ConditionOf returns that of a valid gate, or nil if it is of another kind.
func ConditionOf(g contract.Gate) *condition.Condition {
	if g.When == "" {
		return nil
	}
	compiled, _ := condition.Compile(g.When)
	return compiled
}

// readsAnyText reports a gate that reads the text of requests, and is tied to no tool.
func (g *mountedGate) readsAnyText() bool {
	return g.sources.Requests && g.kind.Reads == gatekind.Text && len(g.Tools) == 0 && !g.getsRequest
}

// readsReports reports a gate that reads what a subagent or a writer hands back.
func (g *mountedGate) readsReports() bool {
	return g.readsAnyText() || g.sources.Results && len(g.Tools) == 0
}

func (r *gateRule) check(e *evaluation) {
	for _, g := range r.gates {
		if e.meter().IsEmpty() {
			return
		}
		r.checkGate(e, g)
	}
}

func (r *gateRule) checkGate(e *evaluation, g *mountedGate) {
	isBookkeeping := e.facts != nil && e.facts.Tool.Class == host.Bookkeeping
	// A host's own bookkeeping is no step, unless the gate names that very tool.
	isStep := e.facts != nil && (!isBookkeeping || g.tools.names[ToolKey(e.facts.Tool.Name)])
	isOwnCall := isStep && (len(g.Tools) == 0 || g.tools.mayHave(e.facts))
	isOwnProse := e.facts == nil && len(g.Tools) == 0
	if g.readsAnyText() {
		r.checkProse(e, g)
	}
	if g.readsReports() && e.facts != nil && e.facts.Report != "" {
		r.run(e, g, reading{place: "the result", input: gate.Input{Text: e.facts.Report}})
	}
	switch {
	case !isOwnCall && !isOwnProse || !g.sources.Requests:
	case g.when != nil:
		r.checkWhen(e, g)
	case g.getsRequest:
		r.checkWhole(e, g)
	case !isOwnCall:
	case g.kind.Reads == gatekind.Input:
		r.run(e, g, reading{place: "the input", input: gate.Input{Text: e.facts.Input}})
	case isBookkeeping:
		r.run(e, g, reading{place: "the call", input: gate.Input{Text: textOfResult(e.facts.Input)}})
	default:
		r.checkCall(e, g)
	}
	if isOwnCall && g.sources.Files {
		r.checkChanges(e, g)
	}
}

// ToolSchemas returns what the declared gates require of a tool's input.
func (p *Policy) ToolSchemas(name string) (schemas []json.RawMessage) {
	tool := call.ToolNamed(name)
	for _, l := range p.layers {
		for _, g := range l.gates.gates {
			// What a person could approve must stay open to the model.
			if g.schema != nil && !g.Ask && !g.Watch && (len(g.Tools) == 0 || g.tools.mayName(tool)) {
				schemas = append(schemas, g.schema)
			}
		}
	}
	return schemas
}

func effectOf(asks bool) Effect {
	if asks {
		return Ask
	}
	return Deny
}
