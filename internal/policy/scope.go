package policy

import (
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/match/phrase"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/scope"
)

// scopeRule denies an excluded task, and asks about one that no entry admits.
type scopeRule struct {
	contract, agent *contract.Contract
	// isInherited is set in a parent, whose scope only excludes unless it lists what is inside.
	isInherited bool
	// embedder is nil if the scope is read by its words alone.
	embedder scope.Embedder
	matcher  func() *scope.Matcher
}

func newScopeRule(l *layer) *scopeRule {
	r := &scopeRule{contract: l.contract, agent: l.agent, isInherited: l.isInherited()}
	r.matcher = sync.OnceValue(func() *scope.Matcher { return scope.Compile(r.rules()) })
	return r
}

func (r *scopeRule) rules() scope.Rules {
	c := r.contract
	rules := scope.Rules{In: c.Scope.InScope, Out: Exclusions(c), Aliases: c.Enforcement.Aliases, Embedder: r.embedder}
	if r.embedder == nil {
		return rules
	}
	for _, other := range r.agent.Layers() {
		for _, spelling := range Spellings(other) {
			rules.Forbidden = append(rules.Forbidden, spelling.Text)
		}
		if other == c {
			continue
		}
		for _, entry := range Exclusions(other) {
			rules.Avoid = append(append(rules.Avoid, entry), other.Enforcement.Aliases[entry]...)
		}
	}
	return rules
}

// openModels gives each layer the model that it names. Layers that name the same one share it.
func (p *Policy) openModels() error {
	opened := map[string]scope.Embedder{}
	for _, l := range p.layers {
		name := l.contract.ScopeModel()
		embedder, isOpen := opened[name]
		if name != "" && !isOpen && p.options.Model != nil {
			var err error
			embedder, err = p.options.Model(name)
			if err != nil {
				return err
			}
			opened[name] = embedder
		}
		l.scope.embedder = embedder
	}
	return nil
}

const (
	inScopeField    = "scope.in_scope"
	outOfScopeField = "scope.out_of_scope"
	modelField      = "enforcement.scope_model"
	taskTypesField  = "delegation.excluded_task_types"
)

// Exclusions lists the tasks that a contract refuses.
func Exclusions(c *contract.Contract) []string {
	if len(c.ExcludedTaskTypes) == 0 {
		return c.Scope.OutOfScope
	}
	return slices.Concat(c.Scope.OutOfScope, c.ExcludedTaskTypes)
}

// ExclusionField returns the path of one of the [Exclusions].
func ExclusionField(c *contract.Contract, index int) string {
	if index >= len(c.Scope.OutOfScope) {
		return item(taskTypesField, index-len(c.Scope.OutOfScope))
	}
	return item(outOfScopeField, index)
}

var (
	admissions = compare.Entries{Noun: "scope entry", Removal: compare.Narrowed, Fields: []string{inScopeField}, Key: phrase.Key}
	exclusions = compare.Entries{Noun: "exclusion", Removal: compare.Widened, Fields: []string{outOfScopeField, taskTypesField}, Key: phrase.Key}
)

func (*scopeRule) fields() []Field {
	const needsTask = "a task, which hooks and the MCP proxy never have"
	return []Field{
		{
			Path: inScopeField, Enforcement: Enforcement{ruleid.Scope, "ask if none matches", needsTask},
			Implied: "none, so every task goes to a person", With: []string{aliasesField, modelField}, Compare: compareAdmissions,
		},
		{
			Path: modelField, Enforcement: Enforcement{ruleid.Scope, "may admit by meaning a task that no in_scope entry matches in words", needsTask},
			IsTerm: true, Compare: compareModels,
		},
		{Path: outOfScopeField, Enforcement: Enforcement{ruleid.Scope, "deny", needsTask}, IsItemized: true, Compare: exclusions.Compare},
		{Path: taskTypesField, Enforcement: Enforcement{ruleid.Scope, "deny", needsTask}, IsItemized: true, Compare: exclusions.Compare},
	}
}

