// Package shell reads Bash's grammar, and never runs anything. It follows
// words, variables, directories, pipes and redirections, and hands each simple
// command to a [Runner], which knows what programs do.
package shell

import (
	"errors"
	"slices"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/call/system"
)

// Runner is told what a script would do, in order.
type Runner interface {
	// Run takes a simple command.
	Run(Command) Outcome
	// Assign takes the value that a variable gets.
	Assign(value string, exported bool)
	// HasDir reports whether a directory is sure to be there by now.
	HasDir(path string) bool
	// ReadFile takes a redirection from a file, and returns what comes from it.
	ReadFile(place Place, word string) *Stream
	// WriteFile takes a redirection to a file.
	WriteFile(place Place, word string, content *Stream, appends bool)
}

// Place is where something runs.
type Place struct {
	// Dirs are the directories that it may run in.
	Dirs []string
	// Remote is set on another machine, where our paths mean nothing.
	Remote bool
}

// Command is one program and its arguments.
type Command struct {
	Place
	// Words have quotes, braces and the script's own variables resolved.
	Words []string
	// Spans say where each word stands in the source. They may be missing.
	Spans []*Span
	// Environment has the NAME=VALUE pairs that stand before it.
	Environment []string
	// Stdin is nil if nothing is piped or redirected into it.
	Stdin *Stream
	// Substituted are the outputs that went into its words.
	Substituted []*Stream
	// Variables names those of the environment whose values went into its words.
	Variables []string
}

// Outcome is where a command may leave the shell, and what it prints.
type Outcome struct {
	// Succeeded and Failed are the directories after each of the two ends.
	Succeeded, Failed []string
	// Stdout is nil if it prints nothing.
	Stdout *Stream
}

// Stay returns the outcome of a command that changes no directory.
func Stay(place Place, stdout *Stream) Outcome {
	return Outcome{Succeeded: place.Dirs, Failed: place.Dirs, Stdout: stdout}
}

// Dirs returns the directories after either end.
func (o Outcome) Dirs() []string { return union(o.Succeeded, o.Failed) }

const (
	// maxSteps bounds what loops, braces and variables can multiply.
	maxSteps = 200_000
	// maxNesting bounds scripts in scripts.
	maxNesting = 16
	maxDoubts  = 10
)

// Reader reads one command line, and the scripts inside it.
type Reader struct {
	// Doubts say what could not be read.
	Doubts []string
	// Shown are the outputs that nothing captures, so that the caller gets to see them.
	Shown []*Stream
	// Exported has each NAME=VALUE pair that the script exports, by its name.
	Exported map[string][]string

	runner    Runner
	system    system.System
	variables variables
	// functions has what each function of the script may print.
	functions map[string]*Stream
	steps     int
	meter     *effort.Meter
	nesting   int
	// branching counts the constructs that we are inside which may not run.
	branching int
	// substituted collects the outputs that go into the words being read.
	substituted []*Stream
	// inherited collects the variables of the environment that go into them.
	inherited []string
	omitted   []*Span
}

// NewReader returns a reader for a call on some machine.
func NewReader(sys system.System, runner Runner, meter *effort.Meter) *Reader {
	return &Reader{runner: runner, system: sys, steps: maxSteps, meter: meter}
}

// Read reads a command line. A part that does not parse becomes a doubt; the
// error is for when the whole does not.
func (r *Reader) Read(source string, dirs []string) error {
	r.Allow(source)
	file, err := parse(source)
	if err != nil {
		return err
	}
	r.statements(file.Stmts, flow{Place: Place{Dirs: dirs}})
	return nil
}

// Allow grants the steps that a command line of this length needs.
func (r *Reader) Allow(source string) { r.steps += 4 * min(len(source), maxCode) }

// ReadNested reads a script that a command was handed as text.
func (r *Reader) ReadNested(source string, place Place, stdin *Stream) Outcome {
	out := Stay(place, Unknown())
	if !r.spendOnText(len(source)) || !r.Enter(min(len(source), maxCode)) {
		return out
	}
	defer r.Leave()
	file, err := parse(source)
	if errors.Is(err, ErrTooLong) {
		r.Doubt("a script inside the command is not read: " + err.Error())
		return out
	}
	if err != nil {
		r.Doubt("a script inside the command does not parse")
		return out
	}
	r.branching++ // Its variables may or may not be the caller's.
	defer func() { r.branching-- }()
	return r.statements(file.Stmts, flow{Place: place, stdin: stdin, captured: true})
}

// TryNested reads text that may or may not be a script, and reports whether it is one.
func (r *Reader) TryNested(source string, place Place) bool {
	file, err := parse(source)
	if err == nil {
		r.statements(file.Stmts, flow{Place: place})
	}
	return err == nil
}

// Enter counts one level of a command inside another, which costs some steps.
// If it reports true, call [Reader.Leave] afterwards.
func (r *Reader) Enter(steps int) bool {
	if r.nesting >= maxNesting {
		r.Doubt(tooDeep)
		return false
	}
	if !r.Spend(steps) {
		return false
	}
	r.nesting++
	return true
}

// Leave undoes [Reader.Enter].
func (r *Reader) Leave() { r.nesting-- }

// Spend reports whether some more work fits the bound on a command.
func (r *Reader) Spend(steps int) bool {
	r.steps -= steps
	if r.steps < 0 {
		r.Doubt(tooMuch)
	}
	return r.steps >= 0 && !r.meter.IsEmpty()
}

// IsSpent reports that the bound on a command has been met.
func (r *Reader) IsSpent() bool { return r.steps < 0 }

// spendOnText reports whether some more text fits. A loop or braces make the same text many times.
func (r *Reader) spendOnText(size int) bool {
	const stepsForByte = 8
	fits := r.meter.SpendEach(size, stepsForByte)
	if !fits {
		r.Doubt(tooMuch)
	}
	return fits
}

const (
	tooMuch = "the command expands to too much to be read, which is past the limit for a shell command"
	tooDeep = "the command nests scripts too deeply to be read; the limit is 16 levels"
)

// Limits returns the doubts that come of a limit, and not of what the command says.
func (r *Reader) Limits() []string {
	return slices.DeleteFunc(slices.Clone(r.Doubts), func(doubt string) bool { return doubt != tooMuch && doubt != tooDeep })
}

// Doubt notes something that could not be read.
func (r *Reader) Doubt(message string) {
	if len(r.Doubts) < maxDoubts && !slices.Contains(r.Doubts, message) {
		r.Doubts = append(r.Doubts, message)
	}
}
