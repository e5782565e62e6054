package toolcall

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/internal/shell"
)

// Kind is how a file is changed.
type Kind uint8

// The kinds of change.
const (
	// Opaque writes content that the call does not show.
	Opaque Kind = iota
	Write
	Append
	Edited
	// Cell writes one cell of a notebook.
	Cell
	// Removed deletes or moves away a path and all below it.
	Removed
	// Touched changes a file's mode or times, or links to it.
	Touched
)

// Change is what a call does to one file.
type Change struct {
	// Path is absolute and not cleaned. Parts of it may be shell.Unknown.
	Path    string
	Kind    Kind
	Content string
	Edits   []Edit
	// From is the file that the edits apply to, if a patch also moves it.
	From string
}

// Edit replaces text. A patch's hunk replaces whole lines, after those of the
// hunk before it and after its anchors.
type Edit struct {
	Old, New string
	All      bool

	hunk, atEnd bool
	anchors     []string
}

func (c *Call) change(change Change, dir, path string) {
	change.Path, c.Relative = shell.Join(dir, ExpandHome(path)), c.Relative || !filepath.IsAbs(ExpandHome(path))
	c.Changes = append(c.Changes, change)
}

// ExpandHome resolves a leading ~, as file tools do.
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

// maxCopied bounds the files of a directory that are listed one by one.
const maxCopied = 2000

// copy notes the files that a copy or a move of source brings to target.
func (c *Call) copy(source, target string) {
	if info, err := os.Stat(source); err != nil || !info.IsDir() {
		c.Changes = append(c.Changes, Change{Path: target})
		if err != nil && filepath.Ext(target) == "" { // It may be a directory by then.
			c.Changes = append(c.Changes, Change{Path: target + "/" + shell.Unknown})
		}
		return
	}
	source = filepath.Clean(source) + string(filepath.Separator)
	err := filepath.WalkDir(source, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || len(c.Changes) > maxCopied {
			return fs.ErrInvalid
		}
		if !entry.IsDir() {
			c.Changes = append(c.Changes, Change{Path: target + "/" + strings.TrimPrefix(path, source)})
		}
		return nil
	})
	if err != nil {
		c.Changes = append(c.Changes, Change{Path: target + "/" + shell.Unknown})
	}
}

// Apply returns a file as it would be after a Write, an Append or its edits.
// It is not ok if an edit does not fit the file.
func (c Change) Apply(before string) (after string, ok bool) {
	switch c.Kind {
	case Write:
		return c.Content, true
	case Append:
		return before + c.Content, true
	}
	if after = unixLines(before); len(c.Edits) > 0 && c.Edits[0].hunk {
		return replaceLines(after, c.Edits)
	}
	for _, edit := range c.Edits {
		old, replacement := unixLines(edit.Old), unixLines(edit.New)
		switch matches := strings.Count(after, old); {
		case edit.All && old != "" && matches > 0:
			if ok = matches*len(replacement) < maxEdited; ok {
				after = strings.ReplaceAll(after, old, replacement)
			}
		case matches > 0:
			after, ok = strings.Replace(after, old, replacement, 1), true
		default: // Some hosts forgive white space.
			after, ok = replaceLines(after, []Edit{{Old: old + "\n", New: replacement + "\n"}})
		}
		if !ok || len(after) > maxEdited {
			return "", false
		}
	}
	return after, true
}

const maxEdited = 64 << 20

// Fragment returns the new text alone, for when the file cannot be had.
func (c Change) Fragment() string {
	parts := []string{c.Content}
	for _, edit := range c.Edits {
		parts = append(parts, edit.New)
	}
	return strings.TrimPrefix(strings.Join(parts, "\n"), "\n")
}

func unixLines(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

// replaceLines applies hunks in one pass over the text.
func replaceLines(text string, hunks []Edit) (string, bool) {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	var out, added strings.Builder
	lines, from, copied := slices.Collect(strings.Lines(text)), 0, 0
	for _, hunk := range hunks {
		old := slices.Collect(strings.Lines(hunk.Old))
		for _, anchor := range hunk.anchors {
			if from = seek(lines, []string{anchor + "\n"}, from) + 1; from == 0 {
				return "", false
			}
		}
		if len(old) == 0 { // Lines with no context are added at the end.
			added.WriteString(hunk.New)
			continue
		}
		if hunk.atEnd {
			from = max(from, len(lines)-len(old))
		}
		at := seek(lines, old, from)
		if at < 0 {
			return "", false
		}
		out.WriteString(strings.Join(lines[copied:at], "") + hunk.New)
		from, copied = at+len(old), at+len(old)
	}
	return out.String() + strings.Join(lines[copied:], "") + added.String(), true
}

// seek finds lines exactly, or failing that with less and less regard to white space.
func seek(lines, wanted []string, from int) int {
	for _, trim := range []func(string) string{
		func(s string) string { return s },
		func(s string) string { return strings.TrimRight(s, " \t\r\n") },
		strings.TrimSpace,
	} {
		for at := from; at+len(wanted) <= len(lines); at++ {
			if slices.EqualFunc(lines[at:at+len(wanted)], wanted, func(a, b string) bool { return trim(a) == trim(b) }) {
				return at
			}
		}
	}
	return -1
}
