package employee

import (
	"github.com/employee/employee/internal/diff"
	"github.com/employee/employee/internal/policy/compare"
)

// Comparison is how an agent's authority differs between two contracts, without
// secrets. As JSON it is what `employee diff --format json` prints.
type Comparison struct {
	// Widened is set if some change lets the agent do more, or is not known to be safe.
	Widened bool `json:"widened"`
	// NeedsReview is set if instructions in prose changed.
	NeedsReview bool `json:"needs_review"`
	// Changes has the widening ones first.
	Changes []Change `json:"changes"`
}

// Change is one difference.
type Change struct {
	Direction Direction `json:"direction"`
	Field     string    `json:"field"`
	// What says what happened to the field, such as "raised".
	What string `json:"what"`
	// Old is "" for something added, and New for something removed.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// File is the parent in which it changed, as a path from the contract's directory, or "".
	File string `json:"file,omitempty"`
	// HeldBy is set if the change is neutral because another file makes up for it: a parent, or "." for the contract itself.
	HeldBy string `json:"held_by,omitempty"`
}

// Direction is what a change does to authority.
type Direction string

// The directions. Review is for instructions in prose, whose effect only a reader can judge.
const (
	Widened  = Direction(compare.Widened)
	Narrowed = Direction(compare.Narrowed)
	Review   = Direction(compare.Review)
	Neutral  = Direction(compare.Neutral)
)

// Diff compares two contracts, with their parents. Order, comments and formatting are no change.
// An invalid one gives a [*contract.InvalidError].
func Diff(oldPath, newPath string) (Comparison, error) {
	report, err := diff.BetweenFiles(oldPath, newPath)
	if err != nil {
		return Comparison{}, err
	}
	comparison := Comparison{Widened: report.Widened, NeedsReview: report.NeedsReview, Changes: []Change{}}
	for _, c := range report.Changes {
		comparison.Changes = append(comparison.Changes, Change{Direction(c.Direction), c.Field, c.What, c.Old, c.New, c.File, c.HeldBy})
	}
	return comparison, nil
}
