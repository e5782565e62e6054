package sqlstore

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/employee/employee/budget"
)

// A task's row is read, written and pruned here, and nowhere else.
const (
	selectTask = `SELECT spent FROM employee_tasks WHERE agent = $1 AND task = $2`
	upsertTask = `INSERT INTO employee_tasks (agent, task, spent) VALUES ($1, $2, $3)
		ON CONFLICT (agent, task) DO UPDATE SET spent = excluded.spent, idle = FALSE`

	// A history may be long, so only a charge that uses it reads or writes it.
	selectHistory = `SELECT spent, history FROM employee_tasks WHERE agent = $1 AND task = $2`
	upsertHistory = `INSERT INTO employee_tasks (agent, task, spent, history) VALUES ($1, $2, $3, $4)
		ON CONFLICT (agent, task) DO UPDATE SET spent = excluded.spent, history = excluded.history, idle = FALSE`
	selectHasTrace = `SELECT EXISTS (SELECT 1 FROM employee_tasks WHERE agent = $1 AND task = '')`

	taskBatch   = `SELECT task FROM employee_tasks WHERE agent = $1 AND task > $2 ORDER BY task LIMIT $3`
	tasksInSpan = ` WHERE agent = $1 AND task > $2 AND task <= $3`
	countTasks  = `SELECT count(*) FROM (SELECT 1 FROM employee_tasks WHERE agent = $1 AND task > '' LIMIT $2) AS counted`
)

func (s *session) loadTask(task string, r *budget.Record) error {
	return s.optional(selectTask, task, r.Task.UnmarshalText)
}

func (s *session) loadTaskWithHistory(task string, r *budget.Record) error {
	r.History = &budget.History{}
	if s.version == 1 {
		return s.loadTask(task, r)
	}
	var spent []byte
	var history string
	err := s.row(selectHistory, s.agent, rowKey(task)).Scan(&spent, &history)
	if errors.Is(err, sql.ErrNoRows) {
		return s.checkTaskIsNew(r)
	}
	if err != nil {
		return err
	}
	if err := r.Task.UnmarshalText(spent); err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	r.History, err = decodeHistory(history)
	return err
}

// checkTaskIsNew fails if there are signs that a task without a row had one.
func (s *session) checkTaskIsNew(r *budget.Record) error {
	if len(r.HoldCounts) > 0 {
		return fmt.Errorf("%w: the task of an open hold has vanished", errDamaged)
	}
	if s.account.Stamp == 0 { // The trace comes with the first stamp.
		return nil
	}
	var hasTrace bool
	if err := s.row(selectHasTrace, s.agent).Scan(&hasTrace); err != nil {
		return err
	}
	if !hasTrace {
		return fmt.Errorf("%w: the tasks have vanished", errDamaged)
	}
	return nil
}

func (s *session) saveTask(task string, loaded, r *budget.Record) error {
	if r.History == loaded.History {
		return s.exec(upsertTask, s.agent, rowKey(task), r.Task.String())
	}
	return s.exec(upsertHistory, s.agent, rowKey(task), r.Task.String(), encodeHistory(r.History))
}

// hasManyTasks reports whether the agent has more tasks than are always kept.
func (s *session) hasManyTasks() (bool, error) {
	var count int
	err := s.row(countTasks, s.agent, budget.KeptTasks+1).Scan(&count)
	return count > budget.KeptTasks, err
}

// sweepTasks sweeps the batch of tasks that follows a key. It returns the batch's
// last key, or "" if there are no more. A task with an open hold always stays.
func (s *session) sweepTasks(after string) (last string, err error) {
	batch, err := s.column(taskBatch, s.agent, after, sweepBatch)
	if err != nil || len(batch) == 0 {
		return "", err
	}
	last = batch[len(batch)-1]
	holds, err := s.openHolds()
	if err != nil {
		return "", err
	}
	hasOpenHold := map[string]bool{}
	for _, hold := range holds {
		hasOpenHold[rowKey(hold.Task)] = true
	}
	var spare strings.Builder
	args := []any{s.agent, after, last}
	for _, task := range batch {
		if hasOpenHold[task] {
			args = append(args, task)
			fmt.Fprintf(&spare, " AND task <> $%d", len(args))
		}
	}
	if err := s.exec(`DELETE FROM employee_tasks`+tasksInSpan+spare.String()+` AND idle`, args...); err != nil {
		return "", err
	}
	return last, s.exec(`UPDATE employee_tasks SET idle = TRUE`+tasksInSpan+` AND NOT idle`, s.agent, after, last)
}
