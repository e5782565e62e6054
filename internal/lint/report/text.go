package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
)

func writeText(w *bufio.Writer, run Run) error {
	paint := run.Palette.Paint
	for path, f := range run.shown {
		fmt.Fprintln(w, run.headline(path, f, f.Message))
		number := strconv.Itoa(f.Start.Line)
		gutter := strings.Repeat(" ", len(number))
		if s := f.Snippet; s != (Snippet{}) {
			underline := strings.Repeat(" ", console.Width(s.Before)) + paint(styleOf(f), "^"+strings.Repeat("~", max(0, console.Width(s.Marked)-1)))
			fmt.Fprintf(w, " %s %s\n", paint(console.Faint, number+" |"), inert(s.Before+s.Marked+s.After))
			fmt.Fprintf(w, " %s %s\n", paint(console.Faint, gutter+" |"), underline)
		}
		if f.Hint != "" {
			fmt.Fprintf(w, " %s %s %s\n", gutter, paint(console.Cyan, "hint:"), inert(f.Hint))
		}
		fmt.Fprintln(w)
	}
	if !run.Quiet && len(run.Files) > 0 {
		fmt.Fprintln(w, run.summary())
	}
	return nil
}

func writeCompact(w *bufio.Writer, run Run) error {
	for _, file := range run.Files {
		if len(file.Findings) == 0 && !run.Quiet {
			fmt.Fprintln(w, shownPath(file.Path)+": "+file.verdict())
		}
		for _, f := range file.Findings {
			if run.shows(f) {
				fmt.Fprintln(w, run.headline(file.Path, f, f.sentence()))
			}
		}
	}
	return nil
}

// verdict is for a file with no findings of its own.
func (f File) verdict() string {
	if f.InvalidParent != "" {
		return "does not load until " + shownPath(f.InvalidParent) + " is mended"
	}
	return "ok"
}

func (r Run) headline(path string, f Finding, message string) string {
	paint := r.Palette.Paint
	return fmt.Sprintf("%s %s %s %s",
		paint(console.Bold, fmt.Sprintf("%s:%d:%d:", shownPath(path), f.Start.Line, f.Start.Column)),
		paint(styleOf(f), string(f.Severity)+":"), inert(message), paint(console.Faint, "["+f.Rule+"]"))
}

func (r Run) summary() string {
	var errors, warnings, waived, orphans int
	for _, file := range r.Files {
		errors += file.count(contract.Error)
		warnings += file.count(contract.Warning)
		waived += file.Waived
		if file.InvalidParent != "" {
			orphans++
		}
	}
	summary := english.Count(len(r.Files), "contract") + " checked: "
	if errors+warnings+orphans == 0 {
		summary += r.Palette.Paint(console.Green, "no problems")
	} else {
		summary += english.Count(errors, "error") + ", " + english.Count(warnings, "warning")
	}
	if waived > 0 {
		summary += ", " + strconv.Itoa(waived) + " waived"
	}
	if orphans > 0 {
		summary += "; " + strconv.Itoa(orphans) + " cannot load until a parent is mended"
	}
	return summary
}

func styleOf(f Finding) console.Style {
	if f.Severity == contract.Error {
		return console.Red
	}
	return console.Yellow
}

// inert makes text harmless on a terminal and in a CI log, where GitHub's
// runner obeys "##[command]" anywhere in a line.
func inert(s string) string { return strings.ReplaceAll(safe.Line(s), "##[", "## [") }

// shownPath keeps a file's name from starting a line with "::command".
func shownPath(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return inert(path)
}