func compareModels(d *compare.Diff) {
	stated := func(c *contract.Contract) string {
		at := slices.IndexFunc(c.Layers(), func(layer *contract.Contract) bool { return layer.Enforcement.ScopeModel != "" })
		return c.Layers()[max(at, 0)].Enforcement.ScopeModel
	}
	switch before, after := stated(d.Before), stated(d.After); {
	case before == after:
	case len(d.After.Scope.InScope) == 0:
		d.Add(compare.Neutral, "changed", before, after)
	case after == "":
		d.Add(compare.Narrowed, "removed, so only words admit a task", before, after)
	default:
		d.Add(compare.Widened, "may admit tasks that were put to a person", before, after)
	}
}

// compareAdmissions minds that a parent with no list admits all, and an agent with none admits nothing.
func compareAdmissions(d *compare.Diff) {
	before, after := d.Lists()
	wasOpen, isOpen := d.BeforeIsInherited && len(before) == 0, d.AfterIsInherited && len(after) == 0
	switch {
	case wasOpen && isOpen:
	case isOpen:
		d.Add(compare.Widened, "list removed, so it admits any task", strings.Join(before, ", "), "")
	case wasOpen:
		d.Add(compare.Narrowed, "list added", "", strings.Join(after, ", "))
	default:
		admissions.Compare(d)
	}
}

// InScope judges a task by the scope alone. The strictest layer stands.
func (p *Policy) InScope(task string) scope.Result {
	result := p.layers[0].scope.matcher().Match(task)
	for _, l := range p.layers[1:] {
		inherited := l.scope.matcher().Match(task)
		isUnlisted := inherited.Verdict == scope.Unmatched && l.scope.asksIfUnmatched()
		if result.Verdict != scope.Excluded && (inherited.Verdict == scope.Excluded || isUnlisted) {
			result = inherited
		}
	}
	return result
}

func (r *scopeRule) asksIfUnmatched() bool {
	onlyExcludes := (r.isInherited || r.contract.Enforcement.Base) && len(r.contract.Scope.InScope) == 0
	return !onlyExcludes
}

func (r *scopeRule) check(e *evaluation) {
	task := e.afforded(e.request.Task)
	if text.Blank(task) {
		return
	}
	e.ran(ruleid.Scope)
	result, err := r.matcher().MatchContext(e.ctx, task)
	switch {
	case err != nil:
		e.fail(ruleid.Scope, err)
	case result.Verdict == scope.Excluded:
		e.addReason(r.exclusion(result))
	case result.Verdict == scope.Unmatched && r.asksIfUnmatched():
		e.addReason(Reason{Rule: ruleid.Scope, Effect: Ask, Field: inScopeField, Message: safe.Line(result.Reason)})
		isSkipped := r.embedder == nil && result.IsLeftToMeaning() && len(r.contract.Scope.InScope) > 0
		e.decision.SkippedModel = e.decision.SkippedModel || isSkipped && r.contract.ScopeModel() != ""
	case result.Score > 0:
		e.decision.Admitted = append(e.decision.Admitted, e.placed(Reason{
			Rule: ruleid.Scope, Effect: Allow, Field: item(inScopeField, result.Index), Matched: result.Entry, Message: safe.Line(result.Reason),
		}))
	}
}

// screen denies excluded prose. Prose that is not admitted is left to a model.
func (r *scopeRule) screen(e *evaluation, prose string) {
	if len(Exclusions(r.contract)) == 0 {
		return
	}
	e.ran(ruleid.Scope)
	if result := r.matcher().MatchWords(e.afforded(prose)); result.Verdict == scope.Excluded {
		e.addReason(r.exclusion(result))
	}
}

func (r *scopeRule) exclusion(result scope.Result) Reason {
	return Reason{Rule: ruleid.Scope, Field: ExclusionField(r.contract, result.Index), Matched: result.Entry, Message: safe.Line(result.Reason)}
}

func (r *scopeRule) prompt(p *prompt.Prompt) {
	if r.isInherited {
		p.Bounds(r.contract.Scope.InScope)
		return
	}
	var out []string
	for _, layer := range r.contract.Layers() {
		out = append(out, Exclusions(layer)...)
	}
	p.Scope(r.contract.Scope.InScope, out)
}
