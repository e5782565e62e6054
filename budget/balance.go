package budget

import (
	"cmp"
	"context"
	"slices"
)

// Balance is where a budget stands in its current period.
type Balance struct {
	Currency string `json:"currency,omitempty"`
	Period   Period `json:"period,omitempty"`
	// Limit is nil without [Config.Total].
	Limit *Amount `json:"limit"`
	Spent Amount  `json:"spent"`
	Held  Amount  `json:"held"`
	// Remaining is the least that any cap leaves, or nil if there is none.
	Remaining *Amount `json:"remaining"`
	Holds     []Hold  `json:"holds"`
	// Caps has one for each of [Config.Caps], in order.
	Caps []CapBalance `json:"caps,omitempty"`
}

// CapBalance is where a [Cap] stands in its current period. In a pool, Spent and
// Held are those of all the members.
type CapBalance struct {
	Pool      string `json:"pool,omitempty"`
	Period    Period `json:"period,omitempty"`
	Limit     Amount `json:"limit"`
	Spent     Amount `json:"spent"`
	Held      Amount `json:"held"`
	Remaining Amount `json:"remaining"`
}

// Balance returns the totals and the open holds, the oldest first.
func (t *Tracker) Balance(ctx context.Context) (Balance, error) {
	t = t.current()
	c := &t.config
	r, err := c.Store.Read(ctx, Key{}.withPools(c.pools))
	if err != nil {
		return Balance{}, err
	}
	if c.changesCurrency(&r.Account) {
		return Balance{}, c.currencyError(&r.Account)
	}
	if err := c.checkPools(&r, c.pools, Amount{}); err != nil {
		return Balance{}, err
	}
	holds, err := c.Store.Holds(ctx)
	if err != nil {
		return Balance{}, err
	}
	slices.SortFunc(holds, func(a, b Hold) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.ID, b.ID)) })
	b := Balance{Currency: c.Currency, Period: c.Period, Spent: t.spent(&r), Held: r.Account.Held, Holds: append([]Hold{}, holds...)}
	if c.Total != nil {
		b.Limit = new(*c.Total)
		b.Remaining = new(c.Total.Sub(b.Spent).Sub(b.Held))
	}
	t.stamp(&r, &Charge{})
	for i := range c.Caps {
		b.addCap(&c.Caps[i], &r)
	}
	return b, nil
}

func (b *Balance) addCap(limit *Cap, r *Record) {
	spent, held := limit.drawn(r)
	remaining := limit.Total.Sub(spent).Sub(held)
	b.Caps = append(b.Caps, CapBalance{Pool: limit.Pool, Period: limit.Period, Limit: limit.Total, Spent: spent, Held: held, Remaining: remaining})
	if b.Remaining == nil || b.Remaining.above(remaining) {
		b.Remaining = &remaining
	}
}

// Spent returns the spend of the current period, without holds. If the store
// cannot be read the amount is unknown: see [Amount.IsUnknown].
// [Tracker.Balance] says why.
func (t *Tracker) Spent() Amount {
	t = t.current()
	r, err := t.config.Store.Read(context.Background(), Key{})
	if err != nil {
		return unknownAmount
	}
	return t.spent(&r)
}

func (t *Tracker) spent(r *Record) Amount {
	return r.Account.spentIn(t.config.Period, t.stamp(r, &Charge{}).Now, t.config.Zone)
}
