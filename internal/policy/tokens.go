package policy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/exact"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// tokenRule prices a model's usage. Where tokens have a price every step costs
// something, so a cap that is used up denies even a request that states no cost.
type tokenRule struct{ contract *contract.Contract }

const pricesField = "enforcement.prices"

func (tokenRule) fields() []Field {
	how := Enforcement{ruleid.Budget, "prices tokens, and denies all once a cap is used up", "usage that the caller records"}
	return []Field{{Path: pricesField, Enforcement: how, Compare: compareTokenPrices}}
}

func (tokenRule) prompt(*prompt.Prompt) {}

func hasMoneyCap(c *contract.Contract) bool {
	return c.Economy.BudgetLimit != nil || c.Guardrails.MaxSpendPerTask != nil
}

var leastCost = budget.MustParse("1e-18")

func (r tokenRule) check(e *evaluation) {
	if len(r.contract.Enforcement.Prices) == 0 || !hasMoneyCap(r.contract) || !e.cost.IsZero() {
		return // A cost meets the caps by itself.
	}
	e.ran(ruleid.Budget)
	err := e.policy.budget.CanSpend(e.ctx, budget.Charge{Task: e.request.TaskID, Cost: leastCost})
	refusals := []error{err}
	if joined, isJoined := err.(interface{ Unwrap() []error }); isJoined {
		refusals = joined.Unwrap()
	}
	for _, refusal := range refusals {
		exceeded, isOverCap := errors.AsType[*budget.ExceededError](refusal)
		switch {
		case !isOverCap:
			e.objectToCharge(refusal)
		case exceeded.Spent.Sub(exceeded.Held).Cmp(exceeded.Limit) >= 0: // What is only held is there for this work.
			e.addReason(usedUp(exceeded))
		}
	}
}

func usedUp(exceeded *budget.ExceededError) Reason {
	field, limit := totalField, "the budget"
	if exceeded.PerTask {
		field, limit = perTaskField, "the task's cap"
	}
	spent := exceeded.Spent.Sub(exceeded.Held)
	return Reason{Rule: ruleid.Budget, Field: field, Message: fmt.Sprintf("%s of %s is used up, with %s spent, and every step costs tokens", limit, exceeded.Limit, spent)}
}

// Usage has the fields of the runtime's, which documents them.
type Usage struct {
	Model                                string
	Input, Output, CacheRead, CacheWrite int64
}

func (u *Usage) String() string {
	return fmt.Sprintf("use %s: input %d, output %d, cache_read %d, cache_write %d", u.Model, u.Input, u.Output, u.CacheRead, u.CacheWrite)
}

// priceOf returns the price whose glob spells out most of a model's name, or nil. Of two that do so alike, the dearer counts.
func priceOf(c *contract.Contract, model string) *contract.Price {
	var best *contract.Price
	for i := range c.Enforcement.Prices {
		price := &c.Enforcement.Prices[i]
		if !matchesName(strings.ToLower(price.Model), strings.ToLower(strings.TrimSpace(model))) {
			continue
		}
		if best == nil || cmp.Or(cmp.Compare(exactness(price.Model), exactness(best.Model)), price.Output.Cmp(best.Output)) > 0 {
			best = price
		}
	}
	return best
}

// exactness counts the characters that a glob is sure to spell out. A plain name is above every glob.
func exactness(glob string) int {
	if !isToolGlob(glob) {
		return 1 << 20
	}
	count, depth := 0, 0
	for _, c := range glob {
		switch {
		case c == '{' || c == '[':
			depth++
			count++
		case c == '}' || c == ']':
			depth--
		case depth == 0 && c != '*':
			count++
		}
	}
	return count
}

// errUnpriced reports usage whose cost the contract does not say.
var errUnpriced = errors.New("has no price")

// costOf works out what some usage costs.
func costOf(c *contract.Contract, usage Usage, isCapped bool) (budget.Amount, error) {
	price := priceOf(c, usage.Model)
	switch {
	case price == nil:
		return budget.Amount{}, fmt.Errorf("the model %s %w", safe.Quote(usage.Model), errUnpriced)
	case usage.CacheWrite > 0 && price.CacheWrite == nil && isCapped: // It costs more than input does, so that would count too little.
		return budget.Amount{}, fmt.Errorf("the model %s %w for cache_write", safe.Quote(usage.Model), errUnpriced)
	}
	var sum exact.Number
	counts := [...]int64{usage.Input, usage.Output, usage.CacheRead, usage.CacheWrite}
	for i, rate := range ratesOf(price) {
		perMillion, _ := exact.Parse(rate.String())
		part, _ := perMillion.Mul(exact.Int(counts[i])) // An amount and a count are both far inside the range.
		sum, _ = sum.Add(part)
	}
	cost, _ := sum.Div(exact.Int(1_000_000))
	return budget.Parse(cost.String())
}

// ratesOf returns the four prices. Reading a cache never costs more than input does.
func ratesOf(p *contract.Price) [4]budget.Amount {
	return [...]budget.Amount{p.Input, p.Output, *cmp.Or(p.CacheRead, &p.Input), *cmp.Or(p.CacheWrite, &p.Input)}
}

// compareTokenPrices asks what each model that either contract names would cost.
func compareTokenPrices(d *compare.Diff) {
	var models []string
	for _, price := range slices.Concat(d.Before.Enforcement.Prices, d.After.Enforcement.Prices) {
		models = append(models, price.Model)
	}
	slices.Sort(models)
	for _, model := range slices.Compact(models) {
		was, is := priceOfGlob(d.Before, model), priceOfGlob(d.After, model)
		switch {
		case was == nil && len(d.Before.Enforcement.Prices) == 0:
			d.Add(compare.Narrowed, "price added", "", model)
		case was == nil:
			d.Add(compare.Widened, "a model that was refused has a price", "", model)
		case is == nil:
			d.Add(compare.Widened, "price removed, so its tokens are not booked", model, "")
		default:
			compareRates(d, model, ratesOf(was), ratesOf(is))
		}
	}
}

// priceOfGlob returns the price of a glob itself, or else that of the models which it stands for.
func priceOfGlob(c *contract.Contract, glob string) *contract.Price {
	if at := slices.IndexFunc(c.Enforcement.Prices, func(p contract.Price) bool { return strings.EqualFold(p.Model, glob) }); at >= 0 {
		return &c.Enforcement.Prices[at]
	}
	return priceOf(c, glob)
}

func compareRates(d *compare.Diff, model string, before, after [4]budget.Amount) {
	for i, name := range [...]string{"input", "output", "cache_read", "cache_write"} {
		was, is := fmt.Sprintf("%s %s: %s", model, name, before[i]), fmt.Sprintf("%s %s: %s", model, name, after[i])
		switch order := after[i].Cmp(before[i]); {
		case order < 0:
			d.Add(compare.Widened, "price lowered", was, is)
		case order > 0:
			d.Add(compare.Narrowed, "price raised", was, is)
		}
	}
}
