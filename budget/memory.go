package budget

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// Memory returns a store that lasts as long as the process. Give it as a Store
// to say that each run is meant to start from zero. It is one agent's, so its pools
// count only what goes through it.
func Memory() Store { return newMemory(time.Now) }

// memory is the default Store. The Tracker also uses load and save directly,
// as a call through the interface would allocate.
type memory struct {
	mu     sync.Mutex
	record Record
	tasks  map[string]kept[memoryTask]
	holds  map[string]kept[memoryHold]
	pools  map[string]*Pool
	// skipsTotals is set in a tracker's own store if it has no per-task cap. Only
	// tasks that have a history are then kept.
	skipsTotals bool

	now       func() time.Time
	nextSweep time.Time
}

// kept is a value, and whether it has not changed since the last sweep.
type kept[T any] struct {
	value T
	idle  bool
}

type memoryTask struct {
	spent   Amount
	history *History
	// historyIsShared makes the next change copy the maps, which a reader has.
	historyIsShared bool
}

type memoryHold struct {
	Hold
	counts Counts
	pools  []string
}

func newMemory(now func() time.Time) *memory {
	return &memory{tasks: map[string]kept[memoryTask]{}, holds: map[string]kept[memoryHold]{}, pools: map[string]*Pool{}, now: now}
}

// emptyHistory is shared by the tasks that have none. That is safe, as a change makes a new History.
var emptyHistory = &History{}

// load returns the record, and the id of its task. It takes no Key, as copying
// one is a fifth of the cost of a spend.
func (m *memory) load(taskID, holdID string) (*Record, string) {
	r := &m.record
	r.Now, r.Hold, r.HoldCounts = time.Time{}, Hold{}, nil
	r.Task, r.History = Amount{}, emptyHistory
	if holdID != "" {
		if hold, exists := m.holds[holdID]; exists {
			r.Hold, r.HoldCounts = hold.value.Hold, hold.value.counts
			taskID = r.Hold.Task
		}
	}
	if taskID != "" {
		if task, exists := m.tasks[taskID]; exists {
			r.Task, r.History, r.historyIsShared = task.value.spent, task.value.history, task.value.historyIsShared
		}
	}
	return r, taskID
}

// loadPools gives a loaded record copies of its pools.
func (m *memory) loadPools(key Key, r *Record) {
	r.HoldPools = m.holds[key.Hold].value.pools
	r.Pools = nil
	for _, name := range key.PoolsOf(r) {
		if r.Pools == nil {
			r.Pools = map[string]*Pool{}
		}
		r.Pools[name] = m.pool(name).clone()
	}
}

func (m *memory) pool(name string) *Pool {
	if pool, exists := m.pools[name]; exists {
		return pool
	}
	return &Pool{}
}

func (m *memory) save(taskID string) {
	r := &m.record
	if r.Hold.ID != "" {
		m.holds[r.Hold.ID] = kept[memoryHold]{value: memoryHold{r.Hold, r.HoldCounts, r.HoldPools}}
	}
	worthKeeping := !m.skipsTotals || r.History != emptyHistory
	if taskID != "" && worthKeeping {
		m.tasks[taskID] = kept[memoryTask]{value: memoryTask{r.Task, r.History, r.historyIsShared}}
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
	loaded, taskID := m.load(key.Task, key.Hold)
	r := *loaded
	m.loadPools(key, &r)
	r.Account.Calls = slices.Clone(r.Account.Calls)
	r.Account.Days = slices.Clone(r.Account.Days)
	if key.History {
		m.shareHistory(taskID)
	} else {
		r.History = nil
	}
	return r, nil
}

func (m *memory) shareHistory(id string) {
	task, exists := m.tasks[id]
	if exists && !task.value.historyIsShared {
		task.value.historyIsShared = true
		m.tasks[id] = task
	}
}

func (m *memory) Update(_ context.Context, key Key, change func(*Record) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	r, taskID := m.load(key.Task, key.Hold)
	m.loadPools(key, r)
	err := change(r)
	if err == nil {
		maps.Copy(m.pools, r.Pools)
		m.save(taskID)
	}
	return err
}

func (m *memory) Holds(context.Context) (open []Hold, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, hold := range m.holds {
		if hold.value.State == Open {
			open = append(open, hold.value.Hold)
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
	for _, pool := range m.pools {
		pool.SettleHolds(m.now())
	}
	return nil
}

func (m *memory) ResetPool(_ context.Context, name string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.pools[name] = &Pool{Generation: m.pool(name).Generation + 1}
	return nil
}
