// Package policy compiles a contract into rules, and decides requests by them.
//
// A rule is one file. It owns its id, the contract's fields that it reads, its
// check, its lines in the prompt, what explain says of it, and how two versions
// of it compare.
package policy

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/redact"
	"github.com/employee/employee/runtime/gate"
	"github.com/employee/employee/scope"
)

// rule is one thing that a contract can hold an agent to.
type rule interface {
	// fields describes the parts of a contract that the rule enforces.
	fields() []Field
	// check adds the rule's objections to an evaluation.
	check(*evaluation)
	// prompt adds the rule's lines.
	prompt(*prompt.Prompt)
}

// Options say how a policy runs.
type Options struct {
	// Now is the clock. The default is time.Now.
	Now func() time.Time
	// System is the machine that calls run on. The default is this one.
	System system.System
	// Gates are added to those that the contract declares.
	Gates []gate.Gate
	// StateDir is where the ledger is kept, or "" to keep none.
	StateDir string
	Store    budget.Store
	// Protect lists more paths that the agent cannot change.
	Protect []string
	// SkipCommands keeps the programs of command gates from running.
	SkipCommands bool
	// Model opens one that a contract names. Without it, or if it gives nil, scope is read by its words alone.
	Model func(name string) (scope.Embedder, error)
	// IgnoreStart and IgnoreRate turn off start dates and the rate limit, for requests that are replayed.
	IgnoreStart, IgnoreRate bool
	// IgnoreUncommitted is for tests and replays, which people run while the contract has changes that git could undo.
	IgnoreUncommitted bool
	// Newest is set if the contract's file is followed. It returns the policy that holds now.
	Newest func() *Policy
}

// Policy is all that an agent is held to. It is safe for concurrent use.
type Policy struct {
	// layers are each asked about every request, and the strictest answer
	// stands. The first is the agent's own.
	layers  []*layer
	options Options
	limits  Limits
	budget  *budget.Tracker
	// caps are those that the tracker has beside the agent's own total.
	caps []budget.Cap
	// hider is built on first use.
	hider func() func(string) string
	// fault is set on a policy that denies everything. See [Policy.Refusing].
	fault error
}

// layer is one contract's rules.
type layer struct {
	// agent is the contract that extends this one, or else this one itself.
	contract, agent *contract.Contract
	// dir is the directory that the contract's paths are relative to, and home the one that its commands run in.
	dir, home string
	zone      *time.Location
	rules     []rule

	// These are among the rules, and are also asked by themselves.
	lifecycle *lifecycleRule
	entries   *entryRule
	scope     *scopeRule
	tools     *toolRule
	budget    *budgetRule
	gates     *gateRule
}

// isInherited is false for the agent's own layer.
func (l *layer) isInherited() bool { return l.contract != l.agent }

// projectDirs returns the spellings of the root directory, in every git work tree.
// For a remote call it looks at no disk again.
func (l *layer) projectDirs(remote bool) []string { return l.gates.areasNow(remote).dirs }

// newLayer leaves the costly work of each rule to its first use, so that a
// short-lived process pays only for the rules that its request meets.
func newLayer(agent, c *contract.Contract, options *Options) *layer {
	l := &layer{contract: c, agent: agent}
	l.lifecycle = &lifecycleRule{layer: l, options: options}
	l.entries = newEntryRule(l, options)
	l.scope = newScopeRule(l)
	l.tools = newToolRule(l)
	l.budget = newBudgetRule(l)
	l.gates = &gateRule{layer: l, options: options}
	l.rules = []rule{
		l.lifecycle,
		l.entries,
		l.scope,
		confidenceRule{c.Guardrails.ConfidenceThreshold},
		l.tools,
		newDomainRule(l),
		newProtectedRule(l, options),
		l.budget,
		tokenRule{l},
		l.gates,
		timezoneRule{l},
		rootRule{},
		limitsRule{},
		approvalRule{},
		logRule{},
	}
	return l
}

// Compile builds the policy of a contract, which must not change afterwards.
func Compile(c *contract.Contract, options Options) (*Policy, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	p := &Policy{options: options, limits: LimitsOf(c)}
	p.hider = sync.OnceValue(func() func(string) string { return redact.For(c) })
	if options.Now == nil {
		p.options.Now = time.Now
	}
	if options.System.Files == nil {
		p.options.System = system.Local()
	}
	var err error
	if options.StateDir != "" { // Relative paths are pinned now, before the process can change directory.
		p.options.StateDir, err = filepath.Abs(options.StateDir)
	}
	if err != nil {
		return nil, err
	}
	for _, file := range c.Layers() {
		l := newLayer(c, file, &p.options)
		if err := l.place(p.options.System); err != nil {
			return nil, err
		}
		p.layers = append(p.layers, l)
	}
	if err := p.mountGates(); err != nil {
		return nil, err
	}
	if err := p.openModels(); err != nil {
		return nil, err
	}
	p.budget, err = p.newTracker()
	return p, err
}

// place finds the layer's directories and its zone.
func (l *layer) place(sys system.System) (err error) {
	c := l.contract
	l.home, err = paths.Abs(HomeOf(c))
	if err != nil {
		return err
	}
	if c.Enforcement.Root != "" && !sys.IsDir(l.home) {
		return fmt.Errorf("%s of %s is %s, which is no directory", rootField, safe.Line(c.Path), safe.Line(l.home))
	}
	l.dir, err = paths.Abs(RootOf(l.agent, c))
	if err != nil {
		return err
	}
	l.zone, err = time.LoadLocation(c.Timezone())
	return err
}

// Fields describes every field that can change a decision, for one of an agent's layers.
func Fields(agent, c *contract.Contract) []Field {
	var all []Field
	for _, r := range newLayer(agent, c, &Options{System: system.Elsewhere()}).rules {
		all = append(all, r.fields()...)
	}
	return all
}

// Budget returns the tracker that holds the contract's caps.
func (p *Policy) Budget() *budget.Tracker { return p.budget }

// Contract returns the agent's own.
func (p *Policy) Contract() *contract.Contract { return p.layers[0].contract }

// ZoneOf returns that of a layer's conditions and budget period.
func (p *Policy) ZoneOf(c *contract.Contract) *time.Location { return p.layerOf(c).zone }

// Limits returns the caps of all layers.
func (p *Policy) Limits() *Limits { return &p.limits }

func (p *Policy) layerOf(c *contract.Contract) *layer {
	return p.layers[slices.IndexFunc(p.layers, func(l *layer) bool { return l.contract == c })]
}

// HideSecrets returns text without secrets, and without the contract's wallets and connection strings.
func (p *Policy) HideSecrets(text string) string { return p.hider()(text) }

// IsActive reports whether the agent may work now.
func (p *Policy) IsActive() bool {
	return p.fault == nil && !slices.ContainsFunc(p.layers, func(l *layer) bool { return l.lifecycle.inactiveField() != "" })
}

// Prompt returns the policy as instructions for a model, fitted to a task.
func (p *Policy) Prompt(task string) *prompt.Prompt {
	text := prompt.New(p.Contract(), task)
	for _, l := range p.layers {
		for _, r := range l.rules {
			r.prompt(text)
		}
	}
	return text
}
