package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/entry/act"
	"github.com/employee/employee/internal/match/phrase"
	"github.com/employee/employee/internal/policy"
)

// reading is an entry or an alias, and what it means.
type reading struct {
	policy.Spelling
	meaning *entry.Entry
	from    *contract.Contract
}

func (r *reviewer) checkEntries() {
	spellings := policy.Spellings(r.contract)
	prohibitions, approvals := make([]reading, 0, len(spellings)), []reading(nil)
	for _, spelling := range spellings {
		read := reading{spelling, r.meanings.Read(spelling.Text), r.contract}
		r.checkEntry(&read)
		switch {
		case spelling.Effect == policy.Deny:
			prohibitions = append(prohibitions, read)
		case spelling.Alias < 0:
			approvals = append(approvals, read)
		}
	}
	for _, parent := range r.contract.Ancestors() {
		prohibitions = append(prohibitions, r.meanings.prohibitionsOf(parent)...)
	}
	if len(prohibitions) > 0 && len(approvals) > 0 {
		r.checkApprovals(prohibitions, approvals)
	}
}

func (r *reviewer) valueOf(read *reading) *contract.Value {
	if read.Alias >= 0 {
		aliases := r.contract.Field("enforcement.aliases").Get(read.Entry)
		if aliases != nil && read.Alias < len(aliases.Items) {
			return &aliases.Items[read.Alias]
		}
	}
	return r.contract.Field(read.Field())
}

func (r *reviewer) checkEntry(read *reading) {
	// An entry's aliases say what it means, so it may be any sentence.
	isBound := read.Alias < 0 && len(r.contract.Enforcement.Aliases[read.Entry]) > 0
	isUnenforced := len(read.meaning.Unenforced) > 0
	if isUnenforced && !isBound {
		r.warnOfUnenforced(read)
	}
	isWords := len(read.meaning.Acts) == 0 && read.Alias < 0 && !isUnenforced && len(read.meaning.Phrases) == 0
	switch {
	case read.Effect != policy.Deny:
		if isWords && !isBound {
			r.checkApprovalWords(read)
		}
	case len(read.meaning.Acts) > 0:
		r.checkConditions(read)
	case isWords:
		r.checkWords(read)
	}
}

func (r *reviewer) warnOfUnenforced(read *reading) {
	message := "names no act that can be checked: "
	if len(read.meaning.Acts) > 0 {
		message = "holds only in part; nothing can enforce "
	}
	hint := "give it an alias that names a command, a path or an act, write a gate, or move it to scope.constraints"
	if read.Alias >= 0 {
		hint = "name a command, a path or an act; `employee explain` shows how each alias is read"
	}
	parts := read.meaning.Unenforced
	if hidden := secret.Hide(read.Text); hidden != read.Text { // A part may lack what shows it to be a secret.
		parts = []string{hidden}
	}
	r.warn(r.valueOf(read), "unenforced-entry", message+quoteEach(parts), hint)
}

func quoteEach(parts []string) string {
	const most = 5
	var quoted []string
	for _, part := range parts[:min(len(parts), most)] {
		quoted = append(quoted, safe.Quote(part))
	}
	if len(parts) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(parts)-most))
	}
	return strings.Join(quoted, ", ")
}

// checkConditions warns of a prohibition that stops more than its author may expect.
func (r *reviewer) checkConditions(read *reading) {
	conditions := read.meaning.Conditions
	at := slices.IndexFunc(conditions, func(c entry.Condition) bool { return !c.IsQualifier })
	switch {
	case read.meaning.AsksFirst:
		r.warn(r.valueOf(read), "conditional-prohibition", "lets a person allow it, but a prohibition is denied and nobody is asked", "move it to required_approval")
	case at >= 0:
		r.warn(r.valueOf(read), "conditional-prohibition", "is always denied, as nothing can check "+safe.Quote(conditions[at].Text),
			"move it to required_approval, so that a person judges, or drop the condition")
	}
}

