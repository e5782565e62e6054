package mcpproxy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/employee/employee/internal/base/process"
)

// serverProcess is a server that was started.
type serverProcess struct {
	cmd    *exec.Cmd
	input  io.WriteCloser
	output io.ReadCloser
	// exited is closed when the process has ended, and exitErr is set by then.
	exited  <-chan struct{}
	exitErr error
}

// startServer leaves it to the caller to close the server's output.
func startServer(command []string, stderr io.Writer) (*serverProcess, error) {
	// The pipe is our own, so that Wait does not close it while it holds answers.
	output, serversEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	// This makes reads block. Go's poller can go unattended for 10 ms once its thread has gone on to wait for the client.
	output.Fd()
	cmd := exec.Command(command[0], command[1:]...)
	process.Isolate(cmd)
	cmd.Stdout = serversEnd
	cmd.Stderr = stderr
	cmd.WaitDelay = grace
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	err = errors.Join(err, serversEnd.Close())
	if err != nil {
		_ = output.Close() // Nothing was read from it.
		return nil, fmt.Errorf("the server cannot be started: %w", err)
	}
	s := &serverProcess{cmd: cmd, input: input, output: output}
	s.exited = watch(func() { s.exitErr = cmd.Wait() })
	return s, nil
}

// stop closes the server's input, then asks it to end, and then kills whatever is
// left of it and its children. It reports whether closing the input was not enough.
func (s *serverProcess) stop(ctx context.Context, timeToExit time.Duration) (wasSignalled bool) {
	// These steps fail only where the server is gone already.
	_ = s.input.Close()
	exitedInTime := await(s.exited, ctx.Done(), timeToExit)
	if !exitedInTime {
		_ = process.Terminate(s.cmd)
		await(s.exited, nil, grace)
	}
	_ = process.Kill(s.cmd)
	<-s.exited
	return !exitedInTime
}
