package policy

import (
	"cmp"

	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// limitsRule has the limits on pace and time. No one request breaks them: the
// tracker counts calls as it spends, and the executor's context keeps the time.
type limitsRule struct{}

const rateField = "guardrails.max_api_calls_per_minute"

func (limitsRule) fields() []Field {
	return []Field{
		{
			Path:        rateField,
			Enforcement: Enforcement{ruleid.Rate, "deny more calls than this in a minute", "admit, a hook or the MCP proxy; check does not count"},
			Grant:       Grant{isZero, "sets no limit"},
			Compare: func(d *compare.Diff) {
				compareLimits(d, d.Before.Guardrails.MaxAPICallsPerMinute, d.After.Guardrails.MaxAPICallsPerMinute)
			},
		},
		{
			Path:        "guardrails.max_execution_time",
			Enforcement: Enforcement{"deadline", "ends a call after this many seconds", "the MCP proxy, or a Go executor that uses Employee.Context; prose only anywhere else"},
			Grant:       Grant{isZero, "sets no limit"},
			Compare: func(d *compare.Diff) {
				compareLimits(d, d.Before.Guardrails.MaxExecutionTime, d.After.Guardrails.MaxExecutionTime)
			},
		},
	}
}

func compareLimits[T cmp.Ordered](d *compare.Diff, before, after T) {
	compare.Bound(d, compare.UnlessZero(before), compare.UnlessZero(after), cmp.Compare, "raised", "lowered")
}

func (limitsRule) check(*evaluation) {}

func (limitsRule) prompt(*prompt.Prompt) {}
