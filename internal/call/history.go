package call

import (
	"strings"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/unknown"
)

// BranchesAt returns the branches that may be checked out when a command runs,
// after the switches before it. One is "" if there is none.
func (f *Facts) BranchesAt(cmd *Command) []string {
	if f.branches == nil {
		f.followBranches()
	}
	return f.branches[cmd]
}

func (f *Facts) followBranches() {
	f.branches = map[*Command][]string{}
	current := map[string]string{} // by the root of the work tree, or else the directory
	roots := map[string]string{}
	for _, cmd := range f.Commands {
		if cmd.Program() != "git" && cmd.Program() != "gh" {
			continue
		}
		for _, dir := range cmd.Dirs {
			if cmd.Remote {
				dir = unknown.Mark
			}
			if roots[dir] == "" {
				root, branch := f.checkedOut(dir)
				roots[dir] = root
				if _, followed := current[root]; !followed {
					current[root] = branch
				}
			}
			f.branches[cmd] = append(f.branches[cmd], current[roots[dir]])
			if branch, switches := f.switchedTo(cmd, dir); switches && !cmd.Unsure {
				current[roots[dir]] = branch
			}
			if tree, branch := addedWorkTree(cmd, dir); tree != "" && !cmd.Unsure && !f.System.Exists(tree+"/.git") {
				current[tree] = branch
			}
		}
	}
}

// addedWorkTree returns the work tree that a command makes on a new branch, or "".
func addedWorkTree(cmd *Command, dir string) (root, branch string) {
	branch = cmd.Value("-b", "-B")
	if !cmd.Is("git worktree add") || branch == "" || len(cmd.Operands) == 0 {
		return "", ""
	}
	root = paths.Clean(paths.Join(dir, cmd.Operands[0].Value))
	if unknown.In(root) {
		return "", ""
	}
	return root, branch
}

func (f *Facts) checkedOut(dir string) (root, branch string) {
	if !f.System.IsDir(dir) { // It may be cloned by then.
		return dir, unknown.Mark
	}
	found := repo.Find(f.System, dir)
	if found == nil {
		return dir, unknown.Mark
	}
	return found.Root, found.Branch()
}

// switchedTo returns the branch that a command checks out.
func (f *Facts) switchedTo(cmd *Command, dir string) (branch string, switches bool) {
	operands := cmd.OperandValues()
	switch {
	case cmd.ChangesNothing():
		return "", false
	case cmd.Is("gh pr checkout"):
		return unknown.Mark, true
	case cmd.Is("git branch") && cmd.Has("--move") && len(operands) == 1:
		return operands[0], true
	case cmd.Is("git rebase") && len(operands) == 2:
		return operands[1], true
	case !cmd.Is("git checkout") && !cmd.Is("git switch"):
		return "", false
	}
	if created := cmd.Value("-b", "-B", "--create", "--force-create", "--orphan"); created != "" {
		return created, true
	}
	switch {
	case cmd.Has("--detach"):
		return "", true
	case len(operands) != 1 || cmd.Operands[0].Role == program.Revert:
		return "", false
	case operands[0] == "-" || strings.HasPrefix(operands[0], "@"):
		return unknown.Mark, true
	case cmd.Has("--track"):
		_, branch, _ = strings.Cut(operands[0], "/")
		return branch, true
	case cmd.Is("git checkout") && f.System.Exists(dir+"/"+operands[0]): // It may be the file, or the branch.
		return unknown.Mark, f.System.IsDir(dir+"/"+operands[0]) && operands[0] != "."
	}
	return operands[0], true
}

// Messages returns the text that a command gives a commit, a tag, an issue or a pull request.
func (f *Facts) Messages(cmd *Command) (messages []string) {
	for arg := range cmd.Arguments {
		switch {
		case arg.Role == program.Message:
			messages = append(messages, arg.Value)
		case arg.Role == program.MessageFile && !cmd.Remote:
			path := paths.Join(cmd.Dirs[0], arg.Value)
			text, written := f.writtenText(path)
			if !written {
				text, _ = f.OnDisk(path) // Without the file, the command fails.
			}
			if f.Effort.SpendEach(len(text), stepsForLine) {
				messages = append(messages, text)
			}
		}
	}
	if cmd.Stdin == program.Message && cmd.stdin != nil && f.Effort.SpendEach(len(cmd.stdin.Text), stepsForLine) {
		messages = append(messages, cmd.stdin.Text)
	}
	return messages
}
