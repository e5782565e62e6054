package budget

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"
	"time"
)

var poolName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,63}$`) })

var errNoPools = errors.New("the budget's store keeps no pools; it must be a budget.PoolStore, which loads and saves Record.Pools")

// PoolStore is a [Store] that also loads and saves [Record.Pools] and
// [Record.HoldPools]. Its Reset calls [Pool.SettleHolds] on the agent's pools.
type PoolStore interface {
	Store
	// ResetPool forgets what all its members have spent and hold in a pool, and
	// gives it a new [Pool.Generation].
	ResetPool(ctx context.Context, name string) error
}

// Pool is an account that several agents share, as one of them sees it.
type Pool struct {
	// Account has the totals of all the members.
	Account Account
	// Holds are this agent's part of what the account holds, by id.
	Holds map[string]Amount
	// Generation is another number after each reset.
	Generation int64
}

// SettleHolds books the agent's holds as spent, at their estimates. It is for an
// agent that is being reset: it can no longer close them, and may have spent them.
func (p *Pool) SettleHolds(now time.Time) {
	var sum Amount
	for id := range p.Holds {
		sum = sum.plus(p.release(id))
	}
	p.Account.record(sum, now, nil)
}

func (p *Pool) reserve(id string, estimate Amount, now time.Time) {
	// The id is still here only if the agent's own store has lost that hold.
	p.Account.record(p.release(id), now, nil)
	if p.Holds == nil {
		p.Holds = map[string]Amount{}
	}
	p.Holds[id] = estimate
	p.Account.Held = p.Account.Held.plus(estimate)
}

// release returns what it freed, which is nothing for a hold from before the
// pool's reset or from before the agent joined.
func (p *Pool) release(id string) Amount {
	estimate := p.Holds[id]
	delete(p.Holds, id)
	p.Account.Held = p.Account.Held.Sub(estimate)
	return estimate
}

func (p *Pool) clone() *Pool {
	clone := *p
	clone.Account.Days = slices.Clone(p.Account.Days)
	clone.Holds = maps.Clone(p.Holds)
	return &clone
}

func sortedUnion(a, b []string) []string {
	union := slices.Concat(a, b)
	slices.Sort(union)
	return slices.Compact(union)
}

// poolsFor returns the pools that a cost is charged to. What is free needs none,
// and so does not wait for other agents.
func (c *Config) poolsFor(cost Amount) []string {
	if cost.IsZero() {
		return nil
	}
	return c.pools
}

// requirePools fails if the store left out a pool.
func (r *Record) requirePools(names []string) error {
	for _, name := range names {
		if r.Pools[name] == nil {
			return errNoPools
		}
	}
	return nil
}

// checkPools returns why a cost cannot be added to some pools, whatever their caps are.
func (c *Config) checkPools(r *Record, names []string, cost Amount) error {
	if err := r.requirePools(names); err != nil {
		return err
	}
	for _, name := range names {
		account := &r.Pools[name].Account
		if c.changesCurrency(account) {
			return fmt.Errorf("%w: the spend of the pool %q is in %q and the contract says %q; change the contract, or reset the pool",
				ErrCurrencyChanged, name, account.Currency, c.Currency)
		}
		drawn := account.Spent.plus(account.Held).Sub(r.Pools[name].Holds[r.Hold.ID])
		if _, err := drawn.Add(cost); err != nil {
			return err
		}
	}
	return nil
}

// spendInPools adds a cost that is known to fit.
func (c *Config) spendInPools(r *Record, names []string, cost Amount) {
	if cost.IsZero() {
		return
	}
	for _, name := range names {
		account := &r.Pools[name].Account
		account.Currency = c.Currency
		account.record(cost, r.Now, c.zones)
	}
}

// chargePools makes a charge that was admitted.
func (c *Config) chargePools(r *Record, charge *Charge) {
	if charge.Hold == "" {
		c.spendInPools(r, c.pools, charge.Cost)
		return
	}
	r.HoldPools = c.pools
	for _, name := range c.poolsFor(charge.Cost) {
		pool := r.Pools[name]
		pool.Account.Currency = c.Currency
		pool.reserve(charge.Hold, charge.Cost, r.Now)
	}
}

// checkHoldPools returns why the record's hold cannot be closed in its pools.
func (c *Config) checkHoldPools(r *Record, cost Amount) error {
	if cost.IsZero() {
		return r.requirePools(r.HoldPools)
	}
	return c.checkPools(r, sortedUnion(r.HoldPools, c.pools), cost)
}

// closeInPools frees the record's hold where it is held. The cost falls on those
// pools, and on any that the agent has joined since.
func (c *Config) closeInPools(r *Record, cost Amount) {
	for _, name := range r.HoldPools {
		r.Pools[name].release(r.Hold.ID)
	}
	c.spendInPools(r, sortedUnion(r.HoldPools, c.pools), cost)
	r.HoldPools = nil
}

// generations returns those of the record's pools, by name.
func (r *Record) generations() map[string]int64 {
	if len(r.Pools) == 0 {
		return nil
	}
	generations := make(map[string]int64, len(r.Pools))
	for name, pool := range r.Pools {
		generations[name] = pool.Generation
	}
	return generations
}

// unrecordInPools takes a cost back, except where a reset has forgotten it
// already. There it would come off what others have spent since.
func (r *Record) unrecordInPools(cost Amount, made receipt) {
	for name, generation := range made.generations {
		pool := r.Pools[name]
		if pool != nil && pool.Generation == generation {
			pool.Account.unrecord(cost, made.at)
		}
	}
}

// ResetPool forgets what all the members have spent and hold in one of the agent's
// pools. Their own counts stay, and a hold that is settled later is booked in full.
func (t *Tracker) ResetPool(ctx context.Context, name string) error {
	c := &t.current().config
	if !slices.Contains(c.pools, name) {
		return fmt.Errorf("the agent is in no pool named %q; its pools are %q", name, c.pools)
	}
	store, keepsPools := c.Store.(PoolStore)
	if !keepsPools {
		return errNoPools
	}
	return store.ResetPool(ctx, name)
}
