package paths

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
)

const (
	maxLinks = 40
	// MaxLength is the length of the longest path that a system opens.
	MaxLength = 4096
)

// Resolver follows links. It remembers what it has seen, and so serves one request.
type Resolver struct {
	files system.Files
	links map[string]link
}

// link is what stands at a path. With neither field set, it is a file or a directory.
type link struct {
	target  string
	missing bool
}

// NewResolver returns a resolver that has seen nothing yet.
func NewResolver(sys system.System) *Resolver { return &Resolver{files: sys.Files} }

// Resolve follows the links in a path of this process.
func Resolve(absolute string) string {
	return filepath.FromSlash(NewResolver(system.Local()).Resolve(filepath.ToSlash(absolute)))
}

// Spellings returns the places that a path may lead to, in [Normal] form: as
// written but clean, and last with its links resolved. Programs differ on
// whether ".." is taken before links or after, so both count.
func (r *Resolver) Spellings(absolute string) []string {
	clean := Clean(absolute)
	all := []string{Normal(clean)}
	add := func(p string) {
		if resolved := Normal(r.Resolve(p)); !slices.Contains(all, resolved) {
			all = append(all, resolved)
		}
	}
	add(clean)
	if strings.Contains(absolute, "..") {
		add(absolute)
	}
	return all
}

// Resolve follows the links in a path whose end need not exist. A dangling link
// counts, as writing to it creates its target.
func (r *Resolver) Resolve(absolute string) string {
	climbsOutOfUnknown := unknown.In(absolute) && strings.Contains(absolute, "/..")
	if strings.HasPrefix(absolute, unknown.Mark) || climbsOutOfUnknown || len(absolute) > MaxLength {
		return Clean(absolute)
	}
	root, rest := splitRoot(absolute)
	// A buffer, as a string for each directory of a deep path would take quadratic time.
	done := append(make([]byte, 0, 256), root...)
	missing := false
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		switch name {
		case "", ".":
			continue
		case "..":
			done, missing = done[:max(bytes.LastIndexByte(done, '/'), len(root))], false
			continue
		}
		next := append(append(done, '/'), name...)
		found := link{missing: true}
		if !missing && links < maxLinks {
			found = r.look(string(next))
		}
		if found.target == "" {
			done, missing = next, found.missing
			continue
		}
		links++
		target := found.target
		if IsAbs(target) {
			root, target = splitRoot(target)
			done = append(done[:0], root...)
		}
		rest = target + "/" + rest
	}
	return path.Clean(string(done) + "/")
}

// splitRoot returns a path's volume, which is "" but on Windows, and the rest.
func splitRoot(absolute string) (root, rest string) {
	root = volume(absolute)
	return root, absolute[len(root):]
}

func (r *Resolver) look(p string) link {
	found, seen := r.links[p]
	if seen {
		return found
	}
	target, err := r.files.ReadLink(p)
	found = link{target: filepath.ToSlash(target), missing: errors.Is(err, fs.ErrNotExist)}
	if r.links == nil {
		r.links = map[string]link{}
	}
	r.links[p] = found
	return found
}
