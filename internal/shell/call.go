package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const unknownProgram = "the program that it runs is known only at run time"

func (r *reader) call(call *syntax.CallExpr, in flow) outcome {
	out := outcome{succeeded: in.dirs, failed: in.dirs}
	var args []string
	for i, word := range call.Args {
		argument := flow{dirs: in.dirs}
		if i > 1 && len(args) > 1 && isMessageFlag(args) {
			argument.sink = toMessage
		}
		args = append(args, r.fields(word, argument)...)
		if i == 0 && !isLiteral(word.Parts) {
			r.doubt(unknownProgram)
		}
	}
	for _, a := range call.Assigns {
		// A prefix such as "A=1 cmd" leaves A as it was for what follows.
		if r.assign(a, in); len(call.Args) > 0 && a.Name != nil {
			r.variables[a.Name.Value] = Unknown
		}
	}
	if len(args) == 0 {
		return out
	}
	cmd := r.run(args, in, 0)
	switch operands := Operands(cmd.Args[1:], Options{}); cmd.Program() {
	case "cd", "pushd", "popd":
		return r.changeDir(cmd, operands)
	case "read", "mapfile", "unset", "getopts":
		for _, name := range operands {
			r.variables[name] = Unknown
		}
	case "echo", "printf":
		if cmd.Writes = in.sink == toFile; cmd.Writes && len(call.Args) > 1 && cmd.Args[0] == args[0] {
			r.written = append(r.written, [2]int{int(call.Args[1].Pos().Offset()), int(call.End().Offset())})
		}
	case "cat":
		if len(cmd.Args) == 1 || len(cmd.Args) == 2 && cmd.Args[1] == "-" {
			out.stdout = in.stdin
			if r.keepAsContent(in.stdin, in.sink == toFile); in.sink == toMessage && in.stdin != nil {
				in.stdin.Inert = true
			}
		}
	case "tee":
		out.stdout = in.stdin
		r.keepAsContent(in.stdin, in.sink != toPipe && len(operands) > 0 && !strings.Contains(strings.Join(operands, ""), Unknown))
	case "grep", "egrep", "fgrep", "rg", "git":
		r.dropPatterns(cmd, call, in)
	case "apply_patch", "applypatch":
		r.keepAsContent(in.stdin, true)
	}
	return out
}

func isMessageFlag(args []string) bool {
	flag := args[len(args)-1]
	return programName(args[0]) == "git" && (flag == "--message" || strings.TrimLeft(flag, "-aqsnv") == "m" && flag[0] == '-')
}

// dropPatterns leaves out what a search looks for, as it is no act. One whose
// matches go on to another program stays.
func (r *reader) dropPatterns(cmd *Command, call *syntax.CallExpr, in flow) {
	skip := 1
	if cmd.Program() == "git" {
		skip = 2
	}
	if in.sink == toPipe || len(cmd.Args) != len(call.Args) || cmd.Args[0] != call.Args[0].Lit() || len(cmd.Args) < 2 {
		return
	}
	drop := func(at int) {
		if isLiteral(call.Args[at].Parts) {
			cmd.Args[at] = ""
			r.written = append(r.written, [2]int{int(call.Args[at].Pos().Offset()), int(call.Args[at].End().Offset())})
		}
	}
	for at := len(cmd.Args) - 1; skip == 2 && cmd.Args[1] == "log" && at > 1; at-- {
		if slices.ContainsFunc([]string{"--grep", "-S", "-G"}, func(flag string) bool { return cmd.Args[at-1] == flag || strings.HasPrefix(cmd.Args[at], flag) }) {
			drop(at)
		}
	}
	if skip == 2 && cmd.Args[1] != "grep" {
		return
	}
	scanned := Scan(cmd.Args[skip:], Options{"efABCmgtTd", "regexp file glob type include exclude max-count context pre"})
	named := len(Values(scanned, "-e", "--regexp", "-f", "--file")) > 0
	for _, arg := range scanned {
		if arg.Flag == "" && !named || arg.Flag == "-e" || arg.Flag == "--regexp" {
			at := arg.Index + skip
			if cmd.Args[at] != arg.Value && at+1 < len(cmd.Args) {
				at++
			}
			if named = true; cmd.Args[at] == arg.Value {
				drop(at)
			}
		}
	}
}

func (r *reader) keepAsContent(d *Document, written bool) {
	if d != nil && written {
		d.Inert = true
		r.written = append(r.written, [2]int{d.start, d.end})
	}
}

// isLiteral allows $HOME and $PWD, which are known before the command runs.
func isLiteral(parts []syntax.WordPart) bool {
	return !slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.Lit, *syntax.SglQuoted:
			return false
		case *syntax.DblQuoted:
			return !isLiteral(part.Parts)
		case *syntax.ParamExp:
			return part.Param == nil || part.Param.Value != "HOME" && part.Param.Value != "PWD"
		}
		return true
	})
}

func (r *reader) changeDir(cmd *Command, operands []string) outcome {
	target := Unknown
	if len(operands) > 0 && operands[0] != "-" && cmd.Program() != "popd" {
		target = operands[0]
	} else if len(cmd.Args) == 1 && cmd.Program() == "cd" {
		target = r.variable("HOME", flow{})
	}
	var out outcome
	for _, dir := range cmd.Dirs {
		next := filepath.Clean(Join(dir, target))
		if strings.ContainsAny(target, "*?[") {
			next = Unknown
		}
		out.succeeded = union(out.succeeded, []string{next})
		if info, err := os.Stat(next); err != nil || !info.IsDir() {
			out.failed = union(out.failed, []string{dir})
		}
	}
	return out
}

// Join resolves a path against a directory. It does not clean the result, as
// what ".." means depends on the links before it.
func Join(dir, path string) string {
	if filepath.IsAbs(path) || strings.HasPrefix(path, "/") || strings.HasPrefix(path, Unknown) {
		return path
	}
	return dir + string(filepath.Separator) + path
}

// run records a command and whatever it wraps, and returns the innermost.
func (r *reader) run(args []string, in flow, wrapped int) *Command {
	cmd := &Command{Args: args, Dirs: in.dirs, Stdin: in.stdin, Remote: r.remote}
	r.script.Commands = append(r.script.Commands, cmd)
	if strings.Contains(args[0], Unknown) || args[0] != "[" && strings.ContainsAny(args[0], "*?[") {
		r.doubt(unknownProgram)
	}
	if wrapped > maxNesting || !r.spend(len(args)) {
		r.doubt("the command nests scripts too deeply to be read")
		return cmd
	}
	if w, wraps := wrapperOf(cmd.Program()); wraps {
		if inner := r.unwrap(w, cmd, &in); len(inner) > 0 {
			cmd.Wraps = true
			return r.run(inner, in, wrapped+1)
		}
	} else if cmd.Program() == "find" {
		r.find(cmd, in, wrapped)
	} else {
		r.scripts(cmd, wrapped)
	}
	return cmd
}
