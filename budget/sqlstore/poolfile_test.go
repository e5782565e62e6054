package sqlstore

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
	"github.com/employee/employee/internal/state"
)

// cutOff keeps the agent's file from committing once the pools' file has, as a kill between the two does.
type cutOff struct{ poolKeeper }

func (c cutOff) update(in *session, u *update) error {
	if err := c.poolKeeper.update(in, u); err != nil {
		return err
	}
	return errors.New("cut off")
}

func cutOffMember(t *testing.T, root string) *rig {
	a := fileFleet(t, root).member("a", team)
	a.now = time.Now() // Approvals lapse by the real clock.
	a.sqlStore().pools = cutOff{a.sqlStore().pools}
	return a
}

func TestAChangeThatWasCutOffIsFinished(t *testing.T) {
	for name, next := range map[string]func(*rig){
		"by a read": func(a *rig) { assert.Equal(a, budget.Counts{"refunds": "1"}, a.history("t").Held) },
		"by a list": func(a *rig) { assert.Equal(a, "0 2 4 x", a.balance()) },
		"by a repeat": func(a *rig) {
			require.NoError(a, a.Spend(a.Context(), budget.Charge{Task: "t", Hold: "x", Cost: *amount("2")}))
		},
		"after leaving": func(a *rig) {
			a.join()
			require.ErrorIs(a, a.Spend(a.Context(), budget.Charge{Cost: *amount("5")}), budget.ErrBudgetExceeded)
		},
		"after a question": func(a *rig) { newDesk(a.T, a.sqlStore()).ask(questionOn("other")) },
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			f := fileFleet(t, root)
			cut := cutOffMember(t, root)
			charge := refund()
			charge.Hold, charge.Cost = "x", *amount("2")
			charge.Approval = newDesk(t, cut.sqlStore()).approved("refund")
			require.NoError(t, cut.Spend(t.Context(), charge))
			require.Empty(t, query(t, cut.sqlStore(), `SELECT id FROM employee_holds`))
			assert.Equal(t, "0+0 0+2", f.member("b", team).totals())

			next(f.member("a", team))
			a := f.member("a", team)
			assert.Equal(t, "0+2 0+2", a.totals())
			require.ErrorIs(t, newDesk(t, a.sqlStore()).use(charge.Approval, "0"), approval.ErrSpent)

			require.NoError(t, cut.settle("x", "3"))
			require.NoError(t, cut.Spend(t.Context(), budget.Charge{Cost: *amount("1")}))
			assert.Equal(t, "4+0 4+0", a.totals())
			assert.Equal(t, budget.History{Counts: budget.Counts{"refunds": "1"}}, a.history("t"))
		})
	}
}

func TestAChangeThatThePoolsDidNotCommitCountsNowhere(t *testing.T) {
	a := fileFleet(t, t.TempDir()).member("a", team)
	require.NoError(t, a.spend("", "1"))
	shared := a.sqlStore().pools.(*poolFile).shared
	alter(t, shared, `CREATE TRIGGER failing BEFORE UPDATE ON employee_accounts BEGIN SELECT raise(ABORT, 'no room'); END`)
	require.ErrorContains(t, a.TrySpend(2), "pools.db cannot be used")
	assert.Equal(t, "1+0 1+0", a.totals())
}

func TestAResetIsNotUndoneByAChangeThatWasCutOff(t *testing.T) {
	root := t.TempDir()
	require.NoError(t, cutOffMember(t, root).Spend(t.Context(), budget.Charge{Hold: "x", Cost: *amount("2")}))
	a := fileFleet(t, root).member("a", team)
	require.NoError(t, a.Reset(t.Context()))
	require.NoError(t, a.spend("", "1"))
	assert.Equal(t, "1+0 3+0", a.totals())
}

func TestAMembersFileIsRefusedWithoutItsPools(t *testing.T) {
	root := t.TempDir()
	require.NoError(t, cutOffMember(t, root).TrySpend(6))
	alone := capped(t, closing(t, SQLite(filepath.Join(root, "a", FileName))))
	assert.ErrorContains(t, alone.spend("", "5"), "sqlstore.SQLiteWithPools")
}

func TestOnlyACostInAPoolWaitsForIt(t *testing.T) {
	root := t.TempDir()
	f := fileFleet(t, root)
	outsider, left, member := f.member("outsider"), f.member("left", team), f.member("member")
	require.NoError(t, errors.Join(outsider.spend("", "1"), outsider.Reset(t.Context())))
	require.NoDirExists(t, state.PoolsDir(root))
	require.NoError(t, left.spend("", "1"))
	left.join()
	member.configure(budget.Config{Currency: "USD", CallsPerMinute: 9, Caps: []budget.Cap{team}})
	require.NoError(t, member.spend("", "1"))

	locker := closing(t, SQLite(filepath.Join(state.PoolsDir(root), poolsFileName)))
	require.NoError(t, locker.Update(t.Context(), budget.Key{}, func(*budget.Record) error {
		free := member.Spend(t.Context(), budget.Charge{Call: true})
		return errors.Join(free, outsider.spend("", "1"), outsider.Reset(t.Context()), left.spend("", "1"))
	}))
}

