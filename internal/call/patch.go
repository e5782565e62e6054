package call

import (
	"strings"

	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/unknown"
)

// readPatchFrom notes the files that a patch changes, or unknown ones if it is not shown.
func (r *reader) readPatchFrom(cmd *Command, patch *shell.Stream) {
	if cmd.Remote || cmd.ChangesNothing() {
		return
	}
	text := unknown.Mark
	if patch != nil {
		text = patch.Text
		if len(patch.Files) == 1 {
			if onDisk, err := r.facts.OnDisk(patch.Files[0]); err == nil {
				text = onDisk
			}
		}
	}
	if !r.facts.spendOnText(text) || !r.facts.Effort.SpendEach(strings.Count(text, "\n"), stepsForLine) {
		return
	}
	u := use{command: cmd, unsure: cmd.Unsure}
	if unknown.In(text) {
		r.changeFiles(cmd.Place, unknown.Mark, Change{Kind: Opaque}, u)
	}
	if !strings.Contains(text, envelopeOpening) || strings.Contains(text, "\n+++ ") {
		r.readDiff(text, u)
	}
	if strings.Contains(text, envelopeOpening) {
		if patch != nil {
			r.shell.Omit(patch.Spans...)
		}
		for _, dir := range cmd.Dirs {
			r.readEnvelope(text, dir)
		}
	}
}

// readDiff notes the files of a unified or a context diff.
func (r *reader) readDiff(diff string, u use) {
	for line := range strings.Lines(diff) {
		for _, header := range [...]string{"+++ ", "--- ", "*** ", "rename to ", "rename from ", "copy to ", "Index: "} {
			path, found := strings.CutPrefix(line, header)
			if !found {
				continue
			}
			path, _, _ = strings.Cut(strings.Trim(path, "\" \r\n"), "\t")
			if path == "" || path == "/dev/null" || strings.HasSuffix(path, " ----") || strings.HasSuffix(path, " ****") {
				continue
			}
			if !strings.HasPrefix(path, "a/") && !strings.HasPrefix(path, "b/") {
				r.changeFiles(u.command.Place, path, Change{Kind: Opaque}, u)
			}
			if _, stripped, nested := strings.Cut(path, "/"); nested { // As -p1 does.
				r.changeFiles(u.command.Place, stripped, Change{Kind: Opaque}, u)
			}
		}
	}
}
