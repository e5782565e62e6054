package hook

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/policy"
)

// Disabled returns an error if the settings that count most turn all hooks off, or if the host does not read ours.
func (i Installation) Disabled() error {
	if tree := i.repository(); i.Host.ReadsOnlyRoot && tree != nil && tree.Root != filepath.ToSlash(i.Dir) {
		return fmt.Errorf("nothing is enforced yet: %s reads hooks only at the root of a repository; install with --project %s", i.Host.Name, quote(tree.Root))
	}
	key, off := i.Host.OffKey, i.Host.OffValue
	if key == "" {
		return nil
	}
	var files []string
	for _, name := range i.Host.OffFiles {
		files = append(files, filepath.Join(i.Dir, name))
	}
	files = append(files, strings.TrimSuffix(i.Path(), ".json")+".local.json", i.Path(), i.Host.UserSettings())
	if places := i.personal(); len(places) > 1 { // The first is local, at the repository's root.
		files = slices.Insert(files, 1, places[0].path)
	}
	for _, path := range files {
		s, err := readSettings(path, true)
		if err != nil {
			continue // The host cannot read it either.
		}
		if value := gjson.Get(compact(s.root), key); value.Raw == off {
			return fmt.Errorf("nothing is enforced yet: %s has %s set to %s", path, key, off)
		} else if value.Exists() {
			break
		}
	}
	return nil
}

// Unreached returns an error if a gate's paths all lie outside the project, as
// they do when a contract elsewhere was written as if it were here.
func (i Installation) Unreached(c *contract.Contract) error {
	project, err := filepath.Abs(i.Dir)
	if err != nil {
		return err
	}
	project = filepath.ToSlash(paths.Resolve(project))
	for _, layer := range c.Layers() {
		root := policy.RootOf(c, layer)
		reachesProject := func(glob string) bool {
			base, _ := doublestar.SplitPattern(glob)
			base = filepath.ToSlash(paths.Resolve(paths.Join(filepath.ToSlash(root), base)))
			overlaps := paths.Within(base, project) || paths.Within(project, base)
			return overlaps && !strings.HasPrefix(glob, "!")
		}
		for _, g := range layer.Enforcement.Gates {
			if len(g.Paths) > 0 && !slices.ContainsFunc(g.Paths, reachesProject) {
				return fmt.Errorf("the gate %s reads no file of this project: its paths are relative to the contract, in %s; set enforcement.root", safe.Quote(g.ID), root)
			}
		}
	}
	return nil
}
