package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/employee/employee"
	"github.com/employee/employee/internal/adapter/hook"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime"
)

func (a *app) settingsCommand(name, short string, timeout *time.Duration, change func(hook.Installation, *pflag.FlagSet) error) *cobra.Command {
	cmd := &cobra.Command{Use: name + " " + strings.Join(host.Names(), "|"), Short: short, ValidArgs: host.Names(), Args: cobra.ExactArgs(1)}
	project := projectFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		h, err := host.Named(args[0])
		if err != nil {
			return err
		}
		dir, err := a.projectDir(cmp.Or(*project, a.installedProject(h)))
		if err != nil {
			return err
		}
		return change(hook.Installation{Host: h, Dir: dir, Timeout: *timeout}, cmd.Flags())
	}
	return cmd
}

func projectFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("project", "", "the project's `DIR` (default: that of the nearest hook or employee.md, or with -c the current one)")
}

// projectDir returns an absolute path with its links resolved, as the hosts have it.
func (a *app) projectDir(given string) (string, error) {
	dir := "."
	if nearest, err := a.findContract("."); err == nil && a.contractPath == "" {
		dir = filepath.Dir(nearest)
	}
	dir, err := paths.Abs(cmp.Or(given, dir))
	return filepath.FromSlash(paths.Resolve(dir)), err
}

// installedProject returns the project around us that has the hook, whatever its contract is called.
// It returns "" if -c or a nearer employee.md says that another is meant.
func (a *app) installedProject(h *host.Host) string {
	dir := hook.ProjectAbove(h, ".")
	if a.contractPath != "" || dir == "" {
		return ""
	}
	i := hook.Installation{Host: h, Dir: dir}
	installed, found := i.Installed()
	if !found || i.Path() == h.UserSettings() {
		return ""
	}
	nearest, err := a.findContract(".")
	if err != nil || nearest == installed.Contract {
		return dir
	}
	if _, isNearer := paths.Below(filepath.ToSlash(filepath.Dir(nearest)), filepath.ToSlash(dir)); isNearer {
		return ""
	}
	return dir
}

// keepInstalled takes each flag that is not given from the shared entry, as every member of a team runs a bare install.
func (a *app) keepInstalled(i *hook.Installation, given *pflag.FlagSet) error {
	installed, _ := i.Installed() // Without one, there is nothing to keep.
	if !given.Changed("timeout") {
		i.Timeout = cmp.Or(installed.Timeout, i.Timeout)
	}
	for _, flag := range []struct {
		name, kept string
		value      *string
	}{{"contract", installed.Contract, &a.contractPath}, {"state", installed.State, &a.stateRoot}, {"store", installed.Store, &a.storeURL}} {
		if given.Changed(flag.name) {
			continue
		}
		if unknown.In(flag.kept) {
			return fmt.Errorf("the hook in %s takes its %s from the shell, which install cannot keep; give --%[2]s, or uninstall first", i.Path(), flag.name)
		}
		*flag.value = flag.kept
	}
	return nil
}

func (a *app) install(i hook.Installation, given *pflag.FlagSet) error {
	if err := a.keepInstalled(&i, given); err != nil {
		return err
	}
	emp, err := a.open(".", employee.Options{SkipCommands: true})
	if errors.Is(err, fs.ErrNotExist) && a.contractPath != "" && !given.Changed("contract") {
		return fmt.Errorf("%w; the hook in %s names that contract, so name another with -c", err, i.Path())
	} else if err != nil {
		return err
	}
	i.Flags, err = a.hookFlags(i, emp.Contract().Path)
	if err != nil {
		return err
	}
	edits, failure := i.Install()
	if len(edits) == 0 {
		return failure
	}
	var lines []string
	for _, edit := range edits {
		lines = append(lines, describeEdit(edit)...)
	}
	if at := slices.IndexFunc(i.Flags, filepath.IsAbs); at >= 0 {
		lines = append(lines, i.Flags[at]+" is outside the project, so these settings hold on this machine only. Do not commit them.")
	}
	lines = append(lines, describeContract(i.Host, emp)...)
	if err := hook.Unrunnable(hook.Program); err != nil {
		lines = append(lines, err.Error()+".")
	}
	text := strings.TrimSpace(strings.Join(append(lines, i.Host.Note), "\n"))
	return cmp.Or(a.print(safe.Lines(text)+"\n"), failure, i.Disabled(), i.Unreached(emp.Contract()))
}

