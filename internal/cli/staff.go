package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/employee/employee"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/cli/staff"
	"github.com/employee/employee/internal/lint"
	"github.com/employee/employee/internal/state"
	"github.com/employee/employee/runtime"
)

func (a *app) staffCommand() *cobra.Command {
	const short = "Show every agent: its status, spend, open questions and refusals"
	cmd := &cobra.Command{
		Use:   "staff [DIR]",
		Short: short,
		Long:  short + ".\n\nIt finds contracts as employee-lint does, and changes nothing. It exits 1 if one, or its state, cannot be read.",
		Args:  cobra.MaximumNArgs(1),
	}
	format := formatFlag(cmd, "text", "json", "prometheus")
	excluded := cmd.Flags().StringArray("exclude", nil, "pass over a `PATH`; may be repeated")
	var since time.Time
	sinceFlag(cmd, "count refusals not for the last day, but", &since)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		now := time.Now()
		dir := cmp.Or(a.contractPath, ".")
		if len(args) > 0 {
			dir = args[0]
		}
		found, err := lint.Search{Excluded: *excluded}.Run(dir)
		if err != nil {
			return err
		}
		a.nameSkipped(found.Skipped)
		report := staff.Report{Since: cmp.Or(since, now.Add(-24*time.Hour)).UTC().Truncate(time.Second)}
		report.Agents = a.readStaff(cmd.Context(), withoutSecondNames(found.Paths), report.Since, now)
		if len(report.Agents) == 0 {
			return errors.New("no agent's contract found in " + dir)
		}
		a.warnOfMissingState()
		switch format.chosen {
		case "json":
			err = printJSON(a, report)
		case "prometheus":
			err = a.print(report.Prometheus())
		default:
			err = a.print(report.Text(console.PaletteFor(a.Out)))
		}
		return errors.Join(err, faultsOf(report))
	}
	return cmd
}

// withoutSecondNames leaves one path for each file, and that is no link if there is a choice. State is kept by the real file.
func withoutSecondNames(files []string) (kept []string) {
	places := map[string]int{}
	for _, file := range files {
		absolute, _ := filepath.Abs(file) // Without it, loading fails too.
		target := paths.Resolve(absolute)
		at, isKnown := places[target]
		if !isKnown {
			places[target] = len(kept)
			kept = append(kept, file)
		} else if info, err := os.Lstat(file); err == nil && info.Mode().IsRegular() {
			kept[at] = file
		}
	}
	slices.SortFunc(kept, func(a, b string) int {
		return slices.Compare(strings.Split(a, string(filepath.Separator)), strings.Split(b, string(filepath.Separator)))
	})
	return kept
}

// warnOfMissingState is no error, as agents that have not run yet have none.
func (a *app) warnOfMissingState() {
	root, err := state.Root(a.stateRoot)
	if err != nil { // Each row says so.
		return
	}
	if _, err := os.Stat(root); errors.Is(err, fs.ErrNotExist) {
		a.complain(errors.New("there is no state directory " + safe.Line(root) + ", so what is kept there shows as 0; if the agents have run, give their --state"))
	}
}

// readStaff reads several agents at once, as a store that cannot be reached takes seconds to say so.
func (a *app) readStaff(ctx context.Context, files []string, since, now time.Time) []staff.Agent {
	const atOnce = 8
	rows := make([]staff.Agent, len(files))
	var loader contract.Loader
	var readers errgroup.Group
	readers.SetLimit(atOnce)
	for i, file := range files {
		readers.Go(func() error {
			path := filepath.ToSlash(filepath.Clean(file))
			c, err := loader.Load(file)
			if err == nil && c.Enforcement.Base {
				return nil
			}
			var emp *employee.Employee
			if err == nil {
				emp, err = employee.Options{State: a.stateRoot, Store: a.storeURL, ReadOnce: true, Model: runtime.WordsOnly}.Open(file)
			}
			if err != nil {
				rows[i] = staff.Invalid(path, err)
				return nil
			}
			rows[i] = staff.Read(ctx, emp, path, since, now)
			return emp.Close()
		})
	}
	_ = readers.Wait() // Nothing was written, so a failure to close loses nothing.
	return slices.DeleteFunc(rows, func(row staff.Agent) bool { return row.Path == "" })
}

// faultsOf gives each cause once, as many agents may have one parent or one store.
func faultsOf(report staff.Report) error {
	var faults []error
	seen := map[string]bool{}
	for _, agent := range report.Agents {
		for _, cause := range agent.Errors {
			if !seen[cause] {
				faults = append(faults, errors.New(safe.Line(agent.ID)+": "+cause))
			}
			seen[cause] = true
		}
	}
	return errors.Join(faults...)
}
