package employee

import (
	"errors"
	"os"
	"slices"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/lint"
	"github.com/employee/employee/scope/model"
)

// LintResult is what [Lint] found in one file.
type LintResult struct {
	Path string
	// Diagnostics are the errors and the warnings, in file order.
	Diagnostics []contract.Diagnostic
	// Waived counts the warnings that comments switched off.
	Waived int
	// InvalidParent is a file above this one that has errors, or "". They are in that file's result.
	InvalidParent string
}

// Valid reports whether the file and its parents have no errors. It may have warnings.
func (r LintResult) Valid() bool {
	return r.InvalidParent == "" && !slices.ContainsFunc(r.Diagnostics, func(d contract.Diagnostic) bool { return d.Severity == contract.Error })
}

// Lint finds what employee-lint does in files, or in the contracts under
// directories, and in their parents. Beyond [contract.Validate], it warns of rules that cannot work
// and runs each contract's own tests. It runs no gate's program, but does use a scope model.
//
// No path means employee.md, and "-" is standard input. An invalid contract is a
// result. The error is for a path that cannot be read or has no contract, and
// comes with the results of the others.
func Lint(paths ...string) ([]LintResult, error) {
	if len(paths) == 0 {
		paths = []string{"employee.md"}
	}
	outcome := lint.Job{Paths: paths, Stdin: os.Stdin, Model: model.Open}.Run()
	var results []LintResult
	for _, file := range outcome.Files {
		result := LintResult{Path: file.Path, Waived: file.Waived, InvalidParent: file.InvalidParent}
		for _, finding := range file.Findings {
			result.Diagnostics = append(result.Diagnostics, finding.Diagnostic)
		}
		results = append(results, result)
	}
	return results, errors.Join(outcome.Troubles...)
}
