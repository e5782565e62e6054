package contract

import (
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/spelling"
	"github.com/employee/employee/internal/match/text"
)

// check finds the faults that involve a value's meaning or several values.
func (c *Contract) check(f *findings, now time.Time) {
	c.checkDates(f, now)
	c.checkFleet(f)
	c.checkScopeModel(f)
	c.checkContradictions(f)
	c.checkHosts(f)
	c.checkEntries(f)
	c.checkTools(f)
	c.checkTimezone(f)
	checkTests(f, c.Field("enforcement.tests"), c.Enforcement.Tests)
	var inConditions []string
	if c.checkCosts(f) {
		inConditions = c.checkGates(f)
	}
	c.checkAliases(f, inConditions)
}

func (c *Contract) checkDates(f *findings, now time.Time) {
	from, until := c.Lifecycle.From, c.Lifecycle.Until
	if until == nil {
		return
	}
	end := c.Field("lifecycle.end_date")
	switch {
	case from != nil && !until.After(*from):
		f.at(end, Error, "date", "is before the start date, "+c.Field("lifecycle.start_date").Text, "")
	case !now.Before(*until):
		f.at(end, Warning, "ended", "has passed, so every request is denied", "move the date, or delete the contract")
	}
}

func (c *Contract) checkContradictions(f *findings) {
	excluded := map[string]*Value{}
	for _, v := range each(c.Field("scope.out_of_scope")) {
		excluded[comparableEntry(v.Text)] = v
	}
	for _, v := range each(c.Field("scope.in_scope")) {
		if other := excluded[comparableEntry(v.Text)]; other != nil {
			f.at(v, Warning, "scope-contradiction", "is also out of scope,"+onLine(other.Line())+", and exclusions win", "delete one of the two")
		}
	}
}

// comparableEntry drops the case and the full stop that two spellings of one entry differ in.
func comparableEntry(entry string) string { return strings.Trim(text.Fold(entry), " .") }

// checkAliases refuses aliases of no entry, which would match nothing.
func (c *Contract) checkAliases(f *findings, inConditions []string) {
	aliases := c.Field("enforcement.aliases")
	if aliases == nil || aliases.Kind != Object {
		return
	}
	entries := slices.Concat(c.Guardrails.ProhibitedActions, c.Guardrails.RequiredApproval,
		c.OperatingPolicy.Avoid, c.OperatingPolicy.AskFirst, c.Scope.InScope, c.Scope.OutOfScope, c.ExcludedTaskTypes,
		inConditions, c.ReviewTriggers, c.Field("protocols.human_review.review_triggers").Strings()) // Triggers keep their aliases while they are turned off.
	known := make(map[string]bool, len(entries))
	for _, entry := range entries {
		known[entry] = true
	}
	hinted := 0
	for _, v := range each(aliases) {
		if known[v.Key] {
			continue
		}
		const maxHinted = 10 // Each search reads every entry.
		hint := "spell it as it stands in the guardrails, operating policy or scope of this file"
		hinted++
		if hinted <= maxHinted {
			if near := spelling.Nearest(v.Key, entries); near != "" {
				hint = "did you mean " + safe.Quote(near) + "?"
			}
		}
		f.atKey(v, Error, "unknown-entry", "is not an entry of this contract, so its aliases would match nothing", hint)
	}
}

func checkTests(f *findings, list *Value, tests []Test) {
	for i, v := range each(list) {
		t := &tests[i]
		checkTests(f, v.Get("after"), t.After)
		hasRequest := t.Task+t.Action+t.Tool != "" || t.Cost != nil || t.Confidence != nil
		if v.Kind == Object && !hasRequest {
			f.at(v, Error, "required", "has no request, so it would always be denied", "give it a task, an action or a tool")
		}
	}
}

// each yields pointers to the items, which diagnostics are keyed by.
func each(v *Value) func(func(int, *Value) bool) {
	return func(yield func(int, *Value) bool) {
		for i := range v.items() {
			if !yield(i, &v.Items[i]) {
				return
			}
		}
	}
}
