package policy

import "github.com/employee/employee/contract"

// HistoryGates returns the ids of the gates that rest on what a task did earlier.
func HistoryGates(c *contract.Contract) []string {
	var ids []string
	for _, g := range c.Enforcement.Gates {
		if when := ConditionOf(g); when != nil && len(when.Counters) > 0 {
			ids = append(ids, g.ID)
		}
	}
	return ids
}
