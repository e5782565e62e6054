package sqlstore

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/internal/base/strictjson"
)

// An approval's row has its JSON, a line break and their checksum. The other
// columns only serve to find it. Its state is never stored as lapsed.
const (
	insertApproval = `INSERT INTO employee_approvals VALUES ($1, $2, $3, $4, $5, $6)`
	updateApproval = `UPDATE employee_approvals SET state = $1, lapses = $2, approval = $3 WHERE id = $4`
	selectApproval = `SELECT approval FROM employee_approvals WHERE `

	isEnded = `(state = 'used' OR lapses <= $2)`
	// Both counts take the agent and the time.
	countLive  = `SELECT count(*) FROM employee_approvals WHERE agent = $1 AND NOT ` + isEnded
	countOpen  = countLive + ` AND state = 'open'`
	deleteOld  = `DELETE FROM employee_approvals WHERE agent = $1 AND lapses <= $2`
	deleteMany = `DELETE FROM employee_approvals WHERE agent = $1 AND ` + isEnded + ` AND id NOT IN
		(SELECT id FROM employee_approvals WHERE agent = $1 AND ` + isEnded + ` ORDER BY lapses DESC LIMIT $3)`
)

// A few approvals that are used or lapsed stay for a while, so that a late answer is told what happened.
const (
	keptEnded     = 100
	keptPastLapse = 24 * time.Hour
)

// approvalsFormat is the first format that has approvals.
const approvalsFormat = 2

var errBadApproval = fmt.Errorf("%w: an approval cannot be read", errDamaged)

// storedApproval is the JSON of an approval's row.
type storedApproval struct {
	approval.Approval
	// Account is the key of the agent's rows.
	Account       string   `json:"account"`
	RequestDigest string   `json:"request_digest"`
	ReasonDigests []string `json:"reason_digests"`
}

func (a *storedApproval) encode() (string, error) {
	line, err := strictjson.Marshal(a)
	if err != nil {
		return "", err
	}
	line = append(line, '\n')
	return string(line) + textChecksum(line), nil
}

func decodeApproval(text string) (storedApproval, error) {
	end := strings.LastIndexByte(text, '\n') + 1
	line := []byte(text[:end])
	var stored storedApproval
	if text[end:] != textChecksum(line) || json.Unmarshal(line, &stored) != nil {
		return storedApproval{}, errBadApproval
	}
	return stored, nil
}

// at returns the approval as it is at some time.
func (a *storedApproval) at(now time.Time) approval.Approval {
	current := a.Approval
	current.State = a.StateAt(now)
	return current
}

// standsFor reports whether it is for a question's request, showed all of its reasons, and still lasts.
func (a *storedApproval) standsFor(q *approval.Question, now time.Time) bool {
	for _, reason := range q.Reasons {
		if !slices.Contains(a.ReasonDigests, reason) {
			return false
		}
	}
	since := a.Asked
	if a.State != approval.Open {
		since = a.Answered
	}
	state := a.StateAt(now)
	hasEnded := state == approval.Used || state == approval.Lapsed || now.Sub(since) >= q.Timeout
	return a.RequestDigest == q.Request && !hasEnded
}

// approvalsWhere returns the rows that meet a condition. If some are damaged, it
// returns the others with the error, so that one agent's row cannot hide a fleet's questions.
func (s *session) approvalsWhere(condition string, args ...any) ([]storedApproval, error) {
	if s.db.version < approvalsFormat {
		return nil, nil
	}
	texts, err := s.column(selectApproval+condition, args...)
	if err != nil {
		return nil, err
	}
	var rows []storedApproval
	var damage error
	for _, text := range texts {
		row, err := decodeApproval(text)
		if err != nil {
			damage = err
			continue
		}
		rows = append(rows, row)
	}
	return rows, damage
}

// findApproval returns the row with an id, of any agent, or nil.
func (s *session) findApproval(id string) (*storedApproval, error) {
	rows, err := s.approvalsWhere(`id = $1`, rowKey(strings.ToValidUTF8(id, "?")))
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	if rows[0].ID != id {
		return nil, errBadApproval
	}
	return &rows[0], nil
}

func (s *session) insertApproval(a *storedApproval) error {
	text, err := a.encode()
	if err != nil {
		return err
	}
	return s.exec(insertApproval, a.ID, a.Account, a.RequestDigest, string(a.State), a.Lapses.UnixMilli(), text)
}

func (s *session) saveApproval(a *storedApproval) error {
	text, err := a.encode()
	if err != nil {
		return err
	}
	return s.exec(updateApproval, string(a.State), a.Lapses.UnixMilli(), text, a.ID)
}

// pruneApprovals runs whenever a row is added, and so bounds them.
func (s *session) pruneApprovals(now time.Time) error {
	if err := s.exec(deleteOld, s.agent, now.Add(-keptPastLapse).UnixMilli()); err != nil {
		return err
	}
	return s.exec(deleteMany, s.agent, now.UnixMilli(), keptEnded)
}
