package site

import (
	"cmp"
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy"
)

// status is all that decides whether an agent works, but for the day. The page's script adds that.
type status struct {
	// Stopped is a status other than active, or "". StoppedBy is the base that has it.
	Stopped, StoppedBy string
	// Start is the latest start date of any layer, and End the earliest end date.
	Start, End *date
}

type date struct {
	// Text is as the contract has it. At is the first instant of work, or the first after it.
	Text, Base string
	At         time.Time
}

func statusOf(c *contract.Contract) status {
	var s status
	if stated, from := policy.StatusOf(c); stated != "active" {
		s.Stopped, s.StoppedBy = stated, baseName(c, from)
	}
	first, last := policy.TermOf(c)
	if from := first.Lifecycle.From; from != nil {
		s.Start = &date{first.Field("lifecycle.start_date").String(), baseName(c, first), *from}
	}
	if until := last.Lifecycle.Until; until != nil {
		s.End = &date{last.Field("lifecycle.end_date").String(), baseName(c, last), *until}
	}
	return s
}

// baseName returns the file of a layer, or "" for the agent's own.
func baseName(c, layer *contract.Contract) string {
	if layer == c {
		return ""
	}
	return c.NameOf(layer)
}

// IsDated reports whether it depends on the day that the agent works.
func (s status) IsDated() bool { return s.Stopped == "" && (s.Start != nil || s.End != nil) }

// State is the class of the status's badge.
func (s status) State() string {
	switch {
	case s.Stopped != "":
		return "stopped"
	case s.IsDated():
		return "dated"
	}
	return "working"
}

// Label is what the badge says where no script runs.
func (s status) Label() string {
	if s.IsDated() {
		return "set by dates"
	}
	return cmp.Or(s.Stopped, "active")
}
