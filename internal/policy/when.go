package policy

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/condition"
	"github.com/employee/employee/internal/entry/act"
	"github.com/employee/employee/internal/match/glob"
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

func (r *gateRule) addToolNames(when *condition.Condition) {
	for _, name := range when.Tools {
		if r.toolsByName == nil {
			r.toolsByName = map[string]*toolSet{}
		}
		if glob.IsTractable(name) {
			r.toolsByName[name] = new(newToolSet(r.layer.contract, []string{name}))
		}
	}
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

func (a *askedRequest) IsTool(name string) bool {
	facts := a.evaluation.facts
	if facts == nil {
		return name == ""
	}
	if tools, isWritten := a.rule.toolsByName[name]; isWritten {
		return tools.mayName(facts.Tool)
	}
	return strings.EqualFold(name, facts.Tool.Name) || strings.EqualFold(name, facts.Tool.Bare)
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
	return a.rule.options.Now().In(a.rule.layer.zone)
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
	note := func(found []finding, mostDone condition.Answer) {
		for _, f := range found {
			given := condition.Yes
			if f.hit.Unsure {
				given = condition.Maybe
			}
			entry := spellings[f.spelling].Entry
			answers[entry] = answer{max(answers[entry].matches, given), max(answers[entry].does, min(given, mostDone))}
		}
	}
	note(r.entries.inProse(nil, e.afforded(e.request.Task)), condition.No)
	note(r.entries.inAction(nil, e.afforded(e.request.Action), e.request.Cwd, e.meter()), condition.Yes)
	var found []finding
	isWhole := true
	if e.facts != nil {
		found, isWhole = r.entries.inCall(nil, e.facts)
		isWhole = isWhole && len(e.facts.Doubts) == 0
	}
	if len(found) > 0 && len(r.counters) > 0 {
		note(r.entries.inDeeds(e.facts), condition.Yes)
	}
	if !isWhole || e.meter().IsEmpty() { // What was not read may do anything.
		for i := range spellings {
			found = append(found, finding{spelling: i, hit: unsearched})
		}
	}
	note(found, condition.Maybe)
	return answers
}

// inDeeds finds entries in what a call is sure to do. Other text may only talk of a
// deed, as "I have not run go test" does.
func (m *entryMatcher) inDeeds(facts *call.Facts) []finding {
	deeds := *facts
	deeds.Code = slices.DeleteFunc(slices.Clone(facts.Code), func(code call.Code) bool { return code.Role != program.SQL })
	found, _ := m.actsIn(nil, &deeds) // With no code, all is searched.
	if c := m.acts(); c.words != nil {
		for _, hit := range c.words.Find(facts.Tool.Name) {
			found = append(found, finding{spelling: c.wordOwners[hit.Entry]})
		}
		for _, cmd := range facts.Commands {
			for _, hit := range c.words.Find(strings.Join(commandName(cmd), " ")) {
				found = append(found, finding{spelling: c.wordOwners[hit.Entry], hit: act.Hit{Unsure: cmd.Unsure}})
			}
		}
	}
	return found
}

// commandName returns the words that say what a command is: all of them, if we do not know the program.
func commandName(cmd *call.Command) []string {
	if cmd.Known {
		return cmd.Path
	}
	return cmd.Words
}
