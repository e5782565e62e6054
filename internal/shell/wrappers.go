package shell

import (
	"slices"
	"strings"
)

// wrapper is a program that runs the rest of its arguments.
type wrapper struct {
	Options
	own int // operands of its own, before the command
}

// SSH lists the flags of ssh that take a value.
var SSH = Options{Short: "BbcDEeFIiJLlmOoPpQRSWw"}

func wrapperOf(program string) (wrapper, bool) {
	switch program {
	case "sudo", "doas":
		return wrapper{Options{"CDghpRrTtUu", "user group chdir host prompt role type chroot"}, 0}, true
	case "env":
		return wrapper{Options{"uCS", "unset chdir split-string"}, 0}, true
	case "timeout":
		return wrapper{Options{"sk", "signal kill-after"}, 1}, true
	case "xargs":
		return wrapper{Options{"adEILnPs", "arg-file delimiter max-args max-procs max-chars"}, 0}, true
	case "nice", "ionice":
		return wrapper{Options{"ncp", "adjustment class classdata"}, 0}, true
	case "stdbuf", "strace", "ltrace", "time":
		return wrapper{Options{"ioefs", "output format"}, 0}, true
	case "flock", "chrt", "taskset", "chroot":
		return wrapper{Options{"wE", "timeout"}, 1}, true
	case "proxychains", "proxychains4", "torsocks", "sshpass":
		return wrapper{Options{Short: "fp"}, 0}, true
	case "exec":
		return wrapper{Options{Short: "a"}, 0}, true
	case "command", "builtin", "nohup", "setsid", "busybox", "chronic", "unbuffer", "caffeinate":
		return wrapper{}, true
	}
	return wrapper{}, false
}

// unwrap returns the command that a wrapper runs.
func (r *reader) unwrap(w wrapper, cmd *Command, in *flow) []string {
	args, program, placeholder := cmd.Args[1:], cmd.Program(), ""
	for _, arg := range Scan(args, w.Options) {
		switch flag := program + " " + arg.Flag; {
		case flag == "command -v" || flag == "command -V":
			return nil
		case flag == "env -S" || flag == "env --split-string":
			r.nested(strings.Join(append([]string{arg.Value}, args[min(arg.Index+1, len(args)):]...), " "), in.dirs, false)
			return nil
		case flag == "flock -c" && arg.Index+1 < len(args):
			r.nested(args[arg.Index+1], in.dirs, false)
			return nil
		case flag == "env -C" || flag == "sudo -D" || arg.Flag == "--chdir":
			in.dirs = r.changeDir(cmd, []string{arg.Value}).succeeded
		case flag == "xargs -I" || flag == "xargs -i" || flag == "xargs --replace":
			if placeholder = arg.Value; placeholder == "" {
				placeholder = "{}"
			}
		case arg.Flag != "" || arg.Value == "-":
		case (program == "env" || program == "sudo") && strings.Contains(arg.Value, "="):
			r.script.Assignments = append(r.script.Assignments, arg.Value)
		case w.own > 0:
			w.own--
		case program != "xargs":
			return args[arg.Index:]
		case placeholder == "":
			in.stdin = nil
			return append(slices.Clone(args[arg.Index:]), Unknown)
		default:
			in.stdin = nil
			return replaced(args[arg.Index:], placeholder, Unknown)
		}
	}
	if program == "sudo" && len(Values(Scan(args, w.Options), "-i", "-s", "--login", "--shell")) > 0 {
		r.shell(cmd, nil)
	}
	return nil
}

func replaced(args []string, placeholder, value string) []string {
	out := make([]string, len(args))
	for i, arg := range args {
		out[i] = strings.ReplaceAll(arg, placeholder, value)
	}
	return out
}

// Found returns the paths that a find command may act on.
func Found(args []string) (paths []string) {
	args = slices.DeleteFunc(slices.Clone(args[1:]), func(arg string) bool { return arg == "-L" || arg == "-H" || arg == "-P" })
	end := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" })
	if end < 0 {
		end = len(args)
	}
	name := Unknown
	negated := slices.ContainsFunc(args, func(arg string) bool { return arg == "!" || arg == "-not" || arg == "-o" || arg == "-or" })
	if at := slices.Index(args, "-name"); at >= 0 && at+1 < len(args) && !negated && !strings.Contains(args[at+1], "[") {
		name += strings.NewReplacer("*", Unknown, "?", Unknown).Replace(args[at+1])
	}
	for _, start := range union(args[:end], nil, ".") {
		paths = append(paths, start+"/"+name)
	}
	return paths
}

func (r *reader) find(cmd *Command, in flow, wrapped int) {
	paths := Found(cmd.Args)
	for rest := cmd.Args; ; {
		start := slices.IndexFunc(rest, func(arg string) bool { return slices.Contains([]string{"-exec", "-execdir", "-ok", "-okdir"}, arg) })
		if start < 0 {
			return
		}
		rest = rest[start+1:]
		end := slices.IndexFunc(rest, func(arg string) bool { return arg == ";" || arg == "+" })
		if end < 0 {
			end = len(rest)
		}
		for i := 0; i < len(paths) && end > 0; i++ {
			r.run(replaced(rest[:end], "{}", paths[i]), flow{dirs: in.dirs}, wrapped+1)
		}
		rest = rest[end:]
	}
}
