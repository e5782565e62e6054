package lint

import (
	"cmp"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/lint/report"
	"github.com/employee/employee/internal/policy/prompt"
)

// poolUse is how one file takes part in a pool.
type poolUse struct {
	name string
	// terms are the size and period that a base gives it, or else an agent's currency.
	terms   string
	isBase  bool
	finding report.Finding
	waived  bool
}

func poolUsesOf(c *contract.Contract, source *source) (uses []poolUse) {
	add := func(name, terms string, v *contract.Value) {
		d := diagnosticAt(c, v, contract.Warning, "pool-conflict", "", "define the pool in one base, with its currency, and extend that")
		uses = append(uses, poolUse{strings.Clone(name), terms, c.Enforcement.Base, source.finding(d), source.waives(d)})
	}
	if c.Enforcement.Pool != "" {
		add(c.Enforcement.Pool, "is "+c.Economy.BudgetLimit.String()+cmp.Or(prompt.Sentence(" a ", c.Enforcement.BudgetPeriod, ""), " in all"), c.Field("enforcement.pool"))
	}
	for _, parent := range c.Ancestors() {
		if parent.Enforcement.Pool != "" && !c.Enforcement.Base {
			add(parent.Enforcement.Pool, "counts in "+cmp.Or(c.Currency(), "no currency"), c.Field("spec.extends"))
		}
	}
	return uses
}

// reportPoolConflicts warns in each file that sees a pool otherwise than the first one does.
func reportPoolConflicts(results []result) {
	type view struct {
		name   string
		isBase bool
	}
	type holder struct{ terms, path string }
	first := map[view]holder{}
	for i := range results {
		r := &results[i]
		for _, use := range r.pools {
			key := view{use.name, use.isBase}
			known, isKnown := first[key]
			switch {
			case !isKnown:
				first[key] = holder{use.terms, r.file.Path}
			case known.terms == use.terms:
			case use.waived:
				r.file.Waived++
			default:
				use.finding.Message = "the pool " + safe.Quote(use.name) + " " + use.terms + " here, and " + known.terms + " in " + known.path
				r.add(use.finding)
			}
		}
	}
}