func TestALockedPoolIsNamed(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	a := fileFleet(t, root).member("a", team)
	require.NoError(t, a.spend("", "1"))
	locker := closing(t, SQLite(filepath.Join(state.PoolsDir(root), poolsFileName)))
	db, err := locker.open(t.Context(), true)
	require.NoError(t, err)
	tx, err := db.BeginTx(context.Background(), nil)
	require.NoError(t, err)
	require.ErrorContains(t, a.TrySpend(1), "pools.db was given up on: it is locked")
	require.NoError(t, tx.Rollback())
	assert.Equal(t, "1+0 1+0", a.totals())
}

func TestThePoolsAreNoAgentsInbox(t *testing.T) {
	root := t.TempDir()
	a := fileFleet(t, root).member("a", team)
	require.NoError(t, a.spend("", "1"))
	newDesk(t, a.sqlStore()).ask(questionOn("refund"))
	open, err := SQLiteInbox(root).Approvals(t.Context())
	require.NoError(t, err)
	assert.Len(t, open, 1)
}

// spentPools returns a copy of a root in which two members have taken 9 of the team's 10.
func spentPools(t *testing.T) string {
	root, copied := t.TempDir(), t.TempDir()
	f := fileFleet(t, root)
	require.NoError(t, f.member("a", team, pool("company", "10")).spend("", "4"))
	b := f.member("b", team)
	require.NoError(t, errors.Join(b.spend("", "4"), b.reserve("x", "", "1")))
	require.NoError(t, os.CopyFS(copied, os.DirFS(root)))
	return copied
}

func TestADamagedPoolIsNeverMisread(t *testing.T) {
	sample, other := spentPools(t), t.TempDir()
	require.NoError(t, fileFleet(t, other).member("z", team).spend("", "1"))
	for _, suffix := range []string{"", logSuffix, sealSuffix} {
		in := func(root string) string { return filepath.Join(state.PoolsDir(root), poolsFileName+suffix) }
		info, err := os.Stat(in(sample))
		require.NoError(t, err)
		foreign, err := os.ReadFile(in(other))
		require.NoError(t, err)
		for name, damage := range damages(int(info.Size()), foreign) {
			t.Run(poolsFileName+suffix+" "+name, func(t *testing.T) {
				root := filepath.Dir(copyStore(t, sample))
				require.NoError(t, damage(in(root)))
				assert.Error(t, fileFleet(t, root).member("new", team).TrySpend(2))
			})
		}
	}
}

func TestAMemberNoticesThatItsPoolIsGone(t *testing.T) {
	root := spentPools(t)
	f := fileFleet(t, root)
	require.NoError(t, os.RemoveAll(state.PoolsDir(root)))
	b := f.member("b", team)
	require.ErrorContains(t, b.spend("", "1"), `the pool "team" is corrupt: it has vanished`)
	require.NoError(t, f.member("new", team).spend("", "1"), "it has nothing to go by")
	require.NoError(t, b.Reset(t.Context()))
	require.ErrorContains(t, b.spend("", "1"), "it lacks this agent's change")

	require.NoError(t, b.ResetPool(t.Context(), "team"))
	require.NoError(t, f.member("a", team).spend("", "1"))
	assert.Equal(t, "0+0 1+0", b.totals())
}

func TestResettingOnePoolOfADamagedFileEmptiesNoOther(t *testing.T) {
	root := spentPools(t)
	f := fileFleet(t, root)
	require.NoError(t, os.Remove(filepath.Join(state.PoolsDir(root), poolsFileName)))
	a := f.member("a", team)
	require.ErrorContains(t, a.TrySpend(1), "employee budget reset --pool NAME")
	require.NoError(t, a.ResetPool(t.Context(), "team"))
	assert.Equal(t, "4+0 0+0", a.totals())
	assert.ErrorContains(t, f.member("new", pool("company", "10")).spend("", "1"), `the pool "company" is corrupt`)
}

func TestAnAgentThatLostItsFileLeavesNoHoldInThePool(t *testing.T) {
	root := spentPools(t)
	require.NoError(t, os.Remove(filepath.Join(root, "b", FileName)))
	b := fileFleet(t, root).member("b", team)
	require.NoError(t, b.Reset(t.Context()))
	assert.Equal(t, "0+0 9+0", b.totals())
}

func TestDamagedRowsOfAPoolAreNoticed(t *testing.T) {
	server := pgtest.Start(t)
	for damage, noticedBy := range map[string]string{
		`DELETE FROM employee_pools`:                               "new",
		`UPDATE employee_pools SET pool = '{}'`:                    "new",
		`DELETE FROM employee_members`:                             "a",
		`DELETE FROM employee_pools; DELETE FROM employee_members`: "a",
	} {
		url := server.NewDatabase()
		f := serverFleet(t, url)
		require.NoError(t, f.member("a", team).spend("", "1"))
		server.Execute(url, damage)
		member := f.member(noticedBy, team)
		require.ErrorContains(t, member.spend("", "1"), `the pool "team" is corrupt`, damage)
		require.NoError(t, member.ResetPool(t.Context(), "team"))
		assert.Equal(t, "1+0 0+0", f.member("a", team).totals())
	}
}
