package lint

import (
	"slices"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/spelling"
	"github.com/employee/employee/internal/condition"
	"github.com/employee/employee/internal/policy"
)

// checkConditions finds what a condition names that no request is likely to match.
func (t *toolChecker) checkConditions() {
	for i, v := range t.items("enforcement.gates") {
		g := t.contract.Enforcement.Gates[i]
		when := policy.ConditionOf(g)
		if when == nil {
			continue
		}
		for _, entry := range when.Entries {
			if verdict := policy.VerdictOn(t.contract, entry.Text, false); len(verdict.Unenforced) > 0 {
				t.warn(v.Get("when"), "unenforced-entry", "names no act that can be checked: "+quoteEach(verdict.Unenforced),
					"name a command, a path or an act, or give the entry an alias that does")
			}
		}
		for _, counter := range when.Counters {
			t.checkCounted(v.Get("when"), counter, g)
		}
	}
}

func (t *toolChecker) checkCounted(when *contract.Value, counter condition.Counter, g contract.Gate) {
	name := policy.ToolKey(counter.Tool)
	_, isLabel := t.labels[name]
	if name == "" || slices.ContainsFunc(g.Tools, func(tool string) bool { return policy.ToolKey(tool) == name }) {
		return
	}
	if !isLabel && readsAsLabel(name) {
		t.warn(when, "unknown-tool", "counts "+safe.Quote(counter.Tool)+", which is no tool and no label", "write did(…) to count a command or an act")
		return
	}
	for _, tool := range g.Tools {
		if !isLabel && spelling.IsOneSlipFrom(name, policy.ToolKey(tool)) {
			t.warn(when, "unknown-tool", "counts "+safe.Quote(counter.Tool)+", which is nearly the gate's own tool", "did you mean "+tool+"?")
			return
		}
	}
	t.checkUse(when, name)
}
