// Package firings writes a ledger's summary for people and for programs.
package firings

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/runtime/ledger"
)

// Report is an agent's ledger, added up.
type Report struct {
	Agent, Path string
	// Since is the start of the period counted, or zero for the whole ledger.
	Since, Now time.Time
	ledger.Summary
}

// HasWatched reports whether there are watched findings, which then get a column.
func (r Report) HasWatched() bool {
	return slices.ContainsFunc(r.Rules, func(rule ledger.RuleSummary) bool { return rule.Watched > 0 })
}

// HasApproved reports whether there are approved findings, which then get a column.
func (r Report) HasApproved() bool {
	return slices.ContainsFunc(r.Rules, func(rule ledger.RuleSummary) bool { return rule.Approved > 0 })
}

// HasCauses reports whether any finding names an entry or a field.
func (r Report) HasCauses() bool {
	return slices.ContainsFunc(r.Rules, func(rule ledger.RuleSummary) bool { return len(rule.Causes) > 0 })
}

// Advised returns the rules that have advice.
func (r Report) Advised() []ledger.RuleSummary {
	return slices.DeleteFunc(slices.Clone(r.Rules), func(rule ledger.RuleSummary) bool { return rule.Advice == "" })
}

// KeepAdviceFor drops the advice on all other gates, as a ledger outlives those that a contract has lost.
func (r *Report) KeepAdviceFor(gates []string) {
	for i := range r.Rules {
		if !slices.Contains(gates, r.Rules[i].Rule) {
			r.Rules[i].Advice = ""
		}
	}
}

// optionalCell returns a cell of a column that is not always shown.
func optionalCell(isShown bool, cell any) string {
	if !isShown {
		return ""
	}
	return fmt.Sprint(cell, "\t")
}

// Text returns a table by rule, the advice, and a table by entry.
func (r Report) Text() string {
	var out strings.Builder
	if len(r.Rules) == 0 {
		fmt.Fprintf(&out, "No firings in %s%s\n", safe.Line(r.Path), r.sinceClause())
	} else {
		r.writeRules(&out)
	}
	for _, rule := range r.Advised() {
		fmt.Fprintf(&out, "\n%s: %s\n", safe.Line(rule.Rule), rule.Advice)
	}
	if r.HasCauses() {
		fmt.Fprintln(&out)
		r.writeCauses(&out)
	}
	if len(r.Rules) > 0 && !r.Since.IsZero() {
		fmt.Fprintf(&out, "\nCounted%s\n", r.sinceClause())
	}
	if r.Torn > 0 {
		fmt.Fprintf(&out, "\n%s skipped\n", english.Count(r.Torn, "torn line"))
	}
	return out.String()
}

func (r Report) writeRules(out *strings.Builder) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	hasApproved, hasWatched := r.HasApproved(), r.HasWatched()
	optional := func(approved, watched any) string {
		return optionalCell(hasApproved, approved) + optionalCell(hasWatched, watched)
	}
	fmt.Fprintf(table, "RULE\tBLOCKED\tALLOWED\t%sPASSED\tBLOCK RATE\tESCAPE RATE\n", optional("APPROVED", "WATCHED"))
	for _, rule := range r.Rules {
		fmt.Fprintf(table, "%s\t%d\t%d\t%s%d\t%s\t%s\n",
			safe.Line(rule.Rule), rule.Blocked, rule.Allowed, optional(rule.Approved, rule.Watched), rule.Passed, percent(rule.BlockRate()), percent(rule.EscapeRate()))
	}
	_ = table.Flush() // A builder cannot fail.
}

// writeCauses puts the entry last, where its width and direction cannot upset the columns.
func (r Report) writeCauses(out *strings.Builder) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	hasApproved := r.HasApproved()
	fmt.Fprintf(table, "BLOCKED\t%sRULE\tENTRY\n", optionalCell(hasApproved, "APPROVED"))
	for _, rule := range r.Rules {
		for _, cause := range rule.Causes {
			fmt.Fprintf(table, "%d\t%s%s\t%s\n", cause.Blocked, optionalCell(hasApproved, cause.Approved), safe.Line(rule.Rule), safe.Line(cause.Name))
		}
	}
	_ = table.Flush() // A builder cannot fail.
}

// sinceClause returns " since 2027-01-31", or "" for the whole ledger.
func (r Report) sinceClause() string {
	since := r.Since.UTC()
	switch {
	case since.IsZero():
		return ""
	case since.Equal(since.Truncate(24 * time.Hour)):
		return " since " + day(since)
	}
	return " since " + since.Format("2006-01-02 15:04 UTC")
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// JSON is the report with its rates spelt out.
type JSON struct {
	Path  string     `json:"path"`
	Since time.Time  `json:"since,omitzero"`
	Rules []jsonRule `json:"rules"`
	Torn  int        `json:"torn_lines"`
}

type jsonRule struct {
	ledger.RuleSummary
	BlockRate  float64 `json:"block_rate"`
	EscapeRate float64 `json:"escape_rate"`
}

// JSON returns the report for encoding.
func (r Report) JSON() JSON {
	out := JSON{r.Path, r.Since.UTC(), []jsonRule{}, r.Torn}
	for _, rule := range r.Rules {
		out.Rules = append(out.Rules, jsonRule{rule, rule.BlockRate(), rule.EscapeRate()})
	}
	return out
}

// Prometheus returns the counts in the text exposition format.
func (r Report) Prometheus() string {
	agent := safe.Label("agent", r.Agent)
	var out strings.Builder
	out.WriteString("# HELP employee_firings_total Firings of a rule, by outcome.\n# TYPE employee_firings_total counter\n")
	for _, rule := range r.Rules {
		write := func(outcome ledger.Outcome, count int) {
			fmt.Fprintf(&out, "employee_firings_total{%s,%s,outcome=%q} %d\n", agent, safe.Label("rule", rule.Rule), outcome, count)
		}
		write(ledger.Blocked, rule.Blocked)
		write(ledger.Allowed, rule.Allowed)
		write(ledger.Passed, rule.Passed)
		if rule.Approved > 0 {
			write(ledger.Approved, rule.Approved)
		}
		if rule.Watched > 0 {
			write(ledger.Watched, rule.Watched)
		}
	}
	out.WriteString("# HELP employee_ledger_torn_lines Ledger lines that are not whole records.\n# TYPE employee_ledger_torn_lines gauge\n")
	fmt.Fprintf(&out, "employee_ledger_torn_lines{%s} %d\n", agent, r.Torn)
	return out.String()
}

func day(t time.Time) string { return t.Format(time.DateOnly) }
