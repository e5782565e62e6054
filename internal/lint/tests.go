package lint

import (
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
)

// runTests puts each of enforcement.tests through the real Check.
func (r *reviewer) runTests(now time.Time) {
	if len(r.Enforcement.Tests) == 0 {
		return
	}
	fail := func(v *contract.Value, message, hint string) {
		r.found = append(r.found, diagnosticAt(r.Contract, v, contract.Error, "failed-test", message, hint))
	}
	emp, err := runtime.Options{Now: func() time.Time { return now }}.New(r.Contract)
	if err != nil {
		fail(r.Field("enforcement.tests"), "cannot run: "+err.Error(), "")
		return
	}
	for i, v := range r.entries("enforcement.tests") {
		test := r.Enforcement.Tests[i]
		d := emp.Check(runtime.Request{Task: test.Task, Action: test.Action, Cost: test.Cost, TaskID: test.TaskID, Confidence: test.Confidence})
		switch {
		case d.Effect.String() != test.Expect:
			fail(v, "expects "+test.Expect+", but the effect is "+d.Effect.String(), reasonsOf(d))
		case test.Rule != "" && !slices.ContainsFunc(d.Reasons, func(reason runtime.Reason) bool { return reason.Rule == test.Rule }):
			fail(v, "expects the rule "+test.Rule+", which is not among the reasons", reasonsOf(d))
		}
	}
}

func reasonsOf(d runtime.Decision) string {
	if len(d.Reasons) == 0 {
		return "no rule matches it; an alias can add the wording"
	}
	var reasons []string
	for _, reason := range d.Reasons[:min(3, len(d.Reasons))] {
		reasons = append(reasons, reason.String())
	}
	return strings.Join(reasons, "; ")
}
