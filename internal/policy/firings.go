package policy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/runtime/ledger"
)

// firings has one record for each rule and path. Its methods do nothing on nil.
type firings struct {
	records []ledger.Record
	places  map[firingKey]int
}

type firingKey struct{ rule, path string }

func (f *firings) passed(rule, path string) {
	if f != nil {
		f.note(rule, path, ledger.Passed, "")
	}
}

func (f *firings) escaped(rule, path, lines string) {
	if f != nil {
		f.note(rule, path, ledger.Allowed, "escape "+lines)
	}
}

// blocked leaves out the reason's message, which may quote the request.
func (f *firings) blocked(r Reason, path, lines string) {
	if f == nil {
		return
	}
	detail := r.Field
	if r.Matched != "" {
		detail += " " + safe.Quote(r.Matched)
	}
	f.note(r.Rule, path, ledger.Blocked, strings.TrimSpace(detail+" "+lines))
}

// approved notes that a person let all the findings through.
func (f *firings) approved() {
	if f == nil {
		return
	}
	for i := range f.records {
		if f.records[i].Outcome == ledger.Blocked {
			f.records[i].Outcome = ledger.Approved
		}
	}
}

// outcomes are in order of gravity.
var outcomes = []ledger.Outcome{ledger.Passed, ledger.Allowed, ledger.Watched, ledger.Approved, ledger.Blocked}

// note keeps the gravest outcome.
func (f *firings) note(rule, path string, outcome ledger.Outcome, detail string) {
	if f == nil {
		return
	}
	key := firingKey{rule, path}
	at, seen := f.places[key]
	if !seen {
		if f.places == nil {
			f.places = map[firingKey]int{}
		}
		at = len(f.records)
		f.places[key] = at
		f.records = append(f.records, ledger.Record{Rule: rule, Path: safe.Excerpt(path, 1024), Outcome: ledger.Passed})
	}
	record := &f.records[at]
	if slices.Index(outcomes, outcome) > slices.Index(outcomes, record.Outcome) {
		record.Outcome = outcome
	}
	if !strings.Contains(record.Detail, detail) {
		record.Detail = safe.Shorten(strings.TrimPrefix(record.Detail+"; "+detail, "; "), 400)
	}
}

// pathWithFinding returns the first file in which something was found, or "".
func (f *firings) pathWithFinding() string {
	if f == nil {
		return ""
	}
	for _, record := range f.records {
		if record.Outcome != ledger.Passed && record.Path != "" {
			return record.Path
		}
	}
	return ""
}

// record writes the ledger and then the log, which so has the last word on a
// request that is about to be allowed.
func (e *evaluation) record() error {
	if err := e.writeFirings(); err != nil {
		return err
	}
	return e.log(decisionlog.Line{Held: e.decision.Effect == Ask})
}

// writeFirings writes them once. If it cannot, the request is denied.
func (e *evaluation) writeFirings() error {
	if e.firings == nil || len(e.firings.records) == 0 {
		return nil
	}
	options := &e.policy.options
	records, now := e.firings.records, options.Now().UTC()
	e.firings = nil
	for i := range records {
		records[i].Time = now
		records[i].Run = safe.Excerpt(e.request.TaskID, 256)
	}
	if err := ledger.Append(filepath.Join(options.StateDir, ledger.FileName), records...); err != nil {
		err = fmt.Errorf("the ledger cannot be written: %w", err)
		e.fail(ruleid.Ledger, err)
		return err
	}
	return nil
}

// finish records the evaluation and returns its decision.
func (e *evaluation) finish() Decision {
	path := e.firings.pathWithFinding()
	_ = e.writeFirings() // Each failure is in the decision.
	_ = e.log(decisionlog.Line{Path: path})
	return e.decision
}
