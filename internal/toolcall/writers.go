package toolcall

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/internal/shell"
)

// readWriter notes the files that a program changes, and reports whether it
// knows the program well enough to say.
func (s site) readWriter(cmd *shell.Command) bool {
	args := cmd.Args[1:]
	plain := shell.Scan(args, shell.Options{})
	switch program := cmd.Program(); program {
	case "tee", "sponge":
		for _, operand := range shell.Values(plain, "") {
			s.write(operand, cmd.Stdin, len(shell.Values(plain, "-a", "--append")) > 0)
		}
	case "cp", "mv", "install", "ln", "rsync", "scp":
		s.transfer(program, args)
	case "rm", "rmdir", "unlink", "shred", "trash", "remove-item", "gzip", "bzip2", "xz":
		s.change(Removed, shell.Values(plain, "")...)
	case "touch", "chmod", "chown", "chgrp", "chattr", "setfacl", "truncate":
		s.change(Touched, shell.Operands(args, shell.Options{Long: "reference size date"})...)
	case "ed", "ex", "vi", "vim", "nvim", "nano", "emacs", "set-content", "add-content", "out-file", "copy-item", "move-item":
		s.change(Opaque, shell.Operands(args, shell.Options{Short: "c"})...)
	case "sed", "gsed", "perl", "ruby", "awk", "gawk", "yq":
		return s.inPlace(program, args) || program == "sed" || program == "yq"
	case "dd":
		for _, arg := range args {
			if target, found := strings.CutPrefix(arg, "of="); found {
				s.change(Opaque, target)
			}
		}
	case "sort":
		s.change(Opaque, shell.Values(shell.Scan(args, shell.Options{Short: "okt", Long: "output"}), "-o", "--output")...)
	case "curl", "wget":
		s.download(program, args)
	case "find":
		if slices.Contains(args, "-delete") {
			s.change(Removed, shell.Found(cmd.Args)...)
		}
		for i := 1; i < len(args); i++ {
			if strings.HasPrefix(args[i-1], "-fprint") || args[i-1] == "-fls" {
				s.change(Opaque, args[i])
			}
		}
	case "apply_patch", "applypatch":
		if cmd.Stdin != nil {
			args = []string{cmd.Stdin.Text}
		}
		s.call.readPatch(strings.Join(args, "\n"), s.dir)
	case "patch":
		scanned := shell.Scan(args, shell.Options{Short: "pidoBr", Long: "directory output input strip"})
		s.in(shell.Values(scanned, "-d", "--directory")).diff(cmd.Stdin, shell.Values(scanned, "", "-o", "--output"))
	case "git":
		s.git(cmd)
	case "employee":
		s.change(Opaque, shell.Values(shell.Scan(args, shell.Options{Long: "html"}), "--html")...)
	default:
		return false
	}
	return true
}

func (s site) transfer(program string, args []string) {
	options := shell.Options{Short: "tS", Long: "target-directory suffix"}
	switch program {
	case "install":
		options.Short += "mog"
	case "rsync":
		options = shell.Options{Short: "ef", Long: "exclude include filter rsh"}
	case "scp":
		options = scpOptions
	}
	scanned := shell.Scan(args, options)
	operands, into := shell.Values(scanned, ""), shell.Values(scanned, "--target-directory")
	if strings.Contains(options.Short, "t") {
		into = append(into, shell.Values(scanned, "-t")...)
	}
	isDir := len(into) > 0
	if !isDir && len(operands) > 1 {
		operands, into = operands[:len(operands)-1], operands[len(operands)-1:]
	} else if !isDir {
		into = []string{"."}
	}
	switch program {
	case "mv":
		s.change(Removed, operands...)
	case "ln": // A later write through the link would land in its target.
		s.change(Touched, operands...)
	}
	if remoteHost(into[0]) != "" && (program == "rsync" || program == "scp") {
		return
	}
	sources := s.paths(operands...)
	for _, target := range s.paths(into[0]) {
		if len(shell.Values(scanned, "--delete")) > 0 {
			s.call.Changes = append(s.call.Changes, Change{Path: target + "/" + shell.Unknown, Kind: Removed})
		}
		info, err := os.Stat(target)
		inside := (isDir || len(sources) > 1 || strings.HasSuffix(target, "/") || err == nil && info.IsDir()) &&
			len(shell.Values(scanned, "-T", "--no-target-directory")) == 0
		for _, source := range sources {
			if !inside || program == "rsync" && strings.HasSuffix(source, "/") {
				s.call.copy(source, target)
			} else {
				s.call.copy(source, target+"/"+filepath.Base(source))
			}
		}
	}
}

