package sqlstore

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
	"github.com/employee/employee/internal/state"
)

// poolClock is [ownClock] for a store whose pools can be reset.
type poolClock struct{ ownClock }

func (c poolClock) ResetPool(ctx context.Context, name string) error {
	return c.Store.(budget.PoolStore).ResetPool(ctx, name)
}

// fleet is some agents whose stores share their pools.
type fleet struct {
	*testing.T
	open func(agent string) budget.Store
}

func memberFile(root, agent string) *Store {
	return SQLiteWithPools(filepath.Join(root, agent, FileName), state.PoolsDir(root))
}

// fileFleet opens the files anew for each member, as a new process would.
func fileFleet(t *testing.T, root string) fleet {
	return fleet{t, func(agent string) budget.Store {
		store := memberFile(root, agent)
		t.Cleanup(func() { _ = store.Close() }) // A damaged one may complain.
		return store
	}}
}

func serverFleet(t *testing.T, url string) fleet {
	return fleet{t, func(agent string) budget.Store { return poolClock{ownClock{onServer(t, url, agent)}} }}
}

func pool(name, total string) budget.Cap { return budget.Cap{Pool: name, Total: *amount(total)} }

// member returns an agent with a cap of 6 of its own.
func (f fleet) member(agent string, caps ...budget.Cap) *rig {
	r := &rig{T: f.T, store: f.open(agent)}
	r.at("2100-01-01T00:00:00Z")
	r.join(caps...)
	return r
}

func (r *rig) join(caps ...budget.Cap) {
	r.configure(budget.Config{Total: amount("6"), Currency: "USD", Caps: caps})
}

// totals returns "spent+held" for the agent, and then for each of its caps.
func (r *rig) totals() string {
	b, err := r.Balance(r.Context())
	require.NoError(r, err)
	words := []string{b.Spent.String() + "+" + b.Held.String()}
	for _, limit := range b.Caps {
		words = append(words, limit.Spent.String()+"+"+limit.Held.String())
	}
	return strings.Join(words, " ")
}

var team = pool("team", "10")

