package policy

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// budgetRule prices a request. The caps are checked once all layers have priced it.
type budgetRule struct {
	contract *contract.Contract
	prices   func() prices
}

func newBudgetRule(c *contract.Contract) *budgetRule {
	return &budgetRule{contract: c, prices: sync.OnceValue(func() prices { return pricesOf(c) })}
}

func newTracker(c *contract.Contract, p *Policy) (*budget.Tracker, error) {
	return budget.Config{
		Total:          c.Economy.BudgetLimit,
		PerTask:        c.Guardrails.MaxSpendPerTask,
		Currency:       c.Economy.Currency,
		Period:         budget.Period(c.Enforcement.BudgetPeriod),
		Zone:           p.zone,
		CallsPerMinute: c.Guardrails.MaxAPICallsPerMinute,
		Store:          p.options.Store,
		Now:            p.options.Now,
		Active:         p.IsActive,
	}.New()
}

const (
	totalField    = "economy.budget_limit"
	perTaskField  = "guardrails.max_spend_per_task"
	currencyField = "economy.currency"
)

func (*budgetRule) fields() []Field {
	const needsCost = "a cost, or a tool priced in enforcement.costs; only admit spends"
	return []Field{
		{Path: totalField, Enforcement: Enforcement{ruleid.Budget, "deny spending above this", needsCost}, Compare: func(d *compare.Diff) {
			compare.Bound(d, d.Before.Economy.BudgetLimit, d.After.Economy.BudgetLimit, budget.Amount.Cmp, "raised", "lowered")
		}},
		{Path: perTaskField, Enforcement: Enforcement{ruleid.Budget, "deny spending above this in one task", "a cost, and a task_id to add up by"}, Compare: func(d *compare.Diff) {
			compare.Bound(d, d.Before.Guardrails.MaxSpendPerTask, d.After.Guardrails.MaxSpendPerTask, budget.Amount.Cmp, "raised", "lowered")
		}},
		{Path: currencyField, Enforcement: Enforcement{ruleid.Budget, "deny if the stored spend is in another", needsCost}, Compare: func(d *compare.Diff) {
			compareBasis(d, "changed, so the caps are in another unit", false)
		}},
		{Path: "enforcement.budget_period", Enforcement: Enforcement{ruleid.Budget, "renews the total", needsCost}, Compare: comparePeriods},
		{Path: "enforcement.costs", Enforcement: Enforcement{ruleid.Budget, "prices calls", needsCall}, Compare: comparePrices},
		// The id enforces nothing, but the spend is stored under it.
		{Path: "identity.agent_id", Compare: func(d *compare.Diff) {
			compareBasis(d, "changed, so the stored spend and history are left behind", len(HistoryGates(d.Before)) > 0)
		}},
	}
}

func (r *budgetRule) check(e *evaluation) {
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
	if charge.Call && e.layer.contract.Guardrails.MaxAPICallsPerMinute > 0 {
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
	r := Reason{Rule: ruleid.Budget, Message: err.Error()}
	exceeded, overCap := errors.AsType[*budget.ExceededError](err)
	switch {
	case errors.Is(err, budget.ErrInactive) && e.decision.Effect == Deny: // The lifecycle rule has said so.
		return
	case errors.Is(err, budget.ErrInactive):
		r.Rule = ruleid.Lifecycle
	case overCap && exceeded.PerTask:
		r.Field = perTaskField
	case overCap:
		r.Field = totalField
	case overLimit:
		r.Rule, r.Field = ruleid.Rate, rateField
	case errors.Is(err, budget.ErrCurrencyChanged):
		r.Field = currencyField
	case !errors.Is(err, budget.ErrInvalidAmount) && !errors.Is(err, budget.ErrHoldConflict) && !errors.Is(err, budget.ErrUnknownHold):
		e.decision.Failure = err
	}
	e.addReason(r)
}

func (r *budgetRule) prompt(p *prompt.Prompt) {
	c := r.contract
	total, perTask := c.Economy.BudgetLimit, c.Guardrails.MaxSpendPerTask
	lower := cmp.Or(perTask, total)
	if lower == nil {
		return
	}
	if total != nil && total.Cmp(*lower) < 0 {
		lower = total
	}
	unit := prompt.Sentence(" ", c.Economy.Currency, "")
	period := prompt.Sentence(" each ", c.Enforcement.BudgetPeriod, "")
	line := "BUDGET: do not spend more than " + lower.String() + unit + " per task."
	if total != nil && (perTask != nil || period != "") {
		line += " Do not spend more than " + total.String() + unit + " in total" + period + "."
	}
	p.Line(prompt.Budget, line)
}

func comparePeriods(d *compare.Diff) {
	renewals := func(c *contract.Contract) *int {
		return new(slices.Index([]string{"", "month", "week", "day"}, c.Enforcement.BudgetPeriod))
	}
	compare.Bound(d, renewals(d.Before), renewals(d.After), cmp.Compare, "renews more often", "renews less often")
}

// compareBasis compares a field that caps are counted in or stored under.
func compareBasis(d *compare.Diff, what string, hasMoreAtStake bool) {
	before, after := d.Texts()
	capped := hasMoneyCap(d.Before)
	switch {
	case strings.TrimSpace(before) == strings.TrimSpace(after):
	case capped || hasMoreAtStake:
		d.Add(compare.Widened, what, before, after)
	default:
		d.Add(compare.Neutral, "changed", before, after)
	}
}
