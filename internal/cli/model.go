package cli

import (
	"bufio"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/lint"
	"github.com/employee/employee/internal/lint/report"
	"github.com/employee/employee/scope"
	"github.com/employee/employee/scope/model"
)

func (a *app) modelCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "model", Short: "Fetch and test the model that reads scope by meaning", RunE: needsSubcommand}
	fetch := &cobra.Command{Use: "fetch", Short: "Download the default model, which has 91 MB", Args: cobra.NoArgs}
	to := fetch.Flags().String("to", "", "put it in `DIR`, for a contract that names that folder")
	fetch.RunE = func(*cobra.Command, []string) error { return a.fetchModel(*to) }
	test := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Lint contracts, and run the tests that need their model too; exit 2 on an error",
		RunE:  func(_ *cobra.Command, args []string) error { return a.lintWithModel(args) },
	}
	cmd.AddCommand(fetch, test)
	return cmd
}

func (a *app) fetchModel(dir string) (err error) {
	if dir == "" {
		dir, err = model.DefaultDir()
	} else {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	progress := console.NewProgress(a.Err)
	defer progress.Clear()
	err = model.Fetch(ctx, dir, func(done, total int64) {
		progress.Show(fmt.Sprintf("Fetching %s: %d of %d MB", model.Name, done/1e6, total/1e6))
	})
	if err != nil {
		return err
	}
	// A first task shows that it runs here, and leaves in the cache what every later one needs.
	embedder, err := model.Open(dir)
	if err == nil {
		_, err = scope.Compile(scope.Rules{In: []string{"Fix bugs"}, Embedder: embedder}).MatchContext(ctx, "repair the crash")
	}
	if err != nil {
		return err
	}
	progress.Clear()
	return a.print(model.Name + " is in " + safe.Line(dir) + ", and its checksums are right.\n")
}

func (a *app) lintWithModel(paths []string) error {
	if len(paths) == 0 {
		path, err := a.findContract(".")
		if err != nil {
			return err
		}
		paths = []string{path}
	}
	outcome := lint.Job{Paths: paths, Stdin: a.In, Model: model.Open}.Run()
	run := report.Run{Files: outcome.Files, Palette: console.PaletteFor(a.Out)}
	if slices.ContainsFunc(run.Files, func(f report.File) bool { return !run.Passes(f) }) {
		a.code = exitRefused
	}
	out := bufio.NewWriter(a.Out)
	return errors.Join(report.Formats["text"](out, run), out.Flush(), errors.Join(outcome.Troubles...))
}
