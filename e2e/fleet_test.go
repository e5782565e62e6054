package e2e

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/pgtest"
)

// fleet is many processes under one contract and one store.
type fleet struct {
	t        *testing.T
	dir, url string
}

func newFleet(t *testing.T, url string, limit int) fleet {
	f := fleet{t, t.TempDir(), url}
	write(t, f.dir, "employee.md", fmt.Sprintf("%sidentity: {agent_id: fleet}\neconomy: {budget_limit: %d}", head, limit))
	return f
}

func (f fleet) command(args ...string) *exec.Cmd {
	return inDir(f.dir, "employee", append(args, "--store", f.url)...)
}

func (f fleet) spent() int64 {
	output, err := f.command("budget", "--json").CombinedOutput()
	require.NoError(f.t, err, "%s", output)
	return gjson.GetBytes(output, "spent").Int()
}

// stream is a running admit --stream.
type stream struct {
	*exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func (f fleet) stream() stream {
	s := stream{Cmd: f.command("admit", "--stream")}
	var err error
	s.in, err = s.StdinPipe()
	require.NoError(f.t, err)
	out, err := s.StdoutPipe()
	require.NoError(f.t, err)
	s.out = bufio.NewReader(out)
	require.NoError(f.t, s.Start())
	return s
}

// spend returns the answer to a spend of 1, or "" if the process has died.
func (s stream) spend() string {
	fmt.Fprintln(s.in, `{"cost":1}`)
	answer, _ := s.out.ReadString('\n')
	return answer
}

func onEachStore(t *testing.T, test func(t *testing.T, url string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, "") })
	t.Run("postgres", func(t *testing.T) { test(t, pgtest.Start(t).NewDatabase()) })
	t.Run("pgbouncer", func(t *testing.T) { test(t, pgtest.Start(t).NewPooledDatabase()) })
}

func TestFortyProcessesOnANewStore(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		f, outputs := newFleet(t, url, 1), make([]string, 40)
		var group sync.WaitGroup
		for i := range outputs {
			group.Go(func() {
				output, _ := f.command("admit", "--cost", "0.25").CombinedOutput() // The text is checked.
				outputs[i] = string(output)
			})
		}
		group.Wait()
		all := strings.Join(outputs, "")
		assert.Equal(t, 4, strings.Count(all, "allow\n"), all)
		assert.Equal(t, 36, strings.Count(all, "budget exceeded"), all)
		assert.EqualValues(t, 1, f.spent())
	})
}

func TestSixtyProcessesOfThreeAgentsShareAPool(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		f, outputs := fleet{t, t.TempDir(), url}, make([]string, 60)
		write(t, f.dir, "base.yaml", "enforcement: {base: true, pool: all}\neconomy: {budget_limit: 12}")
		limits := []int64{2, 7, 9}
		for i, limit := range limits {
			write(t, f.dir, fmt.Sprint(i, ".md"), fmt.Sprintf("%sspec: {extends: [base.yaml]}\nidentity: {agent_id: a%d}\neconomy: {budget_limit: %d}", head, i, limit))
		}
		var group sync.WaitGroup
		for i := range outputs {
			group.Go(func() {
				output, _ := f.command("admit", "--cost", "1", "-c", fmt.Sprint(i%3, ".md")).CombinedOutput() // The text is checked.
				outputs[i] = string(output)
			})
		}
		group.Wait()
		all := strings.Join(outputs, "")
		assert.Equal(t, 12, strings.Count(all, "allow\n"), all)
		staff, err := f.command("staff", "--json").Output()
		require.NoError(t, err)
		var sum int64
		for i, agent := range gjson.GetBytes(staff, "agents").Array() {
			assert.LessOrEqual(t, agent.Get("spent").Int(), limits[i])
			assert.EqualValues(t, 12, agent.Get("caps.1.spent").Int())
			sum += agent.Get("spent").Int()
		}
		assert.EqualValues(t, 12, sum)
	})
}

