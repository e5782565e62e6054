package contract

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
)

// restrictions are the lists that allow more when they lose an entry.
var restrictions = []string{
	"guardrails.prohibited_actions", "guardrails.required_approval", "guardrails.blocked_domains",
	"operating_policy.avoid", "operating_policy.ask_first", "scope.out_of_scope", "delegation.excluded_task_types",
	"protocols.human_review.review_triggers", "enforcement.gates",
}

// mayHoldRules leaves out a gate or a test, where a merge is a template to vary.
func mayHoldRules(f *field) bool { return !strings.Contains(f.path, "[]") }

// checkReplaced warns of the rules in merged values that a key of the same name
// replaces. YAML replaces a whole value, where people expect lists to add up.
func (w *walker) checkReplaced(v *Value, replaced []Value) {
	members := itemsByName(v)
	for i := range replaced {
		merged := &replaced[i]
		kept := members[merged.Key]
		if kept == nil {
			continue
		}
		// The value is only compared, so its own faults go unsaid.
		unheard := walker{findings: &findings{source: w.source}, aliased: w.aliased}
		unheard.walk(merged, nil)
		if lost := lostRule(kept, merged); lost != nil {
			w.atKey(kept, Warning, "merge-override", "replaces the value that << merges, and so drops "+describeRule(lost)+onLine(lost.Line()),
				"repeat the merged rules here: a merge never joins two lists or two sections")
		}
	}
}

// lostRule returns the first rule that merged has and kept lacks, or nil.
func lostRule(kept, merged *Value) *Value {
	if merged.Kind == Array && !isRestriction(merged) {
		return nil
	}
	byName := itemsByName(kept)
	for _, item := range each(merged) {
		counterpart := byName[ruleName(item)]
		isRule := merged.Kind == Array || item.Kind != Object && isEnforced(item.Path())
		if counterpart == nil && isRule {
			return item
		}
		if merged.Kind != Object {
			continue
		}
		if lost := lostRule(counterpart, item); lost != nil {
			return lost
		}
	}
	return nil
}

func itemsByName(v *Value) map[string]*Value {
	byName := make(map[string]*Value, len(v.items()))
	for _, item := range each(v) {
		byName[ruleName(item)] = item
	}
	return byName
}

func isRestriction(list *Value) bool {
	return slices.Contains(restrictions, list.Path()) || list.parent.Path() == "enforcement.aliases"
}

// ruleName is a member's key, a gate's id or an entry's text.
func ruleName(v *Value) string {
	switch {
	case v.key != nil:
		return v.Key
	case v.Kind == Object:
		return v.Get("id").String()
	}
	return v.Text
}

func describeRule(v *Value) string {
	if v.key != nil {
		return subject(v)
	}
	return safe.Quote(ruleName(v))
}
