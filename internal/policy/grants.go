package policy

import (
	"cmp"
	"slices"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/match/domain"
	"github.com/employee/employee/internal/policy/compare"
)

// What is left of the layers' grants once each has had its say. No decision rests on
// this, as every layer is asked. It is for the prompt, explain and the linter.

// GrantedTools returns the tools that every layer grants, and whether any layer has a list.
func GrantedTools(c *contract.Contract) (tools []string, isRestricted bool) {
	layers := slices.DeleteFunc(c.Layers(), func(layer *contract.Contract) bool { return len(layer.Permissions.ToolAccess) == 0 })
	if len(layers) == 1 {
		return layers[0].Permissions.ToolAccess, true
	}
	var access []toolSet
	for _, layer := range layers {
		access = append(access, newToolSet(layer, layer.Permissions.ToolAccess))
	}
	isLost := func(tool string) bool {
		return slices.ContainsFunc(access, func(set toolSet) bool { return !set.grants(tool) })
	}
	var shown toolSet
	for _, layer := range layers {
		for _, entry := range layer.Permissions.ToolAccess {
			parts := partsOf(layer, entry)
			kept := slices.DeleteFunc(slices.Clone(parts), func(tool string) bool { return isLost(tool) || shown.grants(tool) })
			if len(kept) > 0 && len(kept) == len(parts) {
				tools = append(tools, entry)
			} else {
				tools = append(tools, kept...)
			}
			shown = newToolSet(layer, append(shown.entries, kept...))
		}
	}
	return tools, len(layers) > 0
}

// partsOf returns what an entry of tool_access stands for, without the labels on the way.
func partsOf(c *contract.Contract, entry string) []string {
	labels := labelsOf(c)
	return slices.DeleteFunc(newToolSet(c, []string{entry}).entries, func(name string) bool {
		return len(labels[name]) > 0 || len(impliedTools(name)) > 0
	})
}

// grants is covers, and also knows the tools of a class and the programs of a terminal.
func (s *toolSet) grants(entry string) bool {
	if s.covers(entry) {
		return true
	}
	if host.ClassNamed(entry) != host.Unclassed {
		return false
	}
	hasTerminal := slices.Contains(s.classes, host.Terminal) || slices.ContainsFunc(s.entries, func(name string) bool { return host.ClassOf(name) == host.Terminal })
	return s.has(call.ToolNamed(entry)) || hasTerminal && program.Knows(entry)
}

// UselessGrant is a grant of a file that one of its parents takes away.
type UselessGrant struct {
	Value *contract.Value
	// By is the parent, and Field what it says there.
	By    *contract.Contract
	Field string
}

// UselessGrants lists the tools, hosts and permissions of a file that its agent can never use.
func UselessGrants(c *contract.Contract) (found []UselessGrant) {
	for _, parent := range c.Ancestors() {
		note := func(v *contract.Value, field string) {
			if field != "" && !slices.ContainsFunc(found, func(known UselessGrant) bool { return known.Value == v }) {
				found = append(found, UselessGrant{v, parent, field})
			}
		}
		if len(parent.Permissions.ToolAccess) > 0 && len(c.Permissions.ToolAccess) > 0 {
			access := newToolSet(parent, parent.Permissions.ToolAccess)
			for i, entry := range c.Permissions.ToolAccess {
				own := newToolSet(c, []string{entry})
				if !slices.ContainsFunc(own.entries, access.grants) && !slices.ContainsFunc(access.entries, own.grants) {
					note(c.Field(item(toolAccessField, i)), toolAccessField)
				}
			}
		}
		for _, list := range [...]string{allowedField, networkField} {
			for i, entry := range c.Field(list).Strings() {
				if list == allowedField || domain.NamesHost(entry) {
					note(c.Field(item(list, i)), barring(parent, entry))
				}
			}
		}
		if c.Permissions.CanModifyPermissions && forbidsChanges(parent) {
			note(c.Field(protectedField), protectedField)
		}
		if c.SubDelegation != nil && *c.SubDelegation {
			note(c.Field(subDelegationField), subagentBan(parent))
		}
	}
	return found
}

// barring returns the field by which a file lets the agent contact none of an entry's hosts, or "".
func barring(c *contract.Contract, entry string) string {
	hosts, _ := splitNetworkAccess(c.Permissions.NetworkAccess)
	overlaps := func(other string) bool {
		return coversHost([]string{entry}, other) || coversHost([]string{other}, entry)
	}
	lacks := func(list []string) bool { return len(list) > 0 && !slices.ContainsFunc(list, overlaps) }
	switch {
	case offlineAt(c.Permissions.NetworkAccess) >= 0, lacks(hosts):
		return networkField
	case coversHost(c.Guardrails.BlockedDomains, entry):
		return blockedField
	case lacks(c.Guardrails.AllowedDomains):
		return allowedField
	}
	return ""
}

func coversHost(list []string, entry string) bool {
	hosts := domain.NewList(list, nil)
	_, found := hosts.Find(hostKey(entry))
	return found
}

// reach is what an agent may contact. The lists of one file are as it has them.
type reach struct {
	isOffline bool
	// network may have prose among its hosts.
	network, allowed, blocked []string
}

func reachOf(c *contract.Contract) reach {
	var r reach
	layers := c.Layers()
	// allowLists has the hosts of each list that allows no others.
	allowLists := map[*contract.Contract][]domain.List{}
	for _, layer := range layers {
		hosts, _ := splitNetworkAccess(layer.Permissions.NetworkAccess)
		for _, list := range [...][]string{hosts, layer.Guardrails.AllowedDomains} {
			if len(list) > 0 {
				allowLists[layer] = append(allowLists[layer], domain.NewList(list, nil))
			}
		}
		r.blocked = append(r.blocked, layer.Guardrails.BlockedDomains...)
	}
	hostsLeft := 0
	for _, layer := range layers {
		isLost := func(entry string) bool {
			lacks := func(list domain.List) bool {
				_, found := list.Find(hostKey(entry))
				return !found
			}
			return slices.ContainsFunc(layers, func(other *contract.Contract) bool {
				return other != layer && slices.ContainsFunc(allowLists[other], lacks)
			})
		}
		allowed := slices.DeleteFunc(slices.Clone(layer.Guardrails.AllowedDomains), isLost)
		network := slices.DeleteFunc(slices.Clone(layer.Permissions.NetworkAccess), func(entry string) bool { return domain.NamesHost(entry) && isLost(entry) })
		hosts, _ := splitNetworkAccess(network)
		hostsLeft += len(allowed) + len(hosts)
		r.allowed, r.network = append(r.allowed, allowed...), append(r.network, network...)
		r.isOffline = r.isOffline || offlineAt(layer.Permissions.NetworkAccess) >= 0
	}
	if r.isOffline || len(allowLists) > 0 && hostsLeft == 0 {
		return reach{isOffline: true, blocked: r.blocked}
	}
	return r
}

// Hosts sums up what a contract lets the agent contact.
func Hosts(c *contract.Contract) string {
	r := reachOf(c)
	if r.isOffline {
		return "none"
	}
	hosts, _ := splitNetworkAccess(r.network)
	summary := cmp.Or(english.Some(distinct(slices.Concat(r.allowed, hosts))), "any")
	if len(r.blocked) > 0 {
		summary += "; never " + english.Some(distinct(r.blocked))
	}
	return summary
}

func distinct(entries []string) []string { return compare.Missing(entries, nil, hostKey) }
