package lint

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/spelling"
	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/runtime/gate"
)

// runTests puts each of enforcement.tests through the real check.
func (r *reviewer) runTests(now time.Time) {
	if len(r.contract.Enforcement.Tests) == 0 {
		return
	}
	compiled, err := policy.Compile(r.contract, policy.Options{Now: func() time.Time { return now }, SkipCommands: true})
	if err != nil {
		r.failTest(r.contract.Field("enforcement.tests"), "cannot run: "+err.Error(), "")
		return
	}
	dir := filepath.ToSlash(filepath.Dir(r.contract.Path))
	var steps int64
	for i, v := range r.items("enforcement.tests") {
		if steps > effort.Limit {
			r.failTest(v, "and those after it cannot run, as the tests before it took the limit of work for one contract", "make them smaller")
			return
		}
		test := r.contract.Enforcement.Tests[i]
		d := compiled.Check(context.Background(), &policy.Request{
			Task: test.Task, Action: test.Action, Tool: test.Tool, Input: test.Input, Cwd: paths.Join(dir, test.Cwd),
			Cost: test.Cost, TaskID: test.TaskID, Confidence: test.Confidence,
		})
		steps += d.Steps
		r.judgeTest(v, test, d)
	}
}

func (r *reviewer) judgeTest(v *contract.Value, test contract.Test, d policy.Decision) {
	reasons := slices.DeleteFunc(slices.Clone(d.Reasons), func(reason policy.Reason) bool { return errors.Is(reason.Err, gate.ErrCommandSkipped) })
	skipped := len(reasons) < len(d.Reasons)
	// Without the gates that were not run, a denial by another rule still stands.
	denied := slices.ContainsFunc(reasons, func(reason policy.Reason) bool { return reason.Effect == policy.Deny })
	hasRule := test.Rule == "" || slices.ContainsFunc(reasons, func(reason policy.Reason) bool { return reason.Rule == test.Rule })
	isMalformed := test.Rule == "" && slices.ContainsFunc(reasons, func(reason policy.Reason) bool { return reason.Rule == ruleid.Request })
	switch {
	case !hasRule && !slices.Contains(r.ruleIDs(), test.Rule):
		hint := "name a gate's id, or one of " + strings.Join(ruleid.All, ", ")
		if near := spelling.Nearest(test.Rule, r.ruleIDs()); near != "" {
			hint = "did you mean " + near + "?"
		}
		r.failTest(v, "expects the rule "+safe.Quote(test.Rule)+", and there is no such rule or gate", hint)
	case isMalformed:
		r.failTest(v, "is denied as a malformed request, so it tests no rule", hintFor(reasons))
	case skipped && (!denied || !hasRule):
		r.warn(v, "test-not-run", "was not run: it needs a command gate, and the linter runs no program", "try it with employee check")
	case d.Effect.String() != test.Expect:
		r.failTest(v, "expects "+test.Expect+", but the effect is "+d.Effect.String(), hintFor(reasons))
	case !hasRule:
		r.failTest(v, "expects the rule "+test.Rule+", which is not among the reasons", hintFor(reasons))
	}
}

// ruleIDs lists what a test's rule can name.
func (r *reviewer) ruleIDs() []string {
	ids := slices.Clone(ruleid.All)
	for _, g := range r.contract.Enforcement.Gates {
		ids = append(ids, g.ID)
	}
	return ids
}

func (r *reviewer) failTest(v *contract.Value, message, hint string) {
	r.found = append(r.found, diagnosticAt(r.contract, v, contract.Error, "failed-test", message, hint))
}

func hintFor(reasons []policy.Reason) string {
	if len(reasons) == 0 {
		return "no rule matches it; an alias can add the wording"
	}
	var shown []string
	for _, reason := range reasons[:min(3, len(reasons))] {
		text := reason.Rule + ": " + reason.Message
		if reason.Line > 0 {
			text += fmt.Sprintf(" (%s, contract line %d)", reason.Field, reason.Line)
		}
		shown = append(shown, text)
	}
	return strings.Join(shown, "; ")
}
