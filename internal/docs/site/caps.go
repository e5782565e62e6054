package site

import (
	"slices"
	"strings"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy"
)

// caps is what an agent may spend, by all its layers.
type caps struct {
	// Totals all bind the agent. Its own come before its pools.
	Totals []limit
	// PerTask is "" if there is no such cap.
	PerTask string
	// LowestTotal and LowestPerTask are the numbers that the index's script sorts by.
	LowestTotal, LowestPerTask string
}

// limit is one total. Amount has the currency, and Period reads as "a month" or "in all".
type limit struct{ Amount, Period, Pool string }

func capsOf(c *contract.Contract, shown func(string) string) caps {
	limits := policy.LimitsOf(c)
	money := func(amount budget.Amount) string {
		return strings.TrimSpace(amount.String() + " " + shown(limits.Currency))
	}
	all := caps{LowestTotal: "Infinity", LowestPerTask: "Infinity"}
	if limits.PerTask != nil {
		all.PerTask, all.LowestPerTask = money(*limits.PerTask), limits.PerTask.String()
	}
	totals := slices.Concat(limits.Binding())
	for _, total := range totals {
		period := "in all"
		if total.Period != budget.Forever {
			period = "a " + string(total.Period)
		}
		all.Totals = append(all.Totals, limit{money(total.Amount), period, total.Pool})
	}
	if len(totals) > 0 {
		lowest := slices.MinFunc(totals, func(a, b policy.Total) int { return a.Amount.Cmp(b.Amount) })
		all.LowestTotal = lowest.Amount.String()
	}
	return all
}
