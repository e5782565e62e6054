package diff

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/policy/compare"
)

// Text returns the report for a terminal, a change a line.
func (r Report) Text(palette console.Palette) string {
	var out strings.Builder
	for _, c := range r.Changes {
		out.WriteString(textOf(c, palette))
	}
	return out.String() + r.summary() + "\n"
}

var styles = map[compare.Direction]console.Style{
	compare.Widened: console.Red, compare.Review: console.Yellow, compare.Narrowed: console.Green, compare.Neutral: console.Faint,
}

func textOf(c compare.Change, palette console.Palette) string {
	label := palette.Paint(styles[c.Direction], fmt.Sprintf("%-8s", c.Direction))
	text := safe.Line(describe(c, func(s string) string { return `"` + s + `"` }))
	if c.Field == "" {
		return label + "  " + text + "\n"
	}
	return label + "  " + safe.Line(c.Field+of(c.File)) + ": " + text + "\n"
}

func markdownOf(c compare.Change) string {
	if c.Field == "" { // It is about the whole agent, and may name a file.
		return safe.Code(c.What)
	}
	return safe.Code(c.Field+of(c.File)) + ": " + describe(c, safe.Code)
}

// Markdown returns the report for a pull request.
func (r Report) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "**Authority:** %s\n", r.summary())
	for i, c := range r.Changes {
		if i == 0 || c.Direction != r.Changes[i-1].Direction {
			fmt.Fprintf(&out, "\n#### %s\n\n", strings.ToUpper(string(c.Direction[:1]))+string(c.Direction[1:]))
		}
		fmt.Fprintf(&out, "- %s\n", markdownOf(c))
	}
	return out.String()
}

func of(file string) string {
	if file == "" {
		return ""
	}
	return " of " + file
}

func describe(c compare.Change, quote func(string) string) string {
	switch c.HeldBy {
	case "":
		return describeValues(c, quote)
	case compare.OwnContract:
		return describeValues(c, quote) + ", but the agent's own contract holds it to the same"
	}
	return describeValues(c, quote) + ", but " + quote(c.HeldBy) + " holds the agent to the same"
}

func describeValues(c compare.Change, quote func(string) string) string {
	show := func(s string) string { return quote(safe.Shorten(s, 300)) }
	switch {
	case c.Old != "" && c.New != "":
		before, after := fromFirstDifference(c.Old, c.New)
		return c.What + ": " + show(before) + " → " + show(after)
	case c.Old != "" && c.What == "changed":
		return "removed: " + show(c.Old)
	case c.Old+c.New != "":
		return c.What + ": " + show(c.Old+c.New)
	}
	return c.What
}

// fromFirstDifference drops a long common start, which would fill all that is shown.
func fromFirstDifference(before, after string) (string, string) {
	const context = 100
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	if same < 2*context {
		return before, after
	}
	from := same - context
	for !utf8.RuneStart(before[from]) {
		from--
	}
	return "…" + before[from:], "…" + after[from:]
}

func (r Report) summary() string {
	counts := map[compare.Direction]int{}
	for _, c := range r.Changes {
		counts[c.Direction]++
	}
	return tally(counts)
}

func tally(counts map[compare.Direction]int) string {
	var parts []string
	for _, direction := range directions {
		if counts[direction] > 0 {
			parts = append(parts, fmt.Sprint(counts[direction], " ", strings.Replace(string(direction), "review", "to review", 1)))
		}
	}
	if parts == nil {
		return "no change"
	}
	return strings.Join(parts, ", ")
}
