package sqlstore

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/employee/employee/budget"
)

// A hold's real state is in its JSON. The column serves to find the open ones,
// and a sweep marks a closed one there as 'idle'.
const (
	selectHold = `SELECT hold FROM employee_holds WHERE agent = $1 AND id = $2`
	upsertHold = `INSERT INTO employee_holds VALUES ($1, $2, $3, $4) ON CONFLICT (agent, id) DO UPDATE SET state = excluded.state, hold = excluded.hold`
	selectOpen = `SELECT hold FROM employee_holds WHERE agent = $1 AND state = 'open'`

	holdBatch   = `SELECT id FROM employee_holds WHERE agent = $1 AND id > $2 ORDER BY id LIMIT $3`
	holdsInSpan = ` WHERE agent = $1 AND id > $2 AND id <= $3`
)

// storedHold is the JSON of a hold's row.
type storedHold struct {
	budget.Hold
	Counts budget.Counts `json:"counts,omitempty"`
	Pools  []string      `json:"pools,omitempty"`
}

func holdOf(r *budget.Record) storedHold { return storedHold{r.Hold, r.HoldCounts, r.HoldPools} }

func (h *storedHold) copyTo(r *budget.Record) {
	r.Hold, r.HoldCounts, r.HoldPools = h.Hold, h.Counts, h.Pools
}

func decodeHold(text []byte) (hold storedHold, _ error) {
	if json.Unmarshal(text, &hold) != nil || hold.ID == "" {
		return storedHold{}, errors.New("a hold cannot be read")
	}
	return hold, nil
}

func (s *session) loadHold(id string, r *budget.Record) error {
	return s.optional(selectHold, id, func(text []byte) error {
		hold, err := decodeHold(text)
		hold.copyTo(r)
		return err
	})
}

func (s *session) saveHold(r *budget.Record) error {
	hold := holdOf(r)
	text, err := json.Marshal(hold)
	if err != nil {
		return err
	}
	return s.exec(upsertHold, s.agent, rowKey(hold.ID), string(hold.State), string(text))
}

func (s *session) openHolds() ([]budget.Hold, error) {
	texts, err := s.column(selectOpen, s.agent)
	if err != nil {
		return nil, err
	}
	holds := make([]budget.Hold, len(texts))
	for i, text := range texts {
		hold, err := decodeHold([]byte(text))
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errDamaged, err)
		}
		holds[i] = hold.Hold
	}
	return holds, nil
}

// sweepHolds sweeps the batch of holds that follows a key. It returns the batch's
// last key, or "" if there are no more.
func (s *session) sweepHolds(after string) (last string, err error) {
	batch, err := s.column(holdBatch, s.agent, after, sweepBatch)
	if err != nil || len(batch) == 0 {
		return "", err
	}
	last = batch[len(batch)-1]
	if err := s.exec(`DELETE FROM employee_holds`+holdsInSpan+` AND state = 'idle'`, s.agent, after, last); err != nil {
		return "", err
	}
	return last, s.exec(`UPDATE employee_holds SET state = 'idle'`+holdsInSpan+` AND state <> 'open'`, s.agent, after, last)
}
