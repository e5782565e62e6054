package sqlstore

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/employee/employee/budget"
)

// A pool has a row, and each of its members another. Locking the pool's orders all changes to both.
const (
	lockPool = `INSERT INTO employee_pools VALUES ($1, '` + emptyAccount + `') ON CONFLICT (name) DO UPDATE SET pool = employee_pools.pool`
	// It is one statement, so that a reader without locks sees the rows as they were at one time.
	selectPool = `SELECT coalesce((SELECT pool FROM employee_pools WHERE name = $1), '` + emptyAccount + `'),
		coalesce((SELECT member FROM employee_members WHERE pool = $1 AND agent = $2), '{}'),
		EXISTS (SELECT 1 FROM employee_members WHERE pool = $1)`
	updatePool    = `UPDATE employee_pools SET pool = $1 WHERE name = $2`
	upsertMember  = `INSERT INTO employee_members VALUES ($1, $2, $3) ON CONFLICT (pool, agent) DO UPDATE SET member = excluded.member`
	deleteMembers = `DELETE FROM employee_members WHERE pool = $1`
	selectPoolsOf = `SELECT pool FROM employee_members WHERE agent = $1`

	poolResetAdvice = "run `employee budget reset --pool %s` to start it from zero"
)

// poolsFormat is the first format that has pools.
const poolsFormat = 2

// errPoolDamaged is apart from [errDamaged], as the rest of the store may be whole.
var errPoolDamaged = errors.New("is corrupt")

// storedPool is the JSON of a pool's row.
type storedPool struct {
	budget.Account
	// Stamp is that of the last change and Reset that of the last reset, in Unix microseconds.
	Stamp int64 `json:"stamp,omitzero"`
	Reset int64 `json:"reset,omitzero"`
}

// storedMember is the JSON of a member's row.
type storedMember struct {
	// Stamp is the pool's, as this member last changed it.
	Stamp int64                    `json:"stamp"`
	Holds map[string]budget.Amount `json:"holds,omitempty"`
}

// poolRows are a pool's row and one member's, with what shows whether they are whole.
type poolRows struct {
	name, agent string
	// seen is the member's stamp as the agent's own account has it, or 0.
	seen int64
	// wasUsed is set if something beside the pool's row shows that it has one.
	wasUsed bool

	pool   storedPool
	member storedMember
}

func (p *poolRows) damage(what string) error {
	return fmt.Errorf("the pool %q %w: %s; restore it from a backup, or "+poolResetAdvice, p.name, errPoolDamaged, what, p.name)
}

// whole returns the pool, unless it has lost something that it was given.
func (p *poolRows) whole() (*budget.Pool, error) {
	switch {
	case p.pool.Stamp == 0 && (p.wasUsed || p.seen != 0):
		return nil, p.damage("it has vanished")
	case max(p.member.Stamp, p.pool.Reset) < p.seen:
		return nil, p.damage("it lacks this agent's change of " + stampText(p.seen))
	}
	return &budget.Pool{Account: p.pool.Account, Holds: p.member.Holds, Generation: p.pool.Reset}, nil
}

// addPools gives a record the pools that were loaded for it.
func addPools(r *budget.Record, pools []*poolRows) (err error) {
	r.Pools = make(map[string]*budget.Pool, len(pools))
	for _, rows := range pools {
		r.Pools[rows.name], err = rows.whole()
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *poolRows) nextStamp() int64 { return max(time.Now().UnixMicro(), p.pool.Stamp+1, p.seen+1) }

// loadPool locks the pool too, if it is in a transaction.
func (s *session) loadPool(rows *poolRows) error {
	if s.db.version < poolsFormat {
		return nil
	}
	if s.tx != nil {
		if err := s.exec(lockPool, rows.name); err != nil {
			return err
		}
	}
	var pool, member string
	var hasMembers bool
	if err := s.row(selectPool, rows.name, rows.agent).Scan(&pool, &member, &hasMembers); err != nil {
		return err
	}
	rows.wasUsed = rows.wasUsed || hasMembers
	if !decodeAccount(pool, &rows.pool) || json.Unmarshal([]byte(member), &rows.member) != nil {
		return rows.damage("it cannot be read")
	}
	return nil
}

// loadPools takes them in order of name, so that no two agents wait for each other.
func (s *session) loadPools(pools []*poolRows) error {
	for _, rows := range pools {
		if err := s.loadPool(rows); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) savePool(rows *poolRows, pool *budget.Pool) error {
	rows.pool.Account = pool.Account
	rows.pool.Stamp = rows.nextStamp()
	if err := s.savePoolRow(rows); err != nil {
		return err
	}
	text, err := json.Marshal(storedMember{Stamp: rows.pool.Stamp, Holds: pool.Holds})
	if err != nil {
		return err
	}
	return s.exec(upsertMember, rows.name, rows.agent, string(text))
}

func (s *session) savePoolRow(rows *poolRows) error {
	text, err := json.Marshal(&rows.pool)
	if err != nil {
		return err
	}
	return s.exec(updatePool, string(text), rows.name)
}

// changeWithPools runs a change on a record and its pools, and saves the pools.
// It notes their new stamps in the account of the agent.
func (s *session) changeWithPools(account *storedAccount, pools []*poolRows, r *budget.Record, change func(*budget.Record) error) error {
	if err := s.loadPools(pools); err != nil {
		return err
	}
	if err := addPools(r, pools); err != nil {
		return err
	}
	if err := change(r); err != nil {
		return err
	}
	for _, rows := range pools {
		if err := s.savePool(rows, r.Pools[rows.name]); err != nil {
			return err
		}
		if account.PoolStamps == nil {
			account.PoolStamps = map[string]int64{}
		}
		account.PoolStamps[rows.name] = rows.pool.Stamp
	}
	return nil
}

// settleHolds passes over a pool that is damaged, which saving would hide.
func (s *session) settleHolds(pools []*poolRows, now time.Time) error {
	for _, rows := range pools {
		err := s.loadPool(rows)
		var pool *budget.Pool
		if err == nil {
			pool, err = rows.whole()
		}
		if errors.Is(err, errPoolDamaged) {
			continue
		}
		if err != nil {
			return err
		}
		pool.SettleHolds(now)
		if err := s.savePool(rows, pool); err != nil {
			return err
		}
	}
	return nil
}

// resetPool goes through the session's account, which checks the format and the files.
func (s *session) resetPool(name string) error {
	if err := s.loadAccount(&budget.Record{}); err != nil {
		return err
	}
	rows := &poolRows{name: name}
	if err := s.loadPool(rows); err != nil && !errors.Is(err, errPoolDamaged) {
		return err
	}
	stamp := rows.nextStamp()
	rows.pool = storedPool{Stamp: stamp, Reset: stamp}
	if err := s.savePoolRow(rows); err != nil {
		return err
	}
	if err := s.exec(deleteMembers, name); err != nil {
		return err
	}
	return s.saveAccount(s.account.Account)
}
