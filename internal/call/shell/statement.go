package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/employee/employee/internal/call/unknown"
)

// flow is what reaches a statement.
type flow struct {
	Place
	stdin *Stream
	// captured is set if the output goes somewhere that we follow.
	captured bool
}

// at returns the flow in other directories, unless there are none.
func (f flow) at(dirs []string) flow {
	if len(dirs) > 0 {
		f.Dirs = dirs
	}
	return f
}

// collect adds an output to a list, if anything will read the list.
func (f flow) collect(printed []*Stream, stdout *Stream) []*Stream {
	if f.captured && stdout != nil {
		return append(printed, stdout)
	}
	return printed
}

func (r *Reader) statements(list []*syntax.Stmt, in flow) Outcome {
	out := Stay(in.Place, nil)
	var printed []*Stream
	for _, s := range list {
		out = r.statement(s, in)
		in = in.at(out.Dirs())
		printed = in.collect(printed, out.Stdout)
	}
	out.Stdout = r.concatenate(printed)
	return out
}

func (r *Reader) statement(s *syntax.Stmt, in flow) Outcome {
	if !r.Spend(1) {
		return Stay(in.Place, Unknown())
	}
	isShown := !in.captured
	outputs := r.redirections(s.Redirs, &in)
	if s.Background {
		r.branching++
	}
	out := r.command(s.Cmd, in)
	if s.Background {
		r.branching--
	}
	out.Stdout = r.writeOutputs(outputs, in.Place, out.Stdout)
	if isShown && out.Stdout != nil {
		r.Shown = append(r.Shown, out.Stdout)
	}
	if s.Background || s.Negated {
		out.Succeeded = union(out.Dirs(), in.Dirs)
		out.Failed = out.Succeeded
	}
	return out
}

func (r *Reader) command(cmd syntax.Command, in flow) Outcome {
	switch cmd := cmd.(type) {
	case nil:
		return Stay(in.Place, nil)
	case *syntax.CallExpr:
		return r.call(cmd, in)
	case *syntax.DeclClause:
		r.declare(cmd, in)
		return Stay(in.Place, nil)
	case *syntax.BinaryCmd:
		return r.binary(cmd, in)
	case *syntax.Block:
		return r.statements(cmd.Stmts, in)
	case *syntax.Subshell:
		return Stay(in.Place, r.subshell(cmd.Stmts, in))
	case *syntax.ForClause:
		return r.loop(cmd, in)
	case *syntax.WhileClause:
		r.forgetAssignedIn(cmd)
	case *syntax.FuncDecl:
		return r.function(cmd, in)
	}
	return r.anyOrder(cmd, in)
}

// subshell returns what some statements print. What else they do to the shell stays inside.
func (r *Reader) subshell(list []*syntax.Stmt, in flow) *Stream {
	r.branching++
	defer func() { r.branching-- }()
	return r.statements(list, in).Stdout
}

func (r *Reader) binary(cmd *syntax.BinaryCmd, in flow) Outcome {
	if isPipe(cmd) {
		return r.pipeline(cmd, in)
	}
	left := r.statement(cmd.X, in)
	r.branching++
	defer func() { r.branching-- }()
	printed := in.collect(nil, left.Stdout)
	if cmd.Op == syntax.AndStmt {
		right := r.statement(cmd.Y, in.at(left.Succeeded))
		return Outcome{right.Succeeded, union(left.Failed, right.Failed), r.concatenate(in.collect(printed, right.Stdout))}
	}
	right := r.statement(cmd.Y, in.at(left.Failed))
	return Outcome{union(left.Succeeded, right.Succeeded), right.Failed, Unknown(in.collect(printed, right.Stdout)...)}
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

func (r *Reader) pipeline(cmd *syntax.BinaryCmd, in flow) Outcome {
	stages := []*syntax.Stmt{cmd.Y}
	for {
		inner, isBinary := cmd.X.Cmd.(*syntax.BinaryCmd)
		if !isBinary || !isPipe(inner) || len(cmd.X.Redirs) > 0 {
			break
		}
		cmd = inner
		stages = append(stages, inner.Y)
	}
	stages = append(stages, cmd.X)
	in.captured = true
	for _, stage := range slices.Backward(stages) {
		in.stdin = r.subshell([]*syntax.Stmt{stage}, in)
		if in.stdin == nil {
			in.stdin = &Stream{}
		}
	}
	return Stay(in.Place, in.stdin)
}

// maxRounds bounds the values for which a loop's body is read one by one.
const maxRounds = 64

func (r *Reader) loop(cmd *syntax.ForClause, in flow) Outcome {
	r.forgetAssignedIn(cmd)
	iteration, overWords := cmd.Loop.(*syntax.WordIter)
	if !overWords {
		return r.anyOrder(cmd, in)
	}
	var values []string
	for _, item := range iteration.Items {
		values = append(values, r.fields(item, in)...)
	}
	if len(values) == 0 || len(values) > maxRounds {
		for _, value := range values {
			r.runner.Assign(value, true) // Unfollowed, each could reach any command.
		}
		values = []string{unknown.Mark}
	}
	var printed []*Stream
	for _, value := range values {
		r.variables.set(iteration.Name.Value, value)
		out := r.statements(cmd.Do, in)
		in.Dirs = union(in.Dirs, out.Dirs())
		printed = in.collect(printed, out.Stdout)
	}
	// The loop may have been left in any round.
	r.variables.set(iteration.Name.Value, unknown.Mark)
	r.forgetAssignedIn(cmd)
	return Stay(in.Place, Unknown(printed...))
}

// function reads a body once. Its callers decide its input and its variables.
func (r *Reader) function(decl *syntax.FuncDecl, in flow) Outcome {
	outer := r.variables
	r.Spend(len(outer.values))
	r.variables = outer.blurred()
	out := r.anyOrder(decl, flow{Place: in.Place, captured: true})
	r.variables = outer
	r.distrustAssignedIn(decl)
	if decl.Name != nil {
		if r.functions == nil {
			r.functions = map[string]*Stream{}
		}
		r.functions[decl.Name.Value] = out.Stdout
	}
	out.Stdout = nil
	return out
}

// anyOrder reads a construct whose parts may or may not run.
func (r *Reader) anyOrder(node syntax.Node, in flow) Outcome {
	r.branching++
	defer func() { r.branching-- }()
	var printed []*Stream
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Stmt:
			out := r.statement(n, in)
			in.Dirs = union(in.Dirs, out.Dirs())
			printed = in.collect(printed, out.Stdout)
		case *syntax.CmdSubst:
			r.substitute(n.Stmts, in)
		case *syntax.ProcSubst:
			r.substitute(n.Stmts, in)
		default:
			return r.spendOnText(sizeOfPart)
		}
		return false
	})
	return Stay(in.Place, Unknown(printed...))
}

// maxDirs bounds the directories that a command is tried in.
const maxDirs = 8

// union joins two sets of directories.
func union(a, b []string) []string {
	for _, dir := range b {
		if !slices.Contains(a, dir) {
			a = append(slices.Clip(a), dir)
		}
	}
	if len(a) > maxDirs {
		return []string{unknown.Mark}
	}
	return a
}
