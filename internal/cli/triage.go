package cli

import (
	"cmp"
	"errors"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/employee/employee"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/cli/queue"
	"github.com/employee/employee/runtime/triage"
)

func (a *app) triageCommand() *cobra.Command {
	var options triage.Options
	cmd := &cobra.Command{
		Use:   "triage --classifier COMMAND [FILE]",
		Short: "Sort a queue: code reads each item first, and a model second",
		Long: `Sort the items in FILE, or on standard input, a JSON line {"id","title","text"} each.` + "\n\n" +
			"Exit 0: each item has a route. 1: a bad line, an interruption, or state that could not be written.",
		Args: cobra.MaximumNArgs(1),
	}
	script := cmd.Flags().String("classifier", "", `a shell `+"`COMMAND`"+` that reads a prompt and prints {"verdict","task"}`)
	asJSON := cmd.Flags().Bool("json", false, `print {"id","route","reason","task","brief"} for each item`)
	cmd.Flags().IntVar(&options.Parallel, "parallel", 4, "run at most `N` classifiers at once")
	cmd.Flags().DurationVar(&options.Timeout, "timeout", 2*time.Minute, "give each classifier this long")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if strings.TrimSpace(*script) == "" || options.Parallel < 1 || options.Timeout <= 0 {
			return errors.New("give a --classifier, and a --parallel and --timeout above zero")
		}
		emp, err := a.follow(".", employee.Options{})
		if err != nil {
			return err
		}
		options.StateDir = a.opened.StateDir()
		options.Classifier = triage.Command(*script)
		sorter, err := options.New(emp)
		if err != nil {
			return err
		}
		if len(args) == 0 || args[0] == "-" {
			return a.sortQueue(sorter, a.In, *asJSON)
		}
		file, err := os.Open(args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		return a.sortQueue(sorter, file, *asJSON)
	}
	return cmd
}

func (a *app) sortQueue(sorter *triage.Triage, in io.Reader, asJSON bool) error {
	ctx, stop := interruptible()
	defer stop()
	progress := console.NewProgress(a.Err)
	var badLines atomic.Bool
	reader := queue.NewReader(in, func(err error) {
		badLines.Store(true)
		progress.Clear()
		a.complain(err)
	})
	var digest queue.Digest
	var failure error
	progress.Show("Sorting…")
	for result := range sorter.Run(ctx, reader.Items) {
		digest.Add(result)
		if !errors.Is(result.Err, triage.ErrClassifier) { // That one is the item's reason.
			failure = cmp.Or(failure, result.Err)
		}
		line := reader.LineOf(result)
		if asJSON {
			if console.IsTerminal(a.Out) {
				progress.Clear()
			}
			if err := printJSON(a, line); err != nil {
				return err
			}
		}
		progress.Show(digest.Tally())
	}
	progress.Clear()
	if ctx.Err() != nil {
		failure = errors.New("interrupted; the verdicts so far are kept")
	}
	if badLines.Load() {
		a.code = exitError
	}
	if asJSON {
		return failure
	}
	return errors.Join(failure, a.print(digest.Text(console.PaletteFor(a.Out))))
}
