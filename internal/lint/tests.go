package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/spelling"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/runtime/gate"
)

// tester puts a contract's tests through the real check, on a clock of its own.
type tester struct {
	*reviewer
	policy *policy.Policy
	clock  time.Time
	steps  int64
}

func (r *reviewer) runTests(now time.Time) {
	if len(r.contract.Enforcement.Tests) == 0 {
		return
	}
	t := &tester{reviewer: r}
	var err error
	t.policy, err = policy.Compile(r.contract, policy.Options{Now: func() time.Time { return t.clock }, SkipCommands: true})
	if err != nil {
		r.failTest(r.contract.Field("enforcement.tests"), "cannot run: "+err.Error(), "")
		return
	}
	for i, v := range r.items("enforcement.tests") {
		if t.steps > effort.Limit {
			r.failTest(v, "and those after it cannot run, as the tests before it took the limit of work for one contract", "make them smaller")
			return
		}
		t.run(v, r.contract.Enforcement.Tests[i], now)
	}
}

func (t *tester) run(v *contract.Value, test contract.Test, now time.Time) {
	ctx := context.Background()
	if len(test.After) > 0 {
		defer t.policy.Budget().Reset(ctx) //nolint:errcheck // Memory cannot fail.
	}
	for i, earlier := range test.After {
		earlier.At, earlier.TaskID = cmp.Or(earlier.At, test.At), cmp.Or(earlier.TaskID, test.TaskID)
		approve := func(context.Context, policy.Decision) (bool, error) { return true, nil }
		d := t.policy.Admit(ctx, t.requestOf(earlier, now), approve, "")
		if !t.isJudged(v, earlier, d) {
			return
		}
		if d.Effect != policy.Allow {
			t.failEarlier(v, &v.Get("after").Items[i], d)
			return
		}
	}
	d := t.policy.Check(ctx, new(t.requestOf(test, now)))
	if t.isJudged(v, test, d) {
		t.judgeTest(v, test, d)
	}
}

// requestOf also sets the clock to the test's time.
func (t *tester) requestOf(test contract.Test, now time.Time) policy.Request {
	t.clock = now
	if at, isTimed := test.Time(t.policy.Zone()); isTimed {
		t.clock = at
	}
	return policy.Request{
		Task: test.Task, Action: test.Action, Tool: test.Tool, Input: test.Input, Context: test.Context,
		Cwd:  paths.Join(filepath.ToSlash(filepath.Dir(t.contract.Path)), test.Cwd),
		Cost: test.Cost, TaskID: cmp.Or(test.TaskID, "test"), Confidence: test.Confidence,
	}
}

// isJudged is false for a decision that would pass on some days and fail on others.
func (t *tester) isJudged(v *contract.Value, test contract.Test, d policy.Decision) bool {
	t.steps += d.Steps
	if d.ReadClock && test.At == "" {
		t.warn(v, "test-not-run", "was not run: a condition reads the clock, and the test has no time", "add one, such as at: 2027-01-04T09:00")
		return false
	}
	return t.steps <= 2*effort.Limit
}

func (t *tester) failEarlier(test, earlier *contract.Value, d policy.Decision) {
	if slices.ContainsFunc(d.Reasons, isSkipped) {
		t.warnOfCommand(test)
		return
	}
	t.failTest(earlier, "is denied, so the test would not have it in its history", hintFor(d.Reasons))
}

func isSkipped(reason policy.Reason) bool { return errors.Is(reason.Err, gate.ErrCommandSkipped) }

func (r *reviewer) warnOfCommand(test *contract.Value) {
	r.warn(test, "test-not-run", "was not run: it needs a command gate, and the linter runs no program", "try it with employee check")
}

func (r *reviewer) judgeTest(v *contract.Value, test contract.Test, d policy.Decision) {
	reasons := slices.DeleteFunc(slices.Clone(d.Reasons), isSkipped)
	skipped := len(reasons) < len(d.Reasons)
	// Without the gates that were not run, a denial by another rule still stands.
	denied := slices.ContainsFunc(reasons, func(reason policy.Reason) bool { return reason.Effect == policy.Deny })
	hasRule := test.Rule == "" || slices.ContainsFunc(slices.Concat(reasons, d.Watched), func(reason policy.Reason) bool { return reason.Rule == test.Rule })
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
		r.warnOfCommand(v)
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
