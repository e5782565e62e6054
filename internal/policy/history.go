package policy

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/condition"
)

// counter is something that a condition counts, with the tools that it counts the calls of.
type counter struct {
	*condition.Counter
	tools toolSet
}

func (r *gateRule) addCounters(when *condition.Condition) {
	for i := range when.Counters {
		c := counter{Counter: &when.Counters[i]}
		if c.Tool != "" {
			c.tools = newToolSet(r.layer.contract, []string{c.Tool})
		}
		r.counters = append(r.counters, c)
	}
}

// counted has what each entry or tool that is counted stands for, in the first file to count it.
type counted map[string]string

// conditionOf compiles a gate's condition. Where a label, an alias or the root makes it count
// something else than a file above it does by the same words, it gets counts of its own.
// A child could else add to its parent's.
func (known counted) conditionOf(l *layer, g contract.Gate) *condition.Condition {
	when := ConditionOf(g)
	if when == nil {
		return nil
	}
	var meanings []string
	differs := false
	for _, c := range when.Counters {
		words, meaning := "tool "+ToolKey(c.Tool), newToolSet(l.contract, []string{c.Tool}).entries
		if c.Entry != "" {
			words, meaning = "entry "+c.Entry, append([]string{l.dir}, l.contract.Enforcement.Aliases[c.Entry]...)
		}
		spelt := strings.Join(slices.Sorted(slices.Values(meaning)), "\n")
		known[words] = cmp.Or(known[words], spelt)
		differs = differs || known[words] != spelt
		meanings = append(meanings, spelt)
	}
	if differs {
		when, _ = condition.CompileApart(g.When, digest(meanings...)) // It has compiled once.
	}
	return when
}

// KeepsHistory reports whether some gate rests on what a task did earlier.
func (p *Policy) KeepsHistory() bool {
	return slices.ContainsFunc(p.layers, func(l *layer) bool { return len(l.gates.counters) > 0 })
}

// CountsHistory reports whether a rule is a gate that rests on what a task did earlier.
func (p *Policy) CountsHistory(rule string) bool {
	counts := func(g *mountedGate) bool { return g.ID == rule && g.when != nil && len(g.when.Counters) > 0 }
	return slices.ContainsFunc(p.layers, func(l *layer) bool { return slices.ContainsFunc(l.gates.gates, counts) })
}

// HistoryGates returns the ids of the gates that rest on what a task did earlier.
func HistoryGates(c *contract.Contract) []string {
	var ids []string
	for _, g := range GatesOf(c) {
		if when := ConditionOf(g); when != nil && len(when.Counters) > 0 {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

// counts returns what admitting the request adds to its task's history.
func (e *evaluation) counts() budget.Counts {
	if e.request.TaskID == "" || !e.policy.KeepsHistory() {
		return nil
	}
	counts := budget.Counts{}
	for _, l := range e.policy.layers {
		e.asked.evaluation, e.asked.rule = e, l.gates
		for _, c := range l.gates.counters {
			met := condition.No
			switch {
			case c.Entry != "":
				met = e.asked.answerOn(c.Entry).does
			case e.facts != nil && c.tools.mayHave(e.facts):
				met = condition.Yes
			}
			if met != condition.No {
				c.Count(counts, e.asked.Input(), met)
			}
		}
	}
	return counts
}

// quietGate is one that read the history and did not fire.
type quietGate struct {
	rule *gateRule
	gate *mountedGate
}

// errOvertaken reports that another request was admitted meanwhile, after which a gate fires.
var errOvertaken = errors.New("other requests of the task keep being admitted before this one; send it again")

// recheck runs inside the store's transaction, so that racing requests cannot all pass on one count.
func (e *evaluation) recheck(history budget.History) error {
	e.asked.history = &history
	for _, quiet := range e.quietGates {
		e.asked.rule = quiet.rule
		if holds, err := quiet.gate.when.Holds(&e.asked, e.meterFor(quiet.gate)); holds || err != nil {
			return errOvertaken
		}
	}
	return nil
}

// withHistory adds to a charge what it does to the history, and what it rests on.
func (e *evaluation) withHistory(charge budget.Charge) budget.Charge {
	charge.Counts = e.counts()
	if len(e.quietGates) > 0 {
		charge.Check = e.recheck
	}
	return charge
}
