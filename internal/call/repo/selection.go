package repo

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/call/paths"
)

// The steps for listing a file, for looking at it, and for reading and matching an ignore rule.
const (
	stepsForEntry = 150
	stepsForFile  = 2000
	stepsForRule  = 300
)

// Selection is the files that a command such as git clean or git restore acts on, by their state.
type Selection struct {
	// Dir is where the command runs.
	Dir string
	// All takes a file in any state. Modified takes a tracked one that differs from the index.
	All, Modified bool
	// Untracked takes the other files that are not ignored, and Ignored those that are.
	Untracked, Ignored bool
	// SparesDirs leaves alone the directories below Dir in which nothing is tracked.
	SparesDirs bool
	// Excludes are more ignore rules. With both Untracked and Ignored, they are the only ones.
	Excludes []string
}

// FirstSelected returns a file that is wanted and selected, or "". It looks at and
// below a target, which is spelt as [paths.Normal] has it.
func (r *Repo) FirstSelected(s Selection, target string, meter *effort.Meter, wants func(file string) bool) string {
	rest, below := paths.Below(target, paths.Normal(r.Root))
	if !below {
		return ""
	}
	if r.index == nil {
		r.index = new(r.Index())
	}
	w := search{repo: r, index: *r.index, takes: s, meter: meter, wants: wants}
	w.excludes = withLines(nil, strings.Join(s.Excludes, "\n"), r.Root)
	return w.inDir(r.Root, strings.Split(rest, "/"), r.IgnoresAbove(r.Root), false)
}

// search goes down from the root, as what becomes of a file depends on each directory above it.
type search struct {
	repo     *Repo
	index    Index
	takes    Selection
	excludes Ignores
	meter    *effort.Meter
	wants    func(file string) bool
}

// inDir follows the names of a route, and past its end looks at everything.
func (w *search) inDir(dir string, route []string, rules Ignores, isIgnored bool) string {
	entries, _ := w.repo.system.Files.ReadDir(dir) // What we may not list, neither may git.
	w.meter.SpendEach(len(entries), stepsForEntry)
	if len(route) > 0 { // The index has a name as the disk spells it, which may be in another case.
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return paths.Normal(entry.Name()) != route[0] })
		route = route[1:]
	}
	rules = w.repo.Entering(rules, dir)
	if w.takes.Untracked && w.takes.Ignored {
		rules = nil
	}
	inForce := slices.Concat(rules, w.excludes)
	for _, entry := range entries {
		if !w.meter.Spend(stepsForFile + stepsForRule*len(inForce)) {
			return ""
		}
		file := path.Join(dir, entry.Name())
		info, err := w.repo.system.Files.Lstat(file)
		if err != nil || entry.Name() == ".git" {
			continue
		}
		ignored := isIgnored || inForce.Has(file, info.IsDir())
		switch {
		case !info.IsDir():
			if w.wants(file) && w.selects(file, info, ignored) {
				return file
			}
		case w.enters(file, ignored):
			if found := w.inDir(file, route, rules, ignored); found != "" {
				return found
			}
		}
	}
	return ""
}

func (w *search) enters(dir string, ignored bool) bool {
	if w.repo.system.Exists(dir + "/.git") { // Git leaves another repository alone.
		return false
	}
	// For ignored files alone, git does enter such a directory, unless all in it is ignored.
	seeksIgnored := !w.takes.Untracked && !ignored
	if !w.takes.SparesDirs || seeksIgnored || w.index == nil || paths.Within(w.takes.Dir, dir) {
		return true
	}
	name, _ := paths.Below(dir, w.repo.Root)
	return w.meter.Spend(len(w.index)) && w.index.tracksBelow(name)
}

func (w *search) selects(file string, info fs.FileInfo, ignored bool) bool {
	name, _ := paths.Below(file, w.repo.Root)
	isLoose := w.takes.Untracked && !ignored
	if !w.takes.Untracked {
		isLoose = w.takes.Ignored && ignored
	}
	switch {
	case w.takes.All:
		return true
	case w.index == nil: // It may be in any state.
		return w.takes.Modified || isLoose
	case !w.index.Tracks(name):
		return isLoose
	case !w.takes.Modified || w.index.Unchanged(name, info):
		return false
	}
	// A file that was only touched or copied has another time, and the same content.
	read := w.repo.system.ReadText
	if info.Mode()&fs.ModeSymlink != 0 {
		read = w.repo.system.Files.ReadLink
	}
	content, err := read(file)
	return err != nil || !w.meter.SpendEach(len(content), 4) || !w.index.hasContent(name, content)
}
