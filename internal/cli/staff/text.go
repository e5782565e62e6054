package staff

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
)

// unknown stands for a figure that could not be read.
const unknown = "?"

// Text returns a table, and under it each pool once.
func (r Report) Text(palette console.Palette) string {
	rows := [][]string{{"AGENT", "STATUS", "SPENT", "POOL", "ASKING", "REFUSED"}}
	working := 0
	for _, a := range r.Agents {
		var own, shared []string
		for _, c := range a.Caps {
			switch {
			case c.isNeedless:
			case c.Pool == "":
				own = append(own, c.Text(a.Currency))
			default:
				shared = append(shared, c.Pool)
			}
		}
		if a.Status == "active" {
			working++
		}
		spent := cmp.Or(strings.Join(own, "; "), a.spentWithoutCap())
		rows = append(rows, []string{safe.Line(safe.Shorten(a.ID, 48)), safe.Line(a.statusText()), spent, cmp.Or(strings.Join(slices.Compact(shared), ", "), "-"), countText(a.Approvals), countText(a.Refusals)})
	}
	var out strings.Builder
	console.Pad(rows)
	for i, row := range rows {
		line := strings.TrimRight(strings.Join(row, ""), " ")
		switch {
		case i == 0:
			line = palette.Paint(console.Bold, line)
		case r.Agents[i-1].Errors != nil:
			line = palette.Paint(console.Red, line)
		case r.Agents[i-1].Status != "active":
			line = palette.Paint(console.Yellow, line)
		}
		out.WriteString(line + "\n")
	}
	out.WriteString("\n")
	for _, p := range r.pools() {
		fmt.Fprintf(&out, "Pool %s: %s\n", p.Pool, p.Text(p.currency))
	}
	fmt.Fprintf(&out, "%s, %d working. Refusals are those %s.\n", english.Count(len(r.Agents), "agent"), working, r.period())
	return out.String()
}

func (r Report) period() string {
	if hours := time.Since(r.Since).Round(time.Hour).Hours(); hours > 0 && hours <= 48 {
		return "of the last " + english.Count(int(hours), "hour")
	}
	return "since " + r.Since.UTC().Format("2006-01-02 15:04 UTC")
}

func (a *Agent) statusText() string {
	if a.StatusFile == "" {
		return a.Status
	}
	return a.Status + " by " + path.Base(a.StatusFile)
}

func (a *Agent) spentWithoutCap() string {
	if a.Spent == nil {
		return unknown
	}
	return strings.TrimSpace(a.Spent.String()+" "+a.Currency) + heldText(*a.Held)
}

// Text says what was spent of the cap.
func (c *Cap) Text(currency string) string {
	text := strings.TrimSpace(c.Spent.String() + " of " + c.Limit.String() + " " + currency)
	if c.Period != budget.Forever {
		text += " a " + string(c.Period)
	}
	text += heldText(c.Held)
	if c.Remaining.IsZero() {
		text += ", none left"
	}
	return text
}

func heldText(held budget.Amount) string {
	if held.IsZero() {
		return ""
	}
	return ", " + held.String() + " held"
}

func countText(count *int) string {
	if count == nil {
		return unknown
	}
	return strconv.Itoa(*count)
}
