package sqlstore

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
)

// desk is one agent's store, with a tracker that has a cap of 10.
type desk struct {
	*testing.T
	store   *Store
	tracker *budget.Tracker
}

func newDesk(t *testing.T, store *Store) desk {
	tracker, err := budget.Config{Total: amount("10"), Store: store}.New()
	require.NoError(t, err)
	return desk{t, store, tracker}
}

func questionOn(request string, reasons ...string) approval.Question {
	return approval.Question{Request: request, Reasons: reasons, Timeout: time.Hour, Now: time.Now()}
}

func (d desk) ask(q approval.Question) approval.Approval {
	asked, err := d.store.Ask(d.Context(), q, approval.Approval{Request: []byte(`{"action":"a\u0000<b"}`)})
	require.NoError(d, err)
	return asked
}

func (d desk) answer(id string, approve bool) error {
	_, err := d.store.Answer(d.Context(), id, approval.Answer{Approve: approve, By: "dana"})
	return err
}

func (d desk) approved(request string) string {
	id := d.ask(questionOn(request)).ID
	require.NoError(d, d.answer(id, true))
	return id
}

func (d desk) use(id, cost string) error {
	return d.tracker.Spend(d.Context(), budget.Charge{Cost: *amount(cost), Approval: id})
}

func (d desk) rows() int {
	const count = `SELECT count(*) FROM employee_approvals WHERE agent = $1`
	var n int
	require.NoError(d, d.store.db.QueryRowContext(d.Context(), count, d.store.agent).Scan(&n))
	return n
}

var approvalSuite = map[string]func(desk){
	"a question keeps its id until it has a new reason": func(d desk) {
		id := d.ask(questionOn("r", "a", "b")).ID
		assert.Equal(d, id, d.ask(questionOn("r", "b", "a")).ID)
		assert.Equal(d, id, d.ask(questionOn("r", "a")).ID)
		assert.NotEqual(d, id, d.ask(questionOn("r", "a", "c")).ID)
		assert.NotEqual(d, id, d.ask(questionOn("other", "a")).ID)
	},
	"a rejection outranks an approval": func(d desk) {
		first, second := d.ask(questionOn("r", "a")).ID, d.ask(questionOn("r", "a", "b")).ID
		require.NoError(d, d.answer(first, true))
		require.NoError(d, d.answer(second, false))
		assert.Equal(d, approval.Rejected, d.ask(questionOn("r", "a")).State)
	},
	"only an approval can be used": func(d desk) {
		id := d.ask(questionOn("r")).ID
		require.ErrorIs(d, d.use(id, "0"), approval.ErrSpent)
		require.NoError(d, d.answer(id, false))
		require.ErrorIs(d, d.use(id, "0"), approval.ErrSpent)
		require.ErrorIs(d, d.use("unknown", "0"), approval.ErrSpent)
		require.ErrorIs(d, d.answer(id, true), approval.ErrAnswered)
		assert.ErrorIs(d, d.answer("no\x00such\xff", true), approval.ErrUnknown)
	},
	"of twenty uses one passes": func(d desk) {
		id := d.approved("r")
		var passed atomic.Int32
		var group sync.WaitGroup
		for range 20 {
			group.Go(func() {
				if err := d.use(id, "1"); err != nil {
					assert.ErrorIs(d, err, approval.ErrSpent)
					return
				}
				passed.Add(1)
			})
		}
		group.Wait()
		assert.EqualValues(d, 1, passed.Load())
		assert.Equal(d, "1", d.tracker.Spent().String())
		assert.ErrorContains(d, d.answer(id, true), "has been used")
	},
	"a charge that fails leaves the approval": func(d desk) {
		id := d.approved("r")
		require.ErrorIs(d, d.use(id, "11"), budget.ErrBudgetExceeded)
		full := errors.New("the disk is full")
		require.ErrorIs(d, d.tracker.Spend(d.Context(), budget.Charge{Approval: id, Confirm: func() error { return full }}), full)
		assert.NoError(d, d.use(id, "10"))
	},
	"a lapsed question cannot be answered": func(d desk) {
		brief := questionOn("r")
		brief.Timeout = time.Nanosecond
		id := d.ask(brief).ID
		require.ErrorIs(d, d.answer(id, true), approval.ErrLapsed)
		open, err := d.store.Approvals(d.Context())
		require.NoError(d, err)
		assert.Empty(d, open)
		assert.NotEqual(d, id, d.ask(questionOn("r")).ID)
	},
	"a shorter timeout ends an answer": func(d desk) {
		d.approved("r")
		brief := questionOn("r")
		brief.Timeout = time.Nanosecond
		found, err := d.store.Standing(d.Context(), brief)
		require.NoError(d, err)
		assert.Empty(d, found.ID)
	},
	"a flood meets the limit": func(d desk) {
		var last string
		for i := range approval.MaxOpen {
			last = d.ask(questionOn(strconv.Itoa(i))).ID
		}
		_, err := d.store.Ask(d.Context(), questionOn("more"), approval.Approval{})
		require.ErrorIs(d, err, approval.ErrLimit)
		require.NoError(d, d.answer(last, false))
		assert.NotEmpty(d, d.ask(questionOn("more")).ID)
	},
	"those that have ended go": func(d desk) {
		kept := d.approved("kept")
		for i := range keptEnded + 10 {
			brief := questionOn(strconv.Itoa(i))
			brief.Timeout = time.Nanosecond
			d.ask(brief)
		}
		assert.Equal(d, keptEnded+2, d.rows())
		require.NoError(d, d.use(kept, "1"))
		require.NoError(d, d.tracker.Reset(d.Context()))
		assert.Zero(d, d.rows())
	},
	"a changed row is damage": func(d desk) {
		id := d.ask(questionOn("r")).ID
		_, err := d.store.db.ExecContext(d.Context(), `UPDATE employee_approvals SET approval = replace(approval, '"open"', '"approved"') WHERE id = $1`, id)
		require.NoError(d, err)
		require.ErrorContains(d, d.use(id, "1"), "it is corrupt: an approval cannot be read")
		_, err = d.store.Standing(d.Context(), questionOn("r"))
		require.ErrorContains(d, err, "it is corrupt")
		other := d.ask(questionOn("other"))
		open, err := d.store.Approvals(d.Context())
		require.ErrorContains(d, err, "it is corrupt")
		assert.Equal(d, []approval.Approval{other}, open)
		assert.NoError(d, d.tracker.Reset(d.Context()))
	},
}

