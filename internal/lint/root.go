package lint

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/policy"
)

// checkRoot reports whether the root is there. It warns of paths that were written for
// another directory than the one that they go by, where they would match nothing.
func (r *reviewer) checkRoot() bool {
	c := r.contract
	if stated := c.Field("enforcement.root"); stated != nil {
		if info, err := os.Stat(policy.RootOf(c, c)); err != nil || !info.IsDir() {
			r.found = append(r.found, diagnosticAt(c, stated, contract.Error, "never-matches", "is no directory", "write it from this file's directory"))
			return false
		}
	}
	if c.Enforcement.Base { // Its paths go by its agents' roots.
		return true
	}
	for _, layer := range c.Layers() {
		if layer.Enforcement.Root == "" {
			r.checkPathsOf(layer)
		}
	}
	return true
}

func (r *reviewer) checkPathsOf(layer *contract.Contract) {
	dir, root := filepath.Dir(r.contract.Path), policy.RootOf(r.contract, layer)
	// others are where the author may have had in mind.
	others := slices.DeleteFunc([]string{r.places.topOf(dir), filepath.Dir(layer.Path)}, func(other string) bool { return other == "" || other == root })
	if len(others) == 0 {
		return
	}
	check := func(field, glob string) {
		if r.places.matches(root, glob) {
			return
		}
		at := slices.IndexFunc(others, func(other string) bool { return r.places.matches(other, glob) })
		if at < 0 {
			return
		}
		meant := asRootOf(layer, others[at])
		v, message := layer.Field(field), "matches no file from this contract's directory, but does from the repository's"
		hint := "set enforcement.root to " + meant + ", or to " + asRootOf(layer, dir) + " if this directory is meant"
		if layer != r.contract {
			v = r.contract.Field("spec.extends")
			message = "brings in " + safe.Quote(glob) + " on " + r.placeOf(layer, field) + ", which matches no file from this agent's root"
			hint = "set enforcement.root to " + meant + " in that file, where it has matches"
		}
		r.warn(v, "narrow-gate", message, hint)
	}
	for i, g := range layer.Enforcement.Gates {
		for n, glob := range g.Paths {
			if !strings.HasPrefix(glob, "!") {
				check(fmt.Sprintf("enforcement.gates[%d].paths[%d]", i, n), glob)
			}
		}
	}
	for _, spelling := range policy.Spellings(layer) {
		for _, a := range r.meanings.Read(spelling.Text).Acts {
			for _, names := range a.RootedGlobs() {
				if len(names) > 0 && !strings.ContainsAny(names[0], "*?") {
					check(spelling.Field(), strings.Join(names, "/"))
				}
			}
		}
	}
}

// asRootOf spells a directory as a file's root, which is read from where the file's links lead.
func asRootOf(c *contract.Contract, dir string) string {
	root, _ := filepath.Rel(filepath.Dir(paths.Resolve(c.Path)), paths.Resolve(dir)) // Both are absolute.
	return filepath.ToSlash(root)
}

// places remembers what was found on disk, as the agents of one directory ask alike. It is safe for concurrent use.
type places struct {
	// tops has a string for each directory, and matched a bool for each directory and glob.
	tops, matched sync.Map
}

// topOf returns the root of the git work tree that a directory is in, or "".
func (p *places) topOf(dir string) string {
	if known, isKnown := p.tops.Load(dir); isKnown {
		return known.(string)
	}
	top := ""
	if found := repo.Find(system.Local(), filepath.ToSlash(dir)); found != nil {
		top = filepath.FromSlash(found.Root)
	}
	p.tops.Store(dir, top)
	return top
}

// matches reports whether a glob has a match under a directory, as far as a short search goes.
func (p *places) matches(dir, glob string) bool {
	key := [2]string{dir, glob}
	if known, isKnown := p.matched.Load(key); isKnown {
		return known.(bool)
	}
	errFound := errors.New("found")
	files := &boundedFS{FS: os.DirFS(dir), left: 2000}
	err := doublestar.GlobWalk(files, path.Clean(glob), func(string, fs.DirEntry) error { return errFound }, doublestar.WithNoFollow())
	p.matched.Store(key, errors.Is(err, errFound))
	return errors.Is(err, errFound)
}

// boundedFS lists only so many directories, and none of git's or npm's.
type boundedFS struct {
	fs.FS
	left int
}

func (b *boundedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	b.left--
	if base := path.Base(name); b.left < 0 || base == ".git" || base == "node_modules" {
		return nil, nil
	}
	return fs.ReadDir(b.FS, name)
}
