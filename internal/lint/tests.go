package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/spelling"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/runtime/gate"
	"github.com/employee/employee/scope"
)

// tester puts a contract's tests, and those of its parents, through the real check on a clock of its own.
type tester struct {
	*reviewer
	policy *policy.Policy
	clock  time.Time
	steps  int64
	// layer has the test that is running. isSkipped is set if that could not be judged, and failure if it failed.
	layer     *contract.Contract
	isSkipped bool
	failure   *contract.Diagnostic
}

func (r *reviewer) runTests(now time.Time) {
	layers := slices.DeleteFunc(r.contract.Layers(), func(c *contract.Contract) bool { return len(c.Enforcement.Tests) == 0 })
	if len(layers) == 0 {
		return
	}
	t := &tester{reviewer: r, layer: layers[0]}
	var err error
	t.policy, err = policy.Compile(r.contract, policy.Options{Now: func() time.Time { return t.clock }, SkipCommands: true, IgnoreUncommitted: true, Model: r.models.named})
	if err != nil {
		t.giveUp(t.layer.Field("enforcement.tests"), "cannot run: "+err.Error(), "")
		return
	}
	for _, t.layer = range layers {
		for i, test := range t.layer.Enforcement.Tests {
			v := &t.layer.Field("enforcement.tests").Items[i]
			if t.steps > effort.Limit {
				t.giveUp(v, "and those after it cannot run, as the tests before it took the limit of work for one contract", "make them smaller")
				return
			}
			t.isSkipped, t.failure = t.isOffWork(test, now), nil
			if !t.isSkipped {
				t.run(v, test, now)
			}
			if !t.isSkipped {
				r.tests = append(r.tests, testOutcome{id: testID{t.layer.Path, i}, failure: t.failure})
			}
		}
	}
}

// isOffWork reports an agent that another file than the test's has stopped. Suspending a base must not fail the lint.
func (t *tester) isOffWork(test contract.Test, now time.Time) bool {
	standing := policy.StandingOf(t.contract, t.timeOf(test, now))
	return standing.From != nil && standing.From != t.layer && test.Rule != ruleid.Lifecycle
}

func (t *tester) timeOf(test contract.Test, now time.Time) time.Time {
	if at, isTimed := test.Time(t.policy.ZoneOf(t.layer)); isTimed {
		return at
	}
	return now
}

