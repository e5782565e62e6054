package lint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// candidate is a file to lint, or a path that could not be read.
type candidate struct {
	path string
	// certain is false for a file that is linted only if it declares a contract.
	certain bool
	err     error
}

const standardInput = "-"

// candidates lists the files under one argument, in the order of their names.
func candidates(arg string) []candidate {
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
			if (name == ".git" || name == "node_modules") && filepath.Clean(path) != filepath.Clean(arg) {
				return fs.SkipDir
			}
			return nil
		}
		certain := name == "employee.md" || strings.HasSuffix(name, ".employee.md")
		switch filepath.Ext(name) {
		case ".md", ".yaml", ".yml", ".json":
			if entry.Type().IsRegular() || leadsToFile(path, certain) {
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
