package cli

import (
	"cmp"
	"fmt"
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
	"github.com/employee/employee/internal/cli/logview"
	"github.com/employee/employee/internal/host"
)

func (a *app) hookStatusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "status [" + strings.Join(host.Names(), "|") + "]",
		Short:     "Say whether each host is held to the contract; exit 2 if one that has the hook is not, or none has it",
		ValidArgs: host.Names(),
		Args:      cobra.MaximumNArgs(1),
	}
	project := projectFlag(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		hosts := host.All
		if len(args) > 0 {
			h, err := host.Named(args[0])
			if err != nil {
				return err
			}
			hosts = []*host.Host{h}
		}
		var all []hook.Status
		for _, h := range hosts {
			status, err := a.statusOf(h, *project)
			if err != nil {
				return err
			}
			all = append(all, status)
		}
		isOff := slices.ContainsFunc(all, func(s hook.Status) bool { return s.Installed && !s.Enforced })
		if isOff || !slices.ContainsFunc(all, func(s hook.Status) bool { return s.Installed }) {
			a.code = exitRefused
		}
		if *asJSON {
			return printJSON(a, all)
		}
		return a.print(statusText(all, console.PaletteFor(a.Out)))
	}
	return cmd
}

func (a *app) statusOf(h *host.Host, project string) (hook.Status, error) {
	start, err := filepath.Abs(cmp.Or(project, "."))
	if err != nil {
		return hook.Status{}, err
	}
	dir, err := a.projectDir(cmp.Or(hook.ProjectAbove(h, start), start))
	if err != nil {
		return hook.Status{}, err
	}
	open := func(command hook.Command) (hook.Agent, error) {
		asHook := app{contractPath: command.Contract, stateRoot: cmp.Or(command.State, a.stateRoot), storeURL: command.Store}
		emp, err := asHook.open(dir, employee.Options{SkipCommands: true})
		if err != nil {
			return hook.Agent{}, err
		}
		return hook.Agent{Employee: emp, StateDir: asHook.opened.StateDir()}, nil
	}
	return hook.Installation{Host: h, Dir: dir}.Status(start, open), nil
}

func statusText(all []hook.Status, palette console.Palette) string {
	var out strings.Builder
	var without []string
	for _, s := range all {
		if !s.Installed {
			without = append(without, s.Host)
			continue
		}
		verdict := palette.Paint(console.Green, "enforced")
		if !s.Enforced {
			verdict = palette.Paint(console.Red, "NOT ENFORCED")
		}
		fmt.Fprintf(&out, "%s: %s\n", palette.Paint(console.Bold, s.Host), verdict)
		row := func(label string, values ...string) {
			for _, value := range values {
				for line := range strings.Lines(safe.Lines(secret.Hide(value))) {
					fmt.Fprintf(&out, "  %-12s %s\n", label, strings.TrimSuffix(line, "\n"))
					label = ""
				}
			}
		}
		row("fault", s.Faults...)
		row("installed", s.Settings...)
		row("contract", s.Contract)
		row("trusted", trustText(s.Trusted))
		row("last called", lastCallText(s))
		row("refuses", strings.Join(s.RefusedTools, ", "))
		row("cannot fire", s.CannotFire...)
		row("warning", s.Warnings...)
		row("skipped by", s.SkippedBy)
		out.WriteString("\n")
	}
	if without != nil {
		fmt.Fprintf(&out, "Not installed: %s. `employee hook install HOST` adds one.\n", strings.Join(without, ", "))
	}
	return strings.TrimRight(out.String(), "\n") + "\n"
}

func trustText(trusted *bool) string {
	switch {
	case trusted == nil:
		return "the host needs no trust"
	case *trusted:
		return "yes"
	}
	return "no"
}

func lastCallText(s hook.Status) string {
	switch {
	case s.Contract == "":
		return ""
	case s.LastCalled == nil:
		return "never on this machine"
	}
	return logview.Ago(*s.LastCalled, time.Now())
}
