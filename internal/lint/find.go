package lint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
)

// candidate is a file to lint, or a path that could not be read.
type candidate struct {
	path string
	// certain is false for a file that is linted only if it declares a contract.
	certain bool
	err     error
}

const standardInput = "-"

// gather lists each file once, and for each argument the files under it. A search
// passes over the excluded paths, but an argument is never excluded.
func gather(args []string, excluded ...string) (files []candidate, under [][]int) {
	skip := exclusionsOf(excluded)
	under = make([][]int, len(args))
	seen := map[string]int{}
	cwd, _ := os.Getwd() // Without it, paths are compared as given.
	for i, arg := range args {
		for _, c := range candidates(arg, skip) {
			key := filepath.Clean(c.path)
			if !filepath.IsAbs(key) {
				key = filepath.Join(cwd, key)
			}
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
	return files, under
}

// Find returns the files that employee-lint would take for contracts, bases among them.
func Find(args []string, excluded ...string) ([]string, error) {
	var paths []string
	files, _ := gather(args, excluded...)
	for _, c := range files {
		if !c.certain {
			data, err := contract.ReadFile(c.path)
			if err != nil {
				return nil, err
			}
			if !c.isContract(data) {
				continue
			}
		}
		paths = append(paths, c.path)
	}
	return paths, nil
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

// candidates lists the files under one argument, in the order of their names.
func candidates(arg string, skip exclusions) []candidate {
	if info, err := os.Stat(arg); arg == standardInput || err != nil || !info.IsDir() {
		return []candidate{{path: arg, certain: true}}
	}
	var found []candidate
	// The separator makes the walk enter an argument that is a link. Failures
	// become candidates, so the walk itself has none.
	_ = filepath.WalkDir(arg+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			found = append(found, candidate{path: path, certain: true, err: err})
			return nil //nolint:nilerr // It is reported as a candidate.
		}
		name := strings.ToLower(entry.Name())
		if entry.IsDir() {
			ignored := name == ".git" || name == "node_modules" || skip.has(path)
			if ignored && filepath.Clean(path) != filepath.Clean(arg) {
				return fs.SkipDir
			}
			return nil
		}
		if MayBeContract(name) {
			certain := isNamedAsContract(name)
			isFile := entry.Type().IsRegular() || leadsToFile(path, certain)
			if isFile && !skip.has(path) {
				found = append(found, candidate{path: path, certain: certain})
			}
		}
		return nil
	})
	return found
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

func exclusionsOf(paths []string) exclusions {
	var all exclusions
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil { // What is not there needs no excluding.
			all = append(all, info)
		}
	}
	return all
}

func (x exclusions) has(path string) bool {
	if len(x) == 0 {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(x, func(excluded fs.FileInfo) bool { return os.SameFile(excluded, info) })
}
