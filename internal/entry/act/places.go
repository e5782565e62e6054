package act

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/unknown"
)

// wholeProject has the repository too, as the contract may stand in one of its directories.
func (c *Call) wholeProject() []string {
	roots := c.projectRoots()
	if found := repo.Find(c.facts.System, roots[0]); found != nil {
		return slices.Concat(roots, c.spell(found.Root))
	}
	return roots
}

// isInside says whether a spelling is one of some directories, or below it.
func isInside(spelling string, dirs ...string) answer {
	inside := no
	start := unknown.Start(spelling)
	for _, dir := range dirs {
		switch {
		case !unknown.In(spelling):
			inside = max(inside, answerOf(paths.Within(spelling, dir)))
		case strings.HasPrefix(start, strings.TrimSuffix(dir, "/")+"/"):
			return yes
		case strings.HasPrefix(dir, start):
			inside = maybe
		}
	}
	return inside
}

// isTemporary says whether a spelling is below the temp directory. That never
// includes the project or the home directory, though they may stand in it.
func (c *Call) isTemporary(spelling string) answer {
	var dirs []string
	for _, dir := range [...]string{"/tmp", "/var/tmp", c.facts.System.TempDir()} {
		dirs = append(dirs, c.spell(dir)...)
	}
	temporary := isInside(spelling, dirs...)
	if temporary == no || slices.Contains(dirs, spelling) {
		return no
	}
	for _, kept := range slices.Concat(c.wholeProject(), c.spell(c.facts.System.Home())) {
		// A home directory that has the temp directory in it does not make that its own.
		if isInside(kept, dirs...) != yes {
			continue
		}
		holdsIt := !unknown.In(spelling) && paths.Within(kept, spelling)
		temporary = min(temporary, isInside(spelling, kept).not(), answerOf(!holdsIt))
	}
	return temporary
}
