package policy

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// budgetRule prices a request. The caps are checked once all layers have priced it.
type budgetRule struct {
	layer  *layer
	prices func() prices
}

func newBudgetRule(l *layer) *budgetRule {
	return &budgetRule{layer: l, prices: sync.OnceValue(func() prices { return pricesOf(l.contract) })}
}

const (
	totalField    = "economy.budget_limit"
	perTaskField  = "guardrails.max_spend_per_task"
	currencyField = "economy.currency"
	periodField   = "enforcement.budget_period"
	poolField     = "enforcement.pool"
	costsField    = "enforcement.costs"
)

func (*budgetRule) fields() []Field {
	const needsCost = "a cost, or a tool priced in enforcement.costs; only admit spends"
	return []Field{
		{Path: totalField, Enforcement: Enforcement{ruleid.Budget, "deny spending above this", needsCost}, With: []string{periodField, poolField, timezoneField}, Compare: func(d *compare.Diff) {
			compare.Bound(d, d.Before.Economy.BudgetLimit, d.After.Economy.BudgetLimit, budget.Amount.Cmp, "raised", "lowered")
		}},
		{Path: perTaskField, Enforcement: Enforcement{ruleid.Budget, "deny spending above this in one task", "a cost, and a task_id to add up by"}, Compare: func(d *compare.Diff) {
			compare.Bound(d, d.Before.Guardrails.MaxSpendPerTask, d.After.Guardrails.MaxSpendPerTask, budget.Amount.Cmp, "raised", "lowered")
		}},
		{Path: currencyField, Enforcement: Enforcement{ruleid.Budget, "deny if the stored spend is in another", needsCost}, IsSummed: true, Compare: func(d *compare.Diff) {
			compareBasis(d, d.Before.Currency(), d.After.Currency(), "changed, so the caps are in another unit", false)
		}},
		{Path: periodField, Enforcement: Enforcement{ruleid.Budget, "renews the total", needsCost}, IsTerm: true, Compare: comparePeriods},
		{Path: poolField, Enforcement: Enforcement{ruleid.Budget, "makes budget_limit one total for all who extend this file", needsCost}, With: []string{totalField, periodField, timezoneField}, Compare: comparePools},
		{Path: costsField, Enforcement: Enforcement{ruleid.Budget, "prices calls", needsCall}, Compare: comparePrices},
		// The id enforces nothing, but the spend is stored under it.
		{Path: "identity.agent_id", IsSummed: true, Compare: func(d *compare.Diff) {
			compareBasis(d, d.Before.Identity.AgentID, d.After.Identity.AgentID, "changed, so the stored spend and history are left behind", len(HistoryGates(d.Before)) > 0)
		}},
	}
}

// check adds nothing: see [budgetRule.price] and [evaluation.checkBudget].
func (*budgetRule) check(*evaluation) {}

// price raises the request's cost to the layer's highest price for it.
func (r *budgetRule) price(e *evaluation) {
	if e.facts == nil {
		return
	}
	for _, p := range r.prices() {
		if p.amount.Cmp(e.cost) > 0 && p.tools.mayHave(e.facts) {
			e.cost = p.amount
		}
	}
}

// charge is what admitting the request draws.
func (e *evaluation) charge() budget.Charge {
	return budget.Charge{Task: e.request.TaskID, Cost: e.cost, Call: true}
}

func (e *evaluation) heldCharge(id string) budget.Charge {
	charge := e.withHistory(e.charge())
	if !charge.Cost.IsZero() || len(charge.Counts) > 0 {
		charge.Hold = id
	}
	return charge
}

// noteCaps notes the rules that a charge meets.
func (e *evaluation) noteCaps(charge budget.Charge) {
	if !charge.Cost.IsZero() {
		e.ran(ruleid.Budget)
	}
	if charge.Call && e.policy.limits.CallsPerMinute > 0 {
		e.ran(ruleid.Rate)
	}
}

// checkBudget objects to a charge that would not fit, and makes none.
func (e *evaluation) checkBudget(charge budget.Charge) {
	if !charge.Cost.IsZero() || charge.Call {
		e.noteCaps(charge)
		e.objectToCharge(e.policy.budget.CanSpend(e.ctx, charge))
	}
}

