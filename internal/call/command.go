package call

import (
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/unknown"
)

const (
	unknownProgram = "the program that it runs is known only at run time"
	unknownScript  = "the script that it runs is known only at run time"
)

// Run reads a simple command for the shell reader.
func (r *reader) Run(given shell.Command) shell.Outcome { return r.run(given, false) }

func (r *reader) run(given shell.Command, indirect bool) shell.Outcome {
	out := shell.Stay(given.Place, nil)
	if !r.facts.spendOnCommand(given.Words) {
		return out
	}
	name := path.Base(given.Words[0])
	if unknown.In(name) || name != "[" && strings.ContainsAny(given.Words[0], "*?[") {
		r.shell.Doubt(unknownProgram)
	}
	for i, reading := range program.Parse(given.Words) {
		if !r.shell.Spend(len(given.Words)) {
			break
		}
		cmd := &Command{
			Invocation: reading, Place: given.Place, Environment: given.Environment, Inputs: given.Substituted,
			Variables: given.Variables,
			Parent:    r.parent, Indirect: indirect, Unsure: i > 0 || r.parent != nil && r.parent.Unsure,
			spans: given.Spans, stdin: given.Stdin, number: len(r.facts.Commands) + 1,
		}
		if given.Stdin != nil {
			cmd.Inputs = append(slices.Clip(cmd.Inputs), given.Stdin)
		}
		r.facts.Commands = append(r.facts.Commands, cmd)
		if r.parent != nil {
			r.parent.Children = append(r.parent.Children, cmd)
		}
		if result := r.readCommand(cmd); i == 0 {
			out = result
		}
	}
	return out
}

// readCommand notes all that one reading of a command does.
func (r *reader) readCommand(cmd *Command) shell.Outcome {
	start := cmd.Place
	for arg := range cmd.Arguments {
		if arg.Role == program.Dir && arg.Value != "" {
			cmd.Dirs = r.shell.ChangeDir(cmd.Place, arg.Value).Succeeded
		}
	}
	if cmd.Doubt != "" {
		r.shell.Doubt(cmd.Doubt)
	}
	stdout := r.outputOf(cmd)
	outer := r.parent
	r.parent = cmd
	started := r.readArguments(cmd)
	started = append(started, r.readInput(cmd)...)
	for _, run := range cmd.Runs {
		started = append(started, r.start(cmd, run, stdout)...)
	}
	started = append(started, r.readShellAmongArguments(cmd)...)
	r.parent = outer
	if !cmd.Transparent() && !cmd.runsItsArguments() {
		r.stale = true
	}
	return outcomeOf(cmd, start, stdout, started)
}

// outcomeOf joins a command's own output with that of what it started.
func outcomeOf(cmd *Command, place shell.Place, stdout *shell.Stream, started []shell.Outcome) shell.Outcome {
	if len(started) == 1 && cmd.Program() == "eval" { // It runs in the same shell.
		return started[0]
	}
	onlyRelays := cmd.Output == program.Derived && cmd.Known && (cmd.runsItsArguments() || program.IsShell(cmd.Words[0]))
	if len(started) == 1 && onlyRelays && cmd.Starts == program.Directly {
		return shell.Stay(place, started[0].Stdout)
	}
	for _, child := range started {
		stdout.Inputs = append(slices.Clip(stdout.Inputs), child.Stdout)
		stdout.Names = nil
	}
	return shell.Stay(place, stdout)
}

// innerPlace is where the commands and scripts that a program starts run.
func (c *Command) innerPlace() shell.Place {
	return shell.Place{Dirs: c.Dirs, Remote: c.Remote || c.Starts == program.Remotely}
}

// start reads a command or a script that a program runs.
func (r *reader) start(cmd *Command, run program.Run, stdout *shell.Stream) []shell.Outcome {
	takesNames := run.Appends || run.Placeholder != ""
	if !takesNames {
		return r.startOnce(cmd, run, cmd.stdin)
	}
	names := stdout.Names
	if cmd.stdin != nil && !r.facts.spendOnText(cmd.stdin.Text) {
		return nil
	}
	if cmd.Output != program.Names {
		names = namesIn(cmd.stdin)
	}
	if run.Appends {
		run.Words = slices.Concat(run.Words, names)
		if run.Script != "" {
			run.Script += " " + unknown.Mark
		}
		return r.startOnce(cmd, run, nil)
	}
	var started []shell.Outcome
	for _, name := range names {
		each, starter := run, cmd
		if run.BesideName {
			beside := *cmd
			start := strings.TrimSuffix(unknown.Start(name), "/")
			beside.Dirs = []string{start, path.Dir(start), start + "/" + unknown.Mark}
			starter = &beside
		}
		if !r.facts.Effort.SpendEach(len(name), stepsForByte*placeholdersIn(run)) {
			break
		}
		each.Script = strings.ReplaceAll(run.Script, run.Placeholder, name)
		each.Words = make([]string, len(run.Words))
		for i, word := range run.Words {
			each.Words[i] = strings.ReplaceAll(word, run.Placeholder, name)
		}
		started = append(started, r.startOnce(starter, each, nil)...)
	}
	return started
}

func placeholdersIn(run program.Run) int {
	count := strings.Count(run.Script, run.Placeholder)
	for _, word := range run.Words {
		count += strings.Count(word, run.Placeholder)
	}
	return count
}

// maxNames bounds the names on a program's input that are followed one by one.
const maxNames = 64

