package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/compare"
)

// proseGrants are fields that no code enforces, but whose change a reviewer must see.
var proseGrants = []policy.Field{
	{Path: "permissions.admin_permissions", IsTerm: true, Compare: compareSwitch},
	{Path: "permissions.can_invite_users", IsTerm: true, Compare: compareSwitch},
	{Path: "permissions.data_access", IsTerm: true, Compare: compareGrants},
	{Path: "permissions.system_access", IsTerm: true, Compare: compareGrants},
	{Path: "scope.constraints", IsItemized: true, Compare: compareConstraints},
}

func compareSwitch(d *compare.Diff) {
	d.Toggle(compare.IsTrue, "granted, in prose", "withdrawn, in prose")
}

func compareGrants(d *compare.Diff) {
	before, after := d.Lists()
	d.Sets(before, after, compare.Collapse, "prose grant", compare.Narrowed)
}

func compareConstraints(d *compare.Diff) {
	before, after := d.Lists()
	d.Sets(before, after, compare.Collapse, "prose constraint", compare.Widened)
}

// instructions are the fields whose prose the prompt gives to the model as what to do.
var instructions = []string{"mission", "operating_policy", "principles"}

// compareProse reports the changes to the fields that have no comparison of their own.
func compareProse(d *compare.Diff, before, after *contract.Value) {
	d.Field = cmp.Or(before, after).Path()
	bothAre := func(kind contract.Kind) bool {
		return (before == nil || before.Kind == kind) && (after == nil || after.Kind == kind)
	}
	direction := compare.Neutral
	if section, _, _ := strings.Cut(d.Field, "."); slices.Contains(instructions, section) {
		direction = compare.Review
	}
	switch {
	case fieldsOf()[d.Field].Compare != nil:
	case bothAre(contract.Object):
		was, is := compare.Members(before), compare.Members(after)
		for _, key := range compare.Keys(was, is) {
			compareProse(d, was[key], is[key])
		}
	case bothAre(contract.Array):
		first := len(d.Changes)
		d.Sets(compare.Items(before), compare.Items(after), compare.Collapse, "entry", direction)
		if d.Field == "integration.services" { // They hold connection strings.
			for i := first; i < len(d.Changes); i++ {
				d.Changes[i].Old, d.Changes[i].New = "", ""
			}
		}
	default:
		was, is := compare.Collapse(compare.Canonical(before)), compare.Collapse(compare.Canonical(after))
		if was != is {
			d.Add(direction, "changed", was, is)
		}
	}
}
