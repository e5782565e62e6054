package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/unknown"
)

func (r *Reader) call(call *syntax.CallExpr, in flow) Outcome {
	outer := r.substituted
	r.substituted, r.inherited = nil, nil
	cmd := Command{Place: in.Place, Stdin: in.stdin}
	cmd.Words = make([]string, 0, len(call.Args))
	cmd.Spans = make([]*Span, 0, len(call.Args))
	spans := make([]Span, len(call.Args))
	for i, word := range call.Args {
		spans[i] = r.spanOf(word)
		cmd.Words = r.appendFields(cmd.Words, word, in)
		for len(cmd.Spans) < len(cmd.Words) {
			cmd.Spans = append(cmd.Spans, &spans[i])
		}
	}
	cmd.Substituted, cmd.Variables = r.substituted, r.inherited
	r.substituted, r.inherited = outer, nil
	if len(cmd.Words) == 0 {
		for _, a := range call.Assigns {
			r.assign(a, in, false)
		}
		return Stay(in.Place, nil)
	}
	for _, a := range call.Assigns {
		value := r.assignedValue(a, in)
		r.runner.Assign(value, true)
		cmd.Environment = append(cmd.Environment, a.Name.Value+"="+value)
	}
	return r.run(cmd)
}

func (r *Reader) run(cmd Command) Outcome {
	restore := r.variables.lend(cmd.Environment)
	out := r.runner.Run(cmd)
	restore()
	if printed := r.functions[cmd.Words[0]]; printed != nil {
		out.Stdout = Unknown(out.Stdout, printed)
	}
	words := cmd.Words
	for len(words) > 1 && (words[0] == "command" || words[0] == "builtin") {
		words = words[1:]
	}
	switch words[0] {
	case "cd", "pushd", "popd":
		return r.ChangeDir(cmd.Place, r.targetOf(words))
	case "read", "mapfile", "readarray", "unset", "getopts":
		r.forgetNamed(words, cmd.Stdin)
	case "printf":
		if len(words) > 2 && words[1] == "-v" {
			r.variables.set(words[2], unknown.Mark)
		}
	}
	return out
}

func operandsOf(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return len(word) > 1 && word[0] == '-' })
}

// forgetNamed follows the builtins that set the variables which they name.
func (r *Reader) forgetNamed(words []string, stdin *Stream) {
	names := operandsOf(words)
	for _, name := range names {
		r.variables.set(name, unknown.Mark)
	}
	readsOneListing := words[0] == "read" && len(names) > 0 && stdin != nil && len(stdin.Names) == 1
	if readsOneListing {
		r.variables.set(names[len(names)-1], stdin.Names[0])
	}
}

// targetOf returns where cd and its like go.
func (r *Reader) targetOf(words []string) string {
	operands := operandsOf(words)
	switch {
	case len(words) == 1 && words[0] == "cd":
		return r.variable("HOME", Place{})
	case len(operands) == 0 || operands[0] == "-" || operands[0] == "" || words[0] == "popd":
		return unknown.Mark
	case words[0] == "pushd" && strings.HasPrefix(operands[0], "+"):
		return unknown.Mark
	}
	return operands[0]
}

// ChangeDir returns the outcome of moving to a directory. It fails only where
// the directory is not seen to be there.
func (r *Reader) ChangeDir(place Place, target string) Outcome {
	var out Outcome
	for _, dir := range place.Dirs {
		const stepsForLookUp = 2000
		r.meter.Spend(stepsForLookUp)
		r.spendOnText(len(dir) + len(target))
		next := paths.Clean(paths.JoinVague(dir, target))
		if len(next) > paths.MaxLength {
			next = unknown.Mark
		}
		out.Succeeded = union(out.Succeeded, []string{next})
		if place.Remote || !r.runner.HasDir(next) {
			out.Failed = union(out.Failed, []string{dir})
		}
	}
	return out
}
