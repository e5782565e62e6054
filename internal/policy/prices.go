package policy

import (
	"slices"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy/compare"
)

// prices are those of enforcement.costs, with labels spelt out.
type prices []price

type price struct {
	tools  toolSet
	amount budget.Amount
}

func pricesOf(c *contract.Contract) prices {
	var all prices
	for _, cost := range c.Enforcement.Costs {
		all = append(all, price{newToolSet(c, []string{cost.Tool}), cost.Price})
	}
	return all
}

// PricesCalls reports whether a contract or one of its parents has enforcement.costs.
func PricesCalls(c *contract.Contract) bool {
	return slices.ContainsFunc(c.Layers(), func(layer *contract.Contract) bool { return len(layer.Enforcement.Costs) > 0 })
}

// floor returns the least that any tool costs which an entry stands for.
func (all prices) floor(entry string) budget.Amount {
	var highest budget.Amount
	for _, p := range all {
		if p.amount.Cmp(highest) > 0 && p.tools.covers(entry) {
			highest = p.amount
		}
	}
	return highest
}

// comparePrices compares what each tool that either contract names would cost,
// whichever label or glob its price comes from.
func comparePrices(d *compare.Diff) {
	before, after := pricesOf(d.Before), pricesOf(d.After)
	var entries []string
	for _, p := range slices.Concat(before, after) {
		entries = append(entries, p.tools.entries...)
	}
	slices.Sort(entries)
	labelsBefore, labelsAfter := labelsOf(d.Before), labelsOf(d.After)
	for _, entry := range slices.Compact(entries) {
		if labelsBefore[entry] != nil && labelsAfter[entry] != nil {
			continue // A label is reported through its tools.
		}
		was, is := before.floor(entry), after.floor(entry)
		oldText, newText := entry+": "+was.String(), entry+": "+is.String()
		switch order := is.Cmp(was); {
		case order < 0:
			d.Add(compare.Widened, "price lowered", oldText, newText)
		case order > 0:
			d.Add(compare.Narrowed, "price raised", oldText, newText)
		}
	}
}
