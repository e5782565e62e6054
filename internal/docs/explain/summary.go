package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/policy"
)

const hostsLabel = "Hosts"

// summary has what holds once every layer has had its say.
func summary(c *contract.Contract) []Fact {
	role := c.Role.Title + " (" + c.Role.Level + ")"
	if c.Enforcement.Base {
		role = "none, as this is a base for agents to extend"
	}
	var parents []string
	for _, parent := range c.Ancestors() {
		parents = append(parents, c.NameOf(parent))
	}
	facts := []Fact{
		{"Role", role},
		{"Agent ID", c.Identity.AgentID},
		{"Extends", strings.Join(parents, ", ")},
		{"Purpose", c.Mission.Purpose},
		{"Status", status(c)},
		{"Budget", budget(c)},
		{"Models", modelSpend(c)},
		{"Tools", tools(c)},
		{hostsLabel, policy.Hosts(c)},
		{"Rules", ruleCounts(c)},
	}
	return slices.DeleteFunc(facts, func(f Fact) bool { return f.Value == "" })
}

// part returns "" for no value.
func part(before, value string) string {
	if value == "" {
		return ""
	}
	return before + value
}

func status(c *contract.Contract) string {
	text, from := policy.StatusOf(c)
	if from != c {
		text += " by " + c.NameOf(from)
	}
	latestStart, earliestEnd := policy.TermOf(c)
	return text + part(", from ", latestStart.Field("lifecycle.start_date").String()) + part(", until ", earliestEnd.Field("lifecycle.end_date").String())
}

func budget(c *contract.Contract) string {
	limits := policy.LimitsOf(c)
	unit := part(" ", limits.Currency)
	own, pools := limits.Binding()
	var parts []string
	for _, total := range slices.Concat(own, pools) {
		parts = append(parts, total.Amount.String()+unit+cmp.Or(part(" a ", string(total.Period)), " in all")+part(" shared in the pool ", total.Pool))
	}
	if len(parts) == 0 {
		parts = append(parts, "no total cap")
	}
	if limits.PerTask != nil {
		parts = append(parts, limits.PerTask.String()+unit+" a task")
	}
	return strings.Join(parts, ", ")
}

// modelSpend warns of a cap that tokens would never meet.
func modelSpend(c *contract.Contract) string {
	if limits := policy.LimitsOf(c); !limits.CapsMoney() || policy.HasPrices(c) {
		return ""
	}
	return "model spend is not counted without enforcement.prices, unless the caller gives its cost"
}

func tools(c *contract.Contract) string {
	granted, isRestricted := policy.GrantedTools(c)
	if !isRestricted {
		return "any"
	}
	return cmp.Or(english.Some(granted), "none")
}

func ruleCounts(c *contract.Contract) string {
	var prohibitions, approvals, exclusions, gates int
	for _, layer := range c.Layers() {
		prohibitions += len(layer.Guardrails.ProhibitedActions) + len(layer.OperatingPolicy.Avoid)
		approvals += len(layer.Guardrails.RequiredApproval) + len(layer.OperatingPolicy.AskFirst) + len(layer.ReviewTriggers)
		exclusions += len(policy.Exclusions(layer))
		gates += len(layer.Enforcement.Gates)
	}
	return strings.Join([]string{
		english.Count(prohibitions, "prohibition"), english.Count(approvals, "approval"), english.Count(exclusions, "exclusion"), english.Count(gates, "gate"),
	}, ", ")
}
