package budget

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Cap is a total beside [Config.Total], on the agent's own spend or on a pool's.
type Cap struct {
	Total  Amount
	Period Period
	// Zone has the calendar of Period. Nil is UTC.
	Zone *time.Location
	// Pool is "" for the agent's own spend, and else the name of a pool that it
	// shares with other agents. A pool is charged once, however many caps name it.
	Pool string
}

func (c *Cap) validate() error {
	if c.Pool != "" && !poolName().MatchString(c.Pool) {
		return fmt.Errorf("budget: the pool's name %q is not 1 to 64 of a-z, 0-9, '.', '_' and '-', starting with a letter or digit", c.Pool)
	}
	return validateCap(c.Period, &c.Total)
}

// validateCap takes a nil limit for none.
func validateCap(period Period, limit *Amount) error {
	if period != Forever && !slices.Contains(periods[:], period) {
		return fmt.Errorf("budget: the period %q is not day, week or month", period)
	}
	if limit != nil && limit.IsUnknown() {
		return fmt.Errorf("budget: a cap is an %w", errUnknownAmount)
	}
	return nil
}

func (c *Cap) zone() *time.Location { return cmp.Or(c.Zone, time.UTC) }

// drawn returns what counts against the cap. The record must have its pool.
func (c *Cap) drawn(r *Record) (spent, held Amount) {
	account := &r.Account
	if c.Pool != "" {
		account = &r.Pools[c.Pool].Account
	}
	return account.spentIn(c.Period, r.Now, c.zone()), account.Held
}

// passedCaps returns an error for each of [Config.Caps] that a cost would pass.
func (c *Config) passedCaps(r *Record, cost Amount) (passed []error) {
	for i := range c.Caps {
		limit := &c.Caps[i]
		spent, held := limit.drawn(r)
		drawn := spent.plus(held)
		if exceeds(&limit.Total, drawn, cost) {
			passed = append(passed, &ExceededError{Requested: cost, Spent: drawn, Held: held, Limit: limit.Total, Cap: limit})
		}
	}
	return passed
}

// indexCaps lists the pools and the zones that the caps name.
func (c *Config) indexCaps() {
	c.zones = []*time.Location{c.Zone}
	var pools []string
	for _, limit := range c.Caps {
		if limit.Pool != "" {
			pools = append(pools, limit.Pool)
		}
		if !slices.Contains(c.zones, limit.zone()) {
			c.zones = append(c.zones, limit.zone())
		}
	}
	c.pools = sortedUnion(pools, nil)
}
