package lint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
)

// candidate is a file to lint, or a path that could not be read.
type candidate struct {
	path string
	// certain is false for a file that is linted only if it declares a contract.
	certain bool
	err     error
}

const standardInput = "-"

// Search finds contracts under directories. It follows a link to a directory of the same repository.
type Search struct {
	// Excluded are passed over, however they are spelt. An argument is never excluded.
	Excluded []string
	// Ignored are passed over too, but a link among them stands only for itself. Their directories have no links.
	Ignored []string
	// Top is the directory that no link may leave, or "" for the repository of each argument.
	Top string
}

// Found is the outcome of a [Search].
type Found struct {
	// Paths are the contracts, bases among them.
	Paths []string
	// Aliases are the links to directories that were searched under another name.
	Aliases []string
	// Skipped says of each other link that was not followed why.
	Skipped []error
}

// gather lists each file once, and for each argument the files under it.
func (s Search) gather(args []string) (files []candidate, under [][]int, found Found) {
	skip := slices.Concat(exclusionsOf(s.Excluded, os.Stat), exclusionsOf(s.Ignored, os.Lstat))
	under = make([][]int, len(args))
	seen := map[string]int{}
	cwd, _ := os.Getwd() // Without it, paths are compared as given.
	for i, arg := range args {
		w := walk{Search: s, skip: skip, cwd: cwd, found: &found}
		for _, c := range w.candidates(arg) {
			key := w.absolute(c.path)
			at, again := seen[key]
			if !again {
				at = len(files)
				seen[key] = at
				files = append(files, c)
			}
			files[at].certain = files[at].certain || c.certain
			under[i] = append(under[i], at)
		}
	}
	return files, under, found
}

// Find returns the files that employee-lint would take for contracts, bases among them.
func Find(args []string, excluded ...string) ([]string, error) {
	found, err := Search{Excluded: excluded}.Run(args...)
	return found.Paths, err
}

// Run searches directories, and takes any other argument for a contract.
func (s Search) Run(args ...string) (Found, error) {
	files, _, found := s.gather(args)
	for _, c := range files {
		if !c.certain {
			data, err := contract.ReadFile(c.path)
			if err != nil {
				return Found{}, err
			}
			if !c.isContract(data) {
				continue
			}
		}
		found.Paths = append(found.Paths, c.path)
	}
	return found, nil
}

