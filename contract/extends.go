package contract

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
)

// The limits of inheritance. A contract and all its parents together are also held to [MaxSize].
const (
	// MaxDepth is how many generations may stand above a contract.
	MaxDepth = 8
	// MaxLayers is how many files a contract may consist of, with its own.
	MaxLayers = 32
)

const extendsField = "spec.extends"

// Layers returns the contract, and then all that it extends, each once and before
// its own parents. Every one of them binds the agent. The slice is for reading.
func (c *Contract) Layers() []*Contract { return append([]*Contract{c}, c.ancestors...) }

// Ancestors returns the [Contract.Layers] but for the contract itself.
func (c *Contract) Ancestors() []*Contract { return c.ancestors }

// NameOf returns the path of one of the layers from the contract's own directory, with forward slashes.
func (c *Contract) NameOf(layer *Contract) string {
	relative, err := filepath.Rel(filepath.Dir(c.Path), layer.Path)
	if err != nil { // It is on another drive.
		return filepath.ToSlash(layer.Path)
	}
	return filepath.ToSlash(relative)
}

// descent is one file on the way from a contract up to its parents.
type descent struct {
	loader *Loader
	// path is absolute. target is where its links lead, and is set for a parent.
	path, target string
	child        *descent
	// abort is a fault that depends on the way by which a file was reached, so nothing may be kept of it.
	abort *abort

	parents       []string
	invalidParent *InvalidError
}

// abort is reported in each file on the way back, as far as the one at which it began.
type abort struct {
	began         *descent
	message, hint string
}

// inherit loads the parents that a contract names. Without a descent there is no file to start from.
func (d *descent) inherit(f *findings, c *Contract) {
	names := c.Field(extendsField)
	if names == nil || names.Kind != Array || len(names.Items) == 0 {
		return
	}
	if d == nil {
		f.at(names, Error, "extends", "cannot be followed, as the contract was not read from a file", "use Load, or a Loader")
		return
	}
	if d.child == nil {
		d.loader.mu.Lock()
		defer d.loader.mu.Unlock()
	}
	for _, name := range each(names) {
		parent := d.parentAt(f, name)
		if d.abort != nil {
			f.at(name, Error, "extends", d.abort.message, d.abort.hint)
			return
		}
		if parent == nil {
			continue
		}
		c.adopt(parent)
		if excess := c.excess(); excess != "" {
			f.at(name, Error, "limit", excess, "merge some of the bases")
			return
		}
	}
}

// adopt moves a file that is reached twice to its later place, behind all that extend it.
func (c *Contract) adopt(parent *Contract) {
	layers := parent.Layers()
	c.ancestors = slices.DeleteFunc(c.ancestors, func(known *Contract) bool { return slices.Contains(layers, known) })
	c.ancestors = append(c.ancestors, layers...)
	c.depth = max(c.depth, parent.depth+1)
}

var tooManyGenerations = fmt.Sprintf("has more than %d generations of parents, which is the limit", MaxDepth)

// excess says which limit the contract and its parents pass, or is "".
func (c *Contract) excess() string {
	size := c.size
	for _, ancestor := range c.ancestors {
		size += ancestor.size
	}
	switch {
	case c.depth > MaxDepth:
		return tooManyGenerations
	case len(c.ancestors) >= MaxLayers:
		return fmt.Sprintf("makes it more than %d files, which is the limit", MaxLayers)
	case size > MaxSize:
		return "makes it larger than 2 MiB with its parents, which is the limit"
	}
	return ""
}

// parentAt returns the contract that a value names, or nil after noting why there is none.
func (d *descent) parentAt(f *findings, name *Value) *Contract {
	if name.Kind != String || f.faulty[name] || !checkParentName(f, name) {
		return nil
	}
	at := d.loader.locate(d.path, name.Text)
	var report *Report
	err := at.err
	if err == nil {
		report, err = d.load(at)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.at(name, Error, "extends", "names "+safe.Quote(name.Text)+", and there is no such file", "write its path from this file's directory")
	case err != nil:
		f.at(name, Error, "extends", "names a file that cannot be read: "+causeOf(err), "")
	case report != nil:
		d.parents = append(d.parents, at.path)
		if report.Contract == nil {
			d.invalidParent = cmp.Or(d.invalidParent, report.fault(at.path))
		}
		return report.Contract
	}
	return nil
}