func testApprovals(t *testing.T, open func(t *testing.T, agent string) *Store, inbox *Inbox) {
	t.Cleanup(func() { assert.NoError(t, inbox.Close()) })
	t.Run("an inbox has every agent, and a store its own", func(t *testing.T) {
		none, err := inbox.Approvals(t.Context())
		require.NoError(t, err)
		assert.Empty(t, none)
		a, b := newDesk(t, open(t, "a")), newDesk(t, open(t, "b"))
		first, second := a.ask(questionOn("r")), b.ask(questionOn("r"))
		all, err := inbox.Approvals(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []approval.Approval{first, second}, all)
		own, err := b.store.Approvals(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []approval.Approval{second}, own)
		require.ErrorIs(t, a.answer(second.ID, true), approval.ErrUnknown)
		_, err = inbox.Answer(t.Context(), second.ID, approval.Answer{Approve: true, By: "dana"})
		require.NoError(t, err)
		require.ErrorIs(t, a.use(second.ID, "1"), approval.ErrSpent)
		assert.NoError(t, b.use(second.ID, "1"))
	})
	for name, test := range approvalSuite {
		t.Run(name, func(t *testing.T) { test(newDesk(t, open(t, name))) })
	}
}

func TestApprovalsInSQLite(t *testing.T) {
	root := t.TempDir()
	open := func(t *testing.T, agent string) *Store {
		return closing(t, SQLite(filepath.Join(root, agent, FileName)))
	}
	testApprovals(t, open, SQLiteInbox(root))
}

func TestApprovalsOnAServer(t *testing.T) {
	for name, create := range map[string]func(*pgtest.Server) string{"postgres": (*pgtest.Server).NewDatabase, "pgbouncer": (*pgtest.Server).NewPooledDatabase} {
		t.Run(name, func(t *testing.T) {
			url := create(pgtest.Start(t))
			inbox, err := PostgresInbox(url)
			require.NoError(t, err)
			testApprovals(t, func(t *testing.T, agent string) *Store { return onServer(t, url, agent) }, inbox)
		})
	}
}

func TestADamagedStoreHidesNoOtherAgentsQuestions(t *testing.T) {
	root := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(root, "a"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(root, "a", FileName), []byte("not a database"), 0o600))
	asked := newDesk(t, closing(t, SQLite(filepath.Join(root, "b", FileName)))).ask(questionOn("r"))
	open, err := SQLiteInbox(root).Approvals(t.Context())
	require.ErrorContains(t, err, "corrupt")
	assert.Len(t, open, 1)
	_, err = SQLiteInbox(root).Answer(t.Context(), asked.ID, approval.Answer{By: "dana"})
	assert.NoError(t, err)
}

func TestAQuestionMigratesAStoreAndAListDoesNot(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	path := filepath.Join(dir, "format-1.db")
	d := newDesk(t, closing(t, SQLite(path)))
	open, err := d.store.Approvals(t.Context())
	require.NoError(t, err)
	assert.Empty(t, open)
	require.ErrorIs(t, d.answer("unknown", true), approval.ErrUnknown)
	assert.False(t, isMigrated(t.Context(), path))
	assert.NoError(t, d.use(d.approved("r"), "0"))
}

func TestTheSampleOfFormat2HasAnApproval(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	found, err := closing(t, SQLite(filepath.Join(dir, "format-2.db"))).Approval(t.Context(), "k3v7qmxd2a5f")
	require.NoError(t, err)
	assert.Equal(t, approval.Used, found.State)
	assert.Equal(t, "dana", found.By)
}

func TestFlagsHaveNoPassword(t *testing.T) {
	store, err := Postgres("postgres://ann:hunter2@db.test:5433/fleet?password=hunter2&sslpassword=hunter2&sslmode=require", "a")
	require.NoError(t, err)
	assert.Equal(t, []string{"--store", "postgres://ann@db.test:5433/fleet?sslmode=require"}, store.Flags())

	home := t.TempDir()
	t.Setenv("XDG_STATE_HOME", home)
	assert.Empty(t, SQLite(filepath.Join(home, "employee", "a", FileName)).Flags())
	assert.Equal(t, []string{"--state", home}, SQLite(filepath.Join(home, "a", FileName)).Flags())
}
