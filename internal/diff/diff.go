// Package diff says how an agent's authority changes between two contracts. Each
// rule compares its own fields, and the rest is compared here as prose.
package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/redact"
)

// directions are in the order of a report.
var directions = []compare.Direction{compare.Widened, compare.Review, compare.Narrowed, compare.Neutral}

// Report is all the changes, the widening ones first.
type Report struct {
	Widened bool `json:"widened"`
	// NeedsReview is set if instructions in prose changed.
	NeedsReview bool             `json:"needs_review"`
	Changes     []compare.Change `json:"changes"`
}

// Between compares two contracts. Order, comments and formatting are no change.
func Between(before, after *contract.Contract) Report {
	fields := slices.Concat(policy.Fields(after), proseGrants)
	slices.SortFunc(fields, func(a, b policy.Field) int { return cmp.Compare(a.Path, b.Path) })
	d := &compare.Diff{Before: before, After: after, Changes: []compare.Change{}}
	compared := map[string]bool{}
	for _, field := range fields {
		d.Field = field.Path
		field.Compare(d)
		compared[field.Path] = true
	}
	compareProse(d, compared, before.Field(""), after.Field(""))
	hide := redact.For(before, after)
	compareBodies(d, hide)
	slices.SortStableFunc(d.Changes, func(a, b compare.Change) int {
		return cmp.Compare(slices.Index(directions, a.Direction), slices.Index(directions, b.Direction))
	})
	report := Report{Changes: d.Changes}
	for i := range report.Changes {
		change := &report.Changes[i]
		hideSecrets(change, hide)
		report.Widened = report.Widened || change.Direction == compare.Widened
		report.NeedsReview = report.NeedsReview || change.Direction == compare.Review
	}
	return report
}

func hideSecrets(change *compare.Change, hide func(string) string) {
	key := change.Field[strings.LastIndexByte(change.Field, '.')+1:]
	change.Field = hide(change.Field)
	change.Old = secret.HideUnder(key, hide(change.Old))
	change.New = secret.HideUnder(key, hide(change.New))
}