// MayBeContract reports whether a search looks into a file of some name.
func MayBeContract(name string) bool {
	return slices.Contains([]string{".md", ".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// IsContract reports whether a file that a search looks into could be a contract, or a parent of one.
func IsContract(path string, data []byte) bool {
	return isNamedAsContract(strings.ToLower(filepath.Base(path))) || contract.Declared(data)
}

func isNamedAsContract(name string) bool {
	return name == "employee.md" || strings.HasSuffix(name, ".employee.md")
}

// isContract leaves out a README that opens with a code block. Under any other
// name, that is one of a contract's shapes.
func (c candidate) isContract(data []byte) bool {
	if c.certain {
		return true
	}
	if !contract.Declared(data) {
		return false
	}
	isReadme := strings.HasPrefix(strings.ToLower(filepath.Base(c.path)), "readme")
	return !isReadme || !opensWithCodeBlock(data)
}

// opensWithCodeBlock looks past blank lines, headings and HTML.
func opensWithCodeBlock(data []byte) bool {
	for line := range strings.Lines(string(data)) {
		line = strings.Trim(line, "\ufeff \t\r\n")
		if line != "" && line[0] != '#' && line[0] != '<' {
			return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
		}
	}
	return false
}

// walk is the search under one argument.
type walk struct {
	Search
	skip  exclusions
	cwd   string
	found *Found

	files []candidate
	// searched has the real path of each directory, and links are those to directories that are yet to be followed.
	searched map[string]bool
	links    []string
}

// candidates lists the files under an argument in the order of their names, and then those behind links.
// Links come last, so that a directory with two names is known by its own.
func (w *walk) candidates(arg string) []candidate {
	if info, err := os.Stat(arg); arg == standardInput || err != nil || !info.IsDir() {
		return []candidate{{path: arg, certain: true}}
	}
	start := w.realPath(arg)
	w.searched = map[string]bool{}
	w.enter(arg, start)
	if len(w.links) == 0 {
		return w.files
	}
	top := w.topOf(start)
	for len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		target := w.realPath(link)
		skip := func(why string) {
			w.found.Skipped = append(w.found.Skipped, errors.New(safe.Line(link)+" was not searched, as it is a link "+why))
		}
		switch {
		case w.searched[target]:
			w.found.Aliases = append(w.found.Aliases, link)
		case isWithin(start, target):
			skip("to a directory above it")
		case !isWithin(target, top): // Those of Bazel and Nix lead to huge trees, with copies of the contracts.
			skip("that leads out of " + safe.Line(top) + "; search it by itself, or exclude it")
		case slices.ContainsFunc(w.Ignored, func(ignored string) bool { return isWithin(target, ignored) }):
			skip("into what git ignores")
		default:
			w.enter(link, target)
		}
	}
	return w.files
}

// enter searches a directory, whose real path is target, but for what has been searched.
func (w *walk) enter(dir, target string) {
	// The separator makes the walk enter a link. Failures become candidates, so the walk itself has none.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			w.files = append(w.files, candidate{path: path, certain: true, err: err})
			return nil //nolint:nilerr // It is reported as a candidate.
		}
		name := strings.ToLower(entry.Name())
		isPassedOver := func() bool { return name == ".git" || name == "node_modules" || w.skip.has(path) }
		switch {
		case entry.IsDir():
			below, _ := filepath.Rel(dir, path) // It is below.
			resolved := filepath.Join(target, below)
			if below != "." && (w.searched[resolved] || isPassedOver()) {
				return fs.SkipDir
			}
			w.searched[resolved] = true
		case entry.Type()&fs.ModeSymlink != 0 && leadsToDir(path):
			if !isPassedOver() {
				w.links = append(w.links, path)
			}
		case MayBeContract(name):
			certain := isNamedAsContract(name)
			isFile := entry.Type().IsRegular() || leadsToFile(path, certain)
			if isFile && !w.skip.has(path) {
				w.files = append(w.files, candidate{path: path, certain: certain})
			}
		}
		return nil
	})
}

// topOf returns the directory that links may not leave. Without a repository
// it is the working directory, or the one that is searched if that is elsewhere.
func (w *walk) topOf(start string) string {
	if w.Top != "" {
		return w.realPath(w.Top)
	}
	if found := repo.Find(system.Local(), filepath.ToSlash(start)); found != nil {
		return filepath.FromSlash(found.Root)
	}
	if here := w.realPath("."); isWithin(start, here) {
		return here
	}
	return start
}

func (w *walk) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(w.cwd, path)
}

// realPath does not clean a path first, as ".." after a link leads elsewhere.
func (w *walk) realPath(path string) string {
	if !filepath.IsAbs(path) {
		path = w.cwd + string(filepath.Separator) + path
	}
	return paths.Resolve(path)
}

func isWithin(path, dir string) bool {
	return paths.Within(filepath.ToSlash(path), filepath.ToSlash(dir))
}

func leadsToDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// leadsToFile follows a link. A broken one counts if its name says contract.
func leadsToFile(path string, certain bool) bool {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return certain
	}
	return err != nil || info.Mode().IsRegular()
}

// exclusions are files and directories, however their paths are spelt.
type exclusions []fs.FileInfo

func exclusionsOf(names []string, stat func(string) (fs.FileInfo, error)) exclusions {
	var all exclusions
	for _, name := range names {
		if info, err := stat(name); err == nil { // What is not there needs no excluding.
			all = append(all, info)
		}
	}
	return all
}

// has reports whether a path is one of them, or a link to one.
func (x exclusions) has(path string) bool {
	if len(x) == 0 {
		return false
	}
	info, err := os.Lstat(path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 && !x.hasFile(info) {
		info, err = os.Stat(path)
	}
	return err == nil && x.hasFile(info)
}

func (x exclusions) hasFile(info fs.FileInfo) bool {
	return slices.ContainsFunc(x, func(excluded fs.FileInfo) bool { return os.SameFile(excluded, info) })
}
