package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/employee/employee"
	"github.com/employee/employee/internal/adapter/hook"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime"
)

// hookTimeout leaves room for a store's and a gate's own limits, and is well
// below the 60 seconds after which the hastiest host lets a call run.
const hookTimeout = 20 * time.Second

func (a *app) hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook " + strings.Join(host.Names(), "|"),
		Short: "Enforce the contract in a coding agent",
		Long: "Answer one hook event of a coding agent, from standard input. `employee hook install HOST` sets this up.\n\n" +
			"Before a tool call, any failure exits 2, which blocks the call. After one, it withholds the result where the host can.",
		ValidArgs: host.Names(),
		Args:      cobra.ExactArgs(1),
	}
	timeout := cmd.PersistentFlags().Duration("timeout", hookTimeout, "block a call that is not decided in this time")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		h, err := host.Named(args[0])
		if err == nil {
			a.runHook(h, *timeout, a.openForHook)
		}
		return err
	}
	cmd.AddCommand(
		a.settingsCommand("install", "Add the hook to the project's settings", timeout, a.install),
		a.settingsCommand("uninstall", "Take the hook out of the project's settings", timeout, a.uninstall),
	)
	return cmd
}

func (a *app) runHook(h *host.Host, timeout time.Duration, open hook.Opener) {
	ctx, stop := interruptible()
	defer stop()
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("no decision within %v", timeout))
	defer cancel()
	a.code = hook.Run(ctx, h, a.Streams, open)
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
	a.runHook(h, time.Second, func([]string) (*runtime.Employee, error) { return nil, errors.New("the hook's command line is wrong") })
	return a.code
}

func (a *app) openForHook(places []string) (*runtime.Employee, error) {
	var options employee.Options
	if a.contractPath == "" { // Or the agent could write itself a nearer contract.
		options.Protect = []string{"employee.md"}
	}
	at := slices.IndexFunc(places, func(dir string) bool {
		_, err := a.findContract(dir)
		return err == nil
	})
	return a.open(places[max(at, 0)], options)
}

func (a *app) settingsCommand(name, short string, timeout *time.Duration, change func(hook.Installation) error) *cobra.Command {
	cmd := &cobra.Command{Use: name + " " + strings.Join(host.Names(), "|"), Short: short, ValidArgs: host.Names(), Args: cobra.ExactArgs(1)}
	project := cmd.Flags().String("project", "", "the project's `DIR` (default: that of the nearest employee.md, or with -c the current one)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		h, err := host.Named(args[0])
		if err != nil {
			return err
		}
		self, err := os.Executable()
		if err != nil {
			return err
		}
		dir := "."
		if nearest, err := a.findContract("."); err == nil && a.contractPath == "" {
			dir = filepath.Dir(nearest)
		}
		return change(hook.Installation{Host: h, Dir: cmp.Or(*project, dir), Command: []string{self, "hook", h.Name}, Timeout: *timeout})
	}
	return cmd
}

func (a *app) install(i hook.Installation) error {
	emp, err := a.open(".", employee.Options{SkipCommands: true})
	if err != nil {
		return err
	}
	flags, err := a.pinnedFlags(i, emp.Contract().Path)
	if err != nil {
		return err
	}
	i.Command = append(i.Command, flags...)
	before := i.Commands()
	changed, err := i.Install()
	if err != nil {
		return err
	}
	text := "The hook is in " + i.Path() + " already.\n"
	if changed {
		text = "Installed the hook in " + i.Path() + ".\n"
	}
	for _, line := range before {
		if !slices.Contains(i.Commands(), line) {
			text += "It replaces: " + secret.Hide(line) + "\n"
		}
	}
	if refused := hook.Refusals(i.Host, emp); !emp.IsActive() {
		text += "The agent is not active, so the contract refuses every tool.\n"
	} else if len(refused) > 0 {
		text += "The contract refuses these tools:\n  " + strings.Join(refused, "\n  ") + "\n"
	} else {
		text += "The contract refuses none of the host's own tools outright.\n"
	}
	text += unenforcedEntries(emp)
	if policy.WithholdsResults(emp.Contract()) {
		text += "The contract has a gate that reads results. " + i.Host.ResultGaps + "\n"
	}
	return cmp.Or(a.print(safe.Lines(strings.TrimSpace(text+i.Host.Note))+"\n"), i.Disabled(), i.Unreached(emp.Contract()))
}

// unenforcedEntries lists what the linter's unenforced-entry does, for those who never run it.
func unenforcedEntries(emp *runtime.Employee) string {
	var list strings.Builder
	c := emp.Contract()
	for _, layer := range c.Layers() {
		file := ""
		if layer != c {
			file = " of " + safe.Line(c.NameOf(layer))
		}
		for _, clause := range policy.Unenforced(layer) {
			for _, part := range clause.Entries {
				fmt.Fprintf(&list, "  line %d%s: %s\n", clause.Value.Line(), file, safe.Quote(emp.HideSecrets(part)))
			}
		}
	}
	if list.Len() == 0 {
		return ""
	}
	return "The hook cannot enforce these:\n" + list.String() + "Give each an alias that names a command, a path or an act, write a gate, or move it to scope.constraints.\n"
}

// pinnedFlags make the hook the same wherever the host runs it.
func (a *app) pinnedFlags(i hook.Installation, contract string) ([]string, error) {
	if strings.Contains(filepath.ToSlash(i.Command[0]), "/go-build") {
		return nil, errors.New("this program is in Go's build cache, and the hook would break when that is cleaned; run `go install ./cmd/...` first")
	}
	flags := []string{"-c", contract}
	if a.stateRoot != "" {
		state, err := filepath.Abs(a.stateRoot)
		if err != nil {
			return nil, err
		}
		flags = append(flags, "--state", state)
	}
	if hasPassword(a.storeURL) {
		return nil, errors.New("the store's password would be written into the settings; leave it out, and use PGPASSWORD or ~/.pgpass")
	} else if a.storeURL != "" {
		flags = append(flags, "--store", a.storeURL)
	}
	if i.Timeout <= 0 {
		return nil, errors.New("--timeout must be above zero")
	} else if i.Timeout != hookTimeout {
		flags = append(flags, "--timeout", i.Timeout.String())
	}
	return flags, nil
}

func (a *app) uninstall(i hook.Installation) error {
	changed, err := i.Uninstall()
	if err != nil {
		return err
	}
	if !changed {
		return a.print("There is no hook of ours in " + safe.Line(i.Path()) + ".\n")
	}
	return a.print("Took the hook out of " + safe.Line(i.Path()) + ".\n")
}

// hasPassword counts any, even one that reads as a placeholder: here it is really used.
func hasPassword(storeURL string) bool {
	parsed, err := url.Parse(storeURL)
	if err != nil {
		return secret.Hide(storeURL) != storeURL
	}
	_, inUser := parsed.User.Password()
	return inUser || parsed.Query().Has("password") || parsed.Query().Has("sslpassword")
}
