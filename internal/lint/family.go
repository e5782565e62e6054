package lint

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/lint/report"
)

// withParents lints the candidates, and after them each parent that is not among them.
// A parent's faults are so reported once, in its own file.
func (l linter) withParents(files []candidate) []result {
	results := l.all(files)
	linted := map[string]bool{}
	for from := 0; ; {
		for i := range results[from:] {
			r := &results[from+i]
			linted[r.path] = true
		}
		var parents []candidate
		for i := range results[from:] {
			for _, parent := range results[from+i].parents {
				if !linted[parent] && !isAmong(results, parent) {
					parents = append(parents, candidate{path: fromHere(parent), certain: true})
				}
				linted[parent] = true
			}
		}
		if len(parents) == 0 {
			pointToParents(results[:len(files)], results[len(files):])
			return results
		}
		from = len(results)
		results = append(results, l.all(parents)...)
	}
}

// pointToParents leaves no file that was asked about without an error, if its fault is in one that was not.
func pointToParents(asked, others []result) {
	for i := range asked {
		r := &asked[i]
		if r.pointer != nil && slices.ContainsFunc(others, func(other result) bool { return other.file.Path == r.file.InvalidParent }) {
			r.add(*r.pointer)
		}
	}
}

// isAmong finds a file that was linted by another path, as through a link to its directory.
func isAmong(results []result, path string) bool {
	for i := range results {
		if other := results[i].path; filepath.Base(other) == filepath.Base(path) && sameFile(other, path) {
			return true
		}
	}
	return false
}

// fromHere returns a path from the working directory, as the user would give it.
func fromHere(path string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil {
		return relative
	}
	return path
}

// shelf reads a file once, whether it is met as a candidate or as a parent. It is safe for concurrent use.
type shelf struct {
	mu    sync.Mutex
	files map[string]func() ([]byte, error)
}

func (s *shelf) read(path string) ([]byte, error) {
	s.mu.Lock()
	read := s.files[path]
	if read == nil {
		if s.files == nil {
			s.files = map[string]func() ([]byte, error){}
		}
		read = sync.OnceValues(func() ([]byte, error) { return contract.ReadFile(path) })
		s.files[path] = read
	}
	s.mu.Unlock()
	return read()
}

// drop frees a file that is unlikely to be a parent.
func (s *shelf) drop(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.files, path)
}

// testID names a test by the file that has it.
type testID struct {
	path  string
	index int
}

// testOutcome is how a test fared under one file, which is its own or extends that.
type testOutcome struct {
	id testID
	// failure is nil if it passed, and finding is then not set.
	failure *contract.Diagnostic
	finding report.Finding
}

func (r *result) noteFamily(c *contract.Contract, tests []testOutcome, source *source) {
	r.isBase = c.Enforcement.Base
	for _, ancestor := range c.Ancestors() {
		r.ancestors = append(r.ancestors, ancestor.Path)
	}
	for _, test := range tests {
		if test.failure != nil {
			test.finding = source.finding(*test.failure)
		}
		r.tests = append(r.tests, test)
	}
}

// reportFailedTests reports a test in the highest file under which it fails. A base
// is let off if one of its agents passes, as the test may be one for them to meet.
func reportFailedTests(results []result) {
	type under struct {
		path string
		test testID
	}
	metBelow, isAtFault := map[under]bool{}, map[under]bool{}
	for i := range results {
		r := &results[i]
		for _, test := range r.tests {
			for _, ancestor := range r.ancestors {
				if test.failure == nil && !r.isBase {
					metBelow[under{ancestor, test.id}] = true
				}
			}
		}
	}
	for i := range results {
		r := &results[i]
		for _, test := range r.tests {
			here := under{r.path, test.id}
			isLetOff := r.isBase && metBelow[here]
			if test.failure != nil && !isLetOff {
				isAtFault[here] = true
			}
		}
	}
	for i := range results {
		r := &results[i]
		for _, test := range r.tests {
			failsAbove := slices.ContainsFunc(r.ancestors, func(ancestor string) bool { return isAtFault[under{ancestor, test.id}] })
			if isAtFault[under{r.path, test.id}] && !failsAbove {
				r.add(test.finding)
			}
		}
	}
}
