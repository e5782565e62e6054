package docpage

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/runtime"
)

// Page is a file and what it should hold.
type Page struct {
	Path string
	// Want is nil for a file that should not exist.
	Want  []byte
	Stale bool
}

// Plan works out the pages under some paths, and writes nothing. One faulty
// page does not hide the others: the pages come back beside the error.
func Plan(paths []string) ([]Page, error) {
	p := planner{staff: map[string]*runtime.Employee{}}
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			p.add(root)
		} else if err := filepath.WalkDir(root+string(filepath.Separator), p.visit); err != nil {
			p.faults = append(p.faults, err)
		}
	}
	if len(p.pages)+len(p.faults) == 0 { // A check of nothing must not pass.
		return nil, fmt.Errorf("%s: %w", strings.Join(paths, ", "), ErrNoMarkers)
	}
	return p.pages, errors.Join(p.faults...)
}

type planner struct {
	staff  map[string]*runtime.Employee
	pages  []Page
	faults []error
}

func (p *planner) visit(path string, entry fs.DirEntry, err error) error {
	switch {
	case err != nil:
		p.faults = append(p.faults, err)
	case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
		return fs.SkipDir
	case !entry.IsDir() && slices.Contains([]string{".md", ".markdown", ".mdx"}, strings.ToLower(filepath.Ext(path))):
		p.add(path)
	}
	return nil
}

func (p *planner) add(path string) {
	have, err := os.ReadFile(path)
	if err != nil {
		p.faults = append(p.faults, err)
		return
	}
	want, err := Refresh(have, func(contract string) (*runtime.Employee, error) { return p.load(path, contract) })
	switch {
	case errors.Is(err, ErrNoMarkers):
	case err != nil:
		p.faults = append(p.faults, fmt.Errorf("%s: %w", path, err))
	default:
		p.pages = append(p.pages, Page{path, want, !bytes.Equal(have, want)})
	}
}

func (p *planner) load(page, contract string) (emp *runtime.Employee, err error) {
	if !filepath.IsAbs(contract) {
		if target, err := filepath.EvalSymlinks(page); err == nil {
			page = target
		}
		contract = filepath.Join(filepath.Dir(page), filepath.FromSlash(contract))
	}
	if filepath.Clean(page) == contract {
		return nil, errors.New("a page cannot be its own contract: the prompt would contain itself")
	}
	emp = p.staff[contract]
	if emp == nil {
		emp, err = runtime.Options{Model: runtime.WordsOnly}.Load(contract)
		p.staff[contract] = emp
	}
	return emp, err
}
