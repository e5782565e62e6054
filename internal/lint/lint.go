// Package lint finds contracts, and all that is wrong or doubtful in them.
package lint

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/lint/report"
	"github.com/employee/employee/scope"
)

// result is the outcome for one candidate.
type result struct {
	file                report.File
	agent               *agent
	skipped, unreadable bool
	// path is absolute. parents are those that it names, and ancestors all above it if it is valid.
	path               string
	parents, ancestors []string
	isBase             bool
	tests              []testOutcome
	pools              []poolUse
	// pointer is the error to give if it has an invalid parent that the user did not name.
	pointer *report.Finding
}

type linter struct {
	stdin    io.Reader
	now      time.Time
	meanings *meanings
	shelf    *shelf
	loader   *contract.Loader
	places   *places
	models   *models
}

func newLinter(stdin io.Reader, open func(string) (scope.Embedder, error)) linter {
	l := linter{stdin: stdin, now: time.Now(), meanings: &meanings{}, shelf: &shelf{}, places: &places{}, models: &models{open: open}}
	l.loader = &contract.Loader{Now: l.now, ReadFile: l.shelf.read}
	return l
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
	path, _ := filepath.Abs(name) // Without it, paths are relative to the working directory.
	data, err := l.read(c, path)
	if err != nil {
		return unreadable(name, err)
	}
	if !c.isContract(data) {
		l.shelf.drop(path)
		return result{skipped: true}
	}
	validated := l.loader.Validate(path, data)
	diagnostics := validated.Diagnostics
	r := result{file: report.File{Path: name}, path: path, parents: validated.Parents}
	source := sourceOf(validated)
	if validated.Contract == nil {
		source.snippets.Known = secretsOf(validated)
		source.snippets.IsUnparsed = validated.Field("") == nil
	}
	if validated.InvalidParent != nil {
		r.file.InvalidParent = fromHere(validated.InvalidParent.Path)
		r.pointer = new(source.finding(validated.ParentError()))
	}
	if valid := validated.Contract; valid != nil {
		reviewed := l.review(valid, validated.Lines)
		diagnostics = append(diagnostics, reviewed.found...)
		source.snippets.Known = reviewed.secrets
		source.snippets.HasNoSecret = reviewed.hasNoSecret(validated.Lines)
		r.noteFamily(valid, reviewed.tests, source)
		r.pools = poolUsesOf(valid, source)
		if !r.isBase {
			l.shelf.drop(path)
		}
		if valid.Identity.AgentID != "" && !r.isBase {
			id := valid.Field("identity.agent_id")
			// Whether the id is shared is known later, when the text is gone.
			d := diagnosticAt(valid, id, contract.Warning, "duplicate-agent-id", "", "give each agent its own id: budgets and ledgers are stored under it")
			r.agent = &agent{strings.Clone(valid.Identity.AgentID), source.finding(d), source.waives(d)}
		}
	}
	diagnostics = append(diagnostics, source.unknownWaivers...)
	slices.SortStableFunc(diagnostics, contract.Diagnostic.Compare)
	for _, d := range diagnostics {
		if source.waives(d) {
			r.file.Waived++
		} else {
			r.file.Findings = append(r.file.Findings, source.finding(d))
		}
	}
	return r
}

// agent is a file's agent_id, and the finding to give if another file has it.
type agent struct {
	id      string
	finding report.Finding
	waived  bool
}

// reportSharedIDs warns in every file that shares an id, as a pull request
// shows findings only on the files that it changes.
func reportSharedIDs(results []result) {
	holders := map[string][]*result{}
	for i := range results {
		if r := &results[i]; r.agent != nil {
			holders[r.agent.id] = append(holders[r.agent.id], r)
		}
	}
	for _, group := range holders {
		if len(group) < 2 {
			continue
		}
		for i, r := range group {
			other := group[0]
			if i == 0 {
				other = group[1]
			}
			switch {
			case sameFile(r.file.Path, other.file.Path):
			case r.agent.waived:
				r.file.Waived++
			default:
				r.agent.finding.Message = "identity.agent_id " + safe.Quote(r.agent.id) + " is also the id in " + other.file.Path
				r.add(r.agent.finding)
			}
		}
	}
}

// add puts a finding in its place among the others.
func (r *result) add(finding report.Finding) {
	r.file.Findings = append(r.file.Findings, finding)
	slices.SortStableFunc(r.file.Findings, func(a, b report.Finding) int { return a.Compare(b.Diagnostic) })
}

// sameFile is true of a link and its target, which are one agent.
func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (l linter) read(c candidate, path string) ([]byte, error) {
	if c.err != nil {
		return nil, c.err
	}
	if c.path == standardInput {
		return contract.Read(l.stdin)
	}
	return l.shelf.read(path)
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
