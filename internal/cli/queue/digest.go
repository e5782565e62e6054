package queue

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/triage"
)

// Digest gathers what needs a person, by the rule that stopped it.
type Digest struct {
	headings []string
	groups   map[string][]string
	routes   map[triage.Route]int
	cached   int
}

// Add notes one result.
func (d *Digest) Add(r triage.Result) {
	if d.routes == nil {
		d.routes, d.groups = map[triage.Route]int{}, map[string][]string{}
	}
	d.routes[r.Route]++
	if r.Cached {
		d.cached++
	}
	name := nameOf(r.Item)
	for _, hit := range r.Hits {
		heading, detail := hit.Rule, hit.Context
		if hit.Matched != "" {
			heading += " " + safe.Quote(hit.Matched)
		}
		switch {
		case hit.Rule == runtime.RuleLifecycle || hit.Rule == runtime.RuleLedger:
			detail = safe.Line(hit.Message)
		case hit.InTask:
			detail = "in the model's task: " + detail
		}
		d.list(heading, name+"\n      "+detail)
	}
	switch {
	case r.Route != triage.NeedsHuman || len(r.Hits) > 0:
	case errors.Is(r.Err, triage.ErrClassifier):
		d.list("no verdict", name+"\n      "+safe.Line(r.Reason))
	default:
		d.list(r.Reason, name)
	}
}

// nameOf returns an item's id and the start of its title or text, on one line.
func nameOf(item triage.Item) string {
	words := strings.Fields(cmp.Or(item.Title, item.Text))
	return safe.Excerpt(item.ID, 40) + "  " + safe.Excerpt(strings.Join(words, " "), 70)
}

func (d *Digest) list(heading, line string) {
	if d.groups[heading] == nil {
		d.headings = append(d.headings, heading)
	}
	d.groups[heading] = append(d.groups[heading], line)
}

// Tally returns the counts so far.
func (d *Digest) Tally() string {
	implement, closed, human := d.routes[triage.Implement], d.routes[triage.Close], d.routes[triage.NeedsHuman]
	return fmt.Sprintf("%s: %d for a person, %d to implement, %d to close (%s from the cache)",
		english.Count(implement+closed+human, "item"), human, implement, closed, english.Count(d.cached, "verdict"))
}

// Text returns the groups and the tally.
func (d *Digest) Text(palette console.Palette) string {
	var out strings.Builder
	for _, heading := range d.headings {
		fmt.Fprintf(&out, "%s (%d)\n  %s\n\n", palette.Paint(console.Bold, safe.Line(heading)), len(d.groups[heading]), strings.Join(d.groups[heading], "\n  "))
	}
	return out.String() + d.Tally() + "\n"
}
