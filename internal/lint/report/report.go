// Package report writes lint results in each output format. It shares nothing
// with the linter but the types in this file.
package report

import (
	"bufio"
	"encoding/json"
	"io"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
)

// File is the result for one file.
type File struct {
	Path     string
	Findings []Finding
	// Waived counts the warnings that comments switched off.
	Waived int
	// InvalidParent is a file above this one that has errors, or "". They are reported in that file.
	InvalidParent string
}

// Finding is a diagnostic and the text that it points to.
type Finding struct {
	contract.Diagnostic
	Snippet Snippet
}

// Run is the result of one lint, and how to show it.
type Run struct {
	Files []File
	// Strict makes warnings fail. Quiet shows only what fails.
	Strict, Quiet bool
	Palette       console.Palette
	// Rules describes each rule by its id.
	Rules map[string]string
}

// Formats maps the name of each format to its writer.
var Formats = map[string]func(*bufio.Writer, Run) error{
	"text": writeText, "compact": writeCompact, "json": writeJSON,
	"github": writeGitHub, "gitlab": writeGitLab, "sarif": writeSARIF,
}

func (f File) count(severity contract.Severity) (n int) {
	for _, finding := range f.Findings {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}

// Passes reports whether a file has nothing that fails the run.
func (r Run) Passes(f File) bool {
	return f.InvalidParent == "" && f.count(contract.Error) == 0 && (!r.Strict || f.count(contract.Warning) == 0)
}

// shown yields the findings that the run prints, with their files' paths.
func (r Run) shown(yield func(string, Finding) bool) {
	for _, file := range r.Files {
		for _, finding := range file.Findings {
			if r.shows(finding) && !yield(file.Path, finding) {
				return
			}
		}
	}
}

func (r Run) shows(f Finding) bool { return !r.Quiet || r.Strict || f.Severity == contract.Error }

// sentence is the message with its hint, for formats that have one text.
func (f Finding) sentence() string {
	if f.Hint == "" {
		return f.Message
	}
	return f.Message + " (" + f.Hint + ")"
}

func encode[T any](w io.Writer, value T) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(append(safe.JSON(data), '\n'))
	return err
}
