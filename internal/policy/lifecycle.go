package policy

import (
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// lifecycleRule denies everything to an agent that is not at work.
type lifecycleRule struct {
	contract *contract.Contract
	now      func() time.Time
}

const (
	statusField = "lifecycle.status"
	startField  = "lifecycle.start_date"
	endField    = "lifecycle.end_date"
)

func (*lifecycleRule) fields() []Field {
	denies := func(when string) Enforcement { return Enforcement{Rule: ruleid.Lifecycle, Effect: "deny all " + when} }
	return []Field{
		{Path: statusField, Enforcement: denies("unless active"), Compare: func(d *compare.Diff) {
			d.Toggle(func(status string) bool { return status == "active" }, "made active", "no longer active")
		}},
		{Path: startField, Enforcement: denies("before this date"), Compare: func(d *compare.Diff) {
			earlier := func(a, b time.Time) int { return b.Compare(a) }
			compare.Bound(d, d.Before.Lifecycle.From, d.After.Lifecycle.From, earlier, "moved earlier", "moved later")
		}},
		{Path: endField, Enforcement: denies("after this date"), Compare: func(d *compare.Diff) {
			compare.Bound(d, d.Before.Lifecycle.Until, d.After.Lifecycle.Until, time.Time.Compare, "moved out", "brought forward")
		}},
	}
}

// inactiveField returns the field that keeps the agent from working, or "".
func (r *lifecycleRule) inactiveField() string {
	life := &r.contract.Lifecycle
	switch {
	case life.Status != "active":
		return statusField
	case life.From == nil && life.Until == nil:
		return ""
	}
	now := r.now()
	switch {
	case life.From != nil && now.Before(*life.From):
		return startField
	case life.Until != nil && !now.Before(*life.Until):
		return endField
	}
	return ""
}

func (r *lifecycleRule) check(e *evaluation) {
	e.ran(ruleid.Lifecycle)
	field := r.inactiveField()
	if field == "" {
		return
	}
	value := r.contract.Field(field).String()
	message := "the agent's status is " + safe.Quote(r.contract.Lifecycle.Status) + ", not active"
	switch field {
	case startField:
		message = "the contract does not start until " + value
	case endField:
		message = "the contract ended on " + value
	}
	e.addReason(Reason{Rule: ruleid.Lifecycle, Field: field, Matched: value, Message: message})
}

func (r *lifecycleRule) prompt(p *prompt.Prompt) {
	p.Line(prompt.Closing, prompt.Sentence("Lifecycle status: ", r.contract.Lifecycle.Status, ". If status is not 'active', refuse all task requests."))
}