// objectToCharge turns the tracker's refusal into reasons.
func (e *evaluation) objectToCharge(err error) {
	if err == nil {
		return
	}
	overLimit := errors.Is(err, budget.ErrBudgetExceeded) || errors.Is(err, budget.ErrRateExceeded)
	if joined, isJoined := err.(interface{ Unwrap() []error }); isJoined && overLimit {
		for _, one := range joined.Unwrap() {
			e.objectToCharge(one)
		}
		return
	}
	r, from := Reason{Rule: ruleid.Budget, Message: err.Error()}, e.policy.Contract()
	exceeded, overCap := errors.AsType[*budget.ExceededError](err)
	switch {
	case errors.Is(err, budget.ErrInactive) && e.decision.Effect == Deny: // The lifecycle rule has said so.
		return
	case errors.Is(err, budget.ErrInactive):
		r.Rule = ruleid.Lifecycle
	case overCap:
		from, r.Field = e.policy.placeOfCap(exceeded)
	case overLimit:
		r.Rule, r.Field, from = ruleid.Rate, rateField, e.policy.limits.CallsFrom
	case errors.Is(err, budget.ErrCurrencyChanged):
		r.Field = currencyField
	case !errors.Is(err, budget.ErrInvalidAmount) && !errors.Is(err, budget.ErrHoldConflict) && !errors.Is(err, budget.ErrUnknownHold):
		e.decision.Failure = err
	}
	e.addReasonIn(from, r)
}

// prompt states the tightest caps of all layers, once.
func (r *budgetRule) prompt(p *prompt.Prompt) {
	if r.layer.isInherited() {
		return
	}
	limits := LimitsOf(r.layer.agent)
	lowest := limits.PerTask
	for _, total := range limits.Totals {
		if lowest == nil || total.Amount.Cmp(*lowest) < 0 {
			lowest = &total.Amount
		}
	}
	if lowest == nil {
		return
	}
	unit := prompt.Sentence(" ", limits.Currency, "")
	own, pools := limits.Binding()
	var sentences []string
	if limits.PerTask != nil || len(own) > 0 { // A pool alone is no allowance for each task.
		sentences = append(sentences, "do not spend more than "+lowest.String()+unit+" per task.")
	}
	for _, total := range own {
		if limits.PerTask != nil || total.Period != budget.Forever || len(limits.Totals) > 1 {
			sentences = append(sentences, "Do not spend more than "+total.Amount.String()+unit+" in total"+r.periodOf(total)+".")
		}
	}
	for _, pool := range pools {
		shared := pool.Amount.String() + unit + r.periodOf(pool) + " with the other agents of the pool " + safe.Quote(pool.Pool)
		if sentences == nil {
			sentences = append(sentences, "you share "+shared+". Do not spend more than is left of it.")
		} else {
			sentences = append(sentences, "You share "+shared+", and that may run out sooner.")
		}
	}
	p.Line(prompt.Budget, "BUDGET: "+strings.Join(sentences, " "))
}

// periodOf names the zone of a total that does not go by the agent's.
func (r *budgetRule) periodOf(total Total) string {
	text := prompt.Sentence(" each ", string(total.Period), "")
	if zone := total.From.Timezone(); text != "" && zone != r.layer.agent.Timezone() {
		text += " (by the time in " + cmp.Or(zone, "UTC") + ")"
	}
	return text
}

func comparePeriods(d *compare.Diff) {
	renewals := func(c *contract.Contract) *int {
		return new(slices.Index([]string{"", "month", "week", "day"}, c.Enforcement.BudgetPeriod))
	}
	if (d.Before.Economy.BudgetLimit == nil) != (d.After.Economy.BudgetLimit == nil) { // The limit's own change says it all.
		d.Toggle(func(string) bool { return false }, "", "")
		return
	}
	compare.Bound(d, renewals(d.Before), renewals(d.After), cmp.Compare, "renews more often", "renews less often")
}

// comparePools takes a new pool for a widening too, as it starts from zero where the agent's own count did not.
func comparePools(d *compare.Diff) {
	before, after := d.Texts()
	switch {
	case before == after:
	case d.Before.Economy.BudgetLimit == nil:
		d.Add(compare.Narrowed, "pool added", before, after)
	case after == "":
		d.Add(compare.Widened, "pool left, so the limit is no longer shared", before, after)
	default:
		d.Add(compare.Widened, "changed, so the limit is counted anew", before, after)
	}
}

// compareBasis compares a field that caps are counted in or stored under.
func compareBasis(d *compare.Diff, before, after, what string, hasMoreAtStake bool) {
	limits := LimitsOf(d.Before)
	switch {
	case before == after:
	case limits.CapsMoney() || hasMoreAtStake:
		d.Add(compare.Widened, what, before, after)
	default:
		d.Add(compare.Neutral, "changed", before, after)
	}
}
