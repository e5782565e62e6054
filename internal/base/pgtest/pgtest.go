// Package pgtest gives tests a PostgreSQL server of their own, on loopback.
package pgtest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Password is in every URL, so that tests can look for it in output.
const Password = "pa55-not-for-logs"

// Server is a running server in a scratch folder.
type Server struct {
	t        testing.TB
	bin, dir string
	port     int
	made     int
}

// Start starts a server for the length of a test. It skips the test unless
// EMPLOYEE_TEST_POSTGRES names the folder that has initdb and pg_ctl.
func Start(t testing.TB) *Server {
	s := &Server{t: t, bin: os.Getenv("EMPLOYEE_TEST_POSTGRES")}
	if s.bin == "" {
		t.Skip("set EMPLOYEE_TEST_POSTGRES to the folder of initdb")
	}
	var err error
	s.dir, err = os.MkdirTemp("", "employee-pg") // Another user cannot enter t.TempDir.
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(s.dir)) })
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "password"), []byte(Password), 0o600))
	if os.Geteuid() == 0 {
		require.NoError(t, exec.Command("chown", "-R", "postgres", s.dir).Run())
	}
	s.port = freePort(t)

	s.run("initdb", "-D", "data", "-U", "agent", "--pwfile", "password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync")
	s.control("start")
	t.Cleanup(func() { s.control("stop") })
	return s
}

func freePort(t testing.TB) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return listener.Addr().(*net.TCPAddr).Port
}

// Execute runs SQL in the database at a URL.
func (s *Server) Execute(url, statement string) { s.run("psql", url, "-c", statement) }

// Crash stops the server without a shutdown, and starts it again.
func (s *Server) Crash() { s.control("restart") }

// NewDatabase returns the URL of an empty database.
func (s *Server) NewDatabase() string {
	s.made++
	name := fmt.Sprint("test", s.made)
	s.Execute(s.url("postgres"), "CREATE DATABASE "+name)
	return s.url(name)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://agent:%s@127.0.0.1:%d/%s?sslmode=disable", Password, s.port, database)
}

func (s *Server) control(action string) {
	s.run("pg_ctl", action, "-w", "-m", "immediate", "-D", "data", "-l", "log", "-o", fmt.Sprintf("-h 127.0.0.1 -p %d -k %s", s.port, s.dir))
}

func (s *Server) run(program string, args ...string) {
	args = append([]string{filepath.Join(s.bin, program)}, args...)
	if os.Geteuid() == 0 { // The server will not run as root.
		args = append([]string{"runuser", "-u", "postgres", "--"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = s.dir
	output, err := cmd.CombinedOutput()
	require.NoError(s.t, err, "%s", output)
}
