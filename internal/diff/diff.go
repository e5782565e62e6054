// Package diff says how an agent's authority changes between two contracts. Each
// rule compares its own fields, and the rest is compared here as prose.
package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/secret"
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

// Between compares two contracts, with their parents. Order, comments and formatting are no change.
// The two are taken to stand in the same directory.
func Between(before, after *contract.Contract) Report {
	return compareVersions(version{agent: before}, version{agent: after}, newMemo())
}

// BetweenFiles is [Between] for two paths.
func BetweenFiles(oldPath, newPath string) (Report, error) {
	before, err := contract.Load(oldPath)
	if err != nil {
		return Report{}, err
	}
	after, err := contract.Load(newPath)
	if err != nil {
		return Report{}, err
	}
	return Between(before, after), nil
}

// Outcome returns what a CI job goes by.
func (r Report) Outcome() (widened, needsReview bool) { return r.Widened, r.NeedsReview }

func compareVersions(before, after version, known *memo) Report {
	c := &comparison{before: before, after: after, hide: redact.For(before.agent, after.agent), memo: known}
	changes := []compare.Change{}
	c.paired = c.pairs()
	for _, p := range c.paired {
		changes = append(changes, c.changesIn(p)...)
	}
	return reportOf(changes, c.hide)
}

func reportOf(changes []compare.Change, hide func(string) string) Report {
	slices.SortStableFunc(changes, func(a, b compare.Change) int {
		return cmp.Compare(slices.Index(directions, a.Direction), slices.Index(directions, b.Direction))
	})
	report := Report{Changes: changes}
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
	change.Field, change.File, change.What = hide(change.Field), hide(change.File), hide(change.What)
	change.Old = secret.HideUnder(key, hide(change.Old))
	change.New = secret.HideUnder(key, hide(change.New))
}
