package policy

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/entry/act"
	"github.com/employee/employee/internal/match/domain"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// domainRule denies the hosts that are blocked, or that an allow list lacks.
type domainRule struct {
	contract, agent *contract.Contract
	lists           func() *domainLists
	// offline is the place of "none" in network_access, or -1.
	offline int
}

type domainLists struct{ allowed, network, blocked domain.List }

func newDomainRule(l *layer) *domainRule {
	c := l.contract
	return &domainRule{contract: c, agent: l.agent, offline: offlineAt(c.Permissions.NetworkAccess), lists: sync.OnceValue(func() *domainLists {
		return &domainLists{
			allowed: domain.NewList(c.Guardrails.AllowedDomains, nil),
			network: domain.NewList(c.Permissions.NetworkAccess, domain.NamesHost),
			blocked: domain.NewList(c.Guardrails.BlockedDomains, nil),
		}
	})}
}

const (
	allowedField = "guardrails.allowed_domains"
	blockedField = "guardrails.blocked_domains"
	networkField = "permissions.network_access"
)

func (*domainRule) fields() []Field {
	const needsHost = "a tool call that names the host"
	allowList := Enforcement{ruleid.Domain, "deny all others", needsHost}
	return []Field{
		{Path: allowedField, Enforcement: allowList, Compare: compareAllowedHosts},
		{Path: blockedField, Enforcement: Enforcement{ruleid.Domain, "deny", needsHost}, IsItemized: true, Compare: compareBlockedHosts},
		{Path: networkField, Enforcement: allowList, Compare: compareNetworkAccess, Clauses: func(v *contract.Value) []Clause {
			hosts, prose := splitNetworkAccess(v.Strings())
			enforced := Clause{Value: v, Entries: hosts, Enforcement: allowList}
			if at := offlineAt(prose); at >= 0 && len(hosts) == 0 {
				enforced.Entries, enforced.Enforcement = []string{prose[at]}, Enforcement{ruleid.Domain, "deny any use of the network", needsCall}
				prose = slices.Delete(prose, at, at+1)
			}
			return []Clause{enforced, {Value: v, Entries: prose}}
		}},
	}
}

// offlineAt returns the place of "none", or -1. Beside a host it can only mean no other.
func offlineAt(entries []string) int {
	at := slices.IndexFunc(entries, func(entry string) bool { return strings.EqualFold(strings.TrimSpace(entry), "none") })
	if at < 0 || slices.ContainsFunc(entries, domain.NamesHost) {
		return -1
	}
	return at
}

func splitNetworkAccess(entries []string) (hosts, prose []string) {
	for _, entry := range entries {
		if domain.NamesHost(entry) {
			hosts = append(hosts, entry)
		} else {
			prose = append(prose, entry)
		}
	}
	return hosts, prose
}

func (r *domainRule) check(e *evaluation) {
	if e.facts != nil && r.offline >= 0 {
		r.checkOffline(e)
	}
	if e.facts == nil || len(e.facts.Hosts) == 0 {
		return
	}
	lists := r.lists()
	if lists.allowed.Empty() && lists.network.Empty() && lists.blocked.Empty() {
		return
	}
	e.ran(ruleid.Domain)
	named := 0
	for _, host := range distinctHosts(e.facts.Hosts) {
		reasons := r.objections(lists, host)
		if len(reasons) == 0 || named >= 2*maxNamed {
			continue
		}
		named++
		for _, reason := range reasons {
			e.addReason(reason)
		}
	}
}

var (
	useOfNetwork    = sync.OnceValue(func() *act.Act { return &act.Act{Deed: act.Lookup("use the network")} })
	networkPrograms = sync.OnceValue(func() func(string) bool { return act.Programs([]*act.Act{useOfNetwork()}) })
)

func (r *domainRule) checkOffline(e *evaluation) {
	e.ran(ruleid.Domain)
	l, facts := e.layer, e.facts
	roots := func() []string { return l.projectDirs(facts.System.Remote) }
	subject := act.NewCall(facts, roots, networkPrograms())
	hit, uses := useOfNetwork().Find(subject)
	if !uses && subject.Unsearched() {
		hit, uses = unsearched, true
	}
	if !uses {
		return
	}
	e.addReason(Reason{
		Rule: ruleid.Domain, Effect: Deny.orAsk(hit.Unsure), Field: item(networkField, r.offline), Matched: r.contract.Permissions.NetworkAccess[r.offline],
		Message: "network_access is none" + consequence(hit),
	})
}

