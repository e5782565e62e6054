// Package entry reads what an author wrote as a prohibition or an approval, and
// says which acts it names and which of its parts nothing can enforce.
//
// The grammar is closed, and docs/entries.md states it in full. An entry is cut
// into lines, clauses and items. Only the items after a word that forbids are
// read as acts, so that advice and reasons stop nothing.
package entry

import (
	"strings"

	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/entry/act"
)

// Entry is what an entry's text means.
type Entry struct {
	Acts []*act.Act
	// Phrases are the parts that name no act, and that are looked for as words. Of an
	// entry with no act, all of the text is looked for too.
	Phrases []string
	// Unenforced quotes the parts that neither an act nor their words can enforce.
	Unenforced []string
	// Conditions are those that could not be read, and so excuse nothing.
	Conditions []Condition
	// Forbids is set if the text itself says so, with a word such as "never".
	Forbids bool
	// AsksFirst is set if the text lets a person allow what it forbids.
	AsksFirst bool
}

// Condition is a clause such as "unless the tests pass".
type Condition struct {
	Text string
	// IsPermission is set for one that a person's approval meets, such as "unless asked".
	IsPermission bool
	// IsQualifier is set for a word such as the "pushed" of "amend pushed commits".
	IsQualifier bool
}

// maxLength bounds the text that is read for acts. No rule is longer.
const maxLength = 8 << 10

// Prepare builds the tables that the first [Read] needs. A short-lived process can call it while it does something else.
func Prepare() {
	allWordings()
	traitsByWord()
	program.Knows("")
}

// Read reads an entry.
func Read(text string) Entry {
	text = strings.TrimSpace(text)
	if len(text) > maxLength {
		return Entry{Unenforced: []string{text}}
	}
	text = plainText(text)
	r := &reader{text: text, mayBeOfAttribution: hasAttributionWord(text)}
	if r.readSettings(text) {
		return r.entry
	}
	r.readLines(linesOf(text))
	namesNothing := len(r.entry.Acts)+len(r.entry.Phrases) == 0
	if namesNothing {
		r.entry.Conditions = nil
		r.entry.Phrases = listedPhrases(text)
		if r.entry.Phrases != nil {
			return r.entry
		}
		r.judgeWords()
		return r.entry
	}
	r.allowWhatIsAdvised()
	for _, tokens := range r.unreadParts {
		r.judgePart(tokens)
	}
	return r.entry
}

// reader gathers the meaning of one entry.
type reader struct {
	text  string
	entry Entry
	// spelt has the text of each act, so that none is added twice.
	spelt map[string]bool
	// clauses are all of the entry's.
	clauses []clause
	// unreadParts are the items that name no act.
	unreadParts [][]token
	// mayBeOfAttribution is set if the text has any word for it.
	mayBeOfAttribution bool
	// antecedents are the code and paths that "it" or "them" would refer to.
	antecedents []token
	// heading is what the line or label above forbids, for the items under it.
	heading *heading
	// lastVerbs are those of the latest span that had any.
	lastVerbs []token
	// lastActs are those of the latest span.
	lastActs []*act.Act
	// branches are those that the clause being read is about, as in "On `main`, never commit".
	branches []string
}

// heading is an opening such as "Never run:".
type heading struct{ verbs []token }

func (r *reader) add(acts ...*act.Act) {
	if r.spelt == nil {
		r.spelt = map[string]bool{}
	}
	for _, a := range acts {
		if text := a.String(); !r.spelt[text] {
			r.spelt[text] = true
			r.entry.Acts = append(r.entry.Acts, a)
		}
	}
}

// actOf reads a push to one branch as that, however the push is spelt.
func actOf(deed act.Deed) *act.Act {
	if command, isCommand := deed.(*act.Command); isCommand {
		if push, branch := command.Push(); push != nil {
			return &act.Act{Deed: push, Branches: []string{branch}}
		}
	}
	return &act.Act{Deed: deed}
}
