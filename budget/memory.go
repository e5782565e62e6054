package budget

import (
	"context"
	"slices"
	"sync"
	"time"
)

// Memory returns a store that lasts as long as the process. Give it as a Store
// to say that each run is meant to start from zero.
func Memory() Store { return newMemory(time.Now) }

// memory is the default Store. The Tracker also uses load and save directly,
// as a call through the interface would allocate.
type memory struct {
	mu     sync.Mutex
	record Record
	// tasks is nil in a tracker's own store if it has no per-task cap.
	tasks map[string]kept[Amount]
	holds map[string]kept[Hold]

	now       func() time.Time
	nextSweep time.Time
}

// kept is a value, and whether it has not changed since the last sweep.
type kept[T any] struct {
	value T
	idle  bool
}

func newMemory(now func() time.Time) *memory {
	return &memory{tasks: map[string]kept[Amount]{}, holds: map[string]kept[Hold]{}, now: now}
}

func (m *memory) load(key Key) *Record {
	r := &m.record
	r.Now, r.Hold, r.Task = time.Time{}, Hold{}, Amount{}
	if key.Hold != "" {
		r.Hold = m.holds[key.Hold].value
	}
	if task := key.TaskOf(r); task != "" {
		r.Task = m.tasks[task].value
	}
	return r
}

func (m *memory) save(key Key) {
	r := &m.record
	if r.Hold.ID != "" {
		m.holds[r.Hold.ID] = kept[Hold]{value: r.Hold}
	}
	if task := key.TaskOf(r); task != "" && m.tasks != nil {
		m.tasks[task] = kept[Amount]{value: r.Task}
	}
	if r.Hold.ID != "" || len(m.tasks) > KeptTasks {
		m.sweep()
	}
}

// sweep forgets what [Retention] allows, if it is time to.
func (m *memory) sweep() {
	now := m.record.Now
	if now.IsZero() {
		now = m.now()
	}
	if now.Before(m.nextSweep) {
		return
	}
	m.nextSweep = now.Add(Retention)
	hasOpenHold := map[string]bool{}
	for id, hold := range m.holds {
		if hold.value.State == Open {
			hasOpenHold[hold.value.Task] = true
		} else {
			markOrDelete(m.holds, id)
		}
	}
	if len(m.tasks) <= KeptTasks {
		return
	}
	for task := range m.tasks {
		if !hasOpenHold[task] {
			markOrDelete(m.tasks, task)
		}
	}
}

func markOrDelete[T any](all map[string]kept[T], id string) {
	if all[id].idle {
		delete(all, id)
	} else {
		all[id] = kept[T]{value: all[id].value, idle: true}
	}
}

func (m *memory) Read(_ context.Context, key Key) (Record, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := *m.load(key)
	r.Account.Calls = slices.Clone(r.Account.Calls)
	return r, nil
}

func (m *memory) Update(_ context.Context, key Key, change func(*Record) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	err := change(m.load(key))
	if err == nil {
		m.save(key)
	}
	return err
}

func (m *memory) Holds(context.Context) (open []Hold, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, hold := range m.holds {
		if hold.value.State == Open {
			open = append(open, hold.value)
		}
	}
	return open, nil
}

func (m *memory) Reset(context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.record = Record{}
	clear(m.tasks)
	clear(m.holds)
	return nil
}
