package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/gatekind"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy"
)

// maxWarnings bounds those of each pass over a file.
const maxWarnings = 1000

// reviewer runs the rules that need the runtime's matchers, on a valid contract.
type reviewer struct {
	contract *contract.Contract
	meanings *meanings
	places   *places
	models   *models
	found    []contract.Diagnostic
	// tests are not among what was found, as another file may be the one to report a failure.
	tests []testOutcome
	// secrets are the texts of those in the contract's values.
	secrets []string

	folded text.Folded
	spans  []text.Span
	words  []string
}

func (l linter) review(c *contract.Contract, lines []string) *reviewer {
	r := &reviewer{contract: c, meanings: l.meanings, places: l.places, models: l.models}
	r.checkEntries()
	r.checkScope()
	r.checkGates()
	r.checkSecrets(lines)
	r.checkTools()
	r.checkTriggers()
	r.checkBlockedDomains()
	r.checkPrices()
	if total, perTask := c.Economy.BudgetLimit, c.Guardrails.MaxSpendPerTask; total != nil && perTask != nil && perTask.Cmp(*total) > 0 {
		r.warn(c.Field("guardrails.max_spend_per_task"), "task-cap-above-total",
			"is above the budget_limit of "+total.String()+", so it never applies", "lower it; were the two swapped?")
	}
	r.checkInheritance()
	if r.checkRoot() {
		r.runTests(l.now)
	}
	return r
}

func diagnosticAt(c *contract.Contract, v *contract.Value, severity contract.Severity, rule, message, hint string) contract.Diagnostic {
	start, end := c.Locate(v)
	field := secret.Hide(v.Path())
	return contract.Diagnostic{Severity: severity, Rule: rule, Field: field, Message: field + " " + message, Hint: hint, Start: start, End: end}
}

func (r *reviewer) warn(v *contract.Value, rule, message, hint string) {
	if len(r.found) < maxWarnings {
		r.found = append(r.found, diagnosticAt(r.contract, v, contract.Warning, rule, message, hint))
	}
}

func (r *reviewer) items(lists ...string) (values []*contract.Value) {
	for _, path := range lists {
		if list := r.contract.Field(path); list != nil {
			for i := range list.Items {
				values = append(values, &list.Items[i])
			}
		}
	}
	return values
}

// wordsOf returns an entry's words, cut at camelCase too, until its next call.
func (r *reviewer) wordsOf(core string) []string {
	r.folded.Reset(core)
	r.spans, r.words = r.folded.AppendWords(r.spans[:0], text.AtHumps), r.words[:0]
	folded := string(r.folded.Bytes)
	for _, word := range r.spans {
		r.words = append(r.words, folded[word.Start:word.End])
	}
	return r.words
}

func (r *reviewer) checkScope() {
	if len(r.contract.Scope.InScope) == 0 {
		if model := r.contract.Field("enforcement.scope_model"); model != nil && !r.contract.Enforcement.Base {
			r.warn(model, "never-matches", "has no in_scope entry to admit a task under", "list some, or delete it")
		}
		return
	}
	isReported := map[string]bool{}
	for _, d := range r.contract.Warnings {
		isReported[d.Field] = isReported[d.Field] || d.Rule == "scope-contradiction"
	}
	for _, layer := range r.contract.Layers() {
		exclusions := policy.Exclusions(layer)
		if len(exclusions) == 0 {
			continue
		}
		matcher := r.meanings.matcherOf(layer, layer != r.contract, exclusions)
		for _, v := range r.items("scope.in_scope") {
			if by, overruled := matcher.Overrules(v.Text); overruled && !isReported[v.Path()] {
				isReported[v.Path()] = true
				place := r.placeOf(layer, policy.ExclusionField(layer, by.Index))
				r.warn(v, "shadowed-scope", "always loses to the exclusion "+safe.Quote(by.Entry)+" on "+place, "narrow the exclusion")
			}
		}
	}
}

// placeOf says where a field of one of the contract's layers stands.
func (r *reviewer) placeOf(layer *contract.Contract, field string) string {
	place := fmt.Sprint("line ", layer.Field(field).Line())
	if layer != r.contract {
		place += " of " + r.contract.NameOf(layer)
	}
	return place
}

// checkPrices warns of a price for one token or a thousand, which would leave the caps all but unbound.
func (r *reviewer) checkPrices() {
	lowest := budget.MustParse("0.005")
	for i, v := range r.items("enforcement.prices") {
		price := r.contract.Enforcement.Prices[i]
		if !price.Input.IsZero() && price.Input.Cmp(lowest) < 0 {
			r.warn(v.Get("input"), "low-price", "is "+price.Input.String()+" for a million tokens", "if that is for one token or a thousand, multiply it up")
		}
	}
}

func (r *reviewer) checkGates() {
	for i, v := range r.items("enforcement.gates") {
		g := r.contract.Enforcement.Gates[i]
		for n, glob := range g.Paths {
			if strings.HasPrefix(glob, "*.") && !strings.Contains(glob, "/") {
				r.warn(&v.Get("paths").Items[n], "narrow-gate", "matches only the files beside the contract", "write "+safe.Quote("**/"+glob)+" for all, or "+safe.Quote("./"+glob)+" for these")
			}
			dir, isDotStar := strings.CutSuffix(glob, ".*")
			if isDotStar && (dir == "" || strings.HasSuffix(dir, "/")) && !strings.ContainsAny(dir, "!*") {
				r.warn(&v.Get("paths").Items[n], "narrow-gate", "is a glob, and matches only names that start with a dot", "write "+safe.Quote(dir+"**")+" for all, or "+safe.Quote(dir+"[.]*")+" for these")
			}
		}
		onlyFileTools := len(g.Tools) > 0 && !slices.ContainsFunc(g.Tools, func(tool string) bool { return !isFileTool(tool) })
		if onlyFileTools && readsOnlyWording(g) {
			r.warn(v.Get("tools"), "narrow-gate", "are file tools, but without paths the gate reads a file's name and not its content", `add paths: ["**"]`)
		}
	}
}

// checkTriggers warns of triggers that are off only because the standard's default is.
func (r *reviewer) checkTriggers() {
	section := r.contract.Field("protocols.human_review")
	triggers := section.Get("review_triggers")
	if triggers != nil && len(triggers.Items) > 0 && section.Get("enabled") == nil {
		r.warn(triggers, "never-matches", "are off, as human_review is not enabled", "add enabled: true, or enabled: false to keep them off")
	}
}

func readsOnlyWording(g contract.Gate) bool {
	kind, _ := gatekind.Named(g.Kind)
	return kind.Reads == gatekind.Text && len(g.Reads) == 0 && g.Stdin != "request" && !policy.GateSources(g).Files
}

func isFileTool(name string) bool {
	return host.ClassOf(name) == host.Editor || host.ClassNamed(strings.ToLower(name)) == host.Editor
}
