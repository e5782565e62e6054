package policy

import (
	"slices"
	"strconv"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy/compare"
)

// Field is a part of a contract that a rule enforces.
type Field struct {
	Path string
	Enforcement
	// Implied is what holds when the contract leaves the field out, if that is worth saying.
	Implied string
	// Grant is set where some value holds the agent to nothing.
	Grant Grant
	// Clauses is set where the parts of the field's value are not all enforced alike.
	Clauses func(*contract.Value) []Clause
	// IsSummed is set if one value holds for the agent, worked out from all its layers. Compare is then called once.
	IsSummed bool
	// IsItemized is set if each of its entries restricts by itself, so that another file may take over any one.
	IsItemized bool
	// IsTerm is set if it only says what this file's other fields mean.
	IsTerm bool
	// With are the fields that this one's meaning depends on.
	With []string
	// Compare reports how the field changes between two contracts.
	Compare func(*compare.Diff)
}

// Enforcement says how an agent is held to a clause. The zero value is prose.
type Enforcement struct {
	Rule, Effect string
	// Needs is what the caller must supply for the rule to apply.
	Needs string
}

// Grant is a value that lifts a check, and so is neither enforced nor prose.
type Grant struct {
	// IsGiven reports whether the field has such a value. It is nil if none is.
	IsGiven func(*contract.Value) bool
	Effect  string
}

func isTrue(v *contract.Value) bool  { return v.Text == "true" }
func isFalse(v *contract.Value) bool { return v.Text == "false" }

func isZero(v *contract.Value) bool {
	number, err := strconv.ParseFloat(v.Text, 64)
	return err == nil && number == 0
}

func hasWildcard(v *contract.Value) bool { return slices.Contains(v.Strings(), "*") }

// Clause is some entries of a contract, and how they are enforced.
type Clause struct {
	// Value is where they stand.
	Value   *contract.Value
	Entries []string
	// Verdicts has one for each entry of a list of prohibitions or approvals.
	Verdicts []Verdict
	Enforcement
}

const needsCall = "a tool call"

// item returns the path of one item of a list.
func item(list string, index int) string { return list + "[" + strconv.Itoa(index) + "]" }
