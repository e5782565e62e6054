package call

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/unknown"
)

// Sweep is a git command that puts back or removes files without naming each. Which
// ones it changes depends on the work tree, so they are not among [Facts.Changes].
type Sweep struct {
	Command *Command
	tree    *repo.Repo
	takes   repo.Selection
	// included and excluded are its pathspecs, with an unknown mark for each wildcard.
	included, excluded []string
}

// Sweeps returns those of the call that run in a work tree which we can see.
func (f *Facts) Sweeps() (sweeps []Sweep) {
	trees := map[string]*repo.Repo{} // One for each root, so that its index is read once.
	for _, cmd := range f.Commands {
		if cmd.Program() != "git" || cmd.Remote || cmd.ChangesNothing() {
			continue
		}
		for _, dir := range cmd.Dirs {
			takes, pathspecs := f.sweptBy(cmd, dir)
			if len(pathspecs) == 0 || !f.spendOnPath(dir) {
				continue
			}
			dir = f.Links.Resolve(dir)
			tree := repo.Find(f.System, dir)
			if tree == nil {
				continue
			}
			if trees[tree.Root] == nil {
				trees[tree.Root] = tree
			}
			takes.Dir = dir
			sweep := Sweep{Command: cmd, tree: trees[tree.Root], takes: takes}
			f.addPathspecs(&sweep, pathspecs)
			sweeps = append(sweeps, sweep)
		}
	}
	return sweeps
}

// sweptBy returns no pathspec for a command that is no sweep.
func (f *Facts) sweptBy(cmd *Command, dir string) (takes repo.Selection, pathspecs []string) {
	const wholeTree = ":/"
	for arg := range cmd.Arguments {
		if arg.Role == program.Revert || arg.Role == program.RefOrPath && !unknown.In(arg.Value) {
			pathspecs = append(pathspecs, arg.Value)
		}
	}
	takes.Modified = true
	switch {
	case cmd.Is("git clean"):
		return cleanedBy(cmd)
	case cmd.Is("git stash push"):
		takes.Modified = !cmd.Has("--staged")
		takes.Untracked, takes.Ignored = cmd.Has("--include-untracked", "--all"), cmd.Has("--all")
		if len(pathspecs) == 0 {
			pathspecs = []string{wholeTree}
		}
	case cmd.Is("git restore"):
		takes.All = f.isOtherCommit(cmd, cmd.Value("--source"))
	case cmd.Is("git checkout") && len(pathspecs) > 0 && len(cmd.Operands) > 0 && cmd.Operands[0].Role == program.Plain:
		first := cmd.Operands[0].Value
		if cmd.Separator < 0 && f.System.Exists(paths.Join(dir, first)) {
			return takes, append(pathspecs, first)
		}
		takes.All = f.isOtherCommit(cmd, first)
	case f.discardsAll(cmd, dir):
		pathspecs = []string{wholeTree}
	}
	return takes, pathspecs
}

func cleanedBy(cmd *Command) (takes repo.Selection, pathspecs []string) {
	takes = repo.Selection{Untracked: !cmd.Has("-X"), Ignored: cmd.Has("-x", "-X"), Excludes: cmd.Values("--exclude")}
	if len(cmd.Operands) > 0 {
		return takes, cmd.OperandValues()
	}
	takes.SparesDirs = !cmd.Has("-d")
	return takes, []string{"."}
}

// discardsAll reports a command that undoes the uncommitted work in all of the tree.
func (f *Facts) discardsAll(cmd *Command, dir string) bool {
	if cmd.Is("git checkout") {
		namesPath := slices.ContainsFunc(cmd.Operands, func(arg program.Argument) bool {
			return arg.Role == program.Revert || arg.Role == program.RefOrPath && f.System.Exists(paths.Join(dir, arg.Value))
		})
		return cmd.Has("--force") && !namesPath
	}
	return cmd.Is("git reset") && cmd.Has("--hard") || cmd.Is("git switch") && cmd.Has("--force")
}

func (f *Facts) isOtherCommit(cmd *Command, commit string) bool {
	if commit == "" || commit == "HEAD" || commit == "@" {
		return false
	}
	return unknown.In(commit) || slices.ContainsFunc(f.BranchesAt(cmd), func(branch string) bool { return branch != commit })
}

func (f *Facts) addPathspecs(s *Sweep, pathspecs []string) {
	for _, pathspec := range pathspecs {
		if !f.spendOnPath(pathspec) {
			return
		}
		dir, name := s.takes.Dir, withoutMagic(pathspec)
		if strings.HasPrefix(pathspec, ":/") || strings.HasPrefix(pathspec, ":(top") {
			dir = s.tree.Root
		}
		if paths.IsAbs(name) && !unknown.In(name) {
			name = f.Links.Resolve(name)
		}
		pattern := paths.Normal(paths.Clean(paths.JoinVague(dir, name)))
		switch {
		case !isExclusion(pathspec):
			s.included = append(s.included, pattern)
		case !unknown.In(name) && !strings.ContainsAny(name, "?["): // The mark would leave out more than these do.
			s.excluded = append(s.excluded, pattern)
		}
	}
	if len(s.included) == 0 {
		s.included = []string{paths.Normal(s.takes.Dir)}
	}
}

// Changed returns a file at or below a path that the sweep would change or remove, or "".
func (f *Facts) Changed(s Sweep, path string) string {
	// Most paths that are asked about are not there.
	if !paths.Within(path, paths.Normal(s.tree.Root)) || !f.spendOnPath(path) || !f.System.Exists(path) {
		return ""
	}
	return s.tree.FirstSelected(s.takes, path, f.Effort, func(file string) bool {
		file = paths.Normal(file)
		covers := func(pattern string) bool {
			if !unknown.In(pattern) {
				return paths.Within(file, pattern)
			}
			return unknown.CouldBe(pattern, file) || unknown.CouldBe(pattern+"/"+unknown.Mark, file)
		}
		affordable := f.Effort.SpendEach(len(s.included)+len(s.excluded), len(file))
		return affordable && slices.ContainsFunc(s.included, covers) && !slices.ContainsFunc(s.excluded, covers)
	})
}
