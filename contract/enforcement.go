package contract

import (
	"encoding/json"
	"time"

	"github.com/employee/employee/budget"
)

// Enforcement is the optional section that gives the runtime more to enforce.
type Enforcement struct {
	// Aliases gives more spellings for a phrase or scope entry.
	Aliases map[string][]string
	// Tools says what a label in tool_access stands for.
	Tools map[string][]string
	Costs []Cost
	// BudgetPeriod is "day", "week", "month", or "" for a budget that never renews.
	BudgetPeriod string
	Tests        []Test
	Gates        []Gate
}

// Cost is the price of one call to the tools that a glob names.
type Cost struct {
	Tool  string
	Price budget.Amount
}

// Test is a request and the effect that it must have.
type Test struct {
	Task, Action, Tool, Cwd, TaskID string
	Input                           json.RawMessage
	Cost                            *budget.Amount
	Confidence                      *float64
	// Expect is "allow", "ask" or "deny". Rule, if set, must be among the reasons.
	Expect, Rule string
}

// Gate is a check that the contract declares.
type Gate struct {
	ID, Why string
	// Kind is "pattern", "words", "go-money", "schema" or "command".
	Kind    string
	Pattern string
	Words   []string
	Schema  json.RawMessage
	// Script is a command written as one string, for the shell. Command is one
	// written as a program and its arguments.
	Script  string
	Command []string
	Timeout time.Duration

	Paths, Tools, Mentions []string
	Escape                 string
	// Ask makes a finding a question for a person, and not a denial.
	Ask bool
}

func readEnforcement(f *findings, section *Value) Enforcement {
	e := Enforcement{
		Aliases:      listsOf(section.Get("aliases")),
		Tools:        listsOf(section.Get("tools")),
		BudgetPeriod: section.Get("budget_period").String(),
	}
	for _, v := range each(section.Get("costs")) {
		if price := amountOf(f, v, budget.Parse); price != nil {
			e.Costs = append(e.Costs, Cost{v.Key, *price})
		}
	}
	for _, v := range each(section.Get("tests")) {
		e.Tests = append(e.Tests, readTest(f, v))
	}
	ids := map[string]*Value{}
	for _, v := range each(section.Get("gates")) {
		g := readGate(f, v)
		checkGate(f, v, g, ids)
		e.Gates = append(e.Gates, g)
	}
	return e
}

func listsOf(v *Value) map[string][]string {
	if len(v.items()) == 0 {
		return nil
	}
	lists := make(map[string][]string, len(v.Items))
	for _, member := range each(v) {
		lists[member.Key] = member.Strings()
	}
	return lists
}

func readTest(f *findings, v *Value) Test {
	t := Test{
		Task: v.Get("task").String(), Action: v.Get("action").String(), Tool: v.Get("tool").String(),
		Cwd: v.Get("cwd").String(), TaskID: v.Get("task_id").String(), Input: jsonOf(v.Get("input")),
		Cost: amountOf(f, v.Get("cost"), budget.Parse), Expect: v.Get("expect").String(), Rule: v.Get("rule").String(),
	}
	if confidence := v.Get("confidence"); confidence != nil {
		t.Confidence = new(floatOf(confidence))
	}
	if v.Kind == Object && t.Task+t.Action+t.Tool == "" && t.Cost == nil && t.Confidence == nil {
		f.at(v, Error, "required", "has no request, so it would always be denied", "give it a task, an action or a tool")
	}
	return t
}

func readGate(f *findings, v *Value) Gate {
	return Gate{
		ID: v.Get("id").String(), Why: v.Get("why").String(), Kind: v.Get("kind").String(),
		Pattern: v.Get("pattern").String(), Words: v.Get("words").Strings(), Schema: jsonOf(v.Get("schema")),
		Script: v.Get("command").String(), Command: v.Get("command").Strings(),
		Timeout: time.Duration(countOf(f, v.Get("timeout"))) * time.Second,
		Paths:   v.Get("paths").Strings(), Tools: v.Get("tools").Strings(), Mentions: v.Get("mentions").Strings(),
		Escape: v.Get("escape").String(), Ask: v.Get("effect").String() == "ask",
	}
}

func jsonOf(v *Value) json.RawMessage {
	if v == nil {
		return nil
	}
	return v.appendJSON(nil)
}
