package cli

import (
	"os"
	"path/filepath"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/diff"
	"github.com/employee/employee/internal/lint"
)

// searchedTree is one side of a comparison, with what its search said of links.
type searchedTree struct {
	diff.Tree
	search  lint.Search
	aliases []string
	skipped []error

	loader *contract.Loader
	loaded map[string]bool
}

// treeOf loads the contracts under a directory, or the one in a file.
func treeOf(path string, search lint.Search) (searchedTree, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return searchedTree{}, err
	}
	found, err := search.Run(path)
	tree := searchedTree{search: search, aliases: found.Aliases, skipped: found.Skipped, loader: &contract.Loader{}, loaded: map[string]bool{}}
	tree.Dir = path
	if !isDir(path) {
		tree.Dir = filepath.Dir(path)
	}
	tree.load(found.Paths...)
	return tree, err
}

// load adds the files that the tree does not have yet.
func (t *searchedTree) load(files ...string) {
	for _, file := range files {
		if t.loaded[file] {
			continue
		}
		t.loaded[file] = true
		relative, _ := filepath.Rel(t.Dir, file) // It is below.
		c, err := t.loader.Load(file)
		t.Files = append(t.Files, diff.File{Path: filepath.ToSlash(relative), Contract: c, Err: err})
	}
}

// targetOf returns where a path of the tree leads, in terms that mean the same on both sides.
func (t *searchedTree) targetOf(name string) string {
	target, _ := filepath.Rel(paths.Resolve(t.Dir), paths.Resolve(filepath.Join(t.Dir, name))) // On another drive it is "".
	return target
}

// align adds what a search passed over, but an agent may still be started with.
func align(before, after *searchedTree) error {
	// A second name for a directory counts once it leads elsewhere, as its agents then have other contracts.
	for _, link := range before.aliases {
		name, _ := filepath.Rel(before.Dir, link) // It is below.
		if !isDir(filepath.Join(after.Dir, name)) || before.targetOf(name) == after.targetOf(name) {
			continue
		}
		found, err := before.search.Run(link)
		if err != nil {
			return err
		}
		before.load(found.Paths...)
	}
	// A contract that is still on disk was not removed, though git now ignores it or it is behind a link.
	for _, was := range before.Files {
		file := filepath.Join(after.Dir, filepath.FromSlash(was.Path))
		if after.loaded[file] {
			continue
		}
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if data, err := contract.ReadFile(file); err != nil || lint.IsContract(file, data) {
			after.load(file)
		}
	}
	return nil
}