func (t *tester) run(v *contract.Value, test contract.Test, now time.Time) {
	ctx := context.Background()
	if len(test.After) > 0 {
		defer t.forget(ctx)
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

// forget starts the next test from zero. Memory cannot fail.
func (t *tester) forget(ctx context.Context) {
	_ = t.policy.Budget().Reset(ctx)
	for _, total := range t.policy.Limits().Totals {
		if total.Pool != "" {
			_ = t.policy.Budget().ResetPool(ctx, total.Pool)
		}
	}
}

// requestOf also sets the clock to the test's time.
func (t *tester) requestOf(test contract.Test, now time.Time) policy.Request {
	t.clock = t.timeOf(test, now)
	return policy.Request{
		Task: test.Task, Action: test.Action, Tool: test.Tool, Input: test.Input, Context: test.Context,
		Cwd:  paths.Join(filepath.ToSlash(policy.RootOf(t.contract, t.layer)), test.Cwd),
		Cost: test.Cost, TaskID: cmp.Or(test.TaskID, "test"), Confidence: test.Confidence,
	}
}

// isJudged is false for a decision that would pass on some days and fail on others.
func (t *tester) isJudged(v *contract.Value, test contract.Test, d policy.Decision) bool {
	t.steps += d.Steps
	if d.ReadClock && test.At == "" {
		t.skip(v, "a condition reads the clock, and the test has no time", "add one, such as at: 2027-01-04T09:00")
	}
	if d.SkippedModel && d.Effect != policy.Deny {
		t.skip(v, "its task needs the scope model, which employee-lint does not load", "run `employee model test`, and waive this")
	}
	t.isSkipped = t.isSkipped || t.steps > 2*effort.Limit
	return !t.isSkipped
}

func (t *tester) failEarlier(test, earlier *contract.Value, d policy.Decision) {
	if slices.ContainsFunc(d.Reasons, isSkipped) {
		t.warnOfCommand(test)
		return
	}
	t.failTest(earlier, "is denied, so the test would not have it in its history", t.hintFor(d.Reasons))
}

func isSkipped(reason policy.Reason) bool { return errors.Is(reason.Err, gate.ErrCommandSkipped) }

func (t *tester) warnOfCommand(test *contract.Value) {
	t.skip(test, "it needs a command gate, and the linter runs no program", "try it with employee check")
}

// skip warns only in the test's own file.
func (t *tester) skip(test *contract.Value, why, hint string) {
	t.isSkipped = true
	if t.layer == t.contract {
		t.warn(test, "test-not-run", "was not run: "+why, hint)
	}
}

func (t *tester) judgeTest(v *contract.Value, test contract.Test, d policy.Decision) {
	reasons := slices.DeleteFunc(slices.Clone(d.Reasons), isSkipped)
	skipped := len(reasons) < len(d.Reasons)
	// Without the gates that were not run, a denial by another rule still stands.
	denied := slices.ContainsFunc(reasons, func(reason policy.Reason) bool { return reason.Effect == policy.Deny })
	hasRule := test.Rule == "" || slices.ContainsFunc(slices.Concat(reasons, d.Watched), func(reason policy.Reason) bool { return reason.Rule == test.Rule })
	isMalformed := test.Rule == "" && slices.ContainsFunc(reasons, func(reason policy.Reason) bool { return reason.Rule == ruleid.Request })
	switch {
	case d.Failure != nil: // A broken model denies, but that is not what a test means by it.
		t.failTest(v, "cannot run: "+d.Failure.Error(), "")
	case !hasRule && !slices.Contains(t.ruleIDs(), test.Rule):
		hint := "name a gate's id, or one of " + strings.Join(ruleid.All, ", ")
		if near := spelling.Nearest(test.Rule, t.ruleIDs()); near != "" {
			hint = "did you mean " + near + "?"
		}
		t.failTest(v, "expects the rule "+safe.Quote(test.Rule)+", and there is no such rule or gate", hint)
	case isMalformed:
		t.failTest(v, "is denied as a malformed request, so it tests no rule", t.hintFor(reasons))
	case skipped && (!denied || !hasRule):
		t.warnOfCommand(v)
	case d.Effect.String() != test.Expect:
		t.failTest(v, "expects "+test.Expect+", but the effect is "+d.Effect.String(), t.hintFor(reasons))
	case !hasRule:
		t.failTest(v, "expects the rule "+test.Rule+", which is not among the reasons", t.hintFor(reasons))
	}
}

// ruleIDs lists what a test's rule can name.
func (r *reviewer) ruleIDs() []string {
	ids := slices.Clone(ruleid.All)
	for _, g := range policy.GatesOf(r.contract) {
		ids = append(ids, g.ID)
	}
	return ids
}

// failTest points at an inherited test from the line that brings it in.
func (t *tester) failTest(v *contract.Value, message, hint string) {
	if t.layer != t.contract {
		message = fmt.Sprintf("brings in the test on line %d of %s, which here %s", v.Line(), t.contract.NameOf(t.layer), message)
		v = t.contract.Field("spec.extends")
	}
	t.failure = new(diagnosticAt(t.contract, v, contract.Error, "failed-test", message, hint))
}

// giveUp reports tests that cannot run.
func (t *tester) giveUp(v *contract.Value, message, hint string) {
	t.failTest(v, message, hint)
	t.found = append(t.found, *t.failure)
}

// ofFile names a parent by its path, and the contract itself not at all.
func (t *tester) ofFile(path string) string {
	for _, parent := range t.contract.Ancestors() {
		if parent.Path == path {
			return " of " + t.contract.NameOf(parent)
		}
	}
	return ""
}

func (t *tester) hintFor(reasons []policy.Reason) string {
	if len(reasons) == 0 {
		return "no rule matches it; an alias can add the wording"
	}
	var shown []string
	for _, reason := range reasons[:min(3, len(reasons))] {
		text := reason.Rule + ": " + reason.Message
		if reason.Line > 0 {
			text += fmt.Sprintf(" (%s, contract line %d%s)", reason.Field, reason.Line, t.ofFile(reason.File))
		}
		shown = append(shown, text)
	}
	return strings.Join(shown, "; ")
}

// models opens each scope model once for all the contracts of a run. It is safe for concurrent use.
type models struct {
	// open is nil in a linter that links none.
	open func(name string) (scope.Embedder, error)
	// opened has a scope.Embedder for each name.
	opened sync.Map
}

func (m *models) named(name string) (scope.Embedder, error) {
	if m.open == nil {
		return nil, nil //nolint:nilnil // Nil is no embedder.
	}
	embedder, err := m.open(name)
	if err != nil {
		return nil, err
	}
	first, _ := m.opened.LoadOrStore(name, embedder)
	return first.(scope.Embedder), nil
}
