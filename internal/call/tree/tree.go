// Package tree finds the files that a program really takes from a directory.
package tree

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/match/glob"
)

// MaxEntries bounds the directory entries that are listed for one request.
const MaxEntries = 200_000

// maxVisits bounds the entries that one search looks at, as it may walk a tree many times.
const maxVisits = 5 * MaxEntries

// The steps that a walk takes.
const (
	stepsForWalk  = 10_000
	stepsForEntry = 150
	// These two are for reading an ignore rule, and for matching it.
	stepsForRule  = 300
	stepsForMatch = 40
	// usualName is the length that a name is taken to have.
	usualName = 8
)

// Walker remembers what it has listed, and so serves one request.
type Walker struct {
	system  system.System
	listed  map[string][]fs.DirEntry
	entries int
	visits  int
	meter   *effort.Meter
	indexes map[string]repo.Index
}

// NewWalker returns a walker that has listed nothing yet.
func NewWalker(sys system.System, meter *effort.Meter) *Walker {
	return &Walker{system: sys, meter: meter, listed: map[string][]fs.DirEntry{}, indexes: map[string]repo.Index{}}
}

// StartSearch gives the walks that follow a bound of their own.
func (w *Walker) StartSearch() { w.visits = 0 }

// Walk is one pass over a directory.
type Walk struct {
	// Root is clean.
	Root   string
	Filter program.Filter
	// OnlyChanged leaves out the files that git has as they are.
	OnlyChanged bool
	// Enters says whether to look inside a directory that the filter lets through.
	Enters func(dir string) bool
	// Wants is asked before the costlier checks of a file.
	Wants func(file string) bool
	// Take gets each file that is wanted and taken, and says whether to go on.
	Take func(file string) bool

	repo    *repo.Repo
	stopped bool
	// filterSteps is what the filter takes for each byte of a name.
	filterSteps int
}

// Do reports whether it saw all that it had to.
func (w *Walker) Do(walk Walk) (complete bool) {
	globs := slices.Concat(walk.Filter.Include, walk.Filter.Exclude)
	if !w.meter.Spend(stepsForWalk + stepsForEntry*len(globs)) {
		return false
	}
	for _, pattern := range globs {
		walk.filterSteps += glob.Steps(pattern)
	}
	var ignores repo.Ignores
	if walk.Filter.SkipsIgnored || walk.Filter.OnlyTracked || walk.OnlyChanged {
		walk.repo = repo.Find(w.system, walk.Root)
	}
	if walk.repo != nil && walk.Filter.SkipsIgnored {
		ignores = walk.repo.IgnoresAbove(walk.Root)
		w.meter.SpendEach(len(ignores), stepsForRule)
	}
	return w.descend(&walk, walk.Root, ignores)
}

func (w *Walker) descend(walk *Walk, dir string, ignores repo.Ignores) (complete bool) {
	entries, listed := w.list(dir)
	w.visits += len(entries)
	if !listed || w.visits > maxVisits {
		return false
	}
	hasIgnoreFile := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".gitignore" })
	if hasIgnoreFile && walk.repo != nil && walk.Filter.SkipsIgnored {
		ignores = walk.repo.Entering(ignores, dir)
		w.meter.SpendEach(len(ignores), stepsForRule)
	}
	if !w.meter.SpendEach(len(entries), stepsForEntry+usualName*walk.filterSteps) {
		return false
	}
	// Of the ignore rules, only a directory and a wanted file are asked.
	affordsIgnores := func() bool { return w.meter.SpendEach(len(ignores), stepsForMatch) }
	prefix := strings.TrimSuffix(dir, "/") + "/"
	for _, entry := range entries {
		p := prefix + entry.Name()
		switch {
		case walk.stopped:
			return true
		case w.meter.IsEmpty():
			return false
		case entry.Name() == ".git" && walk.repo != nil:
		case !entry.IsDir() || entry.Name() == ".git": // Git's own files are many, and count as one.
			if walk.Wants(p) && affordsIgnores() && w.takes(walk, p, ignores) {
				walk.stopped = !walk.Take(p)
			}
		case walk.Filter.Shallow || walk.leavesOut(p, true) || !affordsIgnores() || ignores.Has(p, true) || !walk.Enters(p):
		case !w.descend(walk, p, ignores):
			return false
		}
	}
	return true
}

func (w *Walker) list(dir string) (entries []fs.DirEntry, listed bool) {
	entries, listed = w.listed[dir]
	if listed || w.entries > MaxEntries {
		return entries, listed
	}
	entries, _ = w.system.Files.ReadDir(dir) // What we may not list, neither may the program.
	w.listed[dir] = entries
	w.entries += len(entries)
	return entries, true
}

func (walk *Walk) leavesOut(p string, isDir bool) bool {
	// A glob that names a hidden file overrides the skipping of those.
	isHidden := walk.Filter.SkipsHidden && path.Base(p)[0] == '.' && !walk.includes(p)
	return isHidden || slices.ContainsFunc(walk.Filter.Exclude, func(glob string) bool {
		glob, onlyDirs := strings.CutSuffix(glob, "/")
		matches, _ := walk.match(glob, p)
		return matches && (isDir || !onlyDirs)
	})
}

// includes takes a glob that cannot be read to match, so that no file is missed.
func (walk *Walk) includes(p string) bool {
	return slices.ContainsFunc(walk.Filter.Include, func(glob string) bool {
		matches, readable := walk.match(glob, p)
		if !matches && strings.Contains(glob, "/") { // Programs differ on where such a glob starts.
			matches, _ = walk.match("**/"+strings.TrimLeft(glob, "./"), p)
		}
		return matches || !readable
	})
}

// match reads a glob as .gitignore does: with a slash it is for a path from the root, and else for a name.
func (walk *Walk) match(pattern, p string) (matches, readable bool) {
	if !glob.IsTractable(pattern) {
		return false, false
	}
	subject := path.Base(p)
	if strings.Contains(pattern, "/") {
		subject, _ = paths.Below(p, walk.Root)
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	}
	matches, err := doublestar.Match(pattern, subject)
	return matches, err == nil && !unknown.In(pattern)
}

func (w *Walker) takes(walk *Walk, file string, ignores repo.Ignores) bool {
	if walk.leavesOut(file, false) || len(walk.Filter.Include) > 0 && !walk.includes(file) {
		return false
	}
	if walk.repo == nil {
		return true
	}
	ignored := ignores.Has(file, false)
	if !walk.Filter.OnlyTracked && !walk.OnlyChanged {
		return !ignored
	}
	index := w.indexOf(walk.repo)
	name, _ := paths.Below(file, walk.repo.Root)
	switch {
	case index == nil:
		return !ignored
	case !index.Tracks(name):
		return !ignored && !walk.Filter.OnlyTracked
	case walk.OnlyChanged:
		info, err := w.system.Files.Lstat(file)
		return err != nil || !index.Unchanged(name, info)
	}
	return true
}

func (w *Walker) indexOf(r *repo.Repo) repo.Index {
	index, read := w.indexes[r.Root]
	if !read {
		index = r.Index()
		w.indexes[r.Root] = index
	}
	return index
}
