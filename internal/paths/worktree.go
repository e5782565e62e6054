package paths

import (
	"os"
	"path/filepath"
	"strings"
)

// InWorktrees returns where a directory of a git repository stands in each of
// the repository's other work trees.
func InWorktrees(dir string) (dirs []string) {
	root := dir
	info, err := os.Stat(filepath.Join(root, ".git"))
	for ; err != nil; info, err = os.Stat(filepath.Join(root, ".git")) {
		if root == filepath.Dir(root) {
			return nil
		}
		root = filepath.Dir(root)
	}
	common := filepath.Join(root, ".git")
	if !info.IsDir() { // A linked work tree, or a submodule.
		if common = pointedTo(common); common == "" {
			return nil
		} else if shared := pointedTo(filepath.Join(common, "commondir")); shared != "" {
			common = shared
		}
	}
	links := []string{common}
	trees, _ := os.ReadDir(filepath.Join(common, "worktrees")) // Most repositories have none.
	for _, tree := range trees {
		links = append(links, pointedTo(filepath.Join(common, "worktrees", tree.Name(), "gitdir")))
	}
	for _, link := range links {
		if filepath.Base(link) == ".git" && filepath.Dir(link) != root {
			dirs = append(dirs, filepath.Join(filepath.Dir(link), dir[len(root):]))
		}
	}
	return dirs
}

// pointedTo returns the path in one of git's files of one line, or "".
func pointedTo(file string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		return ""
	}
	target := strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:"))
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(filepath.Dir(file), target)
}