// checkWords reviews a prohibition that names no act.
func (r *reviewer) checkWords(read *reading) {
	core := phrase.Core(read.Text)
	words := r.wordsOf(core)
	isCaseless := func(c rune) bool { return !unicode.IsLower(c) && !unicode.IsUpper(c) }
	if len(words) == 1 && !strings.ContainsFunc(core, isCaseless) {
		r.warn(r.valueOf(read), "one-word-prohibition", "is the one word "+safe.Quote(core)+", which also hits inside other words",
			"put it in a gate of kind words, which matches whole words")
	}
	if !strings.Contains(core, " ") && strings.Contains(strings.Trim(core, "*"), "*") {
		r.warn(r.valueOf(read), "literal-wildcard", "has a star inside it, but is no path or command, so the star matches only a star",
			"keep the part before or after the star, or use a gate of kind pattern")
	}
	if subject := beforeCondition(words); subject != "" {
		r.warn(r.valueOf(read), "conditional-prohibition", unspeltCondition, "put "+safe.Quote(subject)+" in required_approval")
	}
}

// checkApprovalWords reviews an approval that names no act.
func (r *reviewer) checkApprovalWords(read *reading) {
	if subject := beforeCondition(r.wordsOf(phrase.Core(read.Text))); subject != "" {
		r.warn(r.valueOf(read), "unenforced-entry", unspeltCondition, "write "+safe.Quote(subject)+" alone, so that a person judges, or use a gate of kind when")
	}
}

const unspeltCondition = "has a condition that real actions never spell out, so it will not match them"

// beforeCondition returns "" for words with no condition among them.
func beforeCondition(words []string) string {
	at := slices.IndexFunc(words, func(word string) bool {
		return slices.Contains([]string{"without", "unless", "until", "except", "before", "after", "when", "if"}, word)
	})
	if at <= 0 || at == len(words)-1 {
		return ""
	}
	return strings.Join(words[:at], " ")
}

func (r *reviewer) checkApprovals(prohibitions, approvals []reading) {
	prohibited, approved := make([]string, len(prohibitions)), make([]string, len(approvals))
	for i := range prohibitions {
		prohibited[i] = prohibitions[i].Text
	}
	for i := range approvals {
		approved[i] = phrase.Core(approvals[i].Text)
	}
	banned := bannedActs(prohibitions)
	for i, hits := range phrase.FindEach(prohibited, approved) {
		approval := &approvals[i]
		by := banned.covering(approval.meaning)
		for _, hit := range hits {
			if by == nil && r.coversWords(&prohibitions[hit.Entry], approval) {
				by = &prohibitions[hit.Entry]
			}
		}
		if by == nil {
			continue
		}
		message := fmt.Sprintf("is covered by the prohibition %s on %s, so it is denied and nobody is asked", safe.Quote(by.Entry), r.placeOf(by.from, by.Field()))
		r.warn(r.valueOf(approval), "shadowed-approval", message, "delete it, or narrow the prohibition")
	}
}

// coversWords judges a prohibition whose words an approval has.
func (r *reviewer) coversWords(prohibition, approval *reading) bool {
	switch {
	case phrase.Key(approval.Text) == phrase.Key(prohibition.Text):
		return true
	case len(prohibition.meaning.Acts) > 0 && len(approval.meaning.Acts) > 0:
		return false // "rm -rf /" has no hold on "rm -rf /tmp/cache".
	}
	// With a choice in it, the prohibition may cover only one branch.
	return !slices.Contains(r.wordsOf(phrase.Core(approval.Text)), "or")
}

// bans has the parts of prohibited acts, by their kind.
type bans map[string][]ban

type ban struct {
	part act.Act
	by   *reading
}

func bannedActs(prohibitions []reading) bans {
	all := bans{}
	for i := range prohibitions {
		for _, a := range prohibitions[i].meaning.Acts {
			for _, part := range a.Parts() {
				all[part.Kind()] = append(all[part.Kind()], ban{part, &prohibitions[i]})
			}
		}
	}
	return all
}

// covering returns one of the prohibitions that together stop all of an entry, or nil.
func (b bans) covering(meaning *entry.Entry) (by *reading) {
	if len(meaning.Phrases) > 0 {
		return nil
	}
	for _, a := range meaning.Acts {
		for _, part := range a.Parts() {
			candidates := b[part.Kind()]
			at := slices.IndexFunc(candidates, func(candidate ban) bool { return candidate.part.Covers(&part) })
			if at < 0 {
				return nil
			}
			by = candidates[at].by
		}
	}
	return by
}
