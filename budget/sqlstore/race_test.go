package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/pgtest"
)

// racerVariable makes the test program ask for one refund in the store that it names.
const racerVariable = "EMPLOYEE_TEST_RACER"

func TestMain(m *testing.M) {
	place, agent := os.Getenv(racerVariable), os.Getenv(memberVariable)
	switch {
	case agent != "":
		fmt.Println("outcome:", spendAsMember(place, agent))
	case place != "":
		fmt.Println("outcome:", askForRefund(place))
	default:
		m.Run()
	}
}

func askForRefund(place string) (err error) {
	store := SQLite(place)
	if strings.HasPrefix(place, "postgres://") {
		store, err = Postgres(place, "agent")
		if err != nil {
			return err
		}
	}
	defer store.Close()
	tracker, err := budget.Config{Store: store}.New()
	if err != nil {
		return err
	}
	startErr := awaitStart()
	_, readErr := tracker.History(context.Background(), "t")
	return errors.Join(startErr, readErr, tracker.Spend(context.Background(), refund()))
}

// awaitStart tells [race] that this racer is ready, and returns once all are.
func awaitStart() error {
	const readyDescriptor = 3
	_ = os.NewFile(readyDescriptor, "ready").Close()
	_, err := io.ReadAll(os.Stdin)
	return err
}

// race starts copies of the test program together, and returns what each printed.
func race(t testing.TB, count int, variables func(i int) []string) (printed []string) {
	program, err := os.Executable()
	require.NoError(t, err)
	wait, start, err := os.Pipe()
	require.NoError(t, err)
	defer wait.Close()
	allReady, ready, err := os.Pipe()
	require.NoError(t, err)
	defer allReady.Close()
	racers := make([]*exec.Cmd, count)
	outputs := make([]strings.Builder, len(racers))
	for i := range racers {
		racer := exec.CommandContext(t.Context(), program)
		racer.Env = append(os.Environ(), variables(i)...)
		racer.Stdin, racer.Stdout, racer.Stderr = wait, &outputs[i], &outputs[i]
		racer.ExtraFiles = []*os.File{ready}
		require.NoError(t, racer.Start())
		racers[i] = racer
	}
	require.NoError(t, ready.Close())
	_, err = io.ReadAll(allReady)
	require.NoError(t, err)
	require.NoError(t, start.Close())
	for i, racer := range racers {
		require.NoError(t, racer.Wait())
		printed = append(printed, outputs[i].String())
	}
	return printed
}

func requireThreeOfFortyPass(t *testing.T, place string) {
	outputs := race(t, 40, func(int) []string { return []string{racerVariable + "=" + place} })
	all := strings.Join(outputs, "")
	require.Equal(t, 3, strings.Count(all, "outcome: <nil>\n"), all)
	require.Equal(t, 37, strings.Count(all, "outcome: refused\n"), all)
}

func TestOfFortyProcessesThreePassInSQLite(t *testing.T) {
	requireThreeOfFortyPass(t, filepath.Join(t.TempDir(), FileName))

	path := copyStore(t, "testdata/released/killed")
	requireThreeOfFortyPass(t, path)
	requireWhole(t, closing(t, SQLite(path)))
	assert.True(t, hasChecksums(t, path))
}

func TestOfFortyProcessesThreePassInPostgres(t *testing.T) {
	for name, newDatabase := range map[string]func(*pgtest.Server) string{
		"direct": (*pgtest.Server).NewDatabase, "pooled": (*pgtest.Server).NewPooledDatabase,
	} {
		t.Run(name, func(t *testing.T) {
			server := pgtest.Start(t)
			requireThreeOfFortyPass(t, newDatabase(server))

			url := newDatabase(server)
			loadReleasedTables(t, server, url)
			requireThreeOfFortyPass(t, url)
			requireWhole(t, onServer(t, url, "agent"))
			requireWhole(t, onServer(t, url, "other"))
		})
	}
}
