package lint

import (
	"slices"
	"strconv"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy"
)

// checkInheritance warns of what a file seems to allow, and its parents do not.
func (r *reviewer) checkInheritance() {
	c := r.contract
	isInFleet := c.Enforcement.Base || len(c.Ancestors()) > 0
	if period := c.Field("enforcement.budget_period"); isInFleet && period != nil && c.Economy.BudgetLimit == nil {
		r.warn(period, "useless-grant", "renews only the budget_limit of this file, which has none", "put it beside each limit that should renew")
	}
	if len(c.Ancestors()) == 0 {
		return
	}
	for _, grant := range policy.UselessGrants(c) {
		r.warn(grant.Value, "useless-grant", "is taken away by "+grant.Field+" on "+r.placeOf(grant.By, grant.Field), "delete it, or change that file")
	}
	listsScope := func(parent *contract.Contract) bool { return len(parent.Scope.InScope) > 0 }
	if at := slices.IndexFunc(c.Ancestors(), listsScope); at >= 0 && !c.Enforcement.Base && !listsScope(c) {
		message := "brings in the in_scope on " + r.placeOf(c.Ancestors()[at], "scope.in_scope") + ", which only bounds this agent's own, so every task goes to a person"
		r.warn(c.Field("spec.extends"), "useless-grant", message, "list its tasks under scope.in_scope here")
	}
	r.checkCaps()
	r.checkGateIDs()
}

func (r *reviewer) checkCaps() {
	c, limits := r.contract, policy.LimitsOf(r.contract)
	above := func(field string, parent *contract.Contract) {
		message := "is above the " + parent.Field(field).Text + " on " + r.placeOf(parent, field) + ", so it never applies"
		r.warn(c.Field(field), "useless-grant", message, "lower it, or delete it")
	}
	if c.Economy.BudgetLimit != nil {
		own := limits.Totals[0]
		at := slices.IndexFunc(limits.Totals, func(other policy.Total) bool {
			if own.Pool == "" { // What a pool has is the most that any member can spend.
				other.Pool = ""
			}
			return own.IsWithin(other) && other.Amount.Cmp(own.Amount) < 0
		})
		if at >= 0 {
			above("economy.budget_limit", limits.Totals[at].From)
		}
	}
	if c.Guardrails.MaxSpendPerTask != nil && limits.PerTaskFrom != c {
		above("guardrails.max_spend_per_task", limits.PerTaskFrom)
	}
	if c.Guardrails.MaxAPICallsPerMinute > 0 && limits.CallsFrom != c {
		above("guardrails.max_api_calls_per_minute", limits.CallsFrom)
	}
	if c.Guardrails.MaxExecutionTime > limits.ExecutionTime {
		at := slices.IndexFunc(c.Ancestors(), func(parent *contract.Contract) bool {
			return parent.Guardrails.MaxExecutionTime == limits.ExecutionTime
		})
		above("guardrails.max_execution_time", c.Ancestors()[at])
	}
}

// checkGateIDs warns of a gate that its author may take to replace a parent's.
func (r *reviewer) checkGateIDs() {
	for i, v := range r.items("enforcement.gates") {
		for _, parent := range r.contract.Ancestors() {
			at := slices.IndexFunc(parent.Enforcement.Gates, func(g contract.Gate) bool { return g.ID == r.contract.Enforcement.Gates[i].ID })
			if at >= 0 {
				place := r.placeOf(parent, "enforcement.gates["+strconv.Itoa(at)+"]")
				r.warn(v.Get("id"), "useless-grant", "is also the id of the gate on "+place+", which it does not replace: both run", "rename it")
				break
			}
		}
	}
}
