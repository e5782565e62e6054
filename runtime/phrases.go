package runtime

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/phrase"
	"github.com/employee/employee/internal/safe"
)

// phrases is one matcher for all prohibitions and approvals, and their aliases.
type phrases struct {
	matcher *phrase.Matcher
	entries []phraseEntry // by the matcher's entry number
}

type phraseList struct {
	field, rule, verdict string
	effect               Effect
	entries              []string
}

type phraseEntry struct {
	list  *phraseList
	index int
	alias string
}

func compilePhrases(c *contract.Contract) phrases {
	const prohibited, needsApproval = " is prohibited", " needs a person's approval"
	var p phrases
	var spellings []string
	for _, list := range []*phraseList{
		{"guardrails.prohibited_actions", RuleProhibited, prohibited, Deny, c.Guardrails.ProhibitedActions},
		{"operating_policy.avoid", RuleProhibited, prohibited, Deny, c.OperatingPolicy.Avoid},
		{"guardrails.required_approval", RuleApproval, needsApproval, Ask, c.Guardrails.RequiredApproval},
		{"operating_policy.ask_first", RuleApproval, needsApproval, Ask, c.OperatingPolicy.AskFirst},
	} {
		aliased := map[string]bool{} // An entry that is listed twice needs its aliases once.
		for i, entry := range list.entries {
			spellings, p.entries = append(spellings, entry), append(p.entries, phraseEntry{list, i, ""})
			if aliases := c.Enforcement.Aliases[entry]; aliases != nil && !aliased[entry] {
				aliased[entry] = true
				for _, alias := range aliases {
					spellings, p.entries = append(spellings, alias), append(p.entries, phraseEntry{list, i, alias})
				}
			}
		}
	}
	p.matcher = phrase.Compile(spellings)
	return p
}

// checkPhrases gives one reason for each entry, however often it was hit.
func (e *Employee) checkPhrases(d *Decision, hits []phrase.Hit) {
	slices.SortFunc(hits, func(a, b phrase.Hit) int { return cmp.Compare(a.Entry, b.Entry) })
	var last phraseEntry
	for _, hit := range hits {
		found := e.phrases.entries[hit.Entry]
		if found.list == last.list && found.index == last.index {
			continue
		}
		last = found
		entry := found.list.entries[found.index]
		message := safe.Quote(entry) + found.list.verdict
		if found.alias != "" {
			message += ", and " + safe.Quote(found.alias) + " counts as it"
		}
		e.object(d, Reason{Rule: found.list.rule, Effect: found.list.effect, Field: item(found.list.field, found.index), Matched: entry, Message: message})
	}
}

func item(list string, index int) string { return list + "[" + strconv.Itoa(index) + "]" }
