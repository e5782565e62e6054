package act

import (
	"fmt"
	"path"
	"slices"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/tree"
	"github.com/employee/employee/internal/call/unknown"
)

// startSearch forgets the walks of the deed before, which looked for other files.
func (c *Call) startSearch() {
	if c.walker != nil {
		c.walker.StartSearch()
		clear(c.emptyWalks)
	}
}

// eachBelow yields the files on disk that are of the place, and that a tree or a vague path stands for.
func (f *Files) eachBelow(c *Call, files call.Files, access Access, yield func(Hit) bool) bool {
	if !c.spend(2, stepsForMention) {
		return false
	}
	whole := paths.Clean(files.Path)
	root := whole
	if unknown.In(whole) {
		root = path.Dir(unknown.Start(whole) + "x")
	}
	_, listed := c.facts.Listing(files.Path)
	// inside is the directory of the place that the walk is in, if it is in one.
	inside := ""
	if f.has(c, root) == yes {
		inside = root
	}
	isOfPlace := func(p string) bool {
		if inside != "" && paths.Within(p, inside) {
			return f.Place.has(c, paths.Normal(p)) == yes || inside == root
		}
		return f.Place.is(c, paths.Normal(p))
	}
	if inside == "" && !slices.ContainsFunc(c.spell(root), func(dir string) bool { return f.Place.mayBeBelow(c, dir) }) {
		return true
	}
	if c.walker == nil {
		c.walker, c.emptyWalks = tree.NewWalker(c.facts.System, c.facts.Effort), map[string]bool{}
	}
	key := walkKey(files, access)
	if c.emptyWalks[key] {
		return true
	}
	isEmpty := true
	goOn := true
	complete := c.walker.Do(tree.Walk{
		Root: root, Filter: files.Filter, OnlyChanged: access == Commit,
		Enters: func(dir string) bool {
			if inside != "" && paths.Within(dir, inside) {
				return true
			}
			if f.Place.is(c, paths.Normal(dir)) {
				inside = dir
				return true
			}
			return f.Place.mayBeBelow(c, paths.Normal(dir))
		},
		Wants: func(file string) bool {
			switch {
			case !isOfPlace(file):
				return false
			case root == whole || listed: // A listing's filter says what it takes more exactly than its path does.
				return true
			}
			return unknown.CouldBe(whole, file) || files.Tree && unknown.CouldBe(whole+"/"+unknown.Mark, file)
		},
		Take: func(file string) bool {
			hit := fileHit(c, access.verb(), file, files.Unsure || root != whole && !listed && !files.Tree)
			hit.What += ", among the files below " + c.show(root+"/.")
			hit.Advice = adviceOnTrees[access]
			isEmpty = false
			goOn = yield(hit)
			return goOn
		},
	})
	if complete && isEmpty && key != "" {
		c.emptyWalks[key] = true
	}
	if !complete && goOn && !c.facts.Effort.IsEmpty() {
		what := fmt.Sprintf("%s files below %s, with more than %d to look through", access.verb(), c.show(root), tree.MaxEntries)
		return yield(Hit{Path: root + "/" + unknown.Mark, Unsure: true, What: what, Advice: adviceOnTrees[access]})
	}
	return goOn
}

// walkKey is the same for two walks that take the same files. It is "" for a long
// filter, as spelling that out for each of a command's paths would take quadratic time.
func walkKey(files call.Files, access Access) string {
	const mostGlobs = 32
	if len(files.Filter.Include)+len(files.Filter.Exclude) > mostGlobs {
		return ""
	}
	return fmt.Sprintf("%d %#v", access, files)
}

var adviceOnTrees = map[Access]string{
	Read:   "Name a narrower directory, or leave that file out with --exclude, --include or a glob.",
	Commit: "Add the files by name, or put that one in .gitignore.",
	Delete: "Name only the files that are meant.",
}
