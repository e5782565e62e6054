package policy

import (
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/condition"
	"github.com/employee/employee/internal/gatekind"
	"github.com/employee/employee/internal/match/phrase"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy/compare"
)

// gateVersion is a gate in one of two contracts.
type gateVersion struct {
	contract.Gate
	value  *contract.Value
	tools  toolSet
	holder *contract.Contract
}

func gatesByID(c *contract.Contract) map[string]*gateVersion {
	gates := map[string]*gateVersion{}
	for i, g := range c.Enforcement.Gates {
		gates[g.ID] = &gateVersion{g, &c.Field(gatesField).Items[i], newToolSet(c, g.Tools), c}
	}
	return gates
}

func compareGates(d *compare.Diff) {
	before, after := gatesByID(d.Before), gatesByID(d.After)
	for _, id := range compare.Keys(before, after) {
		first := len(d.Changes)
		compareGate(d, id, before[id], after[id])
		if stopsNothing(before[id]) && stopsNothing(after[id]) {
			for i := first; i < len(d.Changes); i++ {
				d.Changes[i].Direction = compare.Neutral
				d.Changes[i].What += ", which only watches"
			}
		}
	}
}

func stopsNothing(g *gateVersion) bool { return g == nil || g.Watch }

func compareGate(d *compare.Diff, id string, before, after *gateVersion) {
	d.Field = gatesField
	switch {
	case after == nil:
		d.Add(compare.Widened, "gate removed", id, "")
		return
	case before == nil:
		d.Add(compare.Narrowed, "gate added", "", id)
		return
	case before.Watch && !after.Watch: // All that it stops is new, whatever else changed.
		d.Add(compare.Narrowed, "gate stops what it only watched", "", id)
		return
	}
	for _, key := range compare.Keys(compare.Members(before.value), compare.Members(after.value)) {
		d.Field = gatesField + "." + id + "." + key
		compareGateKey(d, key, before, after)
	}
	if kind, _ := gatekind.Named(after.Kind); kind.RunsProgram && d.BeforeHome != d.AfterHome {
		d.Field = gatesField + "." + id + ".command"
		d.Add(compare.Widened, "runs in another directory, and so may be another program", d.BeforeHome, d.AfterHome)
	}
	d.Field = gatesField + "." + id + ".reads"
	if before.Kind == after.Kind {
		d.Sets(GateSources(before.Gate).Named(), GateSources(after.Gate).Named(), strings.Clone, "source", compare.Widened)
	}
}

// compareGateKey takes a change to any key that it does not know for a widening.
func compareGateKey(d *compare.Diff, key string, before, after *gateVersion) {
	switch key {
	case "id", "reads":
	case "tools":
		compareFilter(d, before.tools.entries, after.tools.entries, "gated tool")
	case "why", "mentions", "timeout":
		if was, is := compare.Canonical(before.value.Get(key)), compare.Canonical(after.value.Get(key)); was != is {
			d.Add(compare.Neutral, "changed", was, is)
		}
	case "words":
		d.Sets(before.Words, after.Words, func(word string) string { return text.Fold(word) + phrase.Key(word) }, "word", compare.Widened)
	case "effect":
		compareGateEffect(d, before.Gate, after.Gate)
	case "escape":
		compareEscape(d, before.Escape, after.Escape)
	case "paths":
		compareGatedPaths(d, before.Gate, after.Gate)
	case "when":
		compareConditions(d, before, after)
	case "schema":
		compareSchemas(d, before.value.Get(key), after.value.Get(key))
	default:
		was, is := exactText(before.value.Get(key)), exactText(after.value.Get(key))
		if was != is || !slices.Equal(before.value.Get(key).Strings(), after.value.Get(key).Strings()) && key == "command" {
			d.Add(compare.Widened, "changed, and may let more through", was, is)
		}
	}
}

// exactText keeps white space and the order of a list, which count in a pattern or a command.
func exactText(v *contract.Value) string {
	return v.String() + strings.Join(v.Strings(), " ")
}