func describeEdit(edit hook.Edit) (lines []string) {
	switch {
	case !edit.Changed:
		lines = append(lines, "The hook is in "+edit.Path+" already.")
	case edit.IsPersonal:
		lines = append(lines, "Added the hook, for this project alone, to "+edit.Path+", so that it also holds in a subdirectory. Each person runs install once for that.")
	default:
		lines = append(lines, "Installed the hook in "+edit.Path+".")
	}
	for _, line := range edit.Replaced {
		lines = append(lines, "It replaces: "+secret.Hide(line))
	}
	return lines
}

func describeContract(h *host.Host, emp *runtime.Employee) (lines []string) {
	switch refused := hook.Refusals(h, emp); {
	case !emp.IsActive():
		lines = append(lines, "The agent is not active, so the contract refuses every tool.")
	case len(refused) > 0:
		lines = append(lines, "The contract refuses these tools:\n  "+strings.Join(refused, "\n  "))
	default:
		lines = append(lines, "The contract lets the agent use all of its built-in tools.")
	}
	if unenforced := hook.Unenforced(emp); len(unenforced) > 0 {
		lines = append(lines, "The hook cannot enforce these:\n  "+strings.Join(unenforced, "\n  "),
			"Give each an alias that names a command, a path or an act, write a gate, or move it to scope.constraints.")
	}
	if unseen := hook.Unseen(h, emp); len(unseen) > 0 {
		lines = append(lines, "These never fire under this hook:\n  "+strings.Join(unseen, "\n  "))
	}
	if uncounted := hook.UncountedSpend(h, emp.Contract()); uncounted != "" {
		lines = append(lines, uncounted)
	}
	if policy.WithholdsResults(emp.Contract()) {
		lines = append(lines, "The contract has a gate that reads results. "+h.ResultGaps)
	}
	return lines
}

// hookFlags make the hook the same wherever the host runs it.
func (a *app) hookFlags(i hook.Installation, contract string) ([]string, error) {
	flags := []string{"--" + hook.ContractFlag, portable(i.Dir, contract)}
	if a.stateRoot != "" {
		state, err := filepath.Abs(a.stateRoot)
		if err != nil {
			return nil, err
		}
		flags = append(flags, "--state", portable(i.Dir, state))
	}
	if hasPassword(a.storeURL) {
		return nil, errors.New("the store's password would be written into the settings; leave it out, and use PGPASSWORD or ~/.pgpass")
	} else if a.storeURL != "" {
		flags = append(flags, "--store", a.storeURL)
	}
	if i.Timeout <= 0 {
		return nil, errors.New("--timeout must be above zero")
	} else if i.Timeout != hook.DefaultTimeout {
		flags = append(flags, "--timeout", i.Timeout.String())
	}
	return flags, nil
}

// portable returns a path from the project's root if it is in every clone, and else as it is.
func portable(project, path string) string {
	top := filepath.ToSlash(project)
	if tree := repo.Find(system.Local(), top); tree != nil {
		top = tree.Root
	}
	// The file itself may be a link that the repository has.
	resolved := paths.Join(paths.Resolve(filepath.Dir(path)), filepath.Base(path))
	relative, err := filepath.Rel(project, resolved)
	if err != nil || !paths.Within(resolved, top) {
		return path
	}
	return relative
}

func (a *app) uninstall(i hook.Installation, _ *pflag.FlagSet) error {
	edits, failure := i.Uninstall()
	var text strings.Builder
	for _, edit := range edits {
		text.WriteString("Took the hook out of " + safe.Line(edit.Path) + ".\n")
	}
	if len(edits) == 0 && failure == nil {
		text.WriteString("There is no hook of ours in " + safe.Line(i.Path()) + ".\n")
	}
	return cmp.Or(a.print(text.String()), failure)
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
