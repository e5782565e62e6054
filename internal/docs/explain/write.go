package explain

import (
	"fmt"
	"strings"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
)

// Text returns the explanation for a terminal.
func (x Explanation) Text(palette console.Palette) string {
	var out strings.Builder
	fmt.Fprintln(&out, "Agent    ", palette.Paint(console.Bold, x.Name))
	for _, fact := range x.Summary {
		fmt.Fprintf(&out, "%-9s %s\n", fact.Label, fact.Value)
	}
	enforced, granted, prose := x.Split()
	fmt.Fprintf(&out, "\n%s code checks these\n", palette.Paint(console.Green, "ENFORCED:"))
	for _, clause := range enforced {
		fmt.Fprintf(&out, "\n  %s%s  [enforced by %s: %s]\n", palette.Paint(console.Bold, clause.Field), clause.at(), clause.Rule, clause.Effect)
		if clause.Needs != "" {
			fmt.Fprintln(&out, "   ", palette.Paint(console.Faint, "needs "+clause.Needs))
		}
		clause.writeEntries(&out, palette)
	}
	if len(granted) > 0 {
		fmt.Fprintf(&out, "\n%s these lift a check\n", palette.Paint(console.Yellow, "GRANTED:"))
	}
	for _, clause := range granted {
		fmt.Fprintf(&out, "\n  %s%s  [granted: %s]\n", palette.Paint(console.Bold, clause.Field), clause.at(), clause.Effect)
		clause.writeEntries(&out, palette)
	}
	if len(prose) > 0 {
		fmt.Fprintf(&out, "\n%s nothing checks these\n", palette.Paint(console.Yellow, "PROSE ONLY:"))
	}
	for _, clause := range prose {
		fmt.Fprintf(&out, "\n  %s%s  [prose only]\n", palette.Paint(console.Bold, clause.Field), clause.at())
		clause.writeEntries(&out, palette)
	}
	return out.String()
}

func (c Clause) writeEntries(out *strings.Builder, palette console.Palette) {
	for i, entry := range c.Entries {
		fmt.Fprintln(out, "    -", entry)
		for _, note := range c.Notes(i) {
			style := console.Faint
			if note.IsWarning {
				style = console.Yellow
			}
			fmt.Fprintln(out, "       ", strings.TrimSpace(palette.Paint(style, note.Label)+" "+note.Text))
		}
	}
}

func (c Clause) at() string {
	if c.Line == 0 {
		return ""
	}
	return fmt.Sprintf(", line %d%s", c.Line, part(" of ", c.File))
}

// Markdown returns the explanation for a docs page. It has no line numbers, so
// that a comment in the contract does not make the page stale. Its lists nest by
// four spaces, as MkDocs takes fewer for no nesting at all.
func (x Explanation) Markdown() string {
	var out strings.Builder
	fmt.Fprintln(&out, "- **Agent:**", safe.Code(x.Name))
	for _, fact := range x.Summary {
		fmt.Fprintf(&out, "- **%s:** %s\n", fact.Label, safe.Code(fact.Value))
	}
	enforced, granted, prose := x.Split()
	write := func(title string, clauses []Clause) {
		if len(clauses) > 0 {
			fmt.Fprintf(&out, "\n%s\n\n", title)
		}
		for _, clause := range clauses {
			fmt.Fprint(&out, "- ", safe.Code(clause.Field))
			if clause.File != "" {
				fmt.Fprint(&out, " of ", safe.Code(clause.File))
			}
			if clause.Enforced {
				fmt.Fprintf(&out, ", by %s: %s", safe.Code(clause.Rule), clause.Effect)
			}
			if clause.Granted {
				fmt.Fprint(&out, ": ", clause.Effect)
			}
			if strings.HasPrefix(clause.Field, "enforcement.gates") { // This one quotes the contract.
				fmt.Fprintf(&out, ". Needs %s.", safe.Code(clause.Needs))
			} else if clause.Needs != "" {
				fmt.Fprintf(&out, ". Needs %s.", clause.Needs)
			}
			for i, entry := range clause.Entries {
				fmt.Fprint(&out, "\n    - ", safe.Code(entry))
				for _, note := range clause.Notes(i) {
					fmt.Fprint(&out, "\n        - ", note.Label)
					if note.Text != "" {
						fmt.Fprint(&out, " ", safe.Code(note.Text))
					}
				}
			}
			fmt.Fprintln(&out)
		}
	}
	write("**Enforced:** code checks these.", enforced)
	write("**Granted:** these lift a check.", granted)
	write("**Prose only:** nothing checks these.", prose)
	return out.String()
}
