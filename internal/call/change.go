package call

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/unknown"
)

// Kind is how a file is changed.
type Kind uint8

// The kinds of change.
const (
	// Opaque writes content that the call does not show.
	Opaque Kind = iota
	Write
	Append
	Edit
	// Cell writes one cell of a notebook.
	Cell
	// Copy writes the content of the file From.
	Copy
	// Delete removes or moves away a path and all below it.
	Delete
	// Touch creates a path empty, or changes its mode or times.
	Touch
	// Link gives a file another name, through which it can be changed later.
	Link
)

// Change is what a call does to one file.
type Change struct {
	Path    string
	Kind    Kind
	Content string
	Edits   []Replacement
	// From is the file that is copied, or that the edits apply to if a patch also moves it.
	From string
	// Moved is set on both halves of a move.
	Moved bool
	// Wholesale is set for the unknown files of a tree that is unpacked or fetched.
	Wholesale bool
	Unsure    bool
	// Command makes the change. It is nil for a file tool or a redirection.
	Command *Command
	// Stream is what is written, if a command prints it.
	Stream *shell.Stream

	// previous and source are the places of the last changes to Path and From, and next
	// that of the following one to Path. All count from 1, and are 0 for none.
	previous, source, next int
}

// HasContent reports a change that puts text into a file.
func (c *Change) HasContent() bool { return c.Kind < Delete }

// Fragment returns the new text alone, for when the file cannot be had.
func (c *Change) Fragment() string {
	parts := []string{c.Content}
	for _, edit := range c.Edits {
		parts = append(parts, edit.New)
	}
	return strings.TrimPrefix(strings.Join(parts, "\n"), "\n")
}

// fileKey is the same for all paths of one file.
func (f *Facts) fileKey(path string) string {
	if path == "" {
		return ""
	}
	return paths.Normal(f.Links.Resolve(path))
}

// lastChangeTo returns the place of the latest change to a file, from 1, or 0 for none.
func (f *Facts) lastChangeTo(path string) int {
	if len(f.Changes) == 0 { // Links need not be resolved then.
		return 0
	}
	return f.lastChange[f.fileKey(path)]
}

func (f *Facts) addChange(change Change) {
	if f.lastChange == nil {
		f.lastChange = map[string]int{}
	}
	key := f.fileKey(change.Path)
	change.previous, change.source = f.lastChange[key], f.lastChange[f.fileKey(change.From)]
	f.Changes = append(f.Changes, change)
	if change.previous > 0 {
		f.Changes[change.previous-1].next = len(f.Changes)
	}
	f.lastChange[key] = len(f.Changes)
}

// Continued reports whether the next change to the same file adds to its end.
func (f *Facts) Continued(index int) bool {
	next := f.Changes[index].next
	return next > 0 && f.Changes[next-1].Kind == Append
}

// The reasons why a file's content is not known.
var (
	ErrUnseen = errors.New("the call does not show the content")
	ErrMisfit = errors.New("the edit does not fit the file")
)

type content struct {
	text string
	err  error
}

// After returns a file as the change at an index leaves it, after those before it.
func (f *Facts) After(index int) (string, error) {
	if known, found := f.contents[index]; found {
		return known.text, known.err
	}
	text, err := f.apply(&f.Changes[index], index)
	if !f.spendOnText(text) {
		return "", effort.ErrSpent
	}
	if f.contents == nil {
		f.contents = map[int]content{}
	}
	f.contents[index] = content{text, err}
	return text, err
}

func (f *Facts) apply(change *Change, index int) (string, error) {
	if f.Effort.IsEmpty() {
		return "", effort.ErrSpent
	}
	switch change.Kind {
	case Write:
		return change.Content, nil
	case Append:
		return f.afterAppends(index)
	case Copy:
		return f.textAt(change.From, change.source)
	case Edit:
		path, last := change.Path, change.previous
		if change.From != "" {
			path, last = change.From, change.source
		}
		read := f.textAt
		if len(change.Edits) > 0 && change.Edits[0].createsFile() {
			read = f.textOrEmpty
		}
		before, err := read(path, last)
		if err != nil {
			return "", err
		}
		return applyEdits(before, change.Edits, f.Effort)
	case Touch, Link:
		return f.textOrEmpty(change.Path, change.previous)
	case Delete:
		return "", fs.ErrNotExist
	}
	return "", ErrUnseen
}

// afterAppends joins a run of appends at once, as one at a time would take quadratic time.
func (f *Facts) afterAppends(index int) (string, error) {
	var parts []string
	first := &f.Changes[index]
	for {
		parts = append(parts, first.Content)
		if first.previous == 0 || f.Changes[first.previous-1].Kind != Append {
			break
		}
		first = &f.Changes[first.previous-1]
	}
	start, err := f.textOrEmpty(first.Path, first.previous)
	parts = append(parts, start)
	size := 0
	for _, part := range parts {
		size += len(part) + stepsForLine
	}
	if size > maxEdited || !f.Effort.Spend(size) {
		return "", ErrUnseen
	}
	slices.Reverse(parts)
	return strings.Join(parts, ""), err
}

// textAt returns a file after a change to it, or with 0 as it is on disk.
func (f *Facts) textAt(path string, change int) (string, error) {
	if change > 0 {
		return f.After(change - 1)
	}
	return f.OnDisk(path)
}

func (f *Facts) textOrEmpty(path string, change int) (string, error) {
	text, err := f.textAt(path, change)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return text, err
}

// OnDisk returns a file as it is before the call.
func (f *Facts) OnDisk(path string) (string, error) {
	if unknown.In(path) {
		return "", ErrUnseen
	}
	if !f.spendOnPath(path) {
		return "", effort.ErrSpent
	}
	text, err := f.System.ReadText(f.Links.Resolve(path))
	f.Effort.SpendEach(len(text), 2)
	return text, err
}

// writtenText returns what the call has so far spelt out as a file's content. It
// has an unknown mark if the call has written more than that.
func (f *Facts) writtenText(path string) (text string, written bool) {
	incomplete := ""
	for last := f.lastChangeTo(path); last > 0; last = f.Changes[last-1].previous {
		f.Effort.Spend(stepsForLine)
		switch f.Changes[last-1].Kind {
		case Write, Append:
			text, err := f.After(last - 1)
			if err != nil {
				incomplete = unknown.Mark
			}
			if !f.spendOnText(text) {
				return unknown.Mark, true
			}
			return text + incomplete, true
		case Opaque:
			incomplete = unknown.Mark
		case Touch, Link:
		default:
			return "", false
		}
	}
	return "", false
}

// writersOf returns a stream for the last thing that the call has put into a file.
func (f *Facts) writersOf(path string) []*shell.Stream {
	last := f.lastChangeTo(path)
	for last > 0 && !f.Changes[last-1].HasContent() {
		last = f.Changes[last-1].previous
	}
	switch {
	case last == 0:
		return nil
	case f.Changes[last-1].Command == nil:
		return []*shell.Stream{f.Changes[last-1].Stream}
	}
	return []*shell.Stream{{Source: f.Changes[last-1].Command.number, Inputs: []*shell.Stream{f.Changes[last-1].Stream}}}
}
