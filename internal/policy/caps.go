package policy

import (
	"slices"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
)

// Limits are the caps that bind an agent, from all its layers.
type Limits struct {
	Currency string
	// Totals has each layer's budget_limit, the agent's own first. All of them bind.
	Totals []Total
	// The rest are the tightest, each with the layer that states it. Nil or zero is no limit.
	PerTask        *budget.Amount
	PerTaskFrom    *contract.Contract
	CallsPerMinute int
	CallsFrom      *contract.Contract
	ExecutionTime  time.Duration
}

// Total is one layer's budget_limit.
type Total struct {
	Amount budget.Amount
	Period budget.Period
	// Pool is "" for a cap on the agent alone.
	Pool string
	From *contract.Contract
}

// LimitsOf gathers those of a contract and its parents.
func LimitsOf(c *contract.Contract) Limits {
	limits := Limits{Currency: c.Currency()}
	for _, layer := range c.Layers() {
		if total := layer.Economy.BudgetLimit; total != nil {
			limits.Totals = append(limits.Totals, Total{*total, budget.Period(layer.Enforcement.BudgetPeriod), layer.Enforcement.Pool, layer})
		}
		stated := &layer.Guardrails
		if perTask := stated.MaxSpendPerTask; perTask != nil && (limits.PerTask == nil || perTask.Cmp(*limits.PerTask) < 0) {
			limits.PerTask, limits.PerTaskFrom = perTask, layer
		}
		if isTighter(stated.MaxAPICallsPerMinute, limits.CallsPerMinute) {
			limits.CallsPerMinute, limits.CallsFrom = stated.MaxAPICallsPerMinute, layer
		}
		if isTighter(stated.MaxExecutionTime, limits.ExecutionTime) {
			limits.ExecutionTime = stated.MaxExecutionTime
		}
	}
	return limits
}

// isTighter compares limits of which zero is none.
func isTighter[T int | time.Duration](limit, other T) bool {
	return limit > 0 && (other == 0 || limit < other)
}

// CapsMoney reports whether any amount is too much.
func (l *Limits) CapsMoney() bool { return len(l.Totals) > 0 || l.PerTask != nil }

// Further returns the totals that are the tracker's further caps, in their order: all but the agent's own.
func (l *Limits) Further(agent *contract.Contract) []Total {
	if len(l.Totals) > 0 && l.Totals[0].From == agent && l.Totals[0].Pool == "" {
		return l.Totals[1:]
	}
	return l.Totals
}

// Binding returns the totals that no other makes needless, the agent's own before the pools.
func (l *Limits) Binding() (own, pools []Total) {
	for i, total := range l.Totals {
		isNeedless := slices.ContainsFunc(l.Totals[:i], total.IsWithin) ||
			slices.ContainsFunc(l.Totals[i+1:], func(later Total) bool { return total.IsWithin(later) && !later.IsWithin(total) })
		switch {
		case isNeedless:
		case total.Pool == "":
			own = append(own, total)
		default:
			pools = append(pools, total)
		}
	}
	return own, pools
}

// IsWithin reports whether keeping to another total is sure to keep to this one.
func (t Total) IsWithin(other Total) bool {
	holdsPeriod := other.Period == t.Period || t.Period == "day"
	spansPeriod := other.Period == budget.Forever || holdsPeriod && other.From.Timezone() == t.From.Timezone()
	return other.Pool == t.Pool && spansPeriod && other.Amount.Cmp(t.Amount) <= 0
}

// newTracker makes the agent's own total the tracker's, and those of its parents further caps.
func (p *Policy) newTracker() (*budget.Tracker, error) {
	c := p.Contract()
	config := budget.Config{
		PerTask:        p.limits.PerTask,
		Currency:       p.limits.Currency,
		Period:         budget.Period(c.Enforcement.BudgetPeriod),
		Zone:           p.ZoneOf(c),
		CallsPerMinute: p.limits.CallsPerMinute,
		Store:          p.options.Store,
		Now:            p.options.Now,
		Active:         p.IsActive,
	}
	if p.options.IgnoreRate {
		config.CallsPerMinute = 0
	}
	if len(p.limits.Further(c)) < len(p.limits.Totals) {
		config.Total = c.Economy.BudgetLimit
	}
	for _, total := range p.limits.Further(c) {
		config.Caps = append(config.Caps, budget.Cap{Total: total.Amount, Period: total.Period, Zone: p.ZoneOf(total.From), Pool: total.Pool})
	}
	p.caps = config.Caps
	return config.New()
}

// placeOfCap returns where the cap is written that a charge would pass.
func (p *Policy) placeOfCap(exceeded *budget.ExceededError) (layer *contract.Contract, field string) {
	if exceeded.PerTask {
		return p.limits.PerTaskFrom, perTaskField
	}
	for i := range p.caps {
		if exceeded.Cap == &p.caps[i] {
			return p.limits.Further(p.Contract())[i].From, totalField
		}
	}
	return p.Contract(), totalField
}
