package sqlstore

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/employee/employee/budget"
)

const (
	emptyAccount  = `{"spent":"0","held":"0"}`
	insertAccount = `INSERT INTO employee_accounts VALUES ($1, '` + emptyAccount + `') ON CONFLICT DO NOTHING`
	updateAccount = `UPDATE employee_accounts SET account = $1 WHERE agent = $2`
	// Every account has a row for the task "", which no charge can name, so that
	// an account that has vanished can be told from one that never was.
	insertTrace = `INSERT INTO employee_tasks (agent, task, spent) VALUES ($1, '', '0') ON CONFLICT DO NOTHING`
	selectTrace = `SELECT EXISTS (SELECT 1 FROM employee_tasks WHERE agent = $1) OR EXISTS (SELECT 1 FROM employee_holds WHERE agent = $1)`
)

var errVanished = fmt.Errorf("%w: the account has vanished", errDamaged)

// storedAccount is the JSON of an account's row. One that was last written by the
// first release has no stamp and no sweep.
type storedAccount struct {
	budget.Account
	// Stamp is the time of the last change, in Unix microseconds. It only ever grows.
	Stamp int64 `json:"stamp,omitzero"`
	Sweep sweep `json:"sweep,omitzero"`
	// PoolStamps has the stamp of the agent's last change to each pool, so that a pool's loss shows.
	PoolStamps map[string]int64 `json:"pool_stamps,omitempty"`
	// Awaits is the token that the next [intent] is stored under, or "" if there can be none.
	Awaits string `json:"awaits,omitempty"`
}

// decodeAccount reads the JSON of an agent's or a pool's row, and reports whether it is whole.
func decodeAccount(text string, into any) bool {
	hasTotals := strings.Contains(text, `"spent":"`) && strings.Contains(text, `"held":"`)
	return hasTotals && json.Unmarshal([]byte(text), into) == nil
}

// selectAccount returns the account's JSON and the database's own time. In a
// transaction it locks the row, which is what orders all changes to the agent's
// other rows too.
func (s *session) selectAccount() (text string, now time.Time, err error) {
	query := s.db.readAccount
	if s.tx != nil {
		query = s.db.lockAccount
	}
	var micros int64
	if err := s.row(query, s.agent).Scan(&text, &s.version, &micros); err != nil {
		return "", now, err
	}
	if micros != 0 {
		now = time.UnixMicro(micros)
	}
	if err := knownFormat(s.version); err != nil { // A newer release may have migrated it since we connected.
		return "", now, err
	}
	if s.tx != nil && s.version < format {
		return "", now, fmt.Errorf("it went back to format %d while in use; restart this process", s.version)
	}
	return text, now, nil
}

// missingAccount returns a new account, unless there are signs that one was there.
func (s *session) missingAccount() (text string, now time.Time, err error) {
	var traced bool
	if err := s.row(selectTrace, s.agent).Scan(&traced); err != nil {
		return "", now, err
	}
	if isNew := !traced && s.acknowledged == 0; isNew {
		if s.tx == nil {
			return emptyAccount, now, nil
		}
		if err := s.exec(insertAccount, s.agent); err != nil {
			return "", now, err
		}
	}
	// The signs may be those of another process's first spend, made just now.
	text, now, err = s.selectAccount()
	if errors.Is(err, sql.ErrNoRows) {
		return "", now, errVanished
	}
	return text, now, err
}

func (s *session) loadAccount(r *budget.Record) error {
	text, now, err := s.selectAccount()
	if errors.Is(err, sql.ErrNoRows) {
		text, now, err = s.missingAccount()
	}
	if err != nil {
		return err
	}
	s.account = storedAccount{}
	if !decodeAccount(text, &s.account) {
		return fmt.Errorf("%w: the account cannot be read", errDamaged)
	}
	if stamp := s.account.Stamp; stamp != 0 && stamp < s.acknowledged {
		return fmt.Errorf("%w: %w: its last is from %s, but one from %s was acknowledged", errDamaged, errLostChanges, stampText(stamp), stampText(s.acknowledged))
	}
	r.Now, r.Account = now, s.account.Account
	return nil
}

func stampText(stamp int64) string { return time.UnixMicro(stamp).UTC().Format(time.RFC3339Nano) }

func (s *session) saveAccount(account budget.Account) error {
	s.firstStamp = s.account.Stamp == 0
	if s.firstStamp {
		if err := s.exec(insertTrace, s.agent); err != nil {
			return err
		}
	}
	s.account.Account = account
	s.account.Stamp = max(time.Now().UnixMicro(), s.account.Stamp+1, s.acknowledged+1)
	text, err := json.Marshal(&s.account)
	if err != nil {
		return err
	}
	return s.exec(updateAccount, string(text), s.agent)
}
