// Package cli is the employee command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/employee/employee"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/heap"
	"github.com/employee/employee/internal/base/once"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/base/version"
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
	args                              []string
	contractPath, stateRoot, storeURL string
	// opened is the contract with its state, once a subcommand has asked for it.
	opened *employee.Employee
	// code is the exit code of a subcommand that returns no error.
	code int
	// unwaited is set when work was given up on, and may still use the store.
	unwaited bool
}

// Main runs the command and returns its exit code.
func Main(args []string, streams console.Streams) int {
	a := &app{Streams: streams, args: args}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // Nil would mean os.Args.
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	cmd, err := root.ExecuteC()
	if !a.unwaited && a.opened != nil {
		_ = a.opened.Close() // All that was spent is committed already.
	}
	// A bad flag before the subcommand fails in the root, and must still refuse the call.
	meantHook := cmd == root && slices.Contains(args, "hook")
	if err != nil && (cmd.Name() == "hook" || meantHook) {
		return a.refuseHook(args, err)
	}
	if err != nil {
		a.complain(err)
		return exitError
	}
	return a.code
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "employee",
		Short: "Enforce an AI agent's employee.md contract",
		Long: "Enforce an AI agent's employee.md contract.\n\n" +
			"Exit 0: allowed or done. 1: an error. 2: denied, blocked, widened, changed or stale. 3: needs approval.",
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          needsSubcommand,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			// An unset variable would else put the nearest contract in the place of the one that was meant.
			if cmd.Flags().Changed("contract") && a.contractPath == "" {
				return errors.New("-c is empty; name a contract, or leave the flag out")
			}
			stream, _ := cmd.Flags().GetBool("stream")
			bulk := slices.Contains([]string{"docs", "gate", "ledger", "log", "mcp", "replay", "staff", "triage"}, cmd.Name())
			if stream || bulk {
				heap.Relax()
			}
			return nil
		},
	}
	root.SetVersionTemplate("employee {{.Version}}\n")
	root.PersistentFlags().StringVarP(&a.contractPath, "contract", "c", "", "the contract `FILE` (default: the nearest employee.md upward)")
	root.PersistentFlags().StringVar(&a.stateRoot, "state", "", "keep ledgers, budgets and verdicts under `DIR` (default: $EMPLOYEE_STATE, else the user's state directory)")
	root.PersistentFlags().StringVar(&a.storeURL, "store", "", "keep the budget at a postgres:// `URL` (default: $EMPLOYEE_STORE, else SQLite in the state directory)")
	root.AddCommand(
		a.initCommand(), a.promptCommand(), a.explainCommand(), a.checkCommand(), a.admitCommand(), a.gateCommand(), a.ledgerCommand(), a.logCommand(),
		a.approvalsCommand(), a.approveCommand(), a.rejectCommand(),
		a.replayCommand(), a.budgetCommand(), a.diffCommand(), a.staffCommand(), a.modelCommand(), a.docsCommand(), a.exportCommand(), a.hookCommand(), a.mcpCommand(), a.triageCommand(),
	)
	addHelp(root)
	refuseRepeatedFlags(root)
	return root
}

func refuseRepeatedFlags(cmd *cobra.Command) {
	once.Flags(cmd.Flags())
	once.Flags(cmd.PersistentFlags())
	for _, subcommand := range cmd.Commands() {
		refuseRepeatedFlags(subcommand)
	}
}

// interruptible returns a context that ends on a signal, where we would
// otherwise die with work half done.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func (a *app) complain(err error) {
	message := err.Error()
	for _, arg := range a.args { // A path with a line break in it would forge a line of its own.
		message = strings.ReplaceAll(message, arg, safe.Line(arg))
	}
	fmt.Fprintln(a.Err, "employee:", safe.Log(message))
}

// needsSubcommand is an error, as exit 0 would pass for "allowed".
func needsSubcommand(cmd *cobra.Command, _ []string) error {
	return errors.New("name a subcommand\n\n" + cmd.UsageString())
}

func (a *app) print(s string) error {
	_, err := fmt.Fprint(a.Out, s)
	return err
}

func printJSON[T any](a *app, value T) error {
	line, err := strictjson.Marshal(value)
	if err != nil {
		return err
	}
	_, err = a.Out.Write(append(safe.JSON(line), '\n'))
	return err
}