// memberSuite needs one agent, and so runs in memory too.
var memberSuite = map[string]func(fleet){
	"two caps on one pool charge it once": func(f fleet) {
		caps := []budget.Cap{team, {Pool: "team", Total: *amount("2"), Period: budget.Day}, {Total: *amount("3")}}
		a := f.member("a", caps...)
		require.NoError(f, a.spend("", "2"))
		assert.Equal(f, "2+0 2+0 2+0 2+0", a.totals())
		assert.Equal(f, "2 0 0", a.balance())
		exceeded, _ := errors.AsType[*budget.ExceededError](a.spend("", "1"))
		assert.Same(f, &caps[1], exceeded.Cap)
		a.at("2100-01-02T00:00:00Z")
		exceeded, _ = errors.AsType[*budget.ExceededError](a.spend("", "2"))
		assert.Same(f, &caps[2], exceeded.Cap)
		assert.Equal(f, "2 0 1", a.balance())
	},
	"each zone has its own midnight": func(f fleet) {
		east, west := time.FixedZone("", 9*60*60), time.FixedZone("", -5*60*60)
		daily := func(name string, zone *time.Location) budget.Cap {
			return budget.Cap{Pool: name, Total: *amount("6"), Period: budget.Day, Zone: zone}
		}
		a := f.member("a", daily("", east), daily("", west), daily("team", east), daily("team", west))
		for _, step := range [][2]string{
			{"04:59:59", "1+0 1+0 1+0 1+0 1+0"}, {"05:00:00", "2+0 2+0 1+0 2+0 1+0"},
			{"14:59:59", "3+0 3+0 2+0 3+0 2+0"}, {"15:00:00", "4+0 1+0 3+0 1+0 3+0"},
		} {
			a.at("2100-01-01T" + step[0] + "Z")
			require.NoError(f, a.spend("", "1"))
			assert.Equal(f, step[1], a.totals(), step[0])
		}
	},
	"holds": func(f fleet) {
		a := f.member("a", team)
		for range 2 {
			require.NoError(f, a.reserve("x", "t", "2"))
			require.NoError(f, a.reserve("y", "t", "3"))
		}
		assert.Equal(f, "0+5 0+5", a.totals())
		for range 2 {
			a.release("y")
			require.NoError(f, a.settle("x", "11"))
			require.NoError(f, a.Record(f.Context(), "r", "t", *amount("1")))
		}
		assert.Equal(f, "12+0 12+0", a.totals())
	},
	"a hold outlasts joining and leaving": func(f fleet) {
		a := f.member("a", team)
		require.NoError(f, a.reserve("x", "", "2"))
		require.NoError(f, a.reserve("y", "", "1"))
		other := pool("other", "10")
		a.join(other)
		require.NoError(f, a.reserve("z", "", "3"))
		require.NoError(f, a.settle("x", "1.5"))
		a.join()
		a.release("y")
		require.NoError(f, a.spend("", "1"))
		a.join(team, other)
		assert.Equal(f, "2.5+3 1.5+0 1.5+3", a.totals())
	},
	"a hold outlasts its pool's reset": func(f fleet) {
		a := f.member("a", team, pool("company", "10"))
		require.NoError(f, a.spend("", "1"))
		require.NoError(f, a.reserve("before", "", "2"))
		require.NoError(f, a.ResetPool(f.Context(), "team"))
		require.NoError(f, a.reserve("after", "", "3"))
		require.NoError(f, a.settle("before", "0.5"))
		assert.Equal(f, "1.5+3 0.5+3 1.5+3", a.totals())
		assert.ErrorContains(f, a.ResetPool(f.Context(), "taem"), `no pool named "taem"`)
	},
	"an agent's reset frees nothing in a pool": func(f fleet) {
		a := f.member("a", team)
		require.NoError(f, a.spend("", "1"))
		require.NoError(f, a.reserve("x", "", "2"))
		a.join()
		for range 2 {
			require.NoError(f, a.Reset(f.Context()))
		}
		a.join(team)
		assert.Equal(f, "0+0 3+0", a.totals())
	},
	"a charge that is not confirmed is taken back": func(f fleet) {
		a := f.member("a", team)
		full := errors.New("disk full")
		for _, hold := range []string{"", "x"} {
			charge := budget.Charge{Cost: *amount("2"), Hold: hold, Confirm: func() error { return full }}
			require.EqualError(f, a.Spend(f.Context(), charge), "disk full")
		}
		assert.Equal(f, "0+0 0+0", a.totals())

		resetMeanwhile := func() error { return errors.Join(a.ResetPool(f.Context(), "team"), a.spend("", "1"), full) }
		require.EqualError(f, a.Spend(f.Context(), budget.Charge{Cost: *amount("2"), Confirm: resetMeanwhile}), "disk full")
		assert.Equal(f, "1+0 1+0", a.totals())
	},
}

var fleetSuite = map[string]func(fleet){
	"a refusal by one cap charges none": func(f fleet) {
		company := pool("company", "12")
		a, b, c := f.member("a", team, company), f.member("b", company, team), f.member("c", company)
		require.NoError(f, a.spend("", "6"))
		require.ErrorContains(f, a.spend("", "1"), "would pass the limit of 6")
		require.EqualError(f, b.spend("", "5"), `budget exceeded: 5 on top of 6 already spent would pass the limit of 10 on the pool "team"`)
		require.NoError(f, c.reserve("x", "", "4"))
		require.ErrorContains(f, b.spend("", "3"), `6 already spent and 4 held would pass the limit of 12 on the pool "company"`)
		assert.Equal(f, "6+0 6+0 6+4", a.totals())
		assert.Equal(f, "0+0 6+4 6+0", b.totals())
		assert.NoError(f, b.spend("", "2"))
	},
	"members may give their holds one id": func(f fleet) {
		a, b := f.member("a", team), f.member("b", team)
		require.NoError(f, a.reserve("x", "", "2"))
		require.NoError(f, b.reserve("x", "", "3"))
		require.NoError(f, a.Reset(f.Context()))
		assert.Equal(f, "0+3 2+3", b.totals())
		b.release("x")
		assert.Equal(f, "0+0 2+0", a.totals())
	},
	"a pool has one currency": func(f fleet) {
		a, b := f.member("a", team), f.member("b")
		require.NoError(f, a.reserve("x", "", "1"))
		b.configure(budget.Config{Currency: "EUR", Caps: []budget.Cap{team}})
		require.ErrorContains(f, b.spend("", "1"), `the pool "team" is in "USD"`)
		require.ErrorIs(f, b.Record(f.Context(), "", "", *amount("1")), budget.ErrCurrencyChanged)
		require.NoError(f, b.ResetPool(f.Context(), "team"))
		require.NoError(f, b.spend("", "1"))
		assert.ErrorIs(f, a.settle("x", "1"), budget.ErrCurrencyChanged)
	},
	"members in other zones free nothing early": func(f fleet) {
		daily := budget.Cap{Pool: "team", Total: *amount("2"), Period: budget.Day}
		a := f.member("a", daily)
		daily.Zone = time.FixedZone("", 9*60*60)
		b := f.member("b", daily)
		for _, at := range []string{"2100-01-01T14:00:00Z", "2100-01-01T16:00:00Z"} {
			a.at(at)
			require.NoError(f, a.spend("", "1"))
		}
		b.at("2100-01-01T17:00:00Z")
		require.ErrorIs(f, b.spend("", "1"), budget.ErrBudgetExceeded)
		b.at("2100-01-02T15:00:00Z")
		assert.NoError(f, b.spend("", "2"))
	},
}

