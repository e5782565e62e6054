package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/cli/logview"
	"github.com/employee/employee/internal/cli/replay"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/policy"
)

func (a *app) replayCommand() *cobra.Command {
	const short = "Decide recorded requests again under the contract as it is now, and change nothing"
	cmd := &cobra.Command{
		Use:   "replay [FILE...]",
		Short: short,
		Long: short + ".\n\nWith no FILE it reads the decision log. A FILE holds request lines or lines of the log, or is a transcript\n" +
			"of Claude Code or Codex. A directory stands for the .jsonl files below it, and - for standard input.\n\n" +
			"Exit 0: nothing changes. 1: a file or a line cannot be read. 2: a decision changes. 3: none does, but some are undecidable.",
	}
	var options replay.Options
	asJSON := cmd.Flags().Bool("json", false, "print each request with its decision, one a line")
	cmd.Flags().BoolVar(&options.RunCommands, "run-commands", false, "let command gates run their programs, once for each request that they read")
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		c, dir, err := a.readContractAndStateDir()
		if err != nil {
			return err
		}
		options.Protect = []string{dir}
		if self, err := os.Executable(); err == nil {
			options.Protect = append(options.Protect, self)
		}
		if a.contractPath == "" {
			options.ProtectInHooks = []string{"employee.md"}
		}
		engine, err := replay.New(c, options)
		if err != nil {
			return err
		}
		run := a.newReplayRun(cmd.Context(), engine, *asJSON)
		if len(files) == 0 {
			err = run.readLog(policy.LogOf(c, dir))
		} else {
			err = run.readFiles(files)
		}
		return run.finish(err)
	}
	return cmd
}

// replayRun takes the files of one command through a replay.
type replayRun struct {
	app     *app
	ctx     context.Context
	asJSON  bool
	out     *bufio.Writer
	input   *progressReader
	reader  *replay.Reader
	engine  *replay.Replay
	summary *replay.Summary
	// others counts the lines of a log that are about no request, and badLines those that cannot be read.
	others, badLines int
	failed           bool
}

func (a *app) newReplayRun(ctx context.Context, engine *replay.Replay, asJSON bool) *replayRun {
	progress := console.NewProgress(a.Err)
	if asJSON {
		progress = a.progressBesideOutput()
	}
	return &replayRun{
		app: a, ctx: ctx, asJSON: asJSON, out: bufio.NewWriter(a.Out), input: &progressReader{doing: "Replaying", progress: progress},
		reader: replay.NewReader(), engine: engine, summary: replay.NewSummary(engine),
	}
}

// readLog does not fail for a torn line, which a crash leaves and nobody can mend.
func (r *replayRun) readLog(log decisionlog.Log) error {
	now := time.Now()
	r.input.size = log.Size()
	return log.EachFile(func(path string, content io.Reader) error {
		return r.read(path, content, func(step *replay.Step) error {
			if step.Logged != nil && log.HasExpired(step.Logged, now) {
				return nil
			}
			return r.decide(step)
		})
	})
}

func (r *replayRun) readFiles(names []string) error {
	paths, size, err := filesToReplay(names)
	if err != nil {
		return err
	}
	r.input.size = size
	for _, path := range paths {
		if err := r.readFile(path); err != nil {
			return err
		}
	}
	r.failed = r.badLines > 0
	if r.summary.Requests+r.others+r.badLines == 0 && r.input.read > 0 {
		return errors.New("no request or tool call was found; a FILE holds request lines or lines of the log, or is a transcript of Claude Code or Codex")
	}
	return nil
}

// filesToReplay finds a missing file before any work is done. The size is 0 if it is not known.
func filesToReplay(names []string) (paths []string, size int64, _ error) {
	for _, name := range names {
		if name == "-" {
			paths = append(paths, name)
			continue
		}
		info, err := os.Stat(name)
		if err != nil {
			return nil, 0, err
		}
		if !info.IsDir() {
			paths = append(paths, name)
			continue
		}
		found, err := doublestar.Glob(os.DirFS(name), "**/*.jsonl", doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithFailOnIOErrors())
		if err != nil {
			return nil, 0, fmt.Errorf("%s cannot be listed: %w", name, err)
		}
		if len(found) == 0 {
			return nil, 0, fmt.Errorf("%s has no .jsonl file", name)
		}
		slices.Sort(found)
		for _, file := range found {
			paths = append(paths, filepath.Join(name, file))
		}
	}
	return paths, sizeOfAll(paths), nil
}

func sizeOfAll(paths []string) (size int64) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return 0
		}
		size += info.Size()
	}
	return size
}

func (r *replayRun) readFile(path string) error {
	if path == "-" {
		return r.read("stdin", r.app.In, r.decide)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return r.read(path, file, r.decide)
}

func (r *replayRun) read(name string, content io.Reader, visit func(*replay.Step) error) error {
	r.input.Reader = content
	return r.reader.Read(name, r.input, visit)
}

// mostBadLines bounds what a file of another kind makes us print.
const mostBadLines = 100

func (r *replayRun) decide(step *replay.Step) error {
	if step.Err != nil {
		r.badLines++
		if r.badLines <= mostBadLines {
			r.input.progress.Clear()
			r.app.complain(fmt.Errorf("%s, line %d: %w", safe.Line(step.File), step.Line, step.Err))
		}
		return nil
	}
	if step.Logged != nil && step.Logged.Kind != decisionlog.Request {
		r.others++
		return nil
	}
	outcome, err := r.engine.Decide(r.ctx, step)
	if err != nil {
		return err
	}
	r.summary.Add(&outcome)
	if r.asJSON {
		return writeLine(r.out, r.engine.JSON(&outcome))
	}
	return nil
}

func (r *replayRun) notes() []string {
	notes := r.engine.Notes()
	if r.others > 0 {
		notes = append(notes, "Left out: "+english.Count(r.others, "line")+" about a result, a text or an unreadable request, none of which the log keeps.")
	}
	if r.reader.Repeats > 0 {
		notes = append(notes, "Left out: "+english.Count(r.reader.Repeats, "call")+" that an earlier line had already.")
	}
	if r.badLines > 0 {
		notes = append(notes, "Left out: "+english.Count(r.badLines, "line")+" that cannot be read.")
	}
	return notes
}

func (r *replayRun) finish(err error) error {
	r.input.progress.Clear()
	if err != nil {
		return errors.Join(err, r.out.Flush())
	}
	switch {
	case r.failed:
		r.app.code = exitError
	case r.summary.Changed > 0:
		r.app.code = exitRefused
	case r.summary.Undecidable > 0:
		r.app.code = exitAsk
	}
	if !r.asJSON {
		return r.app.print(r.summary.Text(logview.ScreenOf(r.app.Out), r.notes()))
	}
	err = r.out.Flush()
	for _, note := range r.notes() {
		fmt.Fprintln(r.app.Err, note)
	}
	return err
}
