package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/docs/docpage"
	"github.com/employee/employee/internal/docs/htmlpage"
	"github.com/employee/employee/runtime"
)

// Plan works out the directory's files, and writes nothing. The page of an
// agent that has left is to be deleted. Files that we did not write stay.
func Plan(dir string, contracts []string) ([]docpage.Page, error) {
	staff, err := loadAgents(contracts)
	if err != nil {
		return nil, err
	}
	wanted, err := render(dir, staff)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	names := slices.Collect(maps.Keys(wanted))
	for _, entry := range entries {
		if wanted[entry.Name()] == nil && entry.Type().IsRegular() && filepath.Ext(entry.Name()) == ".html" {
			names = append(names, entry.Name())
		}
	}
	slices.Sort(names)

	var pages []docpage.Page
	for _, name := range names {
		path := filepath.Join(dir, name)
		have, err := os.ReadFile(path)
		kind := htmlpage.KindOf(have)
		isOurs := kind == htmlpage.Index || kind == htmlpage.Agent
		switch want := wanted[name]; {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return nil, err
		case want != nil && err == nil && !isOurs:
			return nil, fmt.Errorf("%s %s, and would be overwritten; move it or choose another directory", path, kind.Origin())
		case want != nil || kind == htmlpage.Agent:
			pages = append(pages, docpage.Page{Path: path, Want: want, Stale: !bytes.Equal(have, want)})
		}
	}
	return pages, nil
}

// loadAgents passes over bases, which are no agents.
func loadAgents(paths []string) ([]*runtime.Employee, error) {
	var staff []*runtime.Employee
	var faults []error
	var loader contract.Loader
	for _, path := range paths {
		c, err := loader.Load(path)
		if err != nil {
			faults = append(faults, err)
			continue
		}
		if c.Enforcement.Base {
			continue
		}
		emp, err := runtime.Options{Model: runtime.WordsOnly}.New(c)
		staff, faults = append(staff, emp), append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	switch {
	case len(paths) == 0:
		return nil, errors.New("no contract found")
	case len(staff) == 0:
		return nil, errors.New("no agent found, only bases; name the contracts that extend them")
	}
	return staff, nil
}
