package policy

import (
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call"
)

// sweepThreat finds a protected file that git would put back or remove along with its directory.
func (r *protectedRule) sweepThreat(facts *call.Facts) string {
	sweeps := facts.Sweeps()
	if len(sweeps) == 0 {
		return ""
	}
	files := slices.Clone(r.files().paths)
	for _, file := range r.files().endings {
		if !strings.HasPrefix(file.path, ".") { // The others are among the paths.
			for _, project := range r.files().projects {
				files = append(files, protectedFile{path: path.Join(project, file.path), what: file.what})
			}
		}
	}
	for _, sweep := range sweeps {
		if !facts.Effort.SpendEach(len(files), stepsForArgument) {
			return ""
		}
		for _, file := range files {
			if changed := facts.Changed(sweep, file.path); changed != "" {
				command := strings.Join(sweep.Command.Path[:2], " ")
				return command + " may change " + file.what + ", at " + safe.Quote(relativeTo(r.files().dirs, changed))
			}
		}
	}
	return ""
}
