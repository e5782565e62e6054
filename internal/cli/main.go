// Package cli is the employee command.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/employee/employee/internal/console"
	"github.com/employee/employee/internal/safe"
	"github.com/employee/employee/internal/version"
	"github.com/employee/employee/runtime"
)

// The exit codes.
const (
	exitDone    = 0
	exitError   = 1
	exitRefused = 2
	exitAsk     = 3
)

// app is what all subcommands share.
type app struct {
	console.Streams
	contractPath string
	// code is the exit code of a subcommand that returns no error.
	code int
}

// Main runs the command and returns its exit code.
func Main(args []string, streams console.Streams) int {
	a := &app{Streams: streams}
	root := &cobra.Command{
		Use:   "employee",
		Short: "Enforce an AI agent's employee.md contract",
		Long: "Enforce an AI agent's employee.md contract.\n\n" +
			"Exit 0: allowed or done. 1: an error. 2: denied, blocked, widened or stale. 3: needs approval.",
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          needsSubcommand,
	}
	root.SetVersionTemplate("employee {{.Version}}\n")
	root.PersistentFlags().StringVarP(&a.contractPath, "contract", "c", "", "the contract `FILE` (default: the nearest employee.md upward)")
	root.AddCommand(
		a.initCommand(), a.promptCommand(), a.explainCommand(), a.checkCommand(),
		a.diffCommand(), a.docsCommand(), a.exportCommand(),
	)
	root.SetArgs(append([]string{}, args...)) // Nil would mean os.Args.
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	if err := root.Execute(); err != nil {
		a.complain(err)
		return exitError
	}
	return a.code
}

func (a *app) complain(err error) {
	fmt.Fprintln(a.Err, "employee:", safe.Lines(safe.HidePasswords(err.Error())))
}

// needsSubcommand is an error, as exit 0 would pass for "allowed".
func needsSubcommand(cmd *cobra.Command, _ []string) error {
	return errors.New("name a subcommand\n\n" + cmd.UsageString())
}

// findContract returns the -c file, or the nearest employee.md from dir upward.
func (a *app) findContract(dir string) (string, error) {
	if a.contractPath != "" {
		return a.contractPath, nil
	}
	start, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for dir = start; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, "employee.md")
		// One that cannot be read is still the nearest: a looser one may be above it.
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return path, nil
		}
		if dir == filepath.Dir(dir) {
			return "", fmt.Errorf("no employee.md in %s or above it; name one with -c, or run `employee init`", start)
		}
	}
}

// load compiles the contract with no stored state.
func (a *app) load() (*runtime.Employee, error) {
	path, err := a.findContract(".")
	if err != nil {
		return nil, err
	}
	return runtime.Load(path)
}

func (a *app) print(s string) error {
	_, err := fmt.Fprint(a.Out, s)
	return err
}

func printJSON[T any](a *app, value T) error {
	encoder := json.NewEncoder(a.Out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
