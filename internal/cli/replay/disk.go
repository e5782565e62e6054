package replay

import (
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/system"
)

// disk is this machine's files as a replay sees them. It remembers where things
// are, as each request asks about the same directories, and it notices when a
// decision reads a file that is newer than the request.
type disk struct {
	files         system.Files
	stats, lstats memo[fs.FileInfo]
	links         memo[string]
	dirs          memo[[]fs.DirEntry]

	step *Step
	// readNewer is set once such a file is read, and hidesNewer makes them look missing.
	readNewer, hidesNewer bool
}

func (d *disk) Stat(p string) (fs.FileInfo, error)      { return d.stats.get(p, d.files.Stat) }
func (d *disk) Lstat(p string) (fs.FileInfo, error)     { return d.lstats.get(p, d.files.Lstat) }
func (d *disk) ReadLink(p string) (string, error)       { return d.links.get(p, d.files.ReadLink) }
func (d *disk) ReadDir(p string) ([]fs.DirEntry, error) { return d.dirs.get(p, d.files.ReadDir) }

func (d *disk) ReadFile(p string) ([]byte, error) {
	if branch := d.recordedBranch(p); branch != "" {
		return []byte("ref: refs/heads/" + branch + "\n"), nil
	}
	if d.isNewer(p) {
		d.readNewer = true
		if d.hidesNewer {
			return nil, &fs.PathError{Op: "read", Path: p, Err: fs.ErrNotExist}
		}
	}
	return d.files.ReadFile(p)
}

// recordedBranch returns the step's branch if p is the file in which its repository names one.
func (d *disk) recordedBranch(p string) string {
	root, isHead := strings.CutSuffix(p, "/.git/HEAD")
	isDetached := d.step.Branch == "HEAD"
	if !isHead || isDetached {
		return ""
	}
	cwd, err := paths.Abs(d.step.Request.Cwd)
	if err != nil || !paths.Within(cwd, root) {
		return ""
	}
	return d.step.Branch
}

// isNewer leaves out git's own files. They change all the time, and without them there is no repository.
func (d *disk) isNewer(p string) bool {
	isGits := strings.Contains(p, "/.git/") || path.Base(p) == ".git" || path.Base(p) == ".gitignore"
	if d.step.Time.IsZero() || isGits {
		return false
	}
	info, err := d.Stat(p)
	// A file system's clock is coarse, and may date a write before the request that made it.
	const tick = 20 * time.Millisecond
	return err == nil && info.ModTime().Add(tick).After(d.step.Time)
}

// memo keeps the answers of a function, up to a bound.
type memo[T any] struct {
	answers map[string]answer[T]
}

type answer[T any] struct {
	value T
	err   error
}

func (m *memo[T]) get(p string, look func(string) (T, error)) (T, error) {
	const mostAnswers = 4096
	known, isKnown := m.answers[p]
	if len(p) > paths.MaxLength {
		return look(p)
	}
	if isKnown {
		return known.value, known.err
	}
	if m.answers == nil || len(m.answers) == mostAnswers {
		m.answers = map[string]answer[T]{}
	}
	p = strings.Clone(p) // It may be a part of a large request.
	known.value, known.err = look(p)
	m.answers[p] = known
	return known.value, known.err
}