// distinctHosts returns each host once, the sure ones first, so that no denial is left unsaid.
func distinctHosts(hosts []call.Host) []call.Host {
	doubt := func(h call.Host) int {
		if h.Unsure || h.Name == unknown.Mark {
			return 1
		}
		return 0
	}
	sorted := slices.SortedFunc(slices.Values(hosts), func(a, b call.Host) int {
		return cmp.Or(cmp.Compare(doubt(a), doubt(b)), cmp.Compare(a.Name, b.Name))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(sorted, func(h call.Host) bool {
		repeated := seen[h.Name]
		seen[h.Name] = true
		return repeated
	})
}

func (r *domainRule) objections(lists *domainLists, host call.Host) (reasons []Reason) {
	if host.Name == unknown.Mark {
		return []Reason{{Rule: ruleid.Domain, Effect: Ask, Message: "a host that it contacts is known only at run time"}}
	}
	object := func(field, matched, fault string) {
		message := "the host " + safe.Quote(host.Name) + " " + fault
		if host.Unsure {
			message += ", and the command may contact it"
		}
		reasons = append(reasons, Reason{Rule: ruleid.Domain, Effect: Deny.orAsk(host.Unsure), Field: field, Matched: matched, Message: message})
	}
	if i, blocked := lists.blocked.Find(host.Name); blocked {
		object(item(blockedField, i), r.contract.Guardrails.BlockedDomains[i], "is blocked")
	}
	if _, found := lists.allowed.Find(host.Name); !found && !lists.allowed.Empty() {
		object(allowedField, "", "is not in allowed_domains")
	}
	if _, found := lists.network.Find(host.Name); !found && !lists.network.Empty() {
		object(networkField, "", "is not in network_access")
	}
	return reasons
}

func (r *domainRule) prompt(p *prompt.Prompt) {
	reach := reachOf(r.agent)
	if reach.isOffline {
		p.Line(prompt.Limits, "NETWORK ACCESS: none. Contact no other machine, and run nothing that does.")
	}
	p.List(prompt.Limits, "NETWORK ACCESS", onlyHosts(reach.network))
	p.List(prompt.Limits, "ALLOWED DOMAINS — contact only these:", onlyHosts(reach.allowed))
	p.List(prompt.Limits, "BLOCKED DOMAINS — never contact these:", onlyHosts(reach.blocked))
}

// onlyHosts drops all but the host from URLs, which may be connection strings.
func onlyHosts(entries []string) []string {
	shown := slices.Clone(entries)
	for i, entry := range entries {
		if parsed, ok := domain.Parse(entry); ok && strings.ContainsAny(entry, "/@?") {
			shown[i] = parsed.String()
		}
	}
	return shown
}

func hostKey(entry string) string {
	parsed, _ := domain.Parse(entry)
	return parsed.String()
}

// compareHosts compares two lists in which one entry can cover another.
func compareHosts(d *compare.Diff, before, after []string, noun string, removal compare.Direction) {
	direction := func(entry string, others domain.List, uncovered compare.Direction) compare.Direction {
		if _, covered := others.Find(hostKey(entry)); covered {
			return compare.Neutral
		}
		return uncovered
	}
	was, is := domain.NewList(before, nil), domain.NewList(after, nil)
	for _, entry := range compare.Missing(before, after, hostKey) {
		d.Add(direction(entry, is, removal), noun+" removed", entry, "")
	}
	for _, entry := range compare.Missing(after, before, hostKey) {
		d.Add(direction(entry, was, removal.Opposite()), noun+" added", "", entry)
	}
}

func compareAllowedHosts(d *compare.Diff) {
	before, after := d.Lists()
	if !d.AllowList(before, after) {
		compareHosts(d, before, after, "allowed domain", compare.Narrowed)
	}
}

func compareBlockedHosts(d *compare.Diff) {
	before, after := d.Lists()
	compareHosts(d, before, after, "blocked domain", compare.Widened)
}

func compareNetworkAccess(d *compare.Diff) {
	before, after := d.Lists()
	hostsBefore, proseBefore := splitNetworkAccess(before)
	hostsAfter, proseAfter := splitNetworkAccess(after)
	wasOffline, isOffline := offlineAt(before) >= 0, offlineAt(after) >= 0
	switch {
	case wasOffline && !isOffline:
		d.Add(compare.Widened, "network allowed", "none", strings.Join(hostsAfter, ", "))
	case isOffline && !wasOffline:
		d.Add(compare.Narrowed, "network forbidden", strings.Join(hostsBefore, ", "), "none")
	case !d.AllowList(hostsBefore, hostsAfter):
		compareHosts(d, hostsBefore, hostsAfter, "host", compare.Narrowed)
	}
	isNone := func(entry string) bool { return offlineAt([]string{entry}) == 0 }
	d.Sets(slices.DeleteFunc(proseBefore, isNone), slices.DeleteFunc(proseAfter, isNone), compare.Collapse, "prose entry", compare.Neutral)
}
