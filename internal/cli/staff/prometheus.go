package staff

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/employee/employee/internal/base/safe"
)

// metric is one gauge and its samples.
type metric struct {
	name, help string
	samples    []string
}

func (m *metric) add(value string, labels ...string) {
	m.samples = append(m.samples, m.name+"{"+strings.Join(labels, ",")+"} "+value+"\n")
}

func flag(isSet bool) string {
	if isSet {
		return "1"
	}
	return "0"
}

// Prometheus returns the rows in the text exposition format. What could not be read has no sample.
func (r Report) Prometheus() string {
	var (
		readable  = metric{name: "employee_agent_readable", help: "Whether the contract and all of its state could be read."}
		working   = metric{name: "employee_agent_working", help: "Whether the agent may work now."}
		approvals = metric{name: "employee_agent_open_approvals", help: "Questions that wait for a person."}
		refusals  = metric{name: "employee_agent_recent_refusals", help: "Denials in the period of --since."}
		spent     = metric{name: "employee_agent_spent", help: "Spend in the agent's own period."}
		held      = metric{name: "employee_agent_held", help: "Estimates that are not settled."}
		capLimit  = metric{name: "employee_cap_limit", help: "A total that binds one agent."}
		capSpent  = metric{name: "employee_cap_spent", help: "Spend in that total's period."}
		poolLimit = metric{name: "employee_pool_limit", help: "A total that agents share."}
		poolSpent = metric{name: "employee_pool_spent", help: "What all its members have spent in its period."}
		poolHeld  = metric{name: "employee_pool_held", help: "What all its members hold."}
	)
	for _, a := range r.Agents {
		agent := safe.Label("agent", a.ID) + "," + safe.Label("path", a.Path) // Two files may have one id.
		currency := safe.Label("currency", a.Currency)
		readable.add(flag(a.Errors == nil), agent)
		working.add(flag(a.Status == "active"), agent, safe.Label("status", a.Status))
		if a.Approvals != nil {
			approvals.add(strconv.Itoa(*a.Approvals), agent)
		}
		if a.Refusals != nil {
			refusals.add(strconv.Itoa(*a.Refusals), agent)
		}
		if a.Spent != nil {
			spent.add(a.Spent.String(), agent, currency)
			held.add(a.Held.String(), agent, currency)
		}
		for _, c := range a.Caps {
			if c.Pool == "" {
				labels := []string{agent, safe.Label("file", c.File), safe.Label("period", string(c.Period)), currency}
				capLimit.add(c.Limit.String(), labels...)
				capSpent.add(c.Spent.String(), labels...)
			}
		}
	}
	for _, p := range r.pools() {
		labels := []string{safe.Label("pool", p.Pool), safe.Label("period", string(p.Period)), safe.Label("currency", p.currency)}
		poolLimit.add(p.Limit.String(), labels...)
		poolSpent.add(p.Spent.String(), labels...)
		poolHeld.add(p.Held.String(), labels...)
	}
	var out strings.Builder
	for _, m := range []metric{readable, working, approvals, refusals, spent, held, capLimit, capSpent, poolLimit, poolSpent, poolHeld} {
		if m.samples != nil {
			fmt.Fprintf(&out, "# HELP %s %s\n# TYPE %[1]s gauge\n%[3]s", m.name, m.help, strings.Join(m.samples, ""))
		}
	}
	return out.String()
}
