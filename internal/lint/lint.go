// Package lint is the employee-lint command.
package lint

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/report"
)

// result is the outcome for one candidate.
type result struct {
	file                report.File
	skipped, unreadable bool
}

type linter struct {
	stdin io.Reader
	now   time.Time
}

// all lints the candidates on every core, and keeps their order.
func (l linter) all(files []candidate) []result {
	results := make([]result, len(files))
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
			results[i] = l.one(files[i])
		}
	}
	var workers sync.WaitGroup
	for range min(goruntime.GOMAXPROCS(0), len(files)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return results
}

func (l linter) one(c candidate) result {
	name := c.path
	if name == standardInput {
		name = "<stdin>"
	}
	data, err := l.read(c)
	if err != nil {
		return unreadable(name, err)
	}
	if !c.certain && !contract.Declared(data) {
		return result{skipped: true}
	}
	validated := contract.Validate(data, l.now)
	if !c.certain && quotes(c.path, validated.Lines) {
		return result{skipped: true}
	}
	file := report.File{Path: name}
	snippets := report.Snippets{Lines: validated.Lines}
	for _, d := range validated.Diagnostics {
		file.Findings = append(file.Findings, report.Finding{Diagnostic: d, Snippet: snippets.Of(d)})
	}
	return result{file: file}
}

func (l linter) read(c candidate) ([]byte, error) {
	if c.err != nil {
		return nil, c.err
	}
	if c.path == standardInput {
		return contract.Read(l.stdin)
	}
	file, err := os.Open(c.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return contract.Read(file)
}

// quotes reports a README that opens with a code block. Under any other name,
// that is one of a contract's shapes.
func quotes(path string, lines []string) bool {
	if !strings.HasPrefix(strings.ToLower(filepath.Base(path)), "readme") {
		return false
	}
	for _, line := range lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
		}
	}
	return false
}

func unreadable(name string, err error) result {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	d := contract.Diagnostic{
		Severity: contract.Error, Rule: "unreadable", Message: "cannot be read: " + err.Error(),
		Start: contract.Position{Line: 1, Column: 1}, End: contract.Position{Line: 1, Column: 2},
	}
	return result{file: report.File{Path: name, Findings: []report.Finding{{Diagnostic: d}}}, unreadable: true}
}
