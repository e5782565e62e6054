package sqlstore

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/budget"
)

// The pools' file keeps each member's latest intent, under the token that its account had then.
const (
	selectIntent = `SELECT intent FROM employee_intents WHERE agent = $1 AND token = $2`
	upsertIntent = `INSERT INTO employee_intents VALUES ($1, $2, $3) ON CONFLICT (agent) DO UPDATE SET token = excluded.token, intent = excluded.intent`
)

var errBadIntent = fmt.Errorf("%w: an agent's last change cannot be read", errDamaged)

// intent is what a change to some pools does to the agent's own rows.
type intent struct {
	TaskID      string `json:"task_id,omitempty"`
	HoldID      string `json:"hold_id,omitempty"`
	ApprovalID  string `json:"approval_id,omitempty"`
	UsesHistory bool   `json:"uses_history,omitempty"`

	Now        time.Time        `json:"now"`
	Account    budget.Account   `json:"account"`
	PoolStamps map[string]int64 `json:"pool_stamps"`
	Hold       storedHold       `json:"hold,omitzero"`
	Task       budget.Amount    `json:"task"`
	// History is "" if it did not change.
	History  string         `json:"history,omitempty"`
	Approval approval.State `json:"approval,omitempty"`
}

// newToken returns a value for [storedAccount.Awaits] that no intent has.
func newToken() string { return rand.Text() }

// intentOf describes an update whose change has run.
func intentOf(u *update, account *storedAccount) *intent {
	r := &u.record
	i := &intent{
		TaskID: u.key.Task, HoldID: u.key.Hold, ApprovalID: u.key.Approval, UsesHistory: u.key.History,
		Now: r.Now, Account: r.Account, PoolStamps: account.PoolStamps, Hold: holdOf(r), Task: r.Task,
	}
	if r.History != u.loaded.History {
		i.History = encodeHistory(r.History)
	}
	if r.Approval != nil {
		i.Approval = r.Approval.State
	}
	return i
}

// carryOut makes the change in the agent's transaction.
func (i *intent) carryOut(in *session) (err error) {
	u := &update{key: budget.Key{Task: i.TaskID, Hold: i.HoldID, Approval: i.ApprovalID, History: i.UsesHistory}}
	if err := u.load(in); err != nil {
		return err
	}
	r := &u.record
	r.Now, r.Account, r.Task = i.Now, i.Account, i.Task
	i.Hold.copyTo(r)
	if i.History != "" {
		r.History, err = decodeHistory(i.History)
		if err != nil {
			return err
		}
	}
	if r.Approval != nil { // It may have been pruned since.
		r.Approval.State = i.Approval
	}
	in.account.PoolStamps, in.account.Awaits = i.PoolStamps, newToken()
	return u.save(in)
}

// findIntent returns nil if there is none with the token.
func (s *session) findIntent(agent, token string) (*intent, error) {
	var text []byte
	err := s.row(selectIntent, agent, token).Scan(&text)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var found intent
	if json.Unmarshal(text, &found) != nil {
		return nil, errBadIntent
	}
	return &found, nil
}

func (s *session) saveIntent(agent, token string, i *intent) error {
	text, err := json.Marshal(i)
	if err != nil {
		return err
	}
	return s.exec(upsertIntent, agent, token, string(text))
}
