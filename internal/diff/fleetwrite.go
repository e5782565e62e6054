package diff

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/policy/compare"
)

// group is agents whose changes read alike, as they do when only their base has changed.
type group struct {
	agents  []Agent
	changes []compare.Change
}

// groups names a parent from the top directory, which is the same for all who extend it.
func (f Fleet) groups() (groups []group) {
	places := map[string]int{}
	for _, agent := range f.Agents {
		changes := slices.Clone(agent.Changes)
		for i := range changes {
			for _, file := range []*string{&changes[i].File, &changes[i].HeldBy} {
				if *file != "" && *file != compare.OwnContract {
					*file = path.Join(path.Dir(agent.Path), *file)
				}
			}
		}
		key := fmt.Sprintf("%q", changes)
		at, isKnown := places[key]
		if !isKnown {
			at, places[key] = len(groups), len(groups)
			groups = append(groups, group{changes: changes})
		}
		groups[at].agents = append(groups[at].agents, agent)
	}
	return groups
}

func (a Agent) title(quote func(string) string) string {
	title := quote(a.Path)
	if a.Name != "" {
		title += " (" + quote(safe.Shorten(a.Name, 80)) + ")"
	}
	if a.OldPath != "" {
		title += ", moved from " + quote(a.OldPath)
	}
	return title
}

// Text returns the report for a terminal.
func (f Fleet) Text(palette console.Palette) string {
	var out strings.Builder
	for _, g := range f.groups() {
		for _, agent := range g.agents {
			fmt.Fprintln(&out, palette.Paint(console.Bold, safe.Log(agent.title(safe.Line))))
		}
		for _, c := range g.changes {
			out.WriteString("  " + textOf(c, palette))
		}
		out.WriteString("\n")
	}
	return out.String() + f.summary() + "\n"
}

// Markdown returns the report for a pull request.
func (f Fleet) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "**Authority:** %s\n", f.summary())
	for _, g := range f.groups() {
		var titles []string
		for _, agent := range g.agents {
			titles = append(titles, agent.title(safe.Code))
		}
		if len(titles) == 1 {
			fmt.Fprintf(&out, "\n#### %s\n\n", titles[0])
		} else {
			fmt.Fprintf(&out, "\n#### %d agents\n\n%s\n\n", len(titles), strings.Join(titles, ", "))
		}
		for _, c := range g.changes {
			fmt.Fprintf(&out, "- **%s** %s\n", c.Direction, markdownOf(c))
		}
	}
	return out.String()
}

// summary counts each agent under its gravest change.
func (f Fleet) summary() string {
	counts := map[compare.Direction]int{}
	for _, agent := range f.Agents {
		counts[agent.Changes[0].Direction]++
	}
	total := english.Count(len(f.Agents)+f.Unchanged, "agent")
	if len(f.Agents) == 0 || f.Unchanged == 0 {
		return total + ": " + tally(counts)
	}
	return fmt.Sprintf("%s: %s, %d unchanged", total, tally(counts), f.Unchanged)
}
