//go:build linux

// Package agents runs the real coding agents against a scripted model, with the hook installed.
// They run in a network namespace that has only loopback, each with an empty environment and a scratch home.
package agents

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const (
	// requestVariable asks for these tests.
	requestVariable = "EMPLOYEE_TEST_AGENTS"
	// sharedVariable gives the isolated process the folder that the first one prepared.
	sharedVariable = "EMPLOYEE_TEST_AGENTS_SHARED"
)

// shared is the folder with the programs that all tests use. It is empty unless we are isolated.
var shared string

func TestMain(m *testing.M) {
	var err error
	switch {
	case os.Getenv(sharedVariable) != "":
		shared = os.Getenv(sharedVariable)
		err = startLoopback()
	case os.Getenv(requestVariable) != "":
		if err = prepareAndIsolate(); err == nil {
			return
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "agents:", err)
		os.Exit(1)
	}
	m.Run()
}

// prepareAndIsolate does all that needs a network, and then runs the tests in a process without one.
func prepareAndIsolate() error {
	dir, err := os.MkdirTemp("", "agents")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := linkNode(filepath.Join(dir, "bin")); err != nil {
		return err
	}
	if err := installAgents(); err != nil {
		return err
	}
	if err := loud("go", "build", "-o", filepath.Join(dir, "employee"), "../../cmd/employee").Run(); err != nil {
		return fmt.Errorf("building employee: %w", err)
	}
	cmd := loud(os.Args[0], os.Args[1:]...)
	cmd.Env = []string{sharedVariable + "=" + dir, "PATH=" + systemPath}
	cmd.SysProcAttr = ownNetwork()
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot make a network namespace, which needs root or user namespaces: %w", err)
	}
	return cmd.Wait()
}

func loud(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd
}

// linkNode gives the agents Node.js without the rest of its folder, which may have a person's own agents.
func linkNode(dir string) error {
	node, err := exec.Command("node", "-p", `parseInt(process.versions.node) >= 22 ? process.execPath : ""`).Output()
	if err != nil || len(node) <= len("\n") {
		return errors.New("the agents need Node.js 22 or later on PATH")
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	return os.Symlink(string(node[:len(node)-1]), filepath.Join(dir, "node"))
}

func installAgents() error {
	wanted, err := os.Stat("package-lock.json")
	if err != nil {
		return err
	}
	installed, err := os.Stat("node_modules/.package-lock.json")
	if err == nil && !installed.ModTime().Before(wanted.ModTime()) {
		return nil
	}
	// Their install scripts would run outside the namespace, and only link the programs that we name ourselves.
	if err := loud("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund").Run(); err != nil {
		return fmt.Errorf("installing the agents: %w", err)
	}
	return nil
}

func ownNetwork() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Getuid() != 0 {
		attributes.Cloneflags |= syscall.CLONE_NEWUSER
		attributes.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	return attributes
}

// startLoopback fails unless the namespace is new, which it is if no interface is up.
func startLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, other := range interfaces {
		if other.Flags&net.FlagUp != 0 {
			return fmt.Errorf("not isolated: the interface %s is up", other.Name)
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket) //nolint:errcheck // Nothing was written to it.
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
