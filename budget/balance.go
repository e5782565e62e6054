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
	// Limit and Remaining are nil without a total cap.
	Limit     *Amount `json:"limit"`
	Spent     Amount  `json:"spent"`
	Held      Amount  `json:"held"`
	Remaining *Amount `json:"remaining"`
	Holds     []Hold  `json:"holds"`
}

// Balance returns the totals and the open holds, the oldest first.
func (t *Tracker) Balance(ctx context.Context) (Balance, error) {
	t = t.current()
	c := &t.config
	r, err := c.Store.Read(ctx, Key{})
	if err != nil {
		return Balance{}, err
	}
	if c.changesCurrency(&r.Account) {
		return Balance{}, c.currencyError(&r.Account)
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
	return b, nil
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
