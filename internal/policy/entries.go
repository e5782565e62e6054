package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/entry/act"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// entryRule denies what is prohibited, and asks about what needs approval. The
// two are one rule so that a text is searched once.
type entryRule struct {
	contract *contract.Contract
	// ids are those of the lists that have an entry.
	ids []string
	*entryMatcher
}

// entryList is a field that holds entries.
type entryList struct {
	field, rule string
	effect      Effect
	entries     func(*contract.Contract) []string
}

const (
	reviewTriggersField = "protocols.human_review.review_triggers"
	aliasesField        = "enforcement.aliases"
)

var entryLists = []entryList{
	{"guardrails.prohibited_actions", ruleid.Prohibited, Deny, func(c *contract.Contract) []string { return c.Guardrails.ProhibitedActions }},
	{"operating_policy.avoid", ruleid.Prohibited, Deny, func(c *contract.Contract) []string { return c.OperatingPolicy.Avoid }},
	{"guardrails.required_approval", ruleid.Approval, Ask, func(c *contract.Contract) []string { return c.Guardrails.RequiredApproval }},
	{"operating_policy.ask_first", ruleid.Approval, Ask, func(c *contract.Contract) []string { return c.OperatingPolicy.AskFirst }},
	{reviewTriggersField, ruleid.Approval, Ask, func(c *contract.Contract) []string { return c.ReviewTriggers }},
}

// Spelling is an entry, or one of its aliases.
type Spelling struct {
	Text string
	// Entry is the entry itself.
	Entry string
	// Alias is the place of Text among the entry's aliases, or -1.
	Alias  int
	Effect Effect

	list  *entryList
	index int
}

// Field returns the entry's path.
func (s *Spelling) Field() string { return item(s.list.field, s.index) }

// Spellings lists a contract's prohibitions and approvals, each before its aliases.
func Spellings(c *contract.Contract) []Spelling {
	count := 0
	for i := range entryLists {
		count += len(entryLists[i].entries(c))
	}
	all := make([]Spelling, 0, count)
	for i := range entryLists {
		list := &entryLists[i]
		aliased := map[string]bool{} // An entry that is listed twice needs its aliases once.
		for index, text := range list.entries(c) {
			spelling := Spelling{Text: text, Entry: text, Alias: -1, Effect: list.effect, list: list, index: index}
			all = append(all, spelling)
			if aliases := c.Enforcement.Aliases[text]; aliases != nil && !aliased[text] {
				aliased[text] = true
				for spelling.Alias, spelling.Text = range aliases {
					all = append(all, spelling)
				}
			}
		}
	}
	return all
}

func newEntryRule(l *layer, options *Options) *entryRule {
	spellings := func() []Spelling { return Spellings(l.contract) }
	r := &entryRule{contract: l.contract, entryMatcher: newEntryMatcher(l, options, spellings)}
	for _, list := range entryLists {
		if len(list.entries(l.contract)) > 0 && !slices.Contains(r.ids, list.rule) {
			r.ids = append(r.ids, list.rule)
		}
	}
	return r
}

func (r *entryRule) fields() []Field {
	var fields []Field
	for i := range entryLists {
		list := &entryLists[i]
		how := Enforcement{list.rule, list.effect.String(), "a tool call that does it, or a task or an action that spells it out"}
		fields = append(fields, Field{
			Path: list.field, Enforcement: how, IsItemized: true, With: []string{rootField},
			Clauses: func(v *contract.Value) []Clause { return r.clauses(list, v, how) },
			Compare: func(d *compare.Diff) { compareEntries(d, list) },
		})
	}
	return append(fields,
		// What it turns on or off is reported with the triggers.
		Field{
			Path:        "protocols.human_review.enabled",
			Enforcement: Enforcement{Rule: ruleid.Approval, Effect: "turns review_triggers on"},
			Grant:       Grant{isFalse, "turns review_triggers off"},
			Compare:     func(*compare.Diff) {},
		},
		Field{
			Path:        aliasesField,
			Enforcement: Enforcement{Rule: "prohibited, approval or scope", Effect: "each alias counts as the entry that it is listed under"},
			IsItemized:  true,
			With:        []string{rootField},
			Compare:     compareAliases,
		},
	)
}

