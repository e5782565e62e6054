package employee

import (
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/docs/explain"
)

// Explanation is a summary of an agent and every clause of its contract, without
// secrets. As JSON it is what `employee explain --json` prints.
type Explanation struct {
	Name    string   `json:"name"`
	Summary []Fact   `json:"summary"`
	Clauses []Clause `json:"clauses"`
}

// Fact is one line of a summary, such as the role or the budget.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Clause is a field's entries, and whether code holds the agent to them.
type Clause struct {
	Field string `json:"field"`
	// File is the parent that it is inherited from, as a path from the contract's directory, or "".
	File string `json:"file,omitempty"`
	// Line is 0 for a default that the contract does not state.
	Line    int      `json:"line,omitempty"`
	Entries []string `json:"entries"`
	// Enforced is false for prose, which only the prompt carries, and for a grant.
	Enforced bool `json:"enforced"`
	// Granted is set for a value that lifts a check, such as can_modify_permissions: true.
	Granted bool `json:"granted,omitempty"`
	// Rule is the id in a decision's reasons, and Effect says in words what it does.
	Rule   string `json:"rule,omitempty"`
	Effect string `json:"effect,omitempty"`
	// Needs is what a request must carry for the rule to apply.
	Needs string `json:"needs,omitempty"`
	// Verdicts has one for each entry of a list of prohibitions or approvals.
	Verdicts []Verdict `json:"verdicts,omitempty"`
}

// Verdict says what one prohibition or approval stops in a tool call.
type Verdict struct {
	Entry string `json:"entry"`
	// Stops are its acts, each spelt as an entry that means the same.
	Stops []string `json:"stops"`
	// WordsOnly is set if it names no act.
	WordsOnly bool `json:"words_only"`
	// Words are the parts and aliases that are looked for as they are.
	Words []string `json:"words,omitempty"`
	// Unenforced are the parts that nothing can enforce.
	Unenforced []string `json:"unenforced,omitempty"`
	// IgnoredConditions are those that excuse nothing, such as "unless asked".
	IgnoredConditions []string `json:"ignored_conditions,omitempty"`
}

// Explain says which clauses of a contract are enforced, and which are only prose.
// An invalid one gives a [*contract.InvalidError].
func Explain(path string) (Explanation, error) {
	c, err := contract.Load(path)
	if err != nil {
		return Explanation{}, err
	}
	found := explain.Of(c)
	x := Explanation{Name: found.Name}
	for _, fact := range found.Summary {
		x.Summary = append(x.Summary, Fact(fact))
	}
	for _, clause := range found.Clauses {
		x.Clauses = append(x.Clauses, clauseOf(clause))
	}
	return x, nil
}

func clauseOf(c explain.Clause) Clause {
	clause := Clause{Field: c.Field, File: c.File, Line: c.Line, Entries: c.Entries, Enforced: c.Enforced, Granted: c.Granted, Rule: c.Rule, Effect: c.Effect, Needs: c.Needs}
	for _, verdict := range c.Verdicts {
		clause.Verdicts = append(clause.Verdicts, Verdict(verdict))
	}
	return clause
}