// namesIn returns the words that xargs and its like take from their input.
func namesIn(stdin *shell.Stream) []string {
	names := []string{unknown.Mark}
	switch {
	case stdin == nil:
	case len(stdin.Names) > 0:
		names = stdin.Names
	case strings.TrimSpace(stdin.Text) != "" && !strings.ContainsAny(stdin.Text, `"'\`+"\x00"):
		names = nil
		for name := range strings.FieldsSeq(stdin.Text) {
			names = append(names, name)
			if len(names) > maxNames {
				break
			}
		}
	}
	if len(names) > maxNames {
		return []string{unknown.Mark}
	}
	return names
}

func (r *reader) startOnce(cmd *Command, run program.Run, stdin *shell.Stream) []shell.Outcome {
	if len(run.Words) == 0 {
		return []shell.Outcome{r.shell.ReadNested(run.Script, cmd.innerPlace(), stdin)}
	}
	if !r.shell.Enter(len(run.Words)) {
		return nil
	}
	defer r.shell.Leave()
	inner := shell.Command{Place: cmd.innerPlace(), Words: run.Words, Environment: cmd.Environment, Stdin: stdin}
	inner.Substituted = slices.DeleteFunc(slices.Clone(cmd.Inputs), func(s *shell.Stream) bool { return s == stdin })
	if run.Index > 0 && run.Index < len(cmd.spans) {
		inner.Spans = cmd.spans[run.Index:]
	}
	inner.Environment = slices.Clip(inner.Environment)
	for _, operand := range cmd.Operands {
		if operand.Role == program.Assignment {
			inner.Environment = append(inner.Environment, operand.Value)
		}
	}
	// A word that the table made up, such as the unlink of find -delete, is no program of the command's.
	madeUp := !slices.Contains(cmd.Words, run.Words[0]) && !unknown.In(run.Words[0])
	return []shell.Outcome{r.run(inner, cmd.Starts == program.Indirectly || madeUp)}
}

// readShellAmongArguments is for a program that we do not know, as any may be a
// wrapper: sandbox --quiet sh -c '...'.
func (r *reader) readShellAmongArguments(cmd *Command) []shell.Outcome {
	if cmd.Known {
		return nil
	}
	for _, operand := range cmd.Operands {
		rest := cmd.Words[operand.Index:]
		if !program.IsShell(operand.Value) {
			continue
		}
		hasScript := slices.ContainsFunc(rest[1:min(5, len(rest))], isScriptFlag)
		if hasScript || len(rest) == 1 && cmd.stdin != nil {
			return r.startOnce(cmd, program.Run{Words: rest, Index: operand.Index}, cmd.stdin)
		}
	}
	return nil
}

func isScriptFlag(word string) bool {
	return len(word) > 1 && word[0] == '-' && word[1] != '-' && strings.Contains(word, "c")
}

// readInput reads what a program does with its standard input.
func (r *reader) readInput(cmd *Command) []shell.Outcome {
	stdin := cmd.stdin
	if cmd.ChangesNothing() && len(cmd.Operands) == 0 && cmd.Known {
		return nil
	}
	switch cmd.Stdin {
	case program.Script:
		return r.readScriptInput(cmd)
	case program.Patch:
		r.readPatchFrom(cmd, stdin)
	case program.Code, program.SQL:
		r.consume(cmd, cmd.Stdin, stdin)
	}
	return nil
}

func (r *reader) readScriptInput(cmd *Command) []shell.Outcome {
	stdin := cmd.stdin
	switch {
	case stdin == nil && cmd.Starts == program.Remotely: // A session for a person, or a tunnel.
		return nil
	case stdin == nil || unknown.Whole(stdin.Text):
		r.shell.Doubt(unknownScript)
		r.consume(cmd, program.Code, cmd.Inputs...)
		return nil
	}
	r.consume(cmd, program.Code, stdin.Inputs...)
	return []shell.Outcome{r.shell.ReadNested(stdin.Text, cmd.innerPlace(), nil)}
}

// consume counts as code all the text that some streams may carry.
func (r *reader) consume(cmd *Command, role program.Role, streams ...*shell.Stream) {
	if len(streams) == 0 || len(streams) == 1 && streams[0] == nil {
		return
	}
	if r.consumed == nil {
		r.consumed = map[*shell.Stream]bool{}
	}
	last := ""
	shell.Upstream(streams, r.consumed, func(s *shell.Stream) {
		if role == program.SQL {
			for _, file := range s.Origins {
				r.facts.SQLFiles = append(r.facts.SQLFiles, SQLFile{Path: file, Command: cmd})
			}
		}
		for _, text := range append([]string{s.Text}, s.Quotes...) {
			if text != last && text != "" && !unknown.Whole(text) {
				r.addCode(Code{Text: text, Role: role, Command: cmd})
				last = text
			}
		}
	})
}

// addCode notes text that something might run, and the URLs in it.
func (r *reader) addCode(code Code) {
	if !r.facts.Effort.Spend(stepsForCode) || !r.facts.spendOnText(code.Text) {
		return
	}
	r.facts.Code = append(r.facts.Code, code)
	r.addURLs(code.Text, code.Command != nil && code.Command.Unsure)
}

// Assign takes a variable's value for the shell reader. Where the script goes on
// to use it, it is read there.
func (r *reader) Assign(value string, exported bool) {
	switch {
	case exported && value != "":
		r.addCode(Code{Text: value, Role: program.Opaque})
	case !strings.ContainsAny(value, " \n"): // It may have been exported before, as a proxy is.
		r.addURLs(value, false)
	}
}
