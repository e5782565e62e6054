// Package e2e tests the two commands from outside, as real processes.
package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/cli"
	"github.com/employee/employee/internal/lint/command"
)

// TestMain puts the test binary on PATH under each program's name.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"employee":      func() { os.Exit(cli.Main(os.Args[1:], console.Standard())) },
		"mcp-server":    serveMCP,
		"employee-lint": func() { os.Exit(command.Main(os.Args[1:], console.Standard())) },
	})
}

func repository(t *testing.T) string {
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	return root
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repository(t))
			env.Setenv("EMPLOYEE_STATE", filepath.Join(env.WorkDir, ".state"))
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a program and checks its exit code: exits CODE PROGRAM ARGS...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		code = failure.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit %d, want %s", code, args[0])
	}
}
