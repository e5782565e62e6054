//go:build linux

package agents

import (
	"context"
	"encoding/json"
	"maps"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

const systemPath = "/usr/bin:/bin"

// patience only ends an agent that hangs.
const patience = 3 * time.Minute

// project is a scratch repository, with the home and the programs of the person who works in it.
type project struct {
	t     *testing.T
	agent *driver
	// scratch holds the rest.
	scratch, home, bin, root string
}

// forEachAgent runs a test once for each agent.
func forEachAgent(t *testing.T, test func(*testing.T, *driver)) {
	t.Parallel()
	for _, agent := range drivers {
		t.Run(agent.host, func(t *testing.T) {
			t.Parallel()
			test(t, agent)
		})
	}
}

// newProject commits a contract and what `employee hook install` writes for the hosts.
func newProject(t *testing.T, agent *driver, contract string, hosts ...string) *project {
	if shared == "" {
		t.Skip("set " + requestVariable + "=1 to install the real agents and run them")
	}
	scratch, err := os.MkdirTemp(shared, agent.host)
	require.NoError(t, err)
	p := &project{t: t, agent: agent, scratch: scratch, root: filepath.Join(scratch, "project")}
	p.newPerson("first")
	p.write(p.path("employee.md"), contract)
	p.write(p.path("billing/fee.txt"), "fee = 3\n")
	p.write(p.path("orders.csv"), "A-1,"+card+"\n")
	p.write(p.path("sub/readme.txt"), "A folder to start in.\n")
	p.run("git", "init", "--quiet")
	for _, host := range hosts {
		p.employee("hook", "install", host)
	}
	p.run("git", "add", "--all")
	p.run("git", "commit", "--quiet", "--message", "Start")
	return p
}

// newPerson goes on with an empty home, and with employee in another place.
func (p *project) newPerson(name string) {
	p.home = filepath.Join(p.scratch, name)
	p.bin = filepath.Join(p.home, "bin")
	p.write(filepath.Join(p.home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.test\n")
	require.NoError(p.t, os.Mkdir(filepath.Join(p.home, "tmp"), 0o755))
	require.NoError(p.t, os.Mkdir(p.bin, 0o755))
	require.NoError(p.t, os.Link(filepath.Join(shared, "employee"), filepath.Join(p.bin, "employee")))
}

func (p *project) path(name string) string { return filepath.Join(p.root, name) }

func (p *project) read(name string) string {
	data, err := os.ReadFile(p.path(name))
	require.NoError(p.t, err)
	return string(data)
}

func (p *project) write(path, content string) {
	require.NoError(p.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(p.t, os.WriteFile(path, []byte(content), 0o644))
}

// addSettings keeps the file's other keys, such as the hooks that were installed.
func (p *project) addSettings(path string, settings object) {
	all := object{}
	if data, err := os.ReadFile(path); err == nil {
		require.NoError(p.t, json.Unmarshal(data, &all))
	}
	maps.Copy(all, settings)
	p.write(path, encode(all))
}

// command has nothing of our own environment.
func (p *project) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = p.root
	cmd.Env = []string{
		"HOME=" + p.home, "TMPDIR=" + filepath.Join(p.home, "tmp"), "PATH=" + p.bin + ":" + filepath.Join(shared, "bin") + ":" + systemPath,
		"SHELL=/bin/bash", "LANG=C.UTF-8", "DO_NOT_TRACK=1",
	}
	return cmd
}

func (p *project) run(program string, args ...string) string {
	output, err := p.command(p.t.Context(), program, args...).CombinedOutput()
	require.NoError(p.t, err, "%s", output)
	return string(output)
}

func (p *project) employee(args ...string) string {
	return p.run(filepath.Join(p.bin, "employee"), args...)
}

// spent returns what the budget has booked, in USD.
func (p *project) spent() float64 {
	return gjson.Get(p.employee("budget", "--json"), "spent").Float()
}

// work starts the agent in a folder of the project, and returns what it has printed by its end.
func (p *project) work(folder string, m *model) string {
	server := httptest.NewServer(m)
	defer server.Close()
	program, err := filepath.Abs(filepath.Join("node_modules", p.agent.program))
	require.NoError(p.t, err)
	// A pipe would keep us waiting for what the agent leaves running.
	log, err := os.CreateTemp(p.scratch, "output")
	require.NoError(p.t, err)
	defer log.Close()

	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	args, env := p.agent.configure(p, server.URL)
	cmd := p.command(ctx, program, args...)
	cmd.Dir = p.path(folder)
	cmd.Env = append(cmd.Env, env...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	require.NoError(p.t, cmd.Start())
	ending := cmd.Wait()
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // Most often nothing is left.

	output, err := os.ReadFile(log.Name())
	require.NoError(p.t, err)
	p.t.Cleanup(func() {
		if p.t.Failed() {
			p.t.Logf("%s ended with the error %v, and printed:\n%s", p.agent.host, ending, output)
		}
	})
	require.NoError(p.t, ctx.Err(), "the agent hangs")
	return string(output)
}
