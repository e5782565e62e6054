package explain

import (
	"slices"

	"github.com/employee/employee/internal/policy"
)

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
	// IgnoredConditions are those that excuse nothing.
	IgnoredConditions []string `json:"ignored_conditions,omitempty"`
}

func verdictOf(entry string, v policy.Verdict) Verdict {
	return Verdict{
		Entry: entry, Stops: append([]string{}, v.Stops...), WordsOnly: len(v.Stops) == 0,
		Words:      slices.DeleteFunc(v.Words, func(words string) bool { return words == entry }),
		Unenforced: v.Unenforced, IgnoredConditions: v.Ignored,
	}
}

func (v *Verdict) clean(shown func(string) string) {
	v.Entry = shown(v.Entry)
	for _, texts := range [...][]string{v.Stops, v.Words, v.Unenforced, v.IgnoredConditions} {
		for i, text := range texts {
			texts[i] = shown(text)
		}
	}
}

// Note is one line of a verdict.
type Note struct {
	// Label is our own words, and Text the contract's or "".
	Label, Text string
	IsWarning   bool
}

// Notes returns the lines that go under one of a clause's entries.
func (c Clause) Notes(entry int) (notes []Note) {
	if len(c.Verdicts) == 0 {
		return nil
	}
	v := c.Verdicts[entry]
	add := func(label string, texts []string, isWarning bool) {
		for _, text := range texts {
			notes = append(notes, Note{label, text, isWarning})
		}
	}
	if !c.Enforced {
		return []Note{{Label: "words only, which no request is likely to spell out", IsWarning: true}}
	}
	if v.WordsOnly {
		notes = append(notes, Note{Label: "words only, in this order in any text of a call, or in any order in a tool's name"})
	}
	add("stops:", v.Stops, false)
	add("words:", v.Words, false)
	add("not enforced:", v.Unenforced, true)
	add("always stopped, as this cannot be checked:", v.IgnoredConditions, true)
	return notes
}
