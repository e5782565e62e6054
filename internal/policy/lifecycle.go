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
	layer   *layer
	options *Options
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
			d.Toggle(func(status string) bool { return status == "active" || status == "" }, "made active", "no longer active")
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

// Standing says whether an agent works. It is zero if so, and else says what keeps it from working.
type Standing struct {
	// State is a status other than active, "not started" or "ended".
	State string
	// From is the layer that says so, in Field.
	From  *contract.Contract
	Field string
}

// StandingOf returns an agent's standing at a time. A status is reported before a date.
func StandingOf(c *contract.Contract, now time.Time) Standing {
	var first Standing
	for _, layer := range c.Layers() {
		field := inactiveField(layer, &Options{Now: func() time.Time { return now }})
		switch {
		case field == statusField:
			return Standing{layer.Lifecycle.Status, layer, field}
		case field == endField && first.Field != endField:
			first = Standing{"ended", layer, field}
		case field == startField && first.Field == "":
			first = Standing{"not started", layer, field}
		}
	}
	return first
}

// StatusOf returns the first status of an agent's layers that is not active, or else "active".
func StatusOf(c *contract.Contract) (status string, from *contract.Contract) {
	for _, layer := range c.Layers() {
		if isStopped(layer) {
			return layer.Lifecycle.Status, layer
		}
	}
	return "active", c
}

// TermOf returns the layers with the latest start and the earliest end. Either is the agent's own if none has one.
func TermOf(c *contract.Contract) (latestStart, earliestEnd *contract.Contract) {
	latestStart, earliestEnd = c, c
	for _, parent := range c.Ancestors() {
		start, end := parent.Lifecycle.From, parent.Lifecycle.Until
		if known := latestStart.Lifecycle.From; start != nil && (known == nil || start.After(*known)) {
			latestStart = parent
		}
		if known := earliestEnd.Lifecycle.Until; end != nil && (known == nil || end.Before(*known)) {
			earliestEnd = parent
		}
	}
	return latestStart, earliestEnd
}

// isStopped is false for a base that states no status.
func isStopped(c *contract.Contract) bool {
	return c.Lifecycle.Status != "active" && (c.Lifecycle.Status != "" || !c.Enforcement.Base)
}

// inactiveField returns the field of one file that keeps the agent from working, or "".
func inactiveField(c *contract.Contract, options *Options) string {
	life := &c.Lifecycle
	switch {
	case isStopped(c):
		return statusField
	case life.From == nil && life.Until == nil:
		return ""
	}
	now := options.Now()
	switch {
	case life.From != nil && now.Before(*life.From) && !options.IgnoreStart:
		return startField
	case life.Until != nil && !now.Before(*life.Until):
		return endField
	}
	return ""
}

func (r *lifecycleRule) inactiveField() string { return inactiveField(r.layer.contract, r.options) }

func (r *lifecycleRule) check(e *evaluation) {
	e.ran(ruleid.Lifecycle)
	field := r.inactiveField()
	if field == "" {
		return
	}
	c := r.layer.contract
	value := c.Field(field).String()
	message := "the agent's status is " + safe.Quote(c.Lifecycle.Status) + ", not active"
	switch field {
	case startField:
		message = "the contract does not start until " + value
	case endField:
		message = "the contract ended on " + value
	}
	e.addReason(Reason{Rule: ruleid.Lifecycle, Field: field, Matched: value, Message: message})
}

func (r *lifecycleRule) prompt(p *prompt.Prompt) {
	status, _ := StatusOf(r.layer.agent)
	p.Line(prompt.Closing, prompt.Sentence("Lifecycle status: ", status, ". If status is not 'active', refuse all task requests."))
}
