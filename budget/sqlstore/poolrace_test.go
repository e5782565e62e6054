package sqlstore

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
)

// memberVariable makes the test program spend as the agent that it names, in the place of [racerVariable].
const memberVariable = "EMPLOYEE_TEST_MEMBER"

// racingCaps name the pools in different orders, which must not be the order of locking.
// Together the agents could spend 25, so the company's pool is always used up.
var racingCaps = map[string][]budget.Cap{
	"a": {{Total: *amount("3")}, pool("team", "10"), pool("company", "21")},
	"b": {{Total: *amount("15")}, pool("company", "21"), pool("team", "10")},
	"c": {{Total: *amount("15")}, pool("company", "21")},
	// It spends until it is killed.
	"endless": {pool("company", "1e9")},
}

func racingTracker(place, agent string) (_ *budget.Tracker, _ *Store, err error) {
	store := memberFile(place, agent)
	if strings.HasPrefix(place, "postgres://") {
		store, err = Postgres(place, agent)
		if err != nil {
			return nil, nil, err
		}
	}
	tracker, err := budget.Config{Store: store, Caps: racingCaps[agent]}.New()
	return tracker, store, err
}

func spendAsMember(place, agent string) error {
	tracker, store, err := racingTracker(place, agent)
	if err != nil {
		return err
	}
	defer store.Close()
	for agent == "endless" {
		if err := tracker.TrySpend(1); err != nil {
			return err
		}
		fmt.Println("spent")
	}
	if err := awaitStart(); err != nil {
		return err
	}
	err = tracker.TrySpend(1)
	if errors.Is(err, budget.ErrBudgetExceeded) {
		return errors.New("refused")
	}
	return err
}

func racingBalance(t *testing.T, place, agent string) budget.Balance {
	tracker, store, err := racingTracker(place, agent)
	require.NoError(t, err)
	defer store.Close()
	balance, err := tracker.Balance(context.Background())
	require.NoError(t, err)
	return balance
}

var racingAgents = []string{"a", "b", "c"}

// raceMembers gives the processes to [racingAgents] in turn.
func raceMembers(t testing.TB, place string, count int) (printed []string) {
	return race(t, count, func(i int) []string {
		return []string{racerVariable + "=" + place, memberVariable + "=" + racingAgents[i%3]}
	})
}

func requireNoCapIsPassed(t *testing.T, place string) {
	outputs := raceMembers(t, place, 60)
	passed := map[string]int{}
	for i, output := range outputs {
		if strings.Contains(output, "outcome: <nil>\n") {
			passed[racingAgents[i%3]]++
		} else {
			require.Contains(t, output, "outcome: refused\n")
		}
	}
	charged := map[string]int{"team": passed["a"] + passed["b"], "company": passed["a"] + passed["b"] + passed["c"]}
	require.Equal(t, 21, charged["company"])
	for _, agent := range racingAgents {
		charged[""] = passed[agent]
		for _, limit := range racingBalance(t, place, agent).Caps {
			assert.Equal(t, fmt.Sprint(charged[limit.Pool]), limit.Spent.String(), "%s in %q", agent, limit.Pool)
			assert.LessOrEqual(t, limit.Spent.Cmp(limit.Limit), 0, "%s in %q", agent, limit.Pool)
		}
	}
}

func TestSixtyProcessesOfThreeAgentsPassNoCapInSQLite(t *testing.T) {
	requireNoCapIsPassed(t, t.TempDir())
}

func TestSixtyProcessesOfThreeAgentsPassNoCapInPostgres(t *testing.T) {
	server := pgtest.Start(t)
	t.Run("direct", func(t *testing.T) { requireNoCapIsPassed(t, server.NewDatabase()) })
	requireNoCapIsPassed(t, server.NewPooledDatabase())
}

func TestAKilledMemberLeavesItsPoolAndItselfEqual(t *testing.T) {
	program, err := os.Executable()
	require.NoError(t, err)
	root := t.TempDir()
	var acknowledged int
	for round := range 20 {
		member := exec.CommandContext(t.Context(), program)
		member.Env = append(os.Environ(), racerVariable+"="+root, memberVariable+"=endless")
		output, err := member.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, member.Start())
		lines := bufio.NewScanner(output)
		for spends := 0; lines.Scan(); spends++ {
			require.Equal(t, "spent", lines.Text())
			acknowledged++
			if spends == round {
				racingBalance(t, root, "c") // Meanwhile it gets some way into another spend.
				require.NoError(t, member.Process.Kill())
			}
		}
		require.Error(t, member.Wait())

		seenByAnother := racingBalance(t, root, "c").Caps[1].Spent
		own := racingBalance(t, root, "endless").Spent
		require.Equal(t, seenByAnother, own)
		require.GreaterOrEqual(t, own.Cmp(*amount(fmt.Sprint(acknowledged))), 0)
	}
}
