package hook

import (
	"fmt"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime"
)

// Unenforced lists what the linter's unenforced-entry does, for those who never run it.
func Unenforced(emp *runtime.Employee) (lines []string) {
	c := emp.Contract()
	for _, layer := range c.Layers() {
		for _, clause := range policy.Unenforced(layer) {
			for _, part := range clause.Entries {
				lines = append(lines, placeOf(c, layer, clause.Value)+": "+safe.Quote(emp.HideSecrets(part)))
			}
		}
	}
	return lines
}

func placeOf(c, layer *contract.Contract, v *contract.Value) string {
	place := fmt.Sprint("line ", v.Line())
	if layer != c {
		place += " of " + safe.Line(c.NameOf(layer))
	}
	return place
}

// unseenFields need what no hook is told.
var unseenFields = []struct{ path, why string }{
	{"scope.in_scope", "a hook sees no task"},
	{"scope.out_of_scope", "a hook sees no task"},
	{"delegation.excluded_task_types", "a hook sees no task"},
	{"guardrails.confidence_threshold", "a hook is told no confidence"},
	{"guardrails.max_execution_time", "a hook cannot end a call"},
}

// Unseen lists the rules that work elsewhere, but never under a host's hook.
func Unseen(h *host.Host, emp *runtime.Employee) (lines []string) {
	c := emp.Contract()
	for _, layer := range c.Layers() {
		add := func(v *contract.Value, why string) {
			lines = append(lines, placeOf(c, layer, v)+": "+safe.Line(emp.HideSecrets(v.Path()))+", as "+why)
		}
		for _, field := range unseenFields {
			if v := layer.Field(field.path); v != nil && (len(v.Items) > 0 || v.Text != "" && v.Text != "0") {
				add(v, field.why)
			}
		}
		for i, g := range layer.Enforcement.Gates {
			v := &layer.Field("enforcement.gates").Items[i]
			if policy.NamesOnlyOtherHosts(layer, h, g.Tools) {
				add(v, "its tools are those of other hosts; name a class such as terminal")
			} else if when := policy.ConditionOf(g); when != nil && when.ReadsContext {
				add(v, "a hook is told no context")
			}
		}
		for i, cost := range layer.Enforcement.Costs {
			if policy.NamesOnlyOtherHosts(layer, h, []string{cost.Tool}) {
				add(&layer.Field("enforcement.costs").Items[i], "that is a tool of other hosts; name a class such as terminal")
			}
		}
	}
	return lines
}
