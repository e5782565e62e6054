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
type tokenRule struct{ layer *layer }

const pricesField = "enforcement.prices"

func (tokenRule) fields() []Field {
	how := Enforcement{ruleid.Budget, "prices tokens, and denies all once a cap is used up", "usage that the caller records"}
	return []Field{{Path: pricesField, Enforcement: how, IsSummed: true, Compare: compareTokenPrices}}
}

func (tokenRule) prompt(*prompt.Prompt) {}

// HasPrices reports whether a contract or one of its parents prices tokens.
func HasPrices(c *contract.Contract) bool {
	hasOwn := func(c *contract.Contract) bool { return len(c.Enforcement.Prices) > 0 }
	return hasOwn(c) || slices.ContainsFunc(c.Ancestors(), hasOwn)
}

var leastCost = budget.MustParse("1e-18")

// check looks at the caps of all layers at once.
func (r tokenRule) check(e *evaluation) {
	if r.layer.isInherited() || !e.policy.limits.CapsMoney() || !e.cost.IsZero() || !HasPrices(r.layer.agent) {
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
			from, field := e.policy.placeOfCap(exceeded)
			e.addReasonIn(from, Reason{Rule: ruleid.Budget, Field: field, Message: usedUp(exceeded)})
		}
	}
}

func usedUp(exceeded *budget.ExceededError) string {
	limit := "the budget"
	switch {
	case exceeded.PerTask:
		limit = "the task's cap"
	case exceeded.Cap != nil && exceeded.Cap.Pool != "":
		limit = "the pool " + safe.Quote(exceeded.Cap.Pool)
	}
	spent := exceeded.Spent.Sub(exceeded.Held)
	return fmt.Sprintf("%s of %s is used up, with %s spent, and every step costs tokens", limit, exceeded.Limit, spent)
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

// rates are the four prices of a model. Each is the highest that any layer gives, so that none can lower another's.
type rates struct {
	perMillion [4]budget.Amount
	// isPriced is set if some layer names the model, and pricesWrites if one states cache_write for it.
	isPriced, pricesWrites bool
}

func ratesIn(c *contract.Contract, find func(*contract.Contract) *contract.Price) rates {
	var highest rates
	for _, layer := range c.Layers() {
		price := find(layer)
		if price == nil {
			continue
		}
		highest.isPriced = true
		highest.pricesWrites = highest.pricesWrites || price.CacheWrite != nil
		for i, rate := range ratesOf(price) {
			if rate.Cmp(highest.perMillion[i]) > 0 {
				highest.perMillion[i] = rate
			}
		}
	}
	return highest
}

// refusal returns why a cap cannot hold a model, or nil. A file that has a cap and
// prices must know the price itself, or its children could price at zero.
func refusal(c *contract.Contract, find func(*contract.Contract) *contract.Price, usage Usage) error {
	for _, layer := range c.Layers() {
		limits := LimitsOf(layer)
		if !limits.CapsMoney() || layer != c && !HasPrices(layer) {
			continue
		}
		switch known := ratesIn(layer, find); {
		case !known.isPriced:
			return &unpricedError{layer, "the model " + safe.Quote(usage.Model) + " has no price"}
		case usage.CacheWrite > 0 && !known.pricesWrites: // It costs more than input does, so that would count too little.
			return &unpricedError{layer, "the model " + safe.Quote(usage.Model) + " has no price for cache_write"}
		}
	}
	return nil
}

// costOf works out what some usage costs.
func costOf(c *contract.Contract, usage Usage) (budget.Amount, error) {
	find := func(layer *contract.Contract) *contract.Price { return priceOf(layer, usage.Model) }
	if err := refusal(c, find, usage); err != nil {
		return budget.Amount{}, err
	}
	var sum exact.Number
	counts := [...]int64{usage.Input, usage.Output, usage.CacheRead, usage.CacheWrite}
	for i, rate := range ratesIn(c, find).perMillion {
		perMillion, _ := exact.Parse(rate.String())
		part, _ := perMillion.Mul(exact.Int(counts[i])) // An amount and a count are both far inside the range.
		sum, _ = sum.Add(part)
	}
	cost, _ := sum.Div(exact.Int(1_000_000))
	return budget.Parse(cost.String())
}

// unpricedError reports usage whose cost a file with a cap does not say.
type unpricedError struct {
	layer *contract.Contract
	what  string
}

func (e *unpricedError) Error() string {
	return e.what + ", so the cap cannot hold it; add one under enforcement.prices"
}

// ratesOf returns the four prices. Reading a cache never costs more than input does.
func ratesOf(p *contract.Price) [4]budget.Amount {
	return [...]budget.Amount{p.Input, p.Output, *cmp.Or(p.CacheRead, &p.Input), *cmp.Or(p.CacheWrite, &p.Input)}
}

// compareTokenPrices asks what each model that either contract names would cost.
func compareTokenPrices(d *compare.Diff) {
	var models []string
	for _, layer := range slices.Concat(d.Before.Layers(), d.After.Layers()) {
		for _, price := range layer.Enforcement.Prices {
			models = append(models, price.Model)
		}
	}
	slices.Sort(models)
	for _, model := range slices.Compact(models) {
		find := func(layer *contract.Contract) *contract.Price { return priceOfGlob(layer, model) }
		was, is := ratesIn(d.Before, find), ratesIn(d.After, find)
		isLetIn := refusal(d.Before, find, Usage{}) != nil && refusal(d.After, find, Usage{}) == nil
		switch {
		case !was.isPriced && !HasPrices(d.Before):
			d.Add(compare.Narrowed, "price added", "", model)
		case !was.isPriced || isLetIn:
			d.Add(compare.Widened, "a model that was refused has a price", "", model)
		case !is.isPriced:
			d.Add(compare.Widened, "price removed, so its tokens are not booked", model, "")
		default:
			compareRates(d, model, was.perMillion, is.perMillion)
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
