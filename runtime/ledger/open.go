package ledger

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
)

// Lines is a whole ledger as it stood when it was opened, for [Summarize].
type Lines struct {
	io.Reader
	size  int64
	files []*os.File
}

// Open opens the ledger at path, with the part that was put aside for its size, if
// any. A ledger that does not exist has no lines.
func Open(path string) (*Lines, error) {
	lines := &Lines{Reader: strings.NewReader("")}
	var previous fs.FileInfo
	// In this order, a file that is put aside meanwhile is found twice rather than never.
	for _, name := range []string{path, path + asideSuffix} {
		file, err := os.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, errors.Join(err, lines.Close())
		}
		lines.files = append(lines.files, file)
		info, err := file.Stat()
		if err != nil {
			return nil, errors.Join(err, lines.Close())
		}
		if !os.SameFile(previous, info) {
			lines.Reader = io.MultiReader(io.LimitReader(file, info.Size()), strings.NewReader("\n"), lines.Reader)
			lines.size += info.Size() + 1
		}
		previous = info
	}
	return lines, nil
}

// Size returns the number of bytes that there are to read.
func (l *Lines) Size() int64 { return l.size }

// Close closes the files.
func (l *Lines) Close() (err error) {
	for _, file := range l.files {
		err = errors.Join(err, file.Close())
	}
	return err
}
