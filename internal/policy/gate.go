package policy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/gatekind"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/match/glob"
	"github.com/employee/employee/internal/match/phrase"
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
	// areas is replaced when a git work tree is added or removed.
	areas atomic.Pointer[gatedAreas]
}

type mountedGate struct {
	gate.Gate
	kind  gatekind.Kind
	tools toolSet
	// field is "" for a gate from Go.
	field string
	// schema is that of a declared gate on a tool's input.
	schema json.RawMessage
}

const gatesField = "enforcement.gates"

func (r *gateRule) fields() []Field {
	return []Field{{Path: gatesField, Clauses: r.clauses, Compare: compareGates}}
}

// mount builds the contract's gates and adds some from Go. It runs nothing.
func (r *gateRule) mount(extra []gate.Gate) error {
	c := r.layer.contract
	for i, declared := range c.Enforcement.Gates {
		kind, _ := gatekind.Named(declared.Kind) // The contract is valid.
		check, err := kind.Build(gatekind.Spec{
			Pattern: declared.Pattern, Words: declared.Words, Schema: declared.Schema,
			Script: declared.Script, Command: declared.Command, Timeout: declared.Timeout, Dir: filepath.FromSlash(r.layer.dir),
		})
		if err != nil {
			return fmt.Errorf("gate %s: %w", declared.ID, err)
		}
		g := gate.Gate{
			ID: declared.ID, Why: declared.Why, Check: check, Kind: kind.Name,
			Paths: declared.Paths, Tools: declared.Tools, Mentions: declared.Mentions, Escape: declared.Escape, Ask: declared.Ask,
		}
		r.gates = append(r.gates, &mountedGate{Gate: g, kind: kind, tools: newToolSet(c, g.Tools), field: item(gatesField, i), schema: declared.Schema})
	}
	for _, g := range extra {
		mounted, err := r.mountOwn(g)
		if err != nil {
			return fmt.Errorf("runtime: the gate %q %w", g.ID, err)
		}
		r.gates = append(r.gates, mounted)
	}
	return nil
}

// mountOwn holds a gate from Go to what the validator asks of a declared one.
func (r *gateRule) mountOwn(g gate.Gate) (*mountedGate, error) {
	taken := slices.ContainsFunc(r.gates, func(other *mountedGate) bool { return other.ID == g.ID })
	switch {
	case g.ID == "" || g.Check == nil || taken:
		return nil, errors.New("needs a Check and an ID of its own")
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
	return &mountedGate{Gate: g, kind: kind, tools: newToolSet(r.layer.contract, g.Tools)}, nil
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
		if found != nil && labelsOf(r.layer.contract)[toolKey(tool)] == nil {
			return found.Err("has a tool that")
		}
	}
	return nil
}

// readsOf returns what a gate reads, given its kind and its paths.
func readsOf(kind gatekind.Kind, paths []string) gatekind.Reads {
	if len(paths) > 0 {
		return gatekind.Files
	}
	return kind.Reads
}

// GateReads returns what a declared gate reads.
func GateReads(g contract.Gate) gatekind.Reads {
	kind, _ := gatekind.Named(g.Kind)
	return readsOf(kind, g.Paths)
}

func (g *mountedGate) reads() gatekind.Reads { return readsOf(g.kind, g.Paths) }

// readsAnyText reports a gate that is tied to no file and no tool.
func (g *mountedGate) readsAnyText() bool { return g.reads() == gatekind.Text && len(g.Tools) == 0 }

func (r *gateRule) check(e *evaluation) {
	for _, g := range r.gates {
		if e.meter().IsEmpty() {
			return
		}
		if g.readsAnyText() {
			r.checkProse(e, g)
		}
		isStep := e.facts != nil && e.facts.Tool.Class != host.Bookkeeping
		if !isStep || len(g.Tools) > 0 && !g.tools.mayHave(e.facts) {
			continue
		}
		switch g.reads() {
		case gatekind.Text:
			r.checkCall(e, g)
		case gatekind.Files:
			r.checkChanges(e, g)
		case gatekind.Input:
			r.run(e, g, reading{place: "the input", input: gate.Input{Text: e.facts.Input}})
		}
	}
}

