package budget

import (
	"context"
	"slices"
	"sync"
)

// memory is the default Store. The Tracker also uses load and save directly,
// as a call through the interface would allocate.
type memory struct {
	mu     sync.Mutex
	record Record
	// tasks is nil without a per-task cap, so that a long run does not fill it.
	tasks map[string]Amount
	holds map[string]Hold
}

func (m *memory) load(key Key) *Record {
	r := &m.record
	r.Hold, r.Task = Hold{}, Amount{}
	if key.Hold != "" {
		r.Hold = m.holds[key.Hold]
	}
	if task := key.TaskOf(r); task != "" {
		r.Task = m.tasks[task]
	}
	return r
}

func (m *memory) save(key Key) {
	r := &m.record
	if r.Hold.ID != "" {
		m.holds[r.Hold.ID] = r.Hold
	}
	if task := key.TaskOf(r); task != "" && m.tasks != nil {
		m.tasks[task] = r.Task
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
		if hold.State == Open {
			open = append(open, hold)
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
