package lint

import (
	"errors"
	"io"
	"slices"

	"github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/lint/report"
	"github.com/employee/employee/scope"
)

// manyFiles is where a run starts to gain from fewer garbage collections.
const manyFiles = 20

// Job says what to lint.
type Job struct {
	// Paths are files, or directories to search. A search passes over Excluded.
	Paths, Excluded []string
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	// Model, if set, opens the scope models that tests need.
	Model func(name string) (scope.Embedder, error)
	// BeforeMany, if set, is called before a large number of files is read.
	BeforeMany func()
}

// Outcome is what a [Job] found.
type Outcome struct {
	Files []report.File
	// Troubles are the paths that have no contract, and the files that cannot be read.
	Troubles []error
	// Skipped are the links to directories that were not followed. They fail nothing.
	Skipped []error
}

// Run lints every contract under the job's paths.
func (j Job) Run() Outcome {
	go entry.Prepare() // It takes about as long as parsing the first file.
	files, under, found := Search{Excluded: j.Excluded}.gather(j.Paths)
	if len(files) > manyFiles && j.BeforeMany != nil {
		j.BeforeMany()
	}
	results := newLinter(j.Stdin, j.Model).withParents(files)
	reportFailedTests(results)
	reportPoolConflicts(results)
	reportSharedIDs(results)

	outcome := Outcome{Skipped: found.Skipped}
	for i, path := range j.Paths {
		if !slices.ContainsFunc(under[i], func(at int) bool { return !results[at].skipped }) {
			outcome.Troubles = append(outcome.Troubles, errors.New("no contract found in "+path))
		}
	}
	for _, r := range results {
		if r.unreadable {
			outcome.Troubles = append(outcome.Troubles, errors.New(r.file.Path+" "+r.file.Findings[0].Message))
		}
		if !r.skipped {
			outcome.Files = append(outcome.Files, r.file)
		}
	}
	return outcome
}
