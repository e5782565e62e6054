package runtime

import (
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/paths"
	"github.com/employee/employee/internal/shell"
)

// listed returns the protected file that a command may list for another to
// change, as in `grep -rl x . | xargs sed -i`.
func (p *place) listed(cmd *shell.Command) (what string) {
	roots, filters, lists := listingOf(cmd)
	for i := 0; lists && !cmd.Remote && i < len(p.guarded); i++ {
		g := p.guarded[i]
		fits := len(filters) == 0 || slices.ContainsFunc(filters, func(glob string) bool {
			matched, err := path.Match(strings.ToLower(path.Base(glob)), strings.ToLower(path.Base(g.path)))
			return matched || err != nil || strings.ContainsAny(glob, "!{"+shell.Unknown)
		})
		for _, dir := range cmd.Dirs {
			if fits && g.what != "its state" && slices.ContainsFunc(roots, func(root string) bool {
				return slices.ContainsFunc(paths.Spellings(shell.Join(dir, root)), func(spelling string) bool { return paths.Within(g.path, spelling) })
			}) && exists(g.path) {
				return g.what
			}
		}
	}
	return ""
}

// listingOf returns where a command looks for files, and the names that it keeps to.
func listingOf(cmd *shell.Command) (roots, filters []string, lists bool) {
	switch program := cmd.Program(); {
	case program == "find":
		args := cmd.Args[1:]
		roots = args[:slices.IndexFunc(append(slices.Clip(args), "-"), func(arg string) bool { return len(arg) > 0 && strings.ContainsAny(arg[:1], "-(!") })]
		for i := 1; i < len(args) && !slices.Contains(args, "-prune"); i++ {
			if (args[i-1] == "-name" || args[i-1] == "-iname") && (i < 2 || args[i-2] != "!" && args[i-2] != "-not") {
				filters = append(filters, args[i])
			}
		}
	case program == "grep" || program == "rg" || program == "git" && slices.Contains(cmd.Args, "grep"):
		scanned := shell.Scan(cmd.Args[1:], shell.Options{Short: "efABCmgtT", Long: "regexp file glob type include exclude exclude-dir"})
		if !slices.ContainsFunc(scanned, func(a shell.Argument) bool {
			return a.Flag == "-l" || a.Flag == "-L" || strings.HasPrefix(a.Flag, "--files")
		}) {
			return nil, nil, false
		}
		roots, filters = slices.DeleteFunc(shell.Values(scanned, ""), func(arg string) bool { return program == "git" && arg == "grep" }), shell.Values(scanned, "-g", "--glob", "--include")
		if len(shell.Values(scanned, "-e", "--regexp", "-f", "--file")) == 0 && len(roots) > 0 {
			roots = roots[1:] // The first is the pattern.
		}
	case program == "ls" || program == "git" && len(cmd.Args) > 1 && cmd.Args[1] == "ls-files":
		for _, arg := range shell.Operands(cmd.Args[1:], shell.Options{}) {
			if strings.Contains(arg, "*") {
				roots, filters = append(roots, path.Dir(arg)), append(filters, arg)
			} else if arg != "ls-files" {
				roots = append(roots, arg)
			}
		}
	default:
		return nil, nil, false
	}
	if len(roots) == 0 {
		roots = []string{"."}
	}
	return roots, filters, true
}
