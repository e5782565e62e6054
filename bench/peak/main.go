// Command peak runs a program and prints its nanoseconds, its peak memory in
// bytes and its exit code. A child's peak starts at its parent's, so the parent
// has to be this small.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

func main() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin = os.Stdin
	start := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	elapsed, peak := time.Since(start), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	fmt.Println(elapsed.Nanoseconds(), peak, cmd.ProcessState.ExitCode())
}
