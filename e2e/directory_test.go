package e2e

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheDirectorysScriptJudgesDatesSortsAndFilters(t *testing.T) {
	packages, dir := outside(t), t.TempDir()
	for name, rest := range map[string]string{
		"Early":  `{status: active, start_date: "2999-01-01"}` + "\neconomy: {budget_limit: 20}",
		"Ended":  `{status: active, end_date: "2020-01-01"}` + "\neconomy: {budget_limit: 100}",
		"Paused": "{status: suspended}\neconomy: {budget_limit: 3}",
		"Zoë":    `{status: active, start_date: "2020-01-01", end_date: "2999-01-01"}`,
	} {
		write(t, dir, "staff/"+name+".employee.md", "role: {title: "+name+", level: mid}\nlifecycle: "+rest+"\n")
	}
	_, code := run(t, dir, "", "employee", "docs", "--html", "site", "staff")
	require.Zero(t, code)

	shown, code := run(t, packages, "", "node", "directory.js", filepath.Join(dir, "site", "index.html"))
	require.Zero(t, code)
	assert.Equal(t, `4 agents, 1 working, 3 not working, 1 working with no total cap
opened: Early (not started), Ended (ended), Paused (suspended), Zoë (active)
Budget: Zoë (active), Ended (ended), Early (not started), Paused (suspended)
Budget: Paused (suspended), Early (not started), Ended (ended), Zoë (active)
not working: Paused (suspended), Early (not started), Ended (ended)
no total cap: Zoë (active)
agents: Paused (suspended), Early (not started), Ended (ended), Zoë (active)
ZOE: Zoë (active)
`, shown)
}
