package policy

import (
	"slices"
	"sync"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// toolRule denies the tools and programs that a contract does not grant.
type toolRule struct {
	contract, agent *contract.Contract
	access          func() *toolSet
}

func newToolRule(l *layer) *toolRule {
	c := l.contract
	return &toolRule{contract: c, agent: l.agent, access: sync.OnceValue(func() *toolSet { return new(newToolSet(c, c.Permissions.ToolAccess)) })}
}

const (
	toolAccessField    = "permissions.tool_access"
	labelsField        = "enforcement.tools"
	subDelegationField = "delegation.sub_delegation"
	delegationField    = "protocols.delegation.enabled"
)

func (*toolRule) fields() []Field {
	noSubagents := Enforcement{ruleid.Tool, "deny subagents", needsCall}
	subagents := Grant{isTrue, "does not forbid subagents"}
	anyTool := Grant{hasWildcard, "allows any tool"}
	return []Field{
		{Path: toolAccessField, Enforcement: Enforcement{ruleid.Tool, "deny all others", needsCall}, Grant: anyTool, With: []string{labelsField}, Compare: compareToolAccess},
		{Path: labelsField, IsTerm: true, Enforcement: Enforcement{ruleid.Tool, "defines labels", needsCall}, Compare: compareLabels},
		{Path: subDelegationField, Enforcement: noSubagents, Grant: subagents, Compare: compareSubagents},
		{Path: delegationField, Enforcement: noSubagents, Grant: subagents, Compare: compareSubagents},
	}
}

// OffersTool reports whether a tool may be called at all.
func (p *Policy) OffersTool(name string) bool {
	e := &evaluation{policy: p, facts: &call.Facts{Tool: call.ToolNamed(name)}, decision: Decision{Effect: Allow}}
	for _, l := range p.layers {
		e.layer = l
		l.tools.check(e)
	}
	return e.decision.Effect == Allow && p.fault == nil
}

// Grants returns the names that tool_access stands for, and a test of whether
// it grants any tool that a name or a glob in lower case could stand for.
func Grants(c *contract.Contract) (names []string, mayCall func(entry string) bool) {
	access := newToolSet(c, c.Permissions.ToolAccess)
	return access.entries, func(entry string) bool {
		named := toolSet{names: map[string]bool{}}
		named.add(entry)
		for _, implied := range impliedTools(entry) {
			named.add(implied)
		}
		return slices.ContainsFunc(named.entries, access.covers) || slices.ContainsFunc(access.entries, named.covers)
	}
}

func (r *toolRule) check(e *evaluation) {
	if e.facts == nil {
		return
	}
	tool := e.facts.Tool
	if tool.Delegates() {
		r.checkSubagent(e)
	}
	if tool.Class == host.Subagent {
		return
	}
	access := r.access()
	isNoTool := tool.Class == host.Bookkeeping || tool.Name == host.ResourceRead
	if access.isEmpty() || isNoTool {
		return
	}
	e.ran(ruleid.Tool)
	switch {
	case access.has(tool):
	case tool.Class == host.Terminal:
		r.checkPrograms(e, access)
	default:
		e.addReason(Reason{Rule: ruleid.Tool, Field: toolAccessField, Message: "the tool " + safe.Quote(tool.Name) + " is not in tool_access"})
	}
}

func (r *toolRule) checkSubagent(e *evaluation) {
	if field := subagentBan(r.contract); field != "" {
		e.addReason(Reason{Rule: ruleid.Tool, Field: field, Message: "the agent may not start subagents"})
	}
}

// subagentBan returns the field that forbids subagents, or "".
func subagentBan(c *contract.Contract) string {
	switch {
	case c.SubDelegation != nil && !*c.SubDelegation:
		return subDelegationField
	case c.DelegationEnabled != nil && !*c.DelegationEnabled:
		return delegationField
	}
	return ""
}

// maxNamed bounds the programs or hosts that one rule names in a decision.
const maxNamed = 5

func (r *toolRule) checkPrograms(e *evaluation, access *toolSet) {
	var unlisted []string
	for _, cmd := range e.facts.Commands {
		if !e.spendOnGlobs(access.globs, cmd.Words[0]) {
			return
		}
		// What runs elsewhere, or is picked by a runner, is covered by the grant of what starts it.
		granted := cmd.Remote || cmd.Indirect || access.hasProgram(cmd)
		name := cmd.Words[0]
		if granted || slices.Contains(unlisted, name) || len(unlisted) >= maxNamed && e.decision.Effect == Deny {
			continue
		}
		unlisted = append(unlisted, name)
		message := "the program " + safe.Quote(unknown.Show(name)) + " is not in tool_access"
		e.addReason(Reason{Rule: ruleid.Tool, Effect: Deny.orAsk(cmd.Unsure), Field: toolAccessField, Message: message})
	}
}

func (r *toolRule) prompt(p *prompt.Prompt) {
	tools, isRestricted := GrantedTools(r.agent)
	if isRestricted && len(tools) == 0 {
		p.Line(prompt.Limits, "TOOLS: use none.")
	}
	p.List(prompt.Limits, "TOOLS — use only these:", tools)
	if subagentBan(r.contract) != "" {
		p.Line(prompt.Limits, "DELEGATION: do the work yourself, and start no subagents.")
	}
}

func compareToolAccess(d *compare.Diff) {
	before, after := d.Lists()
	if !d.AllowList(before, after) {
		d.Sets(before, after, ToolKey, "tool", compare.Narrowed)
	}
}

// compareLabels reports what a label does to tool_access. What it does to a price
// or a gate is reported with those.
func compareLabels(d *compare.Diff) {
	restricted := len(d.Before.Permissions.ToolAccess) > 0
	before, after := labelsOf(d.Before), labelsOf(d.After)
	access := newToolSet(d.After, d.After.Permissions.ToolAccess)
	for _, label := range compare.Keys(before, after) {
		removal := compare.Neutral
		if restricted && access.names[label] {
			removal = compare.Narrowed
		}
		d.Field = "enforcement.tools." + label
		d.Sets(before[label], after[label], ToolKey, "tool", removal)
	}
}

func compareSubagents(d *compare.Diff) {
	staysBanned := subagentBan(d.Before) != "" && subagentBan(d.After) != "" // The other field may say it.
	d.Toggle(func(value string) bool { return value != "false" && !staysBanned }, "subagents allowed", "subagents forbidden")
}
