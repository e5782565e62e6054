package sqlstore

import (
	"fmt"
	"strings"

	"github.com/employee/employee/budget"
)

// A task's row is read, written and pruned here, and nowhere else.
const (
	selectTask = `SELECT spent FROM employee_tasks WHERE agent = $1 AND task = $2`
	upsertTask = `INSERT INTO employee_tasks VALUES ($1, $2, $3) ON CONFLICT (agent, task) DO UPDATE SET spent = excluded.spent`

	// Format 1 has no column for a sweep's mark, so the mark is the suffix "e0" on
	// the total. Every release reads that as the same amount, and writes it without.
	taskIsMarked = `spent LIKE '%e0'`
	markTask     = `spent = spent || 'e0'`

	taskBatch   = `SELECT task FROM employee_tasks WHERE agent = $1 AND task > $2 ORDER BY task LIMIT $3`
	tasksInSpan = ` WHERE agent = $1 AND task > $2 AND task <= $3`
	countTasks  = `SELECT count(*) FROM (SELECT 1 FROM employee_tasks WHERE agent = $1 AND task > '' LIMIT $2) AS counted`
)

func (s *session) loadTask(task string, r *budget.Record) error {
	return s.optional(selectTask, task, r.Task.UnmarshalText)
}

func (s *session) saveTask(task string, r *budget.Record) error {
	return s.exec(upsertTask, s.agent, rowKey(task), r.Task.String())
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
	if err := s.exec(`DELETE FROM employee_tasks`+tasksInSpan+spare.String()+` AND `+taskIsMarked, args...); err != nil {
		return "", err
	}
	return last, s.exec(`UPDATE employee_tasks SET `+markTask+tasksInSpan+` AND NOT `+taskIsMarked, s.agent, after, last)
}
