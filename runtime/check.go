package runtime

import (
	"errors"
	"fmt"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/phrase"
	"github.com/employee/employee/internal/safe"
	"github.com/employee/employee/internal/text"
	"github.com/employee/employee/scope"
)

// Check runs every rule on a request and changes nothing.
func (e *Employee) Check(req Request) Decision {
	if err := req.fault(); err != nil {
		return Refusal(err)
	}
	d := Decision{Effect: Allow}
	e.checkLifecycle(&d)
	var hits []phrase.Hit
	for _, s := range [...]string{req.Task, req.Action} {
		if s != "" {
			hits = append(hits, e.phrases.matcher.Find(s)...)
		}
	}
	e.checkPhrases(&d, hits)
	e.checkScope(&d, req.Task)
	e.checkConfidence(&d, req.Confidence)
	if req.Cost != nil {
		e.objectToSpend(&d, e.budget.CanSpend(req.TaskID, *req.Cost))
	}
	return d
}

// object adds a reason, with the line of its field.
func (e *Employee) object(d *Decision, r Reason) {
	if r.Field != "" {
		r.Line = e.contract.Field(r.Field).Line()
	}
	r.Matched = safe.HidePasswords(r.Matched)
	d.add(r)
}

// inactiveField returns the lifecycle field that keeps the agent from working.
func (e *Employee) inactiveField() string {
	life := &e.contract.Lifecycle
	switch {
	case life.Status != "active":
		return "status"
	case life.From == nil && life.Until == nil:
		return ""
	}
	switch now := e.now(); {
	case life.From != nil && now.Before(*life.From):
		return "start_date"
	case life.Until != nil && !now.Before(*life.Until):
		return "end_date"
	}
	return ""
}

func (e *Employee) checkLifecycle(d *Decision) {
	key := e.inactiveField()
	if key == "" {
		return
	}
	value := e.contract.Field("lifecycle." + key).String()
	message := "the agent's status is " + safe.Quote(e.contract.Lifecycle.Status) + ", not active"
	switch key {
	case "start_date":
		message = "the contract does not start until " + value
	case "end_date":
		message = "the contract ended on " + value
	}
	e.object(d, Reason{Rule: RuleLifecycle, Field: "lifecycle." + key, Matched: value, Message: message})
}

func (e *Employee) checkScope(d *Decision, task string) {
	if text.Blank(task) {
		return
	}
	switch result := e.InScope(task); result.Verdict {
	case scope.Admitted:
	case scope.Excluded:
		e.object(d, Reason{Rule: RuleScope, Field: item("scope.out_of_scope", result.Index), Matched: result.Entry, Message: safe.Line(result.Reason)})
	default:
		e.object(d, Reason{Rule: RuleScope, Effect: Ask, Field: "scope.in_scope", Message: result.Reason})
	}
}

func (e *Employee) checkConfidence(d *Decision, confidence *float64) {
	if threshold := e.contract.Guardrails.ConfidenceThreshold; confidence != nil && *confidence < threshold {
		message := fmt.Sprintf("confidence %v is below the threshold of %v", *confidence, threshold)
		e.object(d, Reason{Rule: RuleConfidence, Effect: Ask, Field: "guardrails.confidence_threshold", Message: message})
	}
}

// objectToSpend turns the tracker's refusal into reasons.
func (e *Employee) objectToSpend(d *Decision, err error) {
	if err == nil {
		return
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok && errors.Is(err, budget.ErrBudgetExceeded) {
		for _, one := range joined.Unwrap() {
			e.objectToSpend(d, one)
		}
		return
	}
	r := Reason{Rule: RuleBudget, Message: err.Error()}
	if exceeded, ok := errors.AsType[*budget.ExceededError](err); ok {
		if r.Field = "economy.budget_limit"; exceeded.PerTask {
			r.Field = "guardrails.max_spend_per_task"
		}
	}
	e.object(d, r)
}
