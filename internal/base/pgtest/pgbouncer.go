package pgtest

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"
)

// The pool has fewer connections than the tests have clients, and hands them out
// in turn, so that a client's transactions do run on different ones.
const poolerSettings = `[databases]
* = host=127.0.0.1 port=%d
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = scram-sha-256
auth_file = pooler-users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
`

// NewPooledDatabase returns the URL of an empty database behind a PgBouncer in
// transaction mode, which runs for the length of the test. It skips the test if
// PgBouncer is not installed.
func (s *Server) NewPooledDatabase() string {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil {
		s.t.Skip("install pgbouncer")
	}
	port := freePort(s.t)
	for name, content := range map[string]string{
		"pooler.ini":   fmt.Sprintf(poolerSettings, s.port, port),
		"pooler-users": fmt.Sprintf("%q %q\n", "agent", Password),
	} {
		require.NoError(s.t, os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o644))
	}
	cmd := exec.Command(program, "pooler.ini")
	if os.Geteuid() == 0 { // It will not run as root.
		cmd.Args = append(cmd.Args, "--user", "postgres")
	}
	cmd.Dir = s.dir
	log, err := cmd.StderrPipe()
	require.NoError(s.t, err)
	require.NoError(s.t, cmd.Start())
	s.t.Cleanup(func() {
		require.NoError(s.t, cmd.Process.Kill())
		_ = cmd.Wait() // It reports the kill.
	})
	s.awaitPooler(log)
	return strings.Replace(s.NewDatabase(), fmt.Sprintf(":%d/", s.port), fmt.Sprintf(":%d/", port), 1)
}

// awaitPooler reads the log until PgBouncer listens, and discards the rest.
func (s *Server) awaitPooler(log io.Reader) {
	var lines []string
	for scanner := bufio.NewScanner(log); scanner.Scan(); {
		if strings.Contains(scanner.Text(), "process up") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return
		}
		lines = append(lines, scanner.Text())
	}
	s.t.Fatalf("PgBouncer did not start:\n%s", strings.Join(lines, "\n"))
}
