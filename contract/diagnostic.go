package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
)

// Severity says whether a diagnostic stops a contract from loading.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Position is a place in a file. Both count from 1, columns in characters.
// The line is 0 for a value that was set in Go.
type Position struct{ Line, Column int }

// Diagnostic is one fault in a contract.
type Diagnostic struct {
	Severity Severity
	// Rule is a stable id, such as "duplicate-key".
	Rule string
	// Field is the path as typed, or "" for a fault of the whole file.
	Field   string
	Message string
	// Hint is the fix, where one is known.
	Hint string
	// End is the first position after the fault.
	Start, End Position
}

// String returns "line:column: message (hint) [rule]", without the parts that it lacks.
func (d Diagnostic) String() string {
	hint := ""
	if d.Hint != "" {
		hint = " (" + d.Hint + ")"
	}
	place := ""
	if d.Start.Line > 0 {
		place = fmt.Sprintf("%d:%d: ", d.Start.Line, d.Start.Column)
	}
	return safe.Line(fmt.Sprintf("%s%s%s [%s]", place, d.Message, hint, d.Rule))
}

// Compare orders diagnostics as they stand in the file.
func (d Diagnostic) Compare(other Diagnostic) int {
	return cmp.Or(cmp.Compare(d.Start.Line, other.Start.Line), cmp.Compare(d.Start.Column, other.Start.Column))
}

// InvalidError is the error of a contract that does not load.
type InvalidError struct {
	Path string
	// Errors are in file order.
	Errors []Diagnostic
}

func invalid(path string, diagnostics []Diagnostic) *InvalidError {
	isWarning := func(d Diagnostic) bool { return d.Severity != Error }
	return &InvalidError{Path: path, Errors: slices.DeleteFunc(slices.Clone(diagnostics), isWarning)}
}

func (e *InvalidError) Error() string {
	const shown = 10
	name := safe.Line(cmp.Or(e.Path, "contract"))
	lines := []string{name + " is not a valid contract:"}
	for _, d := range e.Errors[:min(shown, len(e.Errors))] {
		separator := ":"
		if d.Start.Line == 0 {
			separator = ": "
		}
		lines = append(lines, name+separator+d.String())
	}
	if more := len(e.Errors) - shown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more; run employee-lint to see them", more))
	}
	return strings.Join(lines, "\n")
}

// maxDiagnostics bounds the errors, and apart from them the warnings, of a file.
const maxDiagnostics = 1000

// findings collects the diagnostics of one file.
type findings struct {
	source           *source
	list             []Diagnostic
	errors, warnings int
	faulty           map[*Value]bool
}

func (f *findings) add(d Diagnostic) {
	count := &f.warnings
	if d.Severity == Error {
		count = &f.errors
	}
	*count++
	if *count == maxDiagnostics+1 {
		d.Rule, d.Message, d.Hint = "limit", fmt.Sprintf("more than %d %ss; the rest are not shown", maxDiagnostics, d.Severity), ""
	}
	if *count <= maxDiagnostics+1 {
		d.Field, d.Message, d.Hint = secret.Hide(d.Field), secret.Hide(d.Message), secret.Hide(d.Hint)
		f.list = append(f.list, d)
	}
}

// full reports that further diagnostics of a severity need not be worked out.
func (f *findings) full(severity Severity) bool {
	if severity == Error {
		return f.errors > maxDiagnostics
	}
	return f.warnings > maxDiagnostics
}

// at reports on a value. Its message continues a sentence that starts with the
// field's name. A value gets one error, as later ones follow from the first.
func (f *findings) at(v *Value, severity Severity, rule, message, hint string) {
	if f.full(severity) || f.faulty[v] {
		return
	}
	if severity == Error {
		if f.faulty == nil {
			f.faulty = map[*Value]bool{}
		}
		f.faulty[v] = true
	}
	start, end := f.source.locate(v)
	f.add(Diagnostic{severity, rule, v.Path(), subject(v) + " " + message, hint, start, end})
}

// atKey is at for a fault in the value's name.
func (f *findings) atKey(v *Value, severity Severity, rule, message, hint string) {
	if !f.full(severity) {
		start, end := f.source.span(v.key)
		f.add(Diagnostic{severity, rule, v.Path(), subject(v) + " " + message, hint, start, end})
	}
}

// inFile reports an error that belongs to no field, to the end of its line.
func (f *findings) inFile(start Position, rule, message, hint string) {
	f.add(Diagnostic{Error, rule, "", message, hint, start, f.source.lineEnd(start)})
}

func (f *findings) sorted() []Diagnostic {
	slices.SortStableFunc(f.list, Diagnostic.Compare)
	return f.list
}

// onLine says where a value stands, or nothing for one that was set in Go.
func onLine(line int) string {
	if line == 0 {
		return ""
	}
	return fmt.Sprintf(" on line %d", line)
}

func subject(v *Value) string { return safe.Shorten(cmp.Or(v.Path(), "the contract"), 120) }
