package policy

import (
	"slices"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/entry"
)

// Verdict says what one entry stops.
type Verdict struct {
	// Stops are the acts of the entry and its aliases, each spelt as an entry.
	Stops []string
	// Words are those of its spellings and parts that name no act, and are looked for as they are.
	Words []string
	// Unenforced are the parts that nothing can enforce, and Ignored the conditions that excuse nothing.
	Unenforced, Ignored []string
}

// IsProse reports an entry of which nothing is enforced.
func (v *Verdict) IsProse() bool { return len(v.Stops)+len(v.Words) == 0 }

// VerdictOn reads an entry of a contract, with its aliases. Under an entry that asks, "unless asked" is kept to.
func VerdictOn(c *contract.Contract, text string, asks bool) Verdict {
	var v Verdict
	aliases := c.Enforcement.Aliases[text]
	for i, spelling := range append([]string{text}, aliases...) {
		read := entry.Read(spelling)
		for _, a := range read.Acts {
			if !slices.Contains(v.Stops, a.String()) {
				v.Stops = append(v.Stops, a.String())
			}
		}
		if len(read.Acts)+len(read.Unenforced) == 0 {
			v.Words = append(v.Words, spelling)
		}
		v.Words = append(v.Words, slices.DeleteFunc(read.Phrases, func(p string) bool { return slices.Contains(read.Unenforced, p) })...)
		if i > 0 || len(aliases) == 0 { // Its aliases say what the entry itself means.
			v.Unenforced = append(v.Unenforced, read.Unenforced...)
		}
		for _, condition := range read.Conditions {
			if !condition.IsPermission || !asks {
				v.Ignored = append(v.Ignored, condition.Text)
			}
		}
	}
	return v
}

// Unenforced returns the entries of one file of which some part, or all, cannot be enforced.
func Unenforced(c *contract.Contract) (clauses []Clause) {
	for _, spelling := range Spellings(c) {
		if spelling.Alias >= 0 {
			continue
		}
		if verdict := VerdictOn(c, spelling.Entry, spelling.Effect == Ask); len(verdict.Unenforced) > 0 {
			clauses = append(clauses, Clause{Value: c.Field(spelling.Field()), Entries: verdict.Unenforced})
		}
	}
	return clauses
}