func causeOf(err error) string {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return inPath.Err.Error()
	}
	return err.Error()
}

func hasParentExtension(name string) bool {
	return slices.Contains([]string{".md", ".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

func checkParentName(f *findings, name *Value) bool {
	switch {
	case strings.Contains(name.Text, "://"):
		f.at(name, Error, "extends", "is a URL, and nothing is ever fetched", "keep a copy in the repository, and name that file")
	case !hasParentExtension(name.Text):
		f.at(name, Error, "extends", "is not the name of a file, so nothing would be inherited", "name a .md, .yaml, .yml or .json file, or delete it")
	case strings.Contains(name.Text, `\`):
		f.at(name, Error, "extends", "has a backslash, which only Windows reads", "write it with forward slashes")
	default:
		return true
	}
	return false
}

// load returns the report on a parent, or nil if it has set an abort.
func (d *descent) load(at location) (*Report, error) {
	if report := d.loader.byTarget[at.target]; report != nil {
		return report, nil
	}
	d.abort = d.abortAt(at.target)
	if d.abort != nil {
		return nil, nil
	}
	data, err := d.loader.read(at.path)
	if err != nil {
		return nil, err
	}
	above := &descent{loader: d.loader, path: at.path, target: at.target, child: d}
	report := new(validate(data, d.loader.now(), above))
	switch {
	case above.abort == nil:
		d.loader.byTarget[at.target] = report
	case above.abort.began != above:
		d.abort = above.abort
		return nil, nil
	}
	return report, nil
}

// abortAt returns why a file cannot be the next parent, or nil.
func (d *descent) abortAt(target string) *abort {
	depth, first := 0, d
	for step := d; step != nil; step = step.child {
		if step.target == "" {
			step.target, _ = filepath.EvalSymlinks(step.path) // What is not on disk is in no cycle.
		}
		if step.target == target {
			return &abort{step, "leads back to this file, in a cycle", "put the shared rules in a base that extends neither"}
		}
		depth, first = depth+1, step
	}
	if depth > MaxDepth {
		return &abort{first, tooManyGenerations, "merge some of the bases"}
	}
	return nil
}

// reference is a parent as the files of one directory name it.
type reference struct{ dir, name string }

// location is a parent's path, and where its links lead.
type location struct {
	path, target string
	err          error
}

// locate finds a parent from the directory that a file is really in. If that file is
// a link, its author did not write the name for the directory of the link.
func (l *Loader) locate(from, name string) location {
	if l.located == nil {
		l.located, l.byTarget = map[reference]location{}, map[string]*Report{}
	}
	if info, err := os.Lstat(from); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		target, err := filepath.EvalSymlinks(from)
		if err == nil {
			return locationOf(filepath.Dir(from), filepath.Dir(target), name)
		}
	}
	ref := reference{filepath.Dir(from), strings.Clone(name)}
	at, isKnown := l.located[ref]
	if !isKnown {
		at = locationOf(ref.dir, ref.dir, name)
		l.located[ref] = at
	}
	return at
}

// locationOf keeps the path as it is spelt if that leads to the same file, so a link that is swapped later is followed.
func locationOf(speltDir, realDir, name string) location {
	name = filepath.FromSlash(name)
	spelt, meant := filepath.Clean(name), name
	if !filepath.IsAbs(name) {
		spelt = filepath.Join(speltDir, name)
		meant = realDir + string(filepath.Separator) + name // Join would drop ".." without a look at links.
	}
	target, err := filepath.EvalSymlinks(meant)
	if err != nil {
		return location{err: err}
	}
	info, err := os.Stat(target)
	if err != nil || !info.Mode().IsRegular() { // Opening a pipe would wait for a writer.
		return location{err: cmp.Or(err, errors.New("it is not a regular file"))}
	}
	if other, _ := filepath.EvalSymlinks(spelt); other != target {
		spelt = target
	}
	return location{path: spelt, target: target}
}
