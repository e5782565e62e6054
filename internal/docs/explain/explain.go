// Package explain says which clauses of a contract are enforced, and which are
// only prose.
package explain

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/redact"
)

// Explanation is a summary of an agent and every clause of its contract. It
// does not depend on the date, so a page that shows it stays current.
type Explanation struct {
	Name    string   `json:"name"`
	Summary []Fact   `json:"summary"`
	Clauses []Clause `json:"clauses"`
}

// Fact is one line of the summary.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Clause is a field's entries, and whether code holds the agent to them.
type Clause struct {
	Field string `json:"field"`
	// File is the parent that it is inherited from, from the agent's directory, or "".
	File     string   `json:"file,omitempty"`
	Line     int      `json:"line,omitempty"`
	Entries  []string `json:"entries"`
	Enforced bool     `json:"enforced"`
	// Granted is set for a value that lifts a check. Effect then says what it allows.
	Granted bool   `json:"granted,omitempty"`
	Rule    string `json:"rule,omitempty"`
	Effect  string `json:"effect,omitempty"`
	Needs   string `json:"needs,omitempty"`
	// Verdicts has one for each entry of a list of prohibitions or approvals.
	Verdicts []Verdict `json:"verdicts,omitempty"`
}

// Of explains a contract, and then what it inherits.
func Of(c *contract.Contract) Explanation {
	hide := redact.For(c)
	x := Explanation{Name: cmp.Or(c.Name(), filepath.Base(c.Path)), Summary: summary(c)}
	for _, layer := range c.Layers() {
		x.Clauses = append(x.Clauses, clausesOf(c, layer, hide)...)
	}
	x.clean(func(s string) string { return safe.Line(strings.Join(strings.Fields(hide(s)), " ")) })
	return x
}

// clausesOf returns those of one layer, in the order of its file.
func clausesOf(agent, c *contract.Contract, hide func(string) string) []Clause {
	fields := map[string]policy.Field{}
	for _, field := range policy.Fields(agent, c) {
		fields[field.Path] = field
	}
	var x Explanation
	root := redact.Copy(c.Field(""))
	x.walk(fields, &root)
	hasDefaults := c == agent && !c.Enforcement.Base
	for path, field := range fields {
		v := c.Field(path)
		isLeftOut := v == nil || v.Text == "" && len(v.Items) == 0
		if isLeftOut && hasDefaults && field.Implied != "" {
			x.add(path, 0, field.Enforcement, field.Implied)
		}
	}
	for _, section := range c.Sections {
		x.add("Markdown body", section.Line, policy.Enforcement{}, cmp.Or(section.Title, safe.Shorten(hide(section.Text), 60)))
	}
	slices.SortStableFunc(x.Clauses, func(a, b Clause) int {
		// An implied clause has no line, and goes last.
		return cmp.Or(cmp.Compare(cmp.Or(a.Line, math.MaxInt), cmp.Or(b.Line, math.MaxInt)), cmp.Compare(a.Field, b.Field))
	})
	x.noteUseless(agent, c)
	if c != agent {
		for i := range x.Clauses {
			x.Clauses[i].File = agent.NameOf(c)
		}
	}
	return x.Clauses
}

// noteUseless marks what a file grants and one of its parents takes away.
func (x *Explanation) noteUseless(agent, c *contract.Contract) {
	for _, grant := range policy.UselessGrants(c) {
		list, _, _ := strings.Cut(grant.Value.Path(), "[")
		for i := range x.Clauses {
			clause := &x.Clauses[i]
			if at := slices.Index(clause.Entries, grant.Value.Text); clause.Field == list && at >= 0 {
				clause.Entries[at] += ", but " + agent.NameOf(grant.By) + " takes that away"
			}
		}
	}
}

// clean passes all of the contract's text through a function.
func (x *Explanation) clean(shown func(string) string) {
	x.Name = shown(x.Name)
	for i := range x.Summary {
		fact := &x.Summary[i]
		fact.Value = shown(fact.Value)
		if fact.Label != hostsLabel { // Its lists are short already, and a cut would lose the blocked hosts.
			fact.Value = safe.Shorten(fact.Value, 240)
		}
	}
	for i := range x.Clauses {
		clause := &x.Clauses[i]
		clause.Field, clause.File, clause.Needs = shown(clause.Field), shown(clause.File), shown(clause.Needs)
		for j, entry := range clause.Entries {
			clause.Entries[j] = shown(entry)
		}
		for j := range clause.Verdicts {
			clause.Verdicts[j].clean(shown)
		}
	}
}

// Split returns the clauses that code checks, those that lift a check, and the rest.
func (x Explanation) Split() (enforced, granted, prose []Clause) {
	for _, clause := range x.Clauses {
		switch {
		case clause.Enforced:
			enforced = append(enforced, clause)
		case clause.Granted:
			granted = append(granted, clause)
		default:
			prose = append(prose, clause)
		}
	}
	return enforced, granted, prose
}

func (x *Explanation) add(field string, line int, how policy.Enforcement, entries ...string) {
	if len(entries) > 0 {
		x.Clauses = append(x.Clauses, Clause{
			Field: field, Line: line, Entries: entries, Enforced: how.Rule != "", Rule: how.Rule, Effect: how.Effect, Needs: how.Needs,
		})
	}
}

// notClauses are the fields that say nothing of what the agent may do.
var notClauses = []string{"spec", "identity", "role.title", "role.level", "enforcement.tests", "enforcement.base"}

func (x *Explanation) walk(fields map[string]policy.Field, v *contract.Value) {
	path := v.Path()
	field, enforced := fields[path]
	switch {
	case v.Kind == contract.Null || slices.Contains(notClauses, path):
	case field.Grant.IsGiven != nil && field.Grant.IsGiven(v):
		x.Clauses = append(x.Clauses, Clause{Field: path, Line: v.Line(), Entries: entriesOf(v), Granted: true, Effect: field.Grant.Effect})
	case field.Clauses != nil:
		for _, clause := range field.Clauses(v) {
			x.add(clause.Value.Path(), clause.Value.Line(), clause.Enforcement, clause.Entries...)
			for i, verdict := range clause.Verdicts {
				added := &x.Clauses[len(x.Clauses)-1]
				added.Verdicts = append(added.Verdicts, verdictOf(clause.Entries[i], verdict))
			}
		}
	case v.Kind == contract.Object && !enforced:
		for i := range v.Items {
			x.walk(fields, &v.Items[i])
		}
	default:
		x.add(path, v.Line(), field.Enforcement, entriesOf(v)...)
	}
}

// entriesOf returns a line for each item of a value, or its text.
func entriesOf(v *contract.Value) []string {
	if v.Kind != contract.Object && v.Kind != contract.Array {
		return []string{v.Text}
	}
	entries := make([]string, len(v.Items))
	for i := range v.Items {
		entries[i] = inline(&v.Items[i])
	}
	return entries
}

// inline writes a value on one line, after its key if it has one.
func inline(v *contract.Value) string {
	s := v.Text
	if v.Key == "connection_string" {
		s = redact.Hidden
	} else if len(v.Items) > 0 {
		parts := make([]string, len(v.Items))
		for i := range v.Items {
			parts[i] = inline(&v.Items[i])
		}
		s = strings.Join(parts, ", ")
	}
	if v.Key != "" {
		return v.Key + ": " + s
	}
	return s
}
