package policy

import (
	"cmp"
	"fmt"

	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// confidenceRule asks about a request that states too little confidence.
type confidenceRule struct{ threshold float64 }

const confidenceField = "guardrails.confidence_threshold"

func (confidenceRule) fields() []Field {
	return []Field{{
		Path:        confidenceField,
		Enforcement: Enforcement{ruleid.Confidence, "ask below this", "a confidence, which hooks and the MCP proxy never have"},
		Grant:       Grant{isZero, "any confidence will do"},
		Compare: func(d *compare.Diff) {
			before, after := compare.UnlessZero(d.Before.Guardrails.ConfidenceThreshold), compare.UnlessZero(d.After.Guardrails.ConfidenceThreshold)
			lower := func(a, b float64) int { return cmp.Compare(b, a) }
			compare.Bound(d, before, after, lower, "lowered", "raised")
		},
	}}
}

func (r confidenceRule) check(e *evaluation) {
	confidence := e.request.Confidence
	if confidence == nil || r.threshold == 0 {
		return
	}
	e.ran(ruleid.Confidence)
	if *confidence < r.threshold {
		message := fmt.Sprintf("confidence %v is below the threshold of %v", *confidence, r.threshold)
		e.addReason(Reason{Rule: ruleid.Confidence, Effect: Ask, Field: confidenceField, Message: message})
	}
}

// prompt adds nothing: a model that knew the threshold would state a confidence above it.
func (confidenceRule) prompt(*prompt.Prompt) {}
