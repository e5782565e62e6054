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
	contract *contract.Contract
	// isInherited is set in a parent, whose scope only excludes unless it lists what is inside.
	isInherited bool
	matcher     func() *scope.Matcher
}

func newScopeRule(l *layer) *scopeRule {
	c := l.contract
	return &scopeRule{contract: c, isInherited: l.isInherited(), matcher: sync.OnceValue(func() *scope.Matcher {
		return scope.Compile(scope.Rules{In: c.Scope.InScope, Out: Exclusions(c), Aliases: c.Enforcement.Aliases})
	})}
}

const (
	inScopeField    = "scope.in_scope"
	outOfScopeField = "scope.out_of_scope"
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
			Implied: "none, so every task goes to a person", With: []string{aliasesField}, Compare: compareAdmissions,
		},
		{Path: outOfScopeField, Enforcement: Enforcement{ruleid.Scope, "deny", needsTask}, IsItemized: true, Compare: exclusions.Compare},
		{Path: taskTypesField, Enforcement: Enforcement{ruleid.Scope, "deny", needsTask}, IsItemized: true, Compare: exclusions.Compare},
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
	if text.Blank(e.request.Task) {
		return
	}
	e.ran(ruleid.Scope)
	switch result := r.matcher().Match(e.request.Task); result.Verdict {
	case scope.Excluded:
		e.addReason(r.exclusion(result))
	case scope.Unmatched:
		if r.asksIfUnmatched() {
			e.addReason(Reason{Rule: ruleid.Scope, Effect: Ask, Field: inScopeField, Message: result.Reason})
		}
	}
}

// screen denies excluded prose. Prose that is not admitted is left to a model.
func (r *scopeRule) screen(e *evaluation, prose string) {
	if len(Exclusions(r.contract)) == 0 {
		return
	}
	e.ran(ruleid.Scope)
	if result := r.matcher().Match(prose); result.Verdict == scope.Excluded {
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
