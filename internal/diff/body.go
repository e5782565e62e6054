package diff

import (
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy/compare"
)

const bodyField = "Markdown body"

// compareBodies shows the lines that changed, a section at a time: a line that
// moves from under "Never" to under "Always" has changed too.
func compareBodies(d *compare.Diff, hide func(string) string) {
	if compare.Collapse(d.Before.Body) == compare.Collapse(d.After.Body) {
		return
	}
	first := len(d.Changes)
	before, after := sectionsOf(d.Before, hide), sectionsOf(d.After, hide)
	for _, title := range compare.Keys(before, after) {
		if compare.Collapse(before[title]) == compare.Collapse(after[title]) {
			continue
		}
		d.Field = bodyField
		if title != "" {
			d.Field += ", under " + title
		}
		compareLines(d, linesOf(before[title]), linesOf(after[title]))
	}
	if len(d.Changes) == first {
		d.Field = bodyField
		d.Add(compare.Review, "changed in its order, its headings or a secret", "", "")
	}
}

// sectionsOf hides secrets first, as a private key is known only whole.
func sectionsOf(c *contract.Contract, hide func(string) string) map[string]string {
	texts := map[string][]string{}
	for _, section := range c.Sections {
		texts[section.Title] = append(texts[section.Title], hide(section.Text))
	}
	sections := map[string]string{}
	for title, parts := range texts {
		sections[title] = strings.Join(parts, "\n")
	}
	return sections
}

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if collapsed := compare.Collapse(line); collapsed != "" {
			lines = append(lines, collapsed)
		}
	}
	return lines
}

func compareLines(d *compare.Diff, before, after []string) {
	removed, added := compare.Missing(before, after, compare.Collapse), compare.Missing(after, before, compare.Collapse)
	if len(removed) == len(added) {
		for i := range removed {
			d.Add(compare.Review, "changed", removed[i], added[i])
		}
	} else {
		d.Sets(before, after, compare.Collapse, "line", compare.Review)
	}
	if len(removed)+len(added) == 0 {
		d.Add(compare.Review, "reordered", strings.Join(before, " "), strings.Join(after, " "))
	}
}
