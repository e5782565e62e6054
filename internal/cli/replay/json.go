package replay

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/policy"
)

// undecidable stands in for a verdict that cannot be told.
const undecidable = "undecidable"

// JSON is an outcome for a program.
type JSON struct {
	File    string               `json:"file"`
	Line    int                  `json:"line"`
	Time    time.Time            `json:"time,omitzero"`
	ID      string               `json:"id,omitempty"`
	TaskID  string               `json:"task_id,omitempty"`
	Was     string               `json:"was"`
	Now     string               `json:"now"`
	Changed bool                 `json:"changed"`
	Why     string               `json:"why,omitempty"`
	Reasons []decisionlog.Reason `json:"reasons"`
	Watched []decisionlog.Reason `json:"watched,omitempty"`
	// Before has the reasons and watched findings in the log.
	Before  []decisionlog.Reason `json:"before,omitempty"`
	Request json.RawMessage      `json:"request,omitempty"`
}

// JSON returns an outcome without its secrets.
func (r *Replay) JSON(o *Outcome) JSON {
	line := r.redacted(o)
	out := JSON{
		File: o.File, Line: o.Line, Time: o.Time, ID: o.ID, TaskID: line.TaskID, Was: o.Was(), Now: o.Now.Verdict(), Changed: o.Changed(),
		Reasons: line.Reasons, Watched: line.Watched, Request: line.Request,
	}
	if o.Doubt != "" {
		out.Now, out.Why, out.Reasons, out.Watched = undecidable, o.Doubt, []decisionlog.Reason{}, nil
	}
	if o.Logged != nil {
		out.Before = slices.Concat(o.Logged.Reasons, o.Logged.Watched)
	}
	return out
}

// redacted returns an outcome as the log would have it, as a transcript has its secrets in the clear.
func (r *Replay) redacted(o *Outcome) *decisionlog.Line {
	line := &decisionlog.Line{Kind: decisionlog.Request, TaskID: o.Request.TaskID, Decision: o.Now}
	line.Request, _ = (*policy.Request)(&o.Request).MarshalJSON() // It was read from JSON.
	line.Redact(r.HideSecrets)
	return line
}
