// Package staff has a row for each agent of a fleet, and writes the rows out.
package staff

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"github.com/employee/employee"
	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/policy"
)

// Report is all the agents, in the order of their paths.
type Report struct {
	// Since is where the count of refusals starts.
	Since  time.Time `json:"since"`
	Agents []Agent   `json:"agents"`
}

// Agent is one row. A figure that could not be read is nil, and never zero.
type Agent struct {
	// ID is the agent_id, or else the path.
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	Path string `json:"path"`
	// Status is "active", another status, "not started", "ended" or "invalid".
	// StatusFile is the parent that says so, if it is one.
	Status     string `json:"status"`
	StatusFile string `json:"status_file,omitempty"`
	Currency   string `json:"currency,omitempty"`
	// Spent is that of the agent's own period, and Remaining is nil under no cap.
	Spent     *budget.Amount `json:"spent"`
	Held      *budget.Amount `json:"held"`
	Remaining *budget.Amount `json:"remaining"`
	Caps      []Cap          `json:"caps"`
	// Approvals counts the open questions, and Refusals the denials.
	Approvals   *int       `json:"open_approvals"`
	Refusals    *int       `json:"refusals"`
	LastRefusal *time.Time `json:"last_refusal,omitempty"`
	// Errors say what could not be read.
	Errors []string `json:"errors,omitempty"`
}

// Cap is where one total stands.
type Cap struct {
	budget.CapBalance
	// File is the parent that states it, from the agent's directory, or "" for its own.
	File string `json:"file,omitempty"`
	// isNeedless is set if another cap is always met first.
	isNeedless bool
}

type pool struct {
	Cap
	currency string
}

// pools returns each pool once for each of its periods, with the lowest limit that any file gives it.
func (r Report) pools() (pools []pool) {
	for _, a := range r.Agents {
		for _, c := range a.Caps {
			if c.Pool != "" {
				pools = append(pools, pool{c, a.Currency})
			}
		}
	}
	order := func(a, b pool) int { return cmp.Or(cmp.Compare(a.Pool, b.Pool), cmp.Compare(a.Period, b.Period)) }
	slices.SortFunc(pools, func(a, b pool) int { return cmp.Or(order(a, b), a.Limit.Cmp(b.Limit)) })
	return slices.CompactFunc(pools, func(a, b pool) bool { return order(a, b) == 0 })
}

// Invalid returns the row of a contract that does not load.
func Invalid(path string, cause error) Agent {
	return Agent{ID: path, Path: path, Status: "invalid", Caps: []Cap{}, Errors: []string{secret.Hide(cause.Error())}}
}

// Read returns an agent's row. It changes nothing.
func Read(ctx context.Context, emp *employee.Employee, path string, since, now time.Time) Agent {
	c := emp.Contract()
	row := Agent{
		ID: emp.HideSecrets(cmp.Or(c.Identity.AgentID, path)), Name: emp.HideSecrets(c.Name()), Path: path,
		Status: "active", Currency: c.Currency(), Caps: []Cap{},
	}
	if standing := policy.StandingOf(c, now); standing.From != nil {
		row.Status = standing.State
		if standing.From != c {
			row.StatusFile = c.NameOf(standing.From)
		}
	}
	for _, err := range []error{row.readBudget(ctx, emp), row.readLog(policy.LogOf(c, emp.StateDir()), since), row.readApprovals(ctx, emp)} {
		if err != nil {
			row.Errors = append(row.Errors, emp.HideSecrets(err.Error()))
		}
	}
	row.Errors = slices.Compact(row.Errors)
	return row
}

func (a *Agent) readBudget(ctx context.Context, emp *employee.Employee) error {
	balance, err := emp.Budget().Balance(ctx)
	if err != nil {
		return err
	}
	a.Spent, a.Held, a.Remaining = &balance.Spent, &balance.Held, balance.Remaining
	a.Caps = CapsOf(emp.Contract(), &balance)
	return nil
}

// CapsOf returns every total that binds an agent, its own first.
func CapsOf(c *contract.Contract, balance *budget.Balance) []Cap {
	caps := []Cap{}
	if limit := balance.Limit; limit != nil {
		remaining := limit.Sub(balance.Spent).Sub(balance.Held)
		caps = append(caps, Cap{CapBalance: budget.CapBalance{Period: balance.Period, Limit: *limit, Spent: balance.Spent, Held: balance.Held, Remaining: remaining}})
	}
	for _, further := range balance.Caps {
		caps = append(caps, Cap{CapBalance: further})
	}
	limits := policy.LimitsOf(c)
	own, pools := limits.Binding()
	for i, total := range limits.Totals {
		if total.From != c {
			caps[i].File = c.NameOf(total.From)
		}
		caps[i].isNeedless = !slices.Contains(own, total) && !slices.Contains(pools, total)
	}
	return caps
}

func (a *Agent) readLog(log decisionlog.Log, since time.Time) error {
	refusals := 0
	err := log.EachFile(func(_ string, content io.Reader) error {
		_, err := decisionlog.Read(content, func(line *decisionlog.Line) error {
			if line.Effect != decisionlog.Deny || line.Time.Before(since) {
				return nil
			}
			refusals++
			if a.LastRefusal == nil || line.Time.After(*a.LastRefusal) {
				a.LastRefusal = new(line.Time)
			}
			return nil
		})
		return err
	})
	if err == nil {
		a.Refusals = &refusals
	}
	return err
}

func (a *Agent) readApprovals(ctx context.Context, emp *employee.Employee) error {
	open, err := emp.Approvals().Approvals(ctx)
	if err == nil {
		a.Approvals = new(len(open))
	}
	return err
}
