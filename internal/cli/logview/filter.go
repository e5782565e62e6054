// Package logview shows decisions to a person.
package logview

import (
	"slices"
	"time"

	"github.com/employee/employee/internal/decisionlog"
)

// Filter picks lines of the log. The zero value keeps all.
type Filter struct {
	Since        time.Time
	TaskID, Rule string
}

// Keeps reports whether a line meets every condition.
func (f Filter) Keeps(line *decisionlog.Line) bool {
	isOfTask := f.TaskID == "" || line.TaskID == f.TaskID
	isOfRule := f.Rule == "" || len(f.findings(line)) > 0
	return isOfTask && isOfRule && !line.Time.Before(f.Since)
}

// findings returns a line's reasons and watched findings, as far as they are the rule's.
func (f Filter) findings(line *decisionlog.Line) []decisionlog.Reason {
	all := slices.Concat(line.Reasons, line.Watched)
	return slices.DeleteFunc(all, func(r decisionlog.Reason) bool { return f.Rule != "" && r.Rule != f.Rule })
}