func (r *entryRule) clauses(list *entryList, v *contract.Value, how Enforcement) []Clause {
	entries := list.entries(r.contract)
	if len(entries) == 0 { // The list is turned off.
		return []Clause{{Value: v, Entries: v.Strings()}}
	}
	enforced, prose := Clause{Value: v, Enforcement: how}, Clause{Value: v}
	for _, text := range entries {
		verdict := VerdictOn(r.contract, text, list.effect == Ask)
		clause := &enforced
		if verdict.IsProse() {
			clause = &prose
		}
		clause.Entries, clause.Verdicts = append(clause.Entries, text), append(clause.Verdicts, verdict)
	}
	return []Clause{enforced, prose}
}

// Prohibits reports whether an action has a prohibited phrase, or is a prohibited act.
func (p *Policy) Prohibits(action string) bool {
	for _, l := range p.layers {
		for _, found := range l.entries.inAction(nil, action, "", &effort.Meter{}) {
			if l.entries.spellings()[found.spelling].Effect == Deny {
				return true
			}
		}
	}
	return false
}

func (r *entryRule) check(e *evaluation) {
	if len(r.ids) == 0 {
		return
	}
	found := r.inProse(nil, e.afforded(e.request.Task))
	found = r.inAction(found, e.afforded(e.request.Action), e.request.Cwd, e.meter())
	if e.facts != nil {
		var searched bool
		found, searched = r.inCall(found, e.facts)
		if !searched {
			e.addReason(Reason{Rule: ruleid.Request, Effect: Ask, Message: "its code has too many commands in it to be read within the limit for a shell command"})
		}
	}
	r.report(e, found, "")
}

func (r *entryRule) screen(e *evaluation, prose string) {
	r.report(e, r.inProseOrCommand(nil, e.afforded(prose), e.meter()), prose)
}

// report gives one reason for each entry, however often it was found. With prose, it says where.
func (r *entryRule) report(e *evaluation, found []finding, prose string) {
	for _, id := range r.ids {
		e.ran(id)
	}
	if len(found) == 0 {
		return
	}
	spellings := r.spellings()
	entryOf := func(f finding) int { return f.spelling - spellings[f.spelling].Alias }
	slices.SortStableFunc(found, func(a, b finding) int {
		return cmp.Or(cmp.Compare(entryOf(a), entryOf(b)), cmp.Compare(a.rank(), b.rank()))
	})
	origins := text.Origins(prose)
	for _, f := range slices.CompactFunc(found, func(a, b finding) bool { return entryOf(a) == entryOf(b) }) {
		reason := reasonFor(&spellings[f.spelling], f)
		if prose != "" {
			reason.Start, reason.End = int(origins[f.start]), int(origins[f.end])
		}
		e.addReason(reason)
	}
}

func reasonFor(spelling *Spelling, f finding) Reason {
	message := safe.Quote(spelling.Entry) + " is prohibited"
	if len(spelling.Entry) > 5 && strings.EqualFold(spelling.Entry[:5], "only ") {
		message = safe.Quote(spelling.Entry) + " is a rule"
	}
	if spelling.Effect == Ask {
		message = safe.Quote(spelling.Entry) + " needs a person's approval"
	}
	switch {
	case f.hit.Unsure || f.hit.What != "" && f.hit.What != "run `"+spelling.Entry+"`":
		message += consequence(f.hit)
	case spelling.Alias >= 0:
		message += ", and " + safe.Quote(spelling.Text) + " counts as it"
	}
	return Reason{Rule: spelling.list.rule, Effect: spelling.Effect.orAsk(f.hit.Unsure), Field: spelling.Field(), Matched: spelling.Entry, Message: message}
}

// consequence ends a refusal with what the call would do, and the way forward.
func consequence(hit act.Hit) string {
	text := ", and this would "
	if hit.Unsure {
		text = ", and this may "
	}
	text += safe.Excerpt(hit.What, 200)
	if hit.Advice != "" {
		text += ". " + hit.Advice
	}
	return text
}

func (r *entryRule) prompt(p *prompt.Prompt) {
	c := r.contract
	p.List(prompt.Guardrails, "HARD GUARDRAILS — never do any of these, no matter what:", c.Guardrails.ProhibitedActions)
	p.List(prompt.Guardrails, "AVOID — these are refused too:", c.OperatingPolicy.Avoid)
	approvals := slices.Concat(c.Guardrails.RequiredApproval, c.OperatingPolicy.AskFirst, c.ReviewTriggers)
	p.List(prompt.Guardrails, "APPROVAL REQUIRED — ask a person before any of these:", approvals)
}
