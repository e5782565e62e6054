package shell

import (
	"slices"
	"strings"
)

func isShell(program string) bool {
	return slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "su", "runuser"}, program)
}

// scripts reads the text that a command hands to a shell.
func (r *reader) scripts(cmd *Command, wrapped int) {
	args := cmd.Args[1:]
	switch program := cmd.Program(); program {
	case "eval":
		r.nested(strings.Join(args, " "), cmd.Dirs, false)
	case "trap", "alias":
		for _, arg := range args {
			if _, value, defines := strings.Cut(arg, "="); defines && program == "alias" {
				r.nested(value, cmd.Dirs, false)
			} else if program == "trap" && !strings.HasPrefix(arg, "-") {
				r.nested(arg, cmd.Dirs, false)
				return
			}
		}
	case "watch", "ssh":
		options, own := Options{"n", "interval"}, 0
		if program == "ssh" {
			options, own = SSH, 1
		}
		operands := slices.DeleteFunc(Scan(args, options), func(arg Argument) bool { return arg.Flag != "" })
		if len(operands) > own {
			r.nested(strings.Join(args[operands[own].Index:], " "), cmd.Dirs, program == "ssh")
		} else if cmd.Stdin != nil {
			r.nested(cmd.Stdin.Text, cmd.Dirs, program == "ssh")
		}
	case "source", ".":
		r.shell(cmd, args)
	case "git":
		scripts := Values(Scan(args, Options{"x", "exec"}), "-x", "--exec")
		if at := slices.Index(args, "foreach"); at > 0 && slices.Contains(args[:at], "submodule") {
			r.nested(strings.Join(slices.DeleteFunc(slices.Clone(args[at+1:]), func(arg string) bool { return arg == "--recursive" }), " "), cmd.Dirs, false)
		} else if slices.Contains(args, "rebase") {
			r.nested(strings.Join(scripts, "\n"), cmd.Dirs, false)
		}
	case "script":
		r.nested(strings.Join(Values(Scan(args, Options{"c", "command"}), "-c", "--command"), "\n"), cmd.Dirs, false)
	case "echo", "printf", "grep", "rg", "which", "man", "ls", "cat":
	default:
		if r.runner(cmd, wrapped) {
			return
		}
		// Any program may be a wrapper: nsenter -t 1 sh -c '...'.
		for i, arg := range cmd.Args {
			rest := cmd.Args[i+1:]
			if isShell(programName(arg)) && (i == 0 || slices.ContainsFunc(rest[:min(4, len(rest))], isScriptFlag) || len(rest) == 0 && cmd.Stdin != nil) {
				r.shell(cmd, rest)
				return
			}
		}
	}
}

// runner reads the command that a package manager or a container tool starts.
func (r *reader) runner(cmd *Command, wrapped int) bool {
	args, remote, own := cmd.Args[1:], false, 0
	options := Options{"pnw", "with python project directory extra group package name workspace env-file"}
	switch program, action := cmd.Program(), strings.Join(args[:min(1, len(args))], ""); {
	case program == "npx" || program == "uvx" || program == "bunx" || program == "parallel":
		options = Options{"cjp", "call package from jobs"}
		if scripts := Values(Scan(args[:min(3, len(args))], options), "-c", "--call"); len(scripts) > 0 && program == "npx" {
			r.nested(scripts[0], cmd.Dirs, false)
			return true
		}
	case action == "run" && slices.Contains([]string{"uv", "poetry", "pipenv", "pdm", "conda", "hatch"}, program),
		action == "exec" && slices.Contains([]string{"bundle", "npm", "pnpm", "yarn"}, program):
		args = args[1:]
	case action == "exec" && slices.Contains([]string{"docker", "podman", "kubectl"}, program):
		args, remote, own = args[1:], true, 1
		options = Options{"cenuw", "container context env env-file namespace user workdir"}
	default:
		return false
	}
	operands := slices.DeleteFunc(Scan(args, options), func(arg Argument) bool { return arg.Flag != "" })
	if len(operands) <= own {
		return true
	}
	first, wasRemote := len(r.script.Commands), r.remote
	r.remote, cmd.Wraps = wasRemote || remote, true
	r.run(args[operands[own].Index:], flow{dirs: cmd.Dirs, stdin: cmd.Stdin}, wrapped+1)
	r.remote = wasRemote
	r.script.Commands[first].Indirect = true
	r.script.Assignments = append(r.script.Assignments, args[:operands[own].Index]...) // They may have URLs.
	return true
}

func isScriptFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && arg[1] != '-' && strings.Contains(arg, "c")
}

// shell reads what a shell is told to run. A script file is not opened.
func (r *reader) shell(cmd *Command, args []string) {
	scanned := Scan(args, Options{"oO", "rcfile init-file command"})
	inline := slices.IndexFunc(scanned, func(arg Argument) bool { return arg.Flag == "-c" })
	operands := Values(scanned[max(inline, 0):], "", "--command")
	switch {
	case len(Values(scanned, "--version", "--help")) > 0 && len(operands) == 0:
	case len(operands) > 0 && (inline >= 0 || len(Values(scanned, "--command")) > 0):
		r.nested(operands[0], cmd.Dirs, false)
	case len(operands) > 0 && len(Values(scanned, "-s")) == 0 && !slices.Contains([]string{"-", "/dev/stdin", Unknown}, operands[0]):
	case cmd.Stdin != nil:
		r.nested(cmd.Stdin.Text, cmd.Dirs, false)
	default:
		r.doubt("the script that it runs is known only at run time")
	}
}
