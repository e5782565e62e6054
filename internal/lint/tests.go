package lint

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/shell"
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
	emp, err := runtime.Options{Now: func() time.Time { return now }, SkipCommands: true}.New(r.Contract)
	if err != nil {
		fail(r.Field("enforcement.tests"), "cannot run: "+err.Error(), "")
		return
	}
	for i, v := range r.entries("enforcement.tests") {
		test := r.Enforcement.Tests[i]
		d := emp.Check(runtime.Request{
			Task: test.Task, Action: test.Action, Tool: test.Tool, Input: test.Input, Cwd: shell.Join(filepath.Dir(r.Path), test.Cwd),
			Cost: test.Cost, TaskID: test.TaskID, Confidence: test.Confidence,
		})
		// Without the gates that were not run, a denial by another rule still stands.
		all := len(d.Reasons)
		d.Reasons = slices.DeleteFunc(d.Reasons, func(reason runtime.Reason) bool {
			return strings.HasSuffix(reason.Message, runtime.ErrCommandSkipped.Error())
		})
		denied := slices.ContainsFunc(d.Reasons, func(reason runtime.Reason) bool { return reason.Effect == runtime.Deny })
		hasRule := test.Rule == "" || slices.ContainsFunc(d.Reasons, func(reason runtime.Reason) bool { return reason.Rule == test.Rule })
		switch {
		case len(d.Reasons) < all && (!denied || !hasRule):
			r.warn(v, "test-not-run", "was not run: it needs a command gate, and the linter runs no program", "try it with employee check")
		case d.Effect.String() != test.Expect:
			fail(v, "expects "+test.Expect+", but the effect is "+d.Effect.String(), reasonsOf(d))
		case !hasRule:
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
