// Package decisionlog keeps a line for each decision that someone may want to
// look into, with the request as far as it is safe to keep.
package decisionlog

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/policy/ruleid"
)

// Kind is what a decision was about.
type Kind string

// The kinds. Only a request can be decided again.
const (
	Request Kind = "request"
	// Result is what a tool returned. The line has the call, and never the result.
	Result Kind = "result"
	// Text is a draft, a file or a ticket. The line has none of it.
	Text Kind = "text"
	// Spend is a cost apart from a request: one that was to be reserved, settled or recorded.
	Spend Kind = "spend"
	// Unreadable is a request that was refused before any rule saw it. The line lacks its input and context.
	Unreadable Kind = "unreadable"
)

// The effects, and Watch, which is how an allowed request with a watched finding is reported.
const (
	Deny  = "deny"
	Ask   = "ask"
	Watch = "watch"
	Allow = "allow"
)

// Line is one decision.
type Line struct {
	// Time and AuditDays come first, so that expiry reads no more of a line.
	Time time.Time `json:"time"`
	// AuditDays is set if the line was written under audit_required. It is the retention
	// that was promised then, which no later contract shortens.
	AuditDays int    `json:"audit_days,omitempty"`
	ID        string `json:"id"`
	Kind      Kind   `json:"kind"`
	TaskID    string `json:"task_id,omitempty"`
	Decision
	// Held is set for a question that the host put to a person itself, so that the call may have run.
	Held bool `json:"held,omitempty"`
	// Path is the first file in which a gate found something.
	Path    string          `json:"path,omitempty"`
	Request json.RawMessage `json:"request,omitempty"`
	// Hidden and Cut name the values of the request that are not as they were sent.
	Hidden []string `json:"hidden,omitempty"`
	Cut    []string `json:"cut,omitempty"`
}

// Decision has the JSON of the runtime's.
type Decision struct {
	Effect  string   `json:"effect"`
	Reasons []Reason `json:"reasons"`
	Watched []Reason `json:"watched,omitempty"`
	// Approval is the id of a stored question, and AnsweredBy is who approved or rejected it.
	Approval   string `json:"approval,omitempty"`
	AnsweredBy string `json:"answered_by,omitempty"`
}

// Reason has the JSON of the runtime's.
type Reason struct {
	Rule    string `json:"rule"`
	Effect  string `json:"effect"`
	File    string `json:"file,omitempty"`
	Field   string `json:"field,omitempty"`
	Line    int    `json:"line,omitempty"`
	Matched string `json:"matched,omitempty"`
	Message string `json:"message"`
}

// IsApproved reports a question that a person answered with yes.
func (d *Decision) IsApproved() bool { return d.Effect == Allow && len(d.Reasons) > 0 }

// Verdict returns what the rules said, whatever a person then answered.
func (d *Decision) Verdict() string {
	switch {
	case slices.ContainsFunc(d.Reasons, isObjectionThatDenies):
		return Deny
	case len(d.Reasons) > 0:
		return Ask
	case d.Effect == Allow && len(d.Watched) > 0:
		return Watch
	}
	return d.Effect
}

// isObjectionThatDenies leaves out a person's no, which is under the rule approval and has no field.
func isObjectionThatDenies(r Reason) bool {
	isAnswer := r.Rule == ruleid.Approval && r.Field == ""
	return r.Effect == Deny && !isAnswer
}

// Grounds returns the reasons that the verdict rests on.
func (d *Decision) Grounds() []Reason {
	switch d.Verdict() {
	case Deny:
		return slices.DeleteFunc(slices.Clone(d.Reasons), func(r Reason) bool { return !isObjectionThatDenies(r) })
	case Ask:
		return slices.DeleteFunc(slices.Clone(d.Reasons), func(r Reason) bool { return r.Effect != Ask })
	}
	return d.Watched
}

// Parse reads a line.
func Parse(data []byte) (Line, error) {
	var line Line
	if err := json.Unmarshal(data, &line); err != nil {
		return Line{}, errors.New("it is not a whole line of the log")
	}
	if line.Time.IsZero() || !slices.Contains([]string{Deny, Ask, Allow}, line.Effect) {
		return Line{}, errors.New("it lacks the time or the effect of a line of the log")
	}
	if line.Kind == "" {
		line.Kind = Request
	}
	return line, nil
}

// Encode returns a value as one line of JSON that is harmless on a terminal.
func Encode(value any) ([]byte, error) {
	line, err := strictjson.Marshal(value)
	if err != nil {
		return nil, err
	}
	return append(safe.JSON(line), '\n'), nil
}
