package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/cli/logview"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/policy"
)

func (a *app) logCommand() *cobra.Command {
	const short = "Show what the agent tried, and why it was stopped"
	cmd := &cobra.Command{
		Use:   "log",
		Short: short,
		Long:  short + ".\n\nDecisions that are alike make one row. Lines that are past their retention are removed first.",
		Args:  cobra.NoArgs,
	}
	var filter logview.Filter
	sinceFlag(cmd, "show", &filter.Since)
	cmd.Flags().StringVar(&filter.TaskID, "task-id", "", "show only the task with this `ID`")
	cmd.Flags().StringVar(&filter.Rule, "rule", "", "show only what the rule or gate with this `ID` found")
	asJSON := cmd.Flags().Bool("json", false, "print each line of the log")
	cmd.RunE = func(*cobra.Command, []string) error {
		c, dir, err := a.readContractAndStateDir()
		if err != nil {
			return err
		}
		log, now := policy.LogOf(c, dir), time.Now()
		if err := log.Expire(now); err != nil { // Someone who may only read the log can still do that.
			a.complain(fmt.Errorf("old lines cannot be removed from the log: %w", err))
		}
		if *asJSON {
			return a.printLog(log, filter, now)
		}
		table := logview.NewTable(filter, log.Path())
		err = a.readLog(log, filter, now, console.NewProgress(a.Err), func(line *decisionlog.Line) error {
			table.Add(line)
			return nil
		})
		if err != nil {
			return err
		}
		return a.print(table.Text(logview.ScreenOf(a.Out), now))
	}
	return cmd
}

func (a *app) printLog(log decisionlog.Log, filter logview.Filter, now time.Time) error {
	out := bufio.NewWriter(a.Out)
	err := a.readLog(log, filter, now, a.progressBesideOutput(), func(line *decisionlog.Line) error {
		return writeLine(out, line)
	})
	return errors.Join(err, out.Flush())
}

// progressBesideOutput shows nothing if it would be drawn among the lines of output.
func (a *app) progressBesideOutput() *console.Progress {
	if console.IsTerminal(a.Out) {
		return console.NewProgress(nil)
	}
	return console.NewProgress(a.Err)
}

func writeLine(out io.Writer, value any) error {
	data, err := decisionlog.Encode(value)
	if err == nil {
		_, err = out.Write(data)
	}
	return err
}

func (a *app) readLog(log decisionlog.Log, filter logview.Filter, now time.Time, progress *console.Progress, visit func(*decisionlog.Line) error) error {
	reader := &progressReader{doing: "Reading the log", size: log.Size(), progress: progress}
	skipped := 0
	err := log.EachFile(func(_ string, content io.Reader) error {
		reader.Reader = content
		torn, err := decisionlog.Read(reader, func(line *decisionlog.Line) error {
			if log.HasExpired(line, now) || !filter.Keeps(line) {
				return nil
			}
			return visit(line)
		})
		skipped += torn
		return err
	})
	progress.Clear()
	if skipped > 0 {
		a.complain(errors.New(english.Count(skipped, "torn line") + " skipped"))
	}
	return err
}
