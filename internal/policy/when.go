package policy

import (
	"errors"
	"slices"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/condition"
	"github.com/employee/employee/internal/policy/prompt"
)

// checkWhen fires a gate whose condition holds, or cannot be told.
func (r *gateRule) checkWhen(e *evaluation, g *mountedGate) {
	e.firings.passed(g.ID, "")
	e.asked.evaluation, e.asked.rule, e.asked.readHistory = e, r, false
	holds, err := g.when.Holds(&e.asked, e.meterFor(g))
	if !holds && err == nil {
		if e.asked.readHistory {
			e.quietGates = append(e.quietGates, quietGate{r, g})
		}
		return
	}
	reason := Reason{Rule: g.ID, Effect: effectOf(g.Ask).orAsk(errors.Is(err, condition.ErrUnsure)), Field: g.field}
	reason.Message = prompt.OneLine(g.Why) + " Its condition holds: " + g.whenText
	if err != nil {
		reason.Message = prompt.OneLine(g.Why) + " The gate cannot tell whether " + g.whenText + ": " + safe.Excerpt(err.Error(), 300)
	}
	if e.asked.readHistory && e.asked.failure != nil && !g.Watch { // Even a gate that only asks denies when it is broken.
		reason.Effect = Deny
		e.decision.Failure = e.asked.failure
	}
	e.addFinding(g, reason, "", "")
}

// askedRequest is the request as a condition sees it. It works out each answer once.
type askedRequest struct {
	evaluation *evaluation
	rule       *gateRule
	// answers has what the request does of the entries of answersOf.
	answers   map[string]answer
	answersOf *gateRule
	// history is nil until it is read, and failure is why it could not be.
	history *budget.History
	failure error
	// readHistory is set if the latest condition asked for it.
	readHistory bool
}

// answer says whether a request matches an entry, and whether a step of it does.
// A task only describes work, so nothing was done by admitting it.
type answer struct{ matches, does condition.Answer }

func (a *askedRequest) Tool() (name, bare string) {
	if facts := a.evaluation.facts; facts != nil {
		return facts.Tool.Name, facts.Tool.Bare
	}
	return "", ""
}

func (a *askedRequest) Input() string {
	if facts := a.evaluation.facts; facts != nil {
		return facts.Input
	}
	return ""
}

func (a *askedRequest) Context() string     { return string(a.evaluation.request.Context) }
func (a *askedRequest) Cost() budget.Amount { return a.evaluation.cost }

func (a *askedRequest) Now() time.Time {
	a.evaluation.decision.ReadClock = true
	return a.rule.options.Now().In(a.evaluation.policy.zone)
}

func (a *askedRequest) Does(entry string) condition.Answer { return a.answerOn(entry).matches }

func (a *askedRequest) answerOn(entry string) answer {
	if a.answersOf != a.rule {
		a.answersOf, a.answers = a.rule, a.rule.answers(a.evaluation)
	}
	return a.answers[entry]
}

var errNoTask = errors.New("the request has no task_id, by which history is kept")

func (a *askedRequest) History() (budget.History, error) {
	e := a.evaluation
	a.readHistory = true
	if e.request.TaskID == "" {
		return budget.History{}, errNoTask
	}
	if a.history == nil {
		history, err := e.policy.budget.History(e.ctx, e.request.TaskID)
		a.history, a.failure = &history, err
	}
	return *a.history, a.failure
}

// conditionSpellings lists the entries that some conditions name, each before its aliases.
func conditionSpellings(c *contract.Contract, gates []*mountedGate) (all []Spelling) {
	for _, g := range gates {
		if g.when == nil {
			continue
		}
		for _, entry := range g.when.Entries {
			if slices.ContainsFunc(all, func(s Spelling) bool { return s.Entry == entry.Text }) {
				continue
			}
			for _, text := range append([]string{entry.Text}, c.Enforcement.Aliases[entry.Text]...) {
				all = append(all, Spelling{Text: text, Entry: entry.Text})
			}
		}
	}
	return all
}

// answers matches a request against the entries of all conditions at once.
func (r *gateRule) answers(e *evaluation) map[string]answer {
	answers := map[string]answer{}
	spellings := r.entries.spellings()
	note := func(found []finding, isStep bool) {
		for _, f := range found {
			given := condition.Yes
			if f.hit.Unsure {
				given = condition.Maybe
			}
			a := answers[spellings[f.spelling].Entry]
			a.matches = max(a.matches, given)
			if isStep {
				a.does = max(a.does, given)
			}
			answers[spellings[f.spelling].Entry] = a
		}
	}
	note(r.entries.inProse(nil, e.request.Task), false)
	note(r.entries.inAction(nil, e.request.Action, e.request.Cwd), true)
	if e.facts == nil {
		return answers
	}
	found, searched := r.entries.inCall(nil, e.facts)
	if !searched || len(e.facts.Doubts) > 0 || e.facts.Effort.IsEmpty() { // What was not read may do anything.
		for i := range spellings {
			found = append(found, finding{spelling: i, hit: unsearched})
		}
	}
	note(found, true)
	return answers
}
