// Package repo reads what a check needs of a git repository, from its files. It
// never runs git, which would cost more than the rest of a hook call.
package repo

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
)

// Repo is one work tree of a repository.
type Repo struct {
	// Root is the top of the work tree.
	Root string
	// gitDir has this work tree's HEAD and index, and commonDir what all work trees share.
	gitDir, commonDir string
	system            system.System
	// index is what [Repo.FirstSelected] has read.
	index *Index
}

// Find returns the work tree that a directory is in, or nil.
func Find(sys system.System, dir string) *Repo {
	if unknown.In(dir) {
		return nil
	}
	for root := path.Clean(dir); ; root = path.Dir(root) {
		info, err := sys.Files.Stat(root + "/.git")
		if err == nil {
			return open(sys, root, info.IsDir())
		}
		if root == path.Dir(root) {
			return nil
		}
	}
}

func open(sys system.System, root string, isMain bool) *Repo {
	r := &Repo{Root: root, gitDir: path.Join(root, ".git"), system: sys}
	if !isMain { // A linked work tree, or a submodule.
		r.gitDir = r.pointedTo(r.gitDir)
	}
	if r.gitDir == "" {
		return nil
	}
	r.commonDir = r.gitDir
	if !isMain {
		if shared := r.pointedTo(r.gitDir + "/commondir"); shared != "" {
			r.commonDir = shared
		}
	}
	return r
}

// pointedTo returns the path in one of git's files of one line, or "".
func (r *Repo) pointedTo(file string) string {
	text, err := r.system.ReadText(file)
	if err != nil {
		return ""
	}
	target := strings.TrimSpace(strings.TrimPrefix(text, "gitdir:"))
	return path.Clean(paths.Join(path.Dir(file), filepath.ToSlash(target)))
}

// IsSubmodule reports a work tree whose repository is kept inside another's.
func (r *Repo) IsSubmodule() bool {
	_, inside, _ := strings.Cut(r.gitDir, "/.git/")
	return r.gitDir == r.commonDir && strings.Contains(inside, "modules/")
}

// Branch returns the checked-out branch: "" if there is none, and the unknown
// mark if it cannot be read.
func (r *Repo) Branch() string {
	head, err := r.system.ReadText(r.gitDir + "/HEAD")
	if err != nil {
		return unknown.Mark
	}
	branch, onBranch := strings.CutPrefix(strings.TrimSpace(head), "ref: refs/heads/")
	switch {
	case !onBranch:
		return ""
	case branch == ".invalid": // The refs are in a reftable.
		return unknown.Mark
	}
	return branch
}

// InOtherTrees returns where a directory stands in each other work tree of its repository.
func InOtherTrees(sys system.System, dir string) (dirs []string) {
	r := Find(sys, dir)
	if r == nil {
		return nil
	}
	links := []string{r.commonDir}
	trees, _ := sys.Files.ReadDir(r.commonDir + "/worktrees") // Most repositories have none.
	for _, tree := range trees {
		links = append(links, r.pointedTo(r.commonDir+"/worktrees/"+tree.Name()+"/gitdir"))
	}
	for _, link := range links {
		if path.Base(link) == ".git" && path.Dir(link) != r.Root {
			dirs = append(dirs, path.Join(path.Dir(link), strings.TrimPrefix(dir, r.Root)))
		}
	}
	return dirs
}

// MainRoot returns the root of the repository's main work tree, or this one's if it has none.
func (r *Repo) MainRoot() string {
	if path.Base(r.commonDir) != ".git" {
		return r.Root
	}
	return path.Dir(r.commonDir)
}

// ExcludeFile returns the list of what this clone alone ignores.
func (r *Repo) ExcludeFile() string { return r.commonDir + "/info/exclude" }
