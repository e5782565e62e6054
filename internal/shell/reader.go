package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// reader follows a script's statements in order.
type reader struct {
	script    *Script
	variables map[string]string
	budget    *int
	depth     int
	remote    bool
	written   [][2]int // stretches of the source that are content for files
}

// flow is what reaches a statement.
type flow struct {
	dirs  []string
	stdin *Document
	// sink is where its output goes. Only a pipe can lead to its being run.
	sink sink
}

type sink uint8

const (
	toCaller sink = iota
	toPipe
	toFile
	toMessage
)

// outcome is where a statement may leave the shell, and what it prints.
type outcome struct {
	succeeded, failed []string
	stdout            *Document
}

func (o outcome) dirs() []string { return union(o.succeeded, o.failed) }

func (r *reader) doubt(message string) {
	if !slices.Contains(r.script.Doubts, message) && len(r.script.Doubts) < 10 {
		r.script.Doubts = append(r.script.Doubts, message)
	}
}

func (r *reader) spend(steps int) bool {
	if *r.budget -= steps; *r.budget < 0 {
		r.doubt("the command expands to too much to be read")
	}
	return *r.budget >= 0
}

func (r *reader) read(source string, dirs []string) error {
	file, err := parse(source)
	if err == nil {
		r.statements(file.Stmts, flow{dirs: dirs})
	}
	return err
}

// nested reads a script that a command was handed as text.
func (r *reader) nested(source string, dirs []string, remote bool) {
	inner := &reader{script: r.script, variables: r.variables, budget: r.budget, depth: r.depth + 1, remote: r.remote || remote}
	if inner.depth > maxNesting || !r.spend(len(source)) {
		r.doubt("the command nests scripts too deeply to be read")
	} else if inner.read(source, dirs) != nil {
		r.doubt("a script inside the command does not parse")
	}
}

func (r *reader) statements(list []*syntax.Stmt, in flow) outcome {
	out := outcome{succeeded: in.dirs, failed: in.dirs}
	for _, s := range list {
		out = r.statement(s, in)
		in.dirs = out.dirs()
	}
	if len(list) != 1 {
		out.stdout = nil
	}
	return out
}

func (r *reader) statement(s *syntax.Stmt, in flow) outcome {
	out := outcome{succeeded: in.dirs, failed: in.dirs}
	if !r.spend(1) {
		return out
	}
	outputs, captured := r.redirections(s.Redirs, &in)
	switch cmd := s.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		out = r.call(cmd, in)
	case *syntax.BinaryCmd:
		out = r.binary(cmd, in)
	case *syntax.Block:
		out = r.statements(cmd.Stmts, in)
	case *syntax.Subshell:
		r.statements(cmd.Stmts, in)
	case *syntax.ForClause:
		out = r.loop(cmd, in)
	default:
		out = r.anyOrder(cmd, in)
	}
	if len(outputs) > 0 {
		if captured >= 0 {
			outputs[captured].Content, out.stdout = out.stdout, nil
		}
		r.script.Commands = append(r.script.Commands, &Command{Dirs: in.dirs, Outputs: outputs, Remote: r.remote})
	}
	if s.Background || s.Negated {
		out.succeeded = union(out.dirs(), in.dirs)
		out.failed = out.succeeded
	}
	return out
}

// redirections returns the files written, and which of them gets standard output.
func (r *reader) redirections(list []*syntax.Redirect, in *flow) (outputs []Output, captured int) {
	captured = -1
	for _, redirect := range list {
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
			in.stdin = r.document(redirect, *in)
			continue
		}
		for _, target := range r.fields(redirect.Word, *in) {
			switch {
			case redirect.Op == syntax.RdrIn || redirect.Op == syntax.DplIn:
				in.stdin = nil
			case redirect.Op == syntax.DplOut && strings.Trim(target, "0123456789-") == "":
			case strings.HasPrefix(target, "/dev/") && !strings.Contains(target, "..") && !strings.HasPrefix(target, "/dev/shm/"):
				if strings.HasPrefix(target, "/dev/tcp/") || strings.HasPrefix(target, "/dev/udp/") {
					r.script.Assignments = append(r.script.Assignments, "tcp://"+target[len("/dev/tcp/"):])
				}
			default:
				if redirect.N == nil || redirect.N.Value == "1" {
					if captured = len(outputs); !strings.Contains(target, Unknown) {
						in.sink = toFile
					}
				}
				outputs = append(outputs, Output{Path: target, Append: redirect.Op == syntax.AppOut || redirect.Op == syntax.AppAll})
			}
		}
	}
	return outputs, captured
}