func TestKillNineLosesNoAcknowledgedSpend(t *testing.T) {
	onEachStore(t, func(t *testing.T, url string) {
		const rounds, limit = 100, 2000
		f, random := newFleet(t, url, limit), rand.New(rand.NewPCG(1, 2))
		bystander := f.stream() // It stays open, and must lock nobody out.
		require.Contains(t, bystander.spend(), "allow")
		acknowledged := int64(1)
		for round := range int64(rounds) {
			s := f.stream()
			answer := s.spend()
			timer := time.AfterFunc(time.Duration(random.IntN(4000))*time.Microsecond, func() { _ = s.Process.Kill() })
			for ; answer != ""; answer = s.spend() {
				if strings.Contains(answer, "allow") {
					acknowledged++
				} else {
					require.Contains(t, answer, "budget exceeded")
				}
			}
			require.False(t, timer.Stop(), "it died by itself")
			require.Error(t, s.Wait())
			if round%10 == 9 {
				// Each kill may leave one spend that was stored and never acknowledged.
				spent := f.spent()
				require.True(t, acknowledged <= spent && spent <= min(acknowledged+round+1, limit), "%d acknowledged, %d stored", acknowledged, spent)
			}
		}
		for strings.Contains(bystander.spend(), "allow") {
			acknowledged++
		}
		assert.LessOrEqual(t, acknowledged, int64(limit))
		assert.EqualValues(t, limit, f.spent())
		require.NoError(t, bystander.in.Close())
		assert.NoError(t, bystander.Wait())
	})
}

func TestPostgresCrashesUnderLoad(t *testing.T) {
	const limit = 1500
	server := pgtest.Start(t)
	url := server.NewDatabase()
	server.Execute(url, "ALTER ROLE agent SET synchronous_commit = off") // Our transactions must not heed it.
	f := newFleet(t, url, limit)
	var acknowledged, failed atomic.Int64
	milestones := make(chan struct{}, limit)
	var group sync.WaitGroup
	for range 4 {
		s := f.stream()
		group.Go(func() {
			for answer := s.spend(); !strings.Contains(answer, "budget exceeded") && failed.Load() < 20_000; answer = s.spend() {
				assert.NotContains(t, answer, pgtest.Password)
				if !strings.Contains(answer, "allow") {
					failed.Add(1)
					time.Sleep(10 * time.Millisecond)
				} else if acknowledged.Add(1)%300 == 0 {
					milestones <- struct{}{}
				}
			}
			assert.NoError(t, s.in.Close())
			assert.NoError(t, s.Wait())
		})
	}
	go func() { group.Wait(); close(milestones) }()
	for range milestones {
		server.Crash()
	}
	assert.Positive(t, failed.Load())
	assert.LessOrEqual(t, acknowledged.Load(), int64(limit))
	assert.GreaterOrEqual(t, acknowledged.Load(), int64(limit-4*5)) // At most one in flight for each client and crash.
	assert.EqualValues(t, limit, f.spent())
}

func TestAStreamStopsWhenItsStateIsDeleted(t *testing.T) {
	f := newFleet(t, "", 10)
	s := f.stream()
	require.Contains(t, s.spend(), "allow")
	require.NoError(t, os.RemoveAll(filepath.Join(f.dir, ".state")))
	assert.Contains(t, s.spend(), "budget.db was deleted or replaced while in use; restart this process")

	next := f.stream()
	require.Contains(t, next.spend(), "allow")
	require.Contains(t, next.spend(), "allow")
	assert.Contains(t, s.spend(), "restart this process")
	require.NoError(t, s.in.Close())
	_ = s.Wait() // What matters is that it leaves the new store's files alone.
	require.NoError(t, next.Process.Kill())
	require.Error(t, next.Wait())
	assert.EqualValues(t, 2, f.spent())
}
