package call

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/unknown"
)

// use says which command a fact comes from, and how sure we are of it.
type use struct {
	command *Command
	unsure  bool
	// changesNothing is set for help or a dry run.
	changesNothing bool
}

// readArguments notes what a command does with each argument, and returns the
// outcomes of the scripts among them.
func (r *reader) readArguments(cmd *Command) (started []shell.Outcome) {
	changesNothing := cmd.ChangesNothing()
	for arg := range cmd.Arguments {
		u := use{command: cmd, unsure: cmd.Unsure || arg.Unlisted, changesNothing: changesNothing}
		values := []string{arg.Value}
		// A cmdlet takes the paths that are piped into it.
		if arg.Index == 0 && unknown.Whole(arg.Value) && cmd.stdin != nil && len(cmd.stdin.Names) > 0 {
			values = cmd.stdin.Names
		}
		for _, arg.Value = range values {
			if arg.Value != "" {
				started = append(started, r.readArgument(arg, u)...)
			}
		}
	}
	if !changesNothing {
		for _, copied := range cmd.Copies {
			r.readCopy(cmd, copied)
		}
	}
	if strings.Contains(cmd.Words[0], "/") {
		started = append(started, r.readWrittenScript(cmd, cmd.Words[0])...)
	}
	return started
}

func (r *reader) readArgument(arg program.Argument, u use) []shell.Outcome {
	cmd := u.command
	if arg.Unlisted && arg.Role != program.Opaque { // It may be the value of an option that writes it.
		r.facts.Code = append(r.facts.Code, Code{Text: arg.Value, Role: program.Opaque, Command: cmd})
	}
	switch arg.Role {
	case program.Plain, program.Package:
		r.addURLs(arg.Value, u.unsure)
	case program.Host:
		r.addAddress(arg.Value, u.unsure)
	case program.Pattern:
		if arg.Index > 0 && arg.Index < len(cmd.spans) {
			r.shell.Omit(cmd.spans[arg.Index])
		}
	case program.Assignment:
		_, value, _ := strings.Cut(arg.Value, "=")
		r.Assign(value, true)
	case program.Opaque, program.Code, program.SQL:
		r.addCode(Code{Text: arg.Value, Role: arg.Role, Command: cmd})
		if unknown.In(arg.Value) && arg.Role != program.Opaque {
			r.consume(cmd, arg.Role, cmd.Inputs...)
		}
	case program.Script:
		return []shell.Outcome{r.shell.ReadNested(arg.Value, cmd.innerPlace(), cmd.stdin)}
	case program.Execute:
		return r.readWrittenScript(cmd, arg.Value)
	case program.Patch:
		r.readPatchFrom(cmd, &shell.Stream{Text: arg.Value})
	default:
		r.readPathArgument(arg, u)
	}
	return nil
}

func (r *reader) readPathArgument(arg program.Argument, u use) {
	cmd := u.command
	switch arg.Role {
	case program.Read, program.MessageFile:
		r.readFiles(cmd.Place, arg.Value, Files{Unsure: u.unsure})
	case program.ReadTree:
		// Ripgrep and its like search their input if they have one. Grep -r and git grep do not.
		searchesItsInput := arg.Index == 0 && cmd.stdin != nil && !cmd.Has("--recursive") && !cmd.HasSubcommands
		if !searchesItsInput {
			r.readFiles(cmd.Place, arg.Value, Files{Tree: true, Filter: cmd.Filter, Unsure: u.unsure})
		}
	case program.SQLFile:
		r.consume(cmd, program.SQL, r.ReadFile(cmd.Place, arg.Value))
	case program.PatchFile:
		if arg.Value == "-" {
			r.readPatchFrom(cmd, cmd.stdin)
		} else {
			r.readPatchFrom(cmd, r.ReadFile(cmd.Place, arg.Value))
		}
	}
	if u.changesNothing {
		return
	}
	switch arg.Role {
	case program.Stage:
		r.stage(cmd, arg.Value)
	case program.Write:
		r.changeFiles(cmd.Place, arg.Value, Change{Kind: Opaque}, u)
	case program.WriteTree:
		r.changeFiles(cmd.Place, arg.Value+"/"+unknown.Mark, Change{Kind: Opaque, Wholesale: true}, u)
	case program.Revert, program.RefOrPath:
		r.revert(arg, u)
	case program.Touch:
		r.changeFiles(cmd.Place, arg.Value, Change{Kind: Touch}, u)
	case program.Delete:
		r.changeFiles(cmd.Place, arg.Value, Change{Kind: Delete}, u)
	case program.Save, program.Append:
		content := cmd.stdin
		if cmd.Content != nil {
			content = &shell.Stream{Text: *cmd.Content}
		}
		r.save(cmd.Place, arg.Value, content, arg.Role == program.Append, u)
	}
}

// revert notes the files that git puts back as they were. Undoing work in a
// directory is too common to count as a change to all that is in it: that is a [Sweep].
func (r *reader) revert(arg program.Argument, u use) {
	for _, path := range r.pathsOf(u.command.Place, arg.Value) {
		isRef := arg.Role == program.RefOrPath && !r.system.Exists(path)
		if !isRef && !r.system.IsDir(path) {
			r.addChange(Change{Path: path, Kind: Opaque, Command: u.command, Unsure: u.unsure})
		}
	}
}

// readWrittenScript reads a script file that the call itself has just written.
// One that was there before is a program like any other, and is not opened.
func (r *reader) readWrittenScript(cmd *Command, word string) []shell.Outcome {
	if len(r.facts.Changes) == 0 {
		return nil
	}
	for _, path := range r.pathsOf(cmd.Place, word) {
		cmd.runFrom = append(cmd.runFrom, r.facts.writersOf(path)...)
		text, written := r.facts.writtenText(path)
		if !written || !r.shell.Spend(len(text)) {
			continue
		}
		firstLine, _, _ := strings.Cut(text, "\n")
		runsItself := word == cmd.Words[0]
		namesAShell := !strings.HasPrefix(firstLine, "#!") || slices.ContainsFunc(strings.Fields(firstLine), program.IsShell)
		if program.IsShell(cmd.Words[0]) || runsItself && namesAShell {
			return []shell.Outcome{r.shell.ReadNested(text, cmd.Place, cmd.stdin)}
		}
		r.addCode(Code{Text: text, Role: program.Code, Command: cmd})
	}
	return nil
}

// pathsOf returns the files that a word of a command names, with its globs expanded.
func (r *reader) pathsOf(place shell.Place, word string) []string {
	if place.Remote || word == "-" || isStream(word) || r.facts.Effort.IsEmpty() {
		return nil
	}
	dirs := place.Dirs
	if paths.IsAbs(word) {
		dirs = dirs[:1]
	}
	var all []string
	listed := r.facts.Globs.Listed()
	for _, dir := range dirs {
		all = append(all, r.facts.Globs.Expand(dir, word)...)
	}
	r.facts.Effort.SpendEach(r.facts.Globs.Listed()-listed, stepsForEntry)
	if !r.shell.Spend(len(all)) || !r.facts.Effort.SpendEach(len(all), len(word)) {
		return nil
	}
	return all
}

// isStream reports the devices that hold nothing.
func isStream(word string) bool {
	switch word {
	case "/dev/null", "/dev/zero", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/random", "/dev/urandom":
		return true
	}
	number, isDescriptor := strings.CutPrefix(word, "/dev/fd/")
	return isDescriptor && strings.Trim(number, "0123456789") == ""
}
