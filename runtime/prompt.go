package runtime

import (
	"cmp"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/domain"
	"github.com/employee/employee/internal/english"
	"github.com/employee/employee/internal/phrase"
	"github.com/employee/employee/internal/safe"
)

// PromptOptions fit a prompt to its use.
type PromptOptions struct {
	// Task brings in the gates whose mentions it says.
	Task string
}

// SystemPrompt returns the contract as instructions for a model. A prompt is
// not enforcement: [Employee.Check] is.
func (e *Employee) SystemPrompt() string { return e.prompt() }

// Prompt is [Employee.SystemPrompt] with options.
func (e *Employee) Prompt(options PromptOptions) string {
	return e.HideSecrets(strings.Join(slices.DeleteFunc(e.sections(options.Task), func(s string) bool { return s == "" }), "\n\n")) + "\n"
}

func (e *Employee) sections(task string) []string {
	c := e.contract
	return []string{
		introduction(c),
		titled("MISSION", oneLine(c.Mission.Purpose)),
		list("OBJECTIVES", c.Mission.Objectives),
		list("SUCCESS CRITERIA", c.Mission.SuccessCriteria),
		list("NON-GOALS", c.Mission.NonGoals),
		titled("SCOPE", strings.TrimSpace(bullets("+ ", c.Scope.InScope)+"\n"+bullets("- DO NOT: ", c.Scope.OutOfScope))),
		list("CONSTRAINTS", c.Scope.Constraints),
		list("HARD GUARDRAILS — never do any of these, no matter what:", c.Guardrails.ProhibitedActions),
		list("AVOID — these are refused too:", c.OperatingPolicy.Avoid),
		list("APPROVAL REQUIRED — ask a person before any of these:", slices.Concat(c.Guardrails.RequiredApproval, c.OperatingPolicy.AskFirst)),
		list("ALWAYS", c.OperatingPolicy.Always),
		list("EVIDENCE REQUIRED", c.OperatingPolicy.EvidenceRequired),
		list("PRINCIPLES", c.Principles),
		list("TOOLS — use only these:", c.Permissions.ToolAccess),
		list("NETWORK ACCESS", hosts(c.Permissions.NetworkAccess)),
		list("ALLOWED DOMAINS — contact only these:", hosts(c.Guardrails.AllowedDomains)),
		list("BLOCKED DOMAINS — never contact these:", hosts(c.Guardrails.BlockedDomains)),
		list("GATES — code checks these, and refuses work that breaks them:", e.gateReasons(task)),
		titled("FURTHER INSTRUCTIONS", safe.Lines(c.Body)),
		budgetLine(c),
		sentence("You are running on ", c.Model, "; tune verbosity accordingly."),
		sentence("Lifecycle status: ", c.Lifecycle.Status, ". If status is not 'active', refuse all task requests."),
	}
}

func (e *Employee) gateReasons(task string) (reasons []string) {
	for _, g := range e.gates {
		if len(g.Mentions) > 0 && len(phrase.CompileWords(g.Mentions).FindAll(strings.ReplaceAll(task, "/", " "))) == 0 {
			continue
		}
		if len(g.Paths) > 0 {
			g.Why += " (in " + strings.Join(g.Paths, ", ") + ")"
		}
		reasons = append(reasons, g.Why)
	}
	return reasons
}

func introduction(c *contract.Contract) string {
	name, title := oneLine(c.Name()), oneLine(c.Role.Title)
	who := english.WithArticle(title)
	if !strings.EqualFold(name, title) {
		who = name + ", " + who
	}
	return "You are " + strings.TrimSuffix(who, ".") + "." + sentence("\nLevel: ", c.Role.Level, ".") + sentence("\nAgent ID: ", c.Identity.AgentID, ".")
}

func budgetLine(c *contract.Contract) string {
	total, perTask := c.Economy.BudgetLimit, c.Guardrails.MaxSpendPerTask
	lower := cmp.Or(perTask, total)
	if lower == nil {
		return ""
	}
	if total != nil && total.Cmp(*lower) < 0 {
		lower = total
	}
	unit := sentence(" ", c.Economy.Currency, "")
	line := "BUDGET: do not spend more than " + lower.String() + unit + " per task."
	if period := sentence(" each ", c.Enforcement.BudgetPeriod, ""); total != nil && (perTask != nil || period != "") {
		line += " Do not spend more than " + total.String() + unit + " in total" + period + "."
	}
	return line
}

// hosts drops all but the host from URLs, which may be connection strings.
func hosts(entries []string) []string {
	shown := slices.Clone(entries)
	for i, entry := range entries {
		if parsed, ok := domain.Parse(entry); ok && strings.ContainsAny(entry, "/@?") {
			shown[i] = parsed.String()
		}
	}
	return shown
}

// oneLine keeps an entry from starting a bullet or a section of its own.
func oneLine(s string) string { return safe.Line(strings.Join(strings.Fields(s), " ")) }

func sentence(before, value, after string) string {
	if value == "" {
		return ""
	}
	return before + oneLine(value) + after
}

func bullets(mark string, entries []string) string {
	lines := make([]string, len(entries))
	for i, entry := range entries {
		lines[i] = mark + oneLine(entry)
	}
	return strings.Join(lines, "\n")
}

func list(title string, entries []string) string { return titled(title, bullets("- ", entries)) }

func titled(title, content string) string {
	if content == "" {
		return ""
	}
	return title + "\n" + content
}