func compareConditions(d *compare.Diff, before, after *gateVersion) {
	was, is := ConditionOf(before.Gate), ConditionOf(after.Gate)
	switch {
	case was == nil || is == nil: // The kind has changed, which is reported.
	case !was.Implies(is):
		d.Add(compare.Widened, "changed, and may let more through", before.When, after.When)
	case !slices.Equal(meanings(before.holder, was), meanings(after.holder, was)):
		d.Add(compare.Widened, "a label, an alias or a price that it reads changed, and may let more through", "", after.When)
	case !is.Implies(was):
		d.Add(compare.Narrowed, "tightened", before.When, after.When)
	}
}

// meanings spells out what a contract makes of the tools and entries that a condition names.
func meanings(c *contract.Contract, when *condition.Condition) (all []string) {
	for _, entry := range when.Entries {
		all = append(all, strings.Join(slices.Sorted(slices.Values(c.Enforcement.Aliases[entry.Text])), "\n"))
	}
	tools := slices.Clone(when.Tools)
	for _, counter := range when.Counters {
		tools = append(tools, counter.Tool)
	}
	for _, tool := range tools {
		all = append(all, strings.Join(slices.Sorted(slices.Values(newToolSet(c, []string{tool}).entries)), "\n"))
	}
	if when.ReadsCost {
		all = append(all, compare.Canonical(c.Field(costsField)))
	}
	return all
}

func compareSchemas(d *compare.Diff, before, after *contract.Value) {
	was, is := compare.Canonical(before), compare.Canonical(after)
	switch {
	case before == nil || after == nil || !compare.Tightens(before, after):
		d.Add(compare.Widened, "changed, and may let more through", was, is)
	case !compare.Tightens(after, before):
		d.Add(compare.Narrowed, "tightened", was, is)
	case was != is:
		d.Add(compare.Neutral, "changed", was, is)
	}
}

func compareGateEffect(d *compare.Diff, before, after contract.Gate) {
	asked, asks := before.Ask, after.Ask
	switch {
	case after.Watch && !before.Watch:
		d.Add(compare.Widened, "only watches", effectOf(asked).String(), "watch")
	case asks && !asked:
		d.Add(compare.Widened, "asks where it denied", "deny", "ask")
	case asked && !asks:
		d.Add(compare.Narrowed, "denies where it asked", "ask", "deny")
	}
}

func compareEscape(d *compare.Diff, before, after string) {
	switch after {
	case before:
	case "":
		d.Add(compare.Narrowed, "escape removed", before, "")
	default:
		d.Add(compare.Widened, "new escape", before, after)
	}
}

func compareGatedPaths(d *compare.Diff, before, after contract.Gate) {
	was, is := GateSources(before), GateSources(after)
	if was.Files && is.AnyFile && !was.AnyFile {
		d.Add(compare.Widened, "the gate no longer asks about content that it cannot see", strings.Join(before.Paths, ", "), "")
		return
	}
	if was.Files != is.Files { // It is reported with what the gate reads.
		return
	}
	wasIn, wasOut := splitGlobs(before.Paths)
	in, out := splitGlobs(after.Paths)
	compareFilter(d, wasIn, in, "gated path")
	d.Sets(wasOut, out, strings.TrimSpace, "exception", compare.Narrowed)
}

// compareFilter compares a list that narrows a gate, where empty means everything.
func compareFilter(d *compare.Diff, before, after []string, noun string) {
	switch {
	case len(before) == 0 && len(after) > 0:
		d.Add(compare.Widened, "the gate now reads only these", "", strings.Join(after, ", "))
	case len(before) > 0 && len(after) == 0:
		d.Add(compare.Narrowed, "the gate now reads all", strings.Join(before, ", "), "")
	default:
		d.Sets(before, after, strings.TrimSpace, noun, compare.Widened)
	}
}

func splitGlobs(globs []string) (in, out []string) {
	for _, glob := range globs {
		if strings.HasPrefix(glob, "!") {
			out = append(out, glob)
		} else {
			in = append(in, glob)
		}
	}
	return in, out
}
