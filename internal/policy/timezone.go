package policy

import (
	"cmp"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
)

// timezoneRule has no check of its own: conditions and budget periods go by its zone.
type timezoneRule struct{ layer *layer }

const timezoneField = "enforcement.timezone"

func (timezoneRule) fields() []Field {
	how := Enforcement{Rule: "conditions and budget", Effect: "sets weekday, hour and when a period starts"}
	return []Field{{Path: timezoneField, Enforcement: how, IsTerm: true, Compare: compareZones}}
}

func (timezoneRule) check(*evaluation) {}

func (r timezoneRule) prompt(p *prompt.Prompt) {
	p.Line(prompt.Limits, prompt.Sentence("Days and hours in these rules are those of ", r.layer.agent.Timezone(), "."))
}

func compareZones(d *compare.Diff) {
	before, after := cmp.Or(d.Before.Timezone(), "UTC"), cmp.Or(d.After.Timezone(), "UTC")
	switch {
	case before == after:
	case goesByClock(d.Before):
		d.Add(compare.Widened, "changed, so rules hold at other times", before, after)
	default:
		d.Add(compare.Neutral, "changed", before, after)
	}
}

func goesByClock(c *contract.Contract) bool {
	for _, g := range c.Enforcement.Gates {
		if when := ConditionOf(g); when != nil && when.ReadsClock {
			return true
		}
	}
	return c.Enforcement.BudgetPeriod != ""
}
