package contract

import (
	"encoding/json"
	"time"

	"github.com/employee/employee/budget"
)

// Enforcement is the optional section that gives the runtime more to enforce.
type Enforcement struct {
	// Base marks a file that agents extend, and that is no agent itself.
	Base bool
	// Pool makes a base's budget limit one total for all who extend it, under this name.
	Pool string
	// Root is the directory that paths are relative to, from the file's own, or "".
	Root string
	// ScopeModel is [DefaultModel], a folder, or "". See [Contract.ScopeModel].
	ScopeModel string
	// Aliases gives more spellings for a phrase or scope entry.
	Aliases map[string][]string
	// Tools says what a label in tool_access stands for.
	Tools  map[string][]string
	Costs  []Cost
	Prices []Price
	// BudgetPeriod is "day", "week", "month", or "" for a budget that never renews.
	BudgetPeriod string
	// Timezone is an IANA name, or "" for UTC. See [Contract.Timezone].
	Timezone string
	Tests    []Test
	Gates    []Gate
}

// Cost is the price of one call to the tools that a glob names.
type Cost struct {
	Tool  string
	Price budget.Amount
}

// Price is what a million tokens cost, for the models that a glob names.
type Price struct {
	Model         string
	Input, Output budget.Amount
	// CacheRead and CacheWrite are nil if they are not stated.
	CacheRead, CacheWrite *budget.Amount
}

// Test is a request and the effect that it must have.
type Test struct {
	Task, Action, Tool, Cwd, TaskID string
	Input, Context                  json.RawMessage
	Cost                            *budget.Amount
	Confidence                      *float64
	// Expect is "allow", "ask" or "deny". Rule, if set, must be among the reasons.
	Expect, Rule string
	// At is the request's time as it was written, or "". See [Test.Time].
	At string
	// After are the requests that were admitted earlier in the task. They expect nothing.
	After []Test
}

// Time returns the request's time, if it has one. One with no zone of its own is in the given one.
func (t *Test) Time(zone *time.Location) (time.Time, bool) { return parseDateIn(t.At, zone) }

// Gate is a check that the contract declares.
type Gate struct {
	ID, Why string
	// Kind is the name of one of the kinds in package gate.
	Kind    string
	Pattern string
	When    string
	Words   []string
	Schema  json.RawMessage
	// Script is a command written as one string, for the shell. Command is one
	// written as a program and its arguments.
	Script  string
	Command []string
	Timeout time.Duration
	// Stdin is "request" for a command that gets the whole request as JSON, and else "" or "text".
	Stdin string

	// Reads has "requests", "files" and "results", or is empty for the kind's default.
	Reads                  []string
	Paths, Tools, Mentions []string
	Escape                 string
	// Ask makes a finding a question for a person, and not a denial.
	Ask bool
	// Watch records a finding and stops nothing.
	Watch bool
}