func (r *gateRule) checkProse(e *evaluation, g *mountedGate) {
	if task := e.request.Task; task != "" {
		r.run(e, g, reading{place: "the task", input: gate.Input{Text: task}})
	}
	if action := e.request.Action; action != "" {
		r.run(e, g, reading{place: "the action", input: gate.Input{Text: action}})
	}
	if e.facts != nil && e.facts.Report != "" {
		r.run(e, g, reading{place: "the result", input: gate.Input{Text: e.facts.Report}})
	}
}

// checkCall reads a call's wording. A path is no place for whole words.
func (r *gateRule) checkCall(e *evaluation, g *mountedGate) {
	texts := e.facts.Texts
	if !g.kind.WholeWords {
		texts = slices.Concat(texts, e.facts.Paths)
	}
	if r.run(e, g, reading{place: "the call", input: gate.Input{Text: strings.Join(texts, "\n")}}) {
		return
	}
	if unquoted := e.facts.Unquoted(); len(unquoted) > 0 {
		r.run(e, g, reading{place: "the command without its quotes", input: gate.Input{Text: strings.Join(unquoted, "\n")}})
	}
}

// ToolSchemas returns what the declared gates require of a tool's input.
func (p *Policy) ToolSchemas(name string) (schemas []json.RawMessage) {
	tool := call.ToolNamed(name)
	for _, l := range p.layers {
		for _, g := range l.gates.gates {
			// What a person could approve must stay open to the model.
			if g.schema != nil && !g.Ask && (len(g.Tools) == 0 || g.tools.mayName(tool)) {
				schemas = append(schemas, g.schema)
			}
		}
	}
	return schemas
}

func (r *gateRule) prompt(p *prompt.Prompt) {
	task := strings.ReplaceAll(p.Task, "/", " ") // In a task, a directory's name is a mention too.
	var reasons []string
	for _, g := range r.gates {
		if len(g.Mentions) > 0 && len(phrase.CompileWords(g.Mentions).FindAll(task)) == 0 {
			continue
		}
		why := g.Why
		if len(g.Paths) > 0 {
			why += " (in " + strings.Join(g.Paths, ", ") + ")"
		}
		reasons = append(reasons, why)
	}
	p.List(prompt.Limits, "GATES — code checks these, and refuses work that breaks them:", reasons)
}

func (r *gateRule) clauses(list *contract.Value) (clauses []Clause) {
	for i, g := range r.layer.contract.Enforcement.Gates {
		kind, _ := gatekind.Named(g.Kind)
		looksFor := cmp.Or(g.Pattern, strings.Join(g.Words, ", "), g.Script, strings.Join(g.Command, " "), string(g.Schema), kind.Finds)
		entries := []string{g.Why, g.Kind + ": " + looksFor}
		if g.Escape != "" {
			entries = append(entries, "escape: "+g.Escape)
		}
		how := Enforcement{Rule: g.ID, Effect: effectOf(g.Ask).String(), Needs: gateNeeds(g, kind)}
		clauses = append(clauses, Clause{Value: &list.Items[i], Entries: entries, Enforcement: how})
	}
	return clauses
}

func gateNeeds(g contract.Gate, kind gatekind.Kind) string {
	needs := "a task, an action or a tool call"
	switch {
	case len(g.Paths) > 0:
		needs = "a tool call that writes " + strings.Join(g.Paths, ", ")
	case kind.Reads == gatekind.Files:
		needs = "a tool call that writes a " + strings.TrimSpace(kind.Suffix+" file")
	case kind.Reads == gatekind.Input || len(g.Tools) > 0:
		needs = needsCall
	}
	if len(g.Tools) > 0 {
		needs += ", by " + strings.Join(g.Tools, " or ")
	}
	return needs
}

func effectOf(asks bool) Effect {
	if asks {
		return Ask
	}
	return Deny
}