func runPoolSuites(t *testing.T, newFleet func(*testing.T) fleet, suites ...map[string]func(fleet)) {
	for _, suite := range suites {
		for name, test := range suite {
			t.Run(name, func(t *testing.T) { test(newFleet(t)) })
		}
	}
}

func TestPoolsInMemory(t *testing.T) {
	runPoolSuites(t, func(t *testing.T) fleet {
		return fleet{t, func(string) budget.Store { return budget.Memory() }}
	}, memberSuite)
}

func TestPoolsInSQLite(t *testing.T) {
	runPoolSuites(t, func(t *testing.T) fleet { return fileFleet(t, t.TempDir()) }, memberSuite, fleetSuite)
}

func TestPoolsInPostgres(t *testing.T) {
	server := pgtest.Start(t)
	runPoolSuites(t, func(t *testing.T) fleet { return serverFleet(t, server.NewDatabase()) }, memberSuite, fleetSuite)
}

// ownRowsOnly is a store written before there were pools.
type ownRowsOnly struct{ budget.Store }

func (o ownRowsOnly) Read(ctx context.Context, key budget.Key) (budget.Record, error) {
	return o.Store.Read(ctx, budget.Key{Task: key.Task, Hold: key.Hold})
}

func (o ownRowsOnly) Update(ctx context.Context, key budget.Key, change func(*budget.Record) error) error {
	return o.Store.Update(ctx, budget.Key{Task: key.Task, Hold: key.Hold}, change)
}

func TestAStoreWithoutPoolsRefuses(t *testing.T) {
	for advice, store := range map[string]budget.Store{
		"budget.PoolStore":         ownRowsOnly{budget.Memory()},
		"sqlstore.SQLiteWithPools": closing(t, SQLite(filepath.Join(t.TempDir(), FileName))),
	} {
		a := fleet{t, func(string) budget.Store { return store }}.member("a")
		require.NoError(t, a.reserve("x", "", "1"))
		a.join(team)
		_, balance := a.Balance(t.Context())
		for _, err := range []error{
			a.spend("", "1"), a.reserve("y", "", "1"), a.settle("x", "1"), balance,
			a.Record(t.Context(), "", "", *amount("1")), a.ResetPool(t.Context(), "team"),
		} {
			require.ErrorContains(t, err, advice)
		}
		a.join()
		assert.Equal(t, "0+1", a.totals())
	}
}

func TestReleasedStateJoinsAPoolWhole(t *testing.T) {
	join := func(t *testing.T, store *Store) {
		a := fleet{t, func(string) budget.Store { return store }}.member("a")
		a.configure(budget.Config{Total: amount("10"), Currency: "USD", Caps: []budget.Cap{team}})
		assert.Equal(t, "8+1 0+0", a.totals())
		require.ErrorIs(t, a.spend("", "2"), budget.ErrBudgetExceeded)
		requireWhole(t, store)
		require.NoError(t, a.settle("open", "0.5"))
		assert.Equal(t, "8.5+0 0.5+0", a.totals())
	}
	join(t, closing(t, SQLiteWithPools(copyStore(t, "testdata/released/killed"), t.TempDir())))
	t.Run("postgres", func(t *testing.T) {
		server := pgtest.Start(t)
		url := server.NewDatabase()
		loadReleasedTables(t, server, url)
		join(t, onServer(t, url, "agent"))
	})
}
