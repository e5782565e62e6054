package logview

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/decisionlog"
)

const (
	// mostRows bounds the memory, as an agent can make up tools without end.
	mostRows     = 1000
	mostMessages = 3
	// longestExample leaves room to find a secret that runs past the screen's edge.
	longestExample = 2000
)

// Table groups decisions that are alike: those with one outcome, for one tool, by the same entries of the same rules.
type Table struct {
	filter Filter
	path   string
	rows   map[string]*row
	// others counts the decisions for which there was no row left.
	others int
}

// row has the count of a group, and its latest decision.
type row struct {
	count                   int
	last                    time.Time
	outcome, rules, example string
	messages                []string
}

// NewTable returns an empty table for the lines that a filter keeps of the log at path.
func NewTable(filter Filter, path string) *Table {
	return &Table{filter: filter, path: path, rows: map[string]*row{}}
}

// Add counts a line.
func (t *Table) Add(line *decisionlog.Line) {
	findings := t.filter.findings(line)
	parts := []string{outcomeOf(line), string(line.Kind), gjson.GetBytes(line.Request, "tool").Str}
	for _, r := range findings {
		parts = append(parts, r.Rule+"\x00"+r.Matched)
	}
	key := strings.Join(slices.Compact(parts), "\x00")
	r := t.rows[key]
	switch {
	case r == nil && len(t.rows) == mostRows:
		t.others++
		return
	case r == nil:
		r = &row{outcome: outcomeOf(line)}
		t.rows[key] = r
	}
	r.count++
	if !line.Time.Before(r.last) {
		r.show(line, findings)
	}
}

func outcomeOf(line *decisionlog.Line) string {
	switch {
	case line.IsApproved():
		return "approved"
	case line.Effect == decisionlog.Allow:
		return line.Verdict()
	}
	return line.Effect
}

func (r *row) show(line *decisionlog.Line, findings []decisionlog.Reason) {
	r.last = line.Time
	r.example = safe.Shorten(Describe(line), longestExample)
	r.messages = nil
	var rules []string
	for _, finding := range findings {
		if !slices.Contains(rules, finding.Rule) {
			rules = append(rules, finding.Rule)
		}
		if len(r.messages) < mostMessages {
			r.messages = append(r.messages, Why(finding))
		}
	}
	if line.IsApproved() && line.AnsweredBy != "" {
		r.messages = append(r.messages, "approved by "+line.AnsweredBy)
	}
	r.rules = cmp.Or(safe.Excerpt(strings.Join(rules, ","), 40), "-")
}

// Why returns a reason's message, and where the contract has its rule.
func Why(r decisionlog.Reason) string {
	if r.Line == 0 {
		return r.Message
	}
	return fmt.Sprintf("%s (line %d)", r.Message, r.Line)
}

// Text returns the rows, the most frequent first. Those that nothing objected to come last.
func (t *Table) Text(screen Screen, now time.Time) string {
	if len(t.rows) == 0 && t.filter != (Filter{}) {
		return "No decisions match in " + safe.Line(t.path) + "\n"
	}
	if len(t.rows) == 0 {
		return "No decisions in " + safe.Line(t.path) + "\n"
	}
	rows := slices.SortedFunc(maps.Values(t.rows), compareRows)
	cells := [][]string{{"COUNT", "LAST", "EFFECT", "RULE"}}
	for _, r := range rows {
		cells = append(cells, []string{strconv.Itoa(r.count), Ago(r.last, now), r.outcome, r.rules})
	}
	console.Pad(cells)
	heading := strings.Join(cells[0], "")
	var out strings.Builder
	fmt.Fprintln(&out, screen.Paint(console.Bold, heading+"LATEST"))
	for i, r := range rows {
		c := cells[i+1]
		fmt.Fprintln(&out, c[0]+c[1]+screen.Paint(StyleOf(r.outcome), c[2])+c[3]+screen.Fit(r.example, len(heading)))
		for _, message := range r.messages {
			fmt.Fprintln(&out, screen.Paint(console.Faint, screen.Wrap(message, strings.Repeat(" ", len(c[0])))))
		}
	}
	if t.others > 0 {
		fmt.Fprintf(&out, "\nThere was no row left for %s. Narrow the report with --since, --task-id or --rule.\n", english.Count(t.others, "decision"))
	}
	return out.String()
}

func compareRows(a, b *row) int {
	weight := func(r *row) int {
		if r.outcome == decisionlog.Allow {
			return 0
		}
		return r.count
	}
	return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(b.count, a.count), b.last.Compare(a.last), cmp.Compare(a.example, b.example))
}

// Ago says how long before now something was.
func Ago(at, now time.Time) string {
	const day = 24 * time.Hour
	switch age := now.Sub(at); {
	case age < -time.Minute || age >= 7*day:
		return at.Local().Format(time.DateOnly)
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%dm ago", age/time.Minute)
	case age < 2*day:
		return fmt.Sprintf("%dh ago", age/time.Hour)
	default:
		return fmt.Sprintf("%dd ago", age/day)
	}
}