func (r *reader) binary(cmd *syntax.BinaryCmd, in flow) outcome {
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		return r.pipeline(cmd, in)
	}
	left := r.statement(cmd.X, in)
	if cmd.Op == syntax.AndStmt {
		in.dirs = union(left.succeeded, nil, in.dirs...)
		right := r.statement(cmd.Y, in)
		return outcome{succeeded: right.succeeded, failed: union(left.failed, right.failed)}
	}
	in.dirs = union(left.failed, nil, in.dirs...)
	right := r.statement(cmd.Y, in)
	return outcome{succeeded: union(left.succeeded, right.succeeded), failed: right.failed}
}

func (r *reader) pipeline(cmd *syntax.BinaryCmd, in flow) outcome {
	stages := []*syntax.Stmt{cmd.Y}
	for {
		inner, ok := cmd.X.Cmd.(*syntax.BinaryCmd)
		if !ok || inner.Op != syntax.Pipe && inner.Op != syntax.PipeAll || len(cmd.X.Redirs) > 0 {
			break
		}
		cmd, stages = inner, append(stages, inner.Y)
	}
	stages = append(stages, cmd.X)
	slices.Reverse(stages)

	first, last := len(r.script.Commands), in.sink
	for i, stage := range stages {
		switch {
		case i == len(stages)-1:
			in.sink = last
		case i == len(stages)-2 && last != toPipe && isTee(stages[i+1]):
			in.sink = toFile
		case last == toCaller && len(stages) <= 4 && !slices.ContainsFunc(stages[i+1:], func(s *syntax.Stmt) bool { return !isViewer(s) }):
			in.sink = toCaller
		default:
			in.sink = toPipe
		}
		in.stdin = r.statement(stage, in).stdout
	}
	r.script.Pipelines = append(r.script.Pipelines, r.script.Commands[first:])
	return outcome{succeeded: in.dirs, failed: in.dirs, stdout: in.stdin}
}

// isViewer reports a program that only shows some of its input.
func isViewer(s *syntax.Stmt) bool {
	call, ok := s.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && len(s.Redirs) == 0 && slices.Contains([]string{"head", "tail", "wc", "less", "cut", "sort"}, call.Args[0].Lit())
}

// isTee reports a tee into plainly named files, which runs nothing.
func isTee(s *syntax.Stmt) bool {
	call, ok := s.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) < 2 || slices.ContainsFunc(call.Args, func(w *syntax.Word) bool { return w.Lit() == "" }) {
		return false
	}
	return call.Args[0].Lit() == "tee" || call.Args[0].Lit() == "sudo" && call.Args[1].Lit() == "tee"
}

func (r *reader) loop(cmd *syntax.ForClause, in flow) outcome {
	iteration, overWords := cmd.Loop.(*syntax.WordIter)
	if !overWords {
		return r.anyOrder(cmd, in)
	}
	var values []string
	for _, item := range iteration.Items {
		values = append(values, r.fields(item, in)...)
	}
	if r.script.Assignments = append(r.script.Assignments, values...); len(values) == 0 || len(values) > 64 {
		values = []string{Unknown}
	}
	for _, value := range values {
		r.variables[iteration.Name.Value] = value
		in.dirs = union(in.dirs, r.statements(cmd.Do, in).dirs())
	}
	r.variables[iteration.Name.Value] = Unknown
	return outcome{succeeded: in.dirs, failed: in.dirs}
}

// anyOrder reads a construct whose parts may or may not run.
func (r *reader) anyOrder(node syntax.Node, in flow) outcome {
	if _, isFunction := node.(*syntax.FuncDecl); isFunction {
		in.sink, in.stdin = toPipe, nil // Its callers decide.
	}
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Stmt:
			in.dirs = union(in.dirs, r.statement(n, in).dirs())
		case *syntax.Assign:
			r.assign(n, in)
		case *syntax.CmdSubst, *syntax.ProcSubst:
			if n == node {
				return true
			}
			r.anyOrder(n, flow{dirs: in.dirs, sink: toPipe})
		default:
			return true
		}
		return false
	})
	return outcome{succeeded: in.dirs, failed: in.dirs}
}

// union joins sets of directories, or returns the fallback if both are empty.
func union(a, b []string, fallback ...string) []string {
	if len(a)+len(b) == 0 {
		return fallback
	}
	for _, dir := range b {
		if !slices.Contains(a, dir) {
			a = append(slices.Clip(a), dir)
		}
	}
	if len(a) > 8 {
		return []string{Unknown}
	}
	return a
}
