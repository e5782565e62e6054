package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/employee/employee"
	"github.com/employee/employee/internal/adapter/hook"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/host"
)

func (a *app) hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook " + strings.Join(host.Names(), "|"),
		Short: "Enforce the contract in a coding agent",
		Long: "Answer one hook event of a coding agent, from standard input. `employee hook install HOST` sets this up.\n\n" +
			"Before a tool call, any failure exits 2, which blocks the call. After one, it withholds the result where the host can.",
		ValidArgs: host.Names(),
		Args:      cobra.ExactArgs(1),
	}
	timeout := cmd.PersistentFlags().Duration("timeout", hook.DefaultTimeout, "block a call that is not decided in this time")
	var entry hook.Entry
	cmd.Flags().StringVar(&entry.Contract, hook.ContractFlag, "", "the contract's `FILE`, from the nearest directory whose settings have this hook")
	cmd.Flags().StringVar(&entry.OnlyIn, hook.OnlyInFlag, "", "say nothing in a session outside the project in `DIR` and its work trees")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		h, err := host.Named(args[0])
		if err == nil {
			a.runHook(h, entry, *timeout, a.openForHook(entry))
		}
		return err
	}
	cmd.AddCommand(
		a.settingsCommand("install", "Add the hook to the project's settings", timeout, a.install),
		a.settingsCommand("uninstall", "Take the hook out of the project's settings", timeout, a.uninstall),
		a.hookStatusCommand(),
	)
	return cmd
}

func (a *app) runHook(h *host.Host, entry hook.Entry, timeout time.Duration, open hook.Opener) {
	ctx, stop := interruptible()
	defer stop()
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("no decision within %v", timeout))
	defer cancel()
	a.code = hook.Run(ctx, h, entry, a.Streams, open)
	a.unwaited = ctx.Err() != nil
}

// refuseHook fails a hook that was called wrongly, in the way that its event needs.
func (a *app) refuseHook(args []string, usage error) int {
	a.complain(usage)
	if console.IsInteractive(a.In) {
		return exitRefused
	}
	h := host.All[0] // If none is named, any will do to tell a stop from a call.
	for _, arg := range args {
		if named, err := host.Named(arg); err == nil {
			h = named
			break
		}
	}
	a.runHook(h, hook.Entry{}, time.Second, func(hook.Start) (hook.Agent, error) {
		return hook.Agent{}, errors.New("the hook's command line is wrong")
	})
	return a.code
}

func (a *app) openForHook(entry hook.Entry) hook.Opener {
	return func(start hook.Start) (hook.Agent, error) {
		options := employee.Options{Protect: start.Protect}
		switch {
		case entry.Contract != "" && a.contractPath != "":
			return hook.Agent{}, errors.New("the hook has both -c and --" + hook.ContractFlag)
		case entry.Contract != "":
			a.contractPath, a.stateRoot = hook.InProject(start.Project, entry.Contract), hook.InProject(start.Project, a.stateRoot)
			options.Protect = append(options.Protect, hook.Shadows()...)
		case a.contractPath == "": // Or the agent could write itself a nearer contract.
			options.Protect = append(options.Protect, "employee.md")
		}
		at := slices.IndexFunc(start.Places, func(dir string) bool {
			_, err := a.findContract(dir)
			return err == nil
		})
		emp, err := a.open(start.Places[max(at, 0)], options)
		if err != nil {
			return hook.Agent{}, err
		}
		return hook.Agent{Employee: emp, StateDir: a.opened.StateDir()}, nil
	}
}
