package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/gatekind"
	"github.com/employee/employee/internal/match/phrase"
	"github.com/employee/employee/internal/policy/prompt"
)

// prompt leaves out a gate that only watches: it is there to show what the agent does untold.
func (r *gateRule) prompt(p *prompt.Prompt) {
	p.List(prompt.Limits, gatesTitle, r.promptLines(func(g *mountedGate) bool { return len(g.Mentions) == 0 || isMentioned(g.Mentions, p.Task) }))
}

const gatesTitle = "GATES — code checks these, and refuses work that breaks them:"

func isMentioned(mentions []string, task string) bool {
	task = strings.ReplaceAll(task, "/", " ") // In a task, a directory's name is a mention too.
	return len(mentions) > 0 && len(phrase.CompileWords(mentions).FindAll(task)) > 0
}

// MentionedGates returns the part of the prompt that only a task's words bring in, or "".
func MentionedGates(c *contract.Contract, task string) string {
	if !slices.ContainsFunc(GatesOf(c), func(g contract.Gate) bool { return isMentioned(g.Mentions, task) }) {
		return ""
	}
	p, err := Compile(c, Options{SkipCommands: true})
	if err != nil {
		return ""
	}
	var lines []string
	for _, l := range p.layers {
		lines = append(lines, l.gates.promptLines(func(g *mountedGate) bool { return isMentioned(g.Mentions, task) })...)
	}
	return prompt.Bullets(gatesTitle, lines)
}

func (r *gateRule) promptLines(isWanted func(*mountedGate) bool) (reasons []string) {
	for _, g := range r.gates {
		if g.Watch || !isWanted(g) {
			continue
		}
		reason := g.Why + g.whereItHolds()
		if zone := r.layer.contract.Timezone(); g.when != nil && g.when.ReadsClock && zone != r.layer.agent.Timezone() {
			reason += " (by the time in " + cmp.Or(zone, "UTC") + ")"
		}
		reasons = append(reasons, reason)
	}
	return reasons
}

func (g *mountedGate) whereItHolds() string {
	switch {
	case g.when != nil:
		subject, outcome := "", "refused"
		if len(g.Tools) > 0 {
			subject = strings.Join(g.Tools, ", ") + ": "
		}
		if g.Ask {
			outcome = "needs approval"
		}
		return " (" + subject + outcome + " when " + g.whenText + ")"
	case len(g.Paths) > 0:
		return " (in " + strings.Join(g.Paths, ", ") + ")"
	case g.sources.Results && !g.sources.Requests && !g.sources.Files:
		return " (a tool's result that breaks this is withheld)"
	}
	return ""
}

func (r *gateRule) clauses(list *contract.Value) (clauses []Clause) {
	for i, g := range r.layer.contract.Enforcement.Gates {
		kind, _ := gatekind.Named(g.Kind)
		looksFor := cmp.Or(g.Pattern, g.When, strings.Join(g.Words, ", "), g.Script, strings.Join(g.Command, " "), string(g.Schema), kind.Finds)
		entries := slices.Concat([]string{g.Why, g.Kind + ": " + looksFor}, r.entriesOfCondition(g))
		if g.Escape != "" {
			entries = append(entries, "escape: "+g.Escape)
		}
		if len(g.Mentions) > 0 && !g.Watch {
			entries = append(entries, "checked for every task, but in the prompt only for one that mentions: "+strings.Join(g.Mentions, ", "))
		}
		how := Enforcement{Rule: g.ID, Effect: effectOf(g.Ask).String(), Needs: gateNeeds(g, kind)}
		if g.Watch {
			how.Effect = "watch, which records and stops nothing"
		}
		clauses = append(clauses, Clause{Value: &list.Items[i], Entries: entries, Enforcement: how})
	}
	return clauses
}

// entriesOfCondition says how each entry of a gate's condition is read.
func (r *gateRule) entriesOfCondition(g contract.Gate) (lines []string) {
	when := ConditionOf(g)
	if when == nil {
		return nil
	}
	for _, entry := range when.Entries {
		verdict := VerdictOn(r.layer.contract, entry.Text, false)
		meanings := verdict.Stops
		for _, words := range verdict.Words {
			meanings = append(meanings, `the words "`+words+`"`)
		}
		line := `"` + entry.Text + `" means: ` + cmp.Or(strings.Join(meanings, "; "), "nothing that can be checked")
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func gateNeeds(g contract.Gate, kind gatekind.Kind) string {
	sources, when := GateSources(g), ConditionOf(g)
	var needs []string
	switch {
	case !sources.Requests:
	case len(g.Tools) > 0 || kind.Reads == gatekind.Input && (when == nil || when.ReadsInput):
		needs = append(needs, needsCall)
	default:
		needs = append(needs, "a task, an action or a tool call")
	}
	switch {
	case len(g.Paths) > 0:
		needs = append(needs, "a tool call that writes "+strings.Join(g.Paths, ", "))
	case sources.AnyFile:
		needs = append(needs, "written content that a call spells out")
	case sources.Files:
		needs = append(needs, "a tool call that writes a "+strings.TrimSpace(kind.Suffix+" file"))
	}
	if sources.Results {
		needs = append(needs, "a tool's result (in Middleware, the proxy or a hook that can withhold one)")
	}
	text := strings.Join(needs, ", or ")
	if len(g.Tools) > 0 {
		text += ", by " + strings.Join(g.Tools, " or ")
	}
	if when != nil && len(when.Counters) > 0 {
		text += "; a task_id, and only admit counts"
	}
	if when != nil && when.ReadsContext {
		text += "; a context, which hooks and the MCP proxy never have"
	}
	return text
}