// inPlace notes the files of sed -i and its like.
func (s site) inPlace(program string, args []string) bool {
	options := shell.Options{Short: "ef", Long: "expression file"}
	if strings.HasSuffix(program, "awk") {
		options.Short = "ifvF"
	} else if program == "perl" {
		options.Short = "eEMmI"
	}
	scanned := shell.Scan(args, options)
	if len(shell.Values(scanned, "-i", "--in-place", "--inplace")) == 0 {
		return false
	}
	operands := slices.DeleteFunc(shell.Values(scanned, ""), func(operand string) bool { return operand == "" })
	// In "-i.bakfile" the letters are a suffix and no flags, so the script is
	// dropped only where it cannot be a file.
	if len(operands) > 1 && len(shell.Values(scanned, "-e", "-f", "--expression", "--file")) == 0 {
		operands = operands[1:]
	}
	s.change(Opaque, operands...)
	return true
}

func (s site) download(program string, args []string) {
	options, flags := curlOptions, []string{"-o", "--output"}
	if program == "wget" {
		options, flags = wgetOptions, []string{"-O", "--output-document"}
	}
	scanned := shell.Scan(args, options)
	targets := shell.Values(scanned, flags...)
	for _, folder := range shell.Values(scanned, "--output-dir") {
		for i, target := range targets {
			targets[i] = folder + "/" + target
		}
	}
	if program == "wget" && len(targets) == 0 || len(shell.Values(scanned, "--remote-name")) > 0 || program == "curl" && len(shell.Values(scanned, "-O")) > 0 {
		folder := append(shell.Values(scanned, "-P", "--directory-prefix", "--output-dir"), ".")[0]
		for _, url := range shell.Values(scanned, "") {
			url, _, _ = strings.Cut(url, "?")
			targets = append(targets, folder+"/"+filepath.Base(url))
		}
	}
	s.change(Opaque, slices.DeleteFunc(targets, func(target string) bool { return target == "-" || target == os.DevNull })...)
}

// diff notes the files of a unified diff, or unknown ones if it is not shown.
func (s site) diff(diff *shell.Document, named []string) {
	if s.change(Opaque, named...); diff == nil {
		s.change(Opaque, shell.Unknown)
		return
	}
	for line := range strings.Lines(diff.Text) {
		for _, header := range []string{"+++ ", "--- ", "rename to ", "rename from "} {
			if path, found := strings.CutPrefix(line, header); found {
				path, _, _ = strings.Cut(strings.Trim(path, "\" \r\n"), "\t")
				_, stripped, _ := strings.Cut(path, "/") // as -p1 does
				s.change(Opaque, path, stripped)
			}
		}
	}
}

func (s site) git(cmd *shell.Command) {
	global, subcommand, args := gitParts(cmd.Args[1:])
	s = s.in(shell.Values(global, "-C"))
	scanned := shell.Scan(args, shell.Options{Short: "bBs", Long: "source output directory"})
	operands := shell.Values(scanned, "")
	switch subcommand {
	case "rm":
		s.change(Removed, operands...)
	case "mv":
		s.transfer("mv", args)
	case "checkout", "restore":
		// Undoing work in a directory is too common to count as a change to all in it.
		isFile := func(operand string) bool {
			info, err := os.Stat(shell.Join(s.dir, operand))
			return err == nil && !info.IsDir() || err != nil && (subcommand == "restore" || slices.Contains(args, "--"))
		}
		if len(shell.Values(scanned, "--staged", "-S")) == 0 || len(shell.Values(scanned, "--worktree", "-W")) > 0 {
			// From another commit, though, it brings in content that nobody has seen.
			if subcommand == "checkout" && len(operands) > 1 && args[0] != "--" && operands[0] != "HEAD" && len(shell.Values(scanned, "-b", "-B")) == 0 ||
				len(shell.Values(scanned, "-s", "--source")) > 0 {
				for _, operand := range operands {
					if info, err := os.Stat(shell.Join(s.dir, operand)); err == nil && info.IsDir() {
						s.change(Opaque, operand+"/"+shell.Unknown)
					}
				}
			}
			s.change(Opaque, slices.DeleteFunc(operands, func(operand string) bool { return !isFile(operand) })...)
		}
	case "apply", "am":
		s.in(shell.Values(scanned, "--directory")).diff(cmd.Stdin, nil)
	default:
		s.change(Opaque, shell.Values(scanned, "--output")...)
	}
}

func gitParts(args []string) (global []shell.Argument, subcommand string, rest []string) {
	scanned := shell.Scan(args, shell.Options{Short: "Cc", Long: "git-dir work-tree namespace"})
	for i, arg := range scanned {
		if arg.Flag == "" {
			return scanned[:i], arg.Value, args[arg.Index+1:]
		}
	}
	return scanned, "", nil
}
