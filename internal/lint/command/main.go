// Package command is employee-lint: its flags, its output and its exit codes.
package command

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/heap"
	"github.com/employee/employee/internal/base/once"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/version"
	"github.com/employee/employee/internal/lint"
	"github.com/employee/employee/internal/lint/report"
	"github.com/employee/employee/schema"
)

// The exit codes, the same in every format.
const (
	exitValid   = 0
	exitInvalid = 1
	exitTrouble = 2
)

const usage = `Validate employee.md contracts.

Usage: employee-lint [flags] [PATH...]

No path means employee.md, and - is standard input. A directory is searched
for employee.md, *.employee.md and other files that declare a contract.

Exit 0: valid. 1: errors, or warnings with --strict. 2: bad usage, an
unreadable path, or no contract found.

Examples:
  employee-lint
  employee-lint --strict agents
  employee-lint --format sarif agents > employee.sarif

Flags:
`

// Main runs the command and returns its exit code.
func Main(args []string, streams console.Streams) int {
	complain := func(message string) int {
		fmt.Fprintln(streams.Err, "employee-lint:", safe.Line(message))
		return exitTrouble
	}
	formats := slices.Sorted(maps.Keys(report.Formats))
	run := report.Run{Rules: lint.Rules, Palette: console.PaletteFor(streams.Out)}

	flags := pflag.NewFlagSet("employee-lint", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	format := flags.StringP("format", "f", "text", "one of "+strings.Join(formats, ", "))
	flags.BoolVar(&run.Strict, "strict", false, "fail on warnings too")
	flags.BoolVarP(&run.Quiet, "quiet", "q", false, "print only what fails")
	excluded := flags.StringArray("exclude", nil, "search no directory or file at `PATH`; may be given again")
	showSchema := flags.Bool("schema", false, "print the JSON Schema")
	showVersion := flags.Bool("version", false, "print the version")
	shell := flags.String("completion", "", "print the completion script for a `SHELL`: "+strings.Join(shells, ", "))
	if asksForCompletions(args) {
		if err := complete(streams.Out, flags, formats, args); err != nil {
			return complain(err.Error())
		}
		return exitValid
	}
	once.Flags(flags)
	err := flags.Parse(args)

	out := bufio.NewWriterSize(streams.Out, 32<<10)
	code := exitValid
	onlyPrints := *showSchema || *showVersion || *shell != ""
	switch write := report.Formats[*format]; {
	case errors.Is(err, pflag.ErrHelp):
		fmt.Fprint(out, usage, flags.FlagUsages())
	case err != nil:
		return complain(err.Error() + "; see employee-lint --help")
	case write == nil:
		return complain(fmt.Sprintf("there is no format %q; use one of %s", *format, strings.Join(formats, ", ")))
	case onlyPrints && flags.NArg() > 0: // Exit 0 would pass for a verdict on the paths.
		return complain("--schema, --version and --completion only print, and take no paths")
	case *shell != "":
		if err := writeCompletionScript(out, *shell); err != nil {
			return complain(err.Error())
		}
	case *showSchema:
		fmt.Fprint(out, schema.JSON())
	case *showVersion:
		fmt.Fprintln(out, "employee-lint", version.String())
	default:
		code = lintPaths(&run, flags.Args(), *excluded, streams.In, complain)
		if err := write(out, run); err != nil {
			return complain(err.Error())
		}
		if *format == "sarif" {
			fmt.Fprint(streams.Err, report.SARIFWarning(run))
		}
	}
	if err := out.Flush(); err != nil {
		return complain(err.Error())
	}
	return code
}

// lintPaths fills in the run's files and returns the exit code.
func lintPaths(run *report.Run, paths, excluded []string, stdin io.Reader, complain func(string) int) int {
	if len(paths) == 0 {
		paths = []string{"employee.md"}
	}
	outcome := lint.Job{Paths: paths, Excluded: excluded, Stdin: stdin, BeforeMany: heap.Relax}.Run()
	code := exitValid
	for _, link := range outcome.Skipped {
		complain(link.Error())
	}
	for _, trouble := range outcome.Troubles {
		code = complain(trouble.Error())
	}
	run.Files = outcome.Files
	for _, file := range run.Files {
		if !run.Passes(file) {
			code = max(code, exitInvalid)
		}
	}
	return code
}
