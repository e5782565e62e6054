// Package watch tells whether files have changed, and waits for them to settle.
// It compares their bytes, so a change that keeps the size and the modification
// time is seen, and so is a rename or a swapped symbolic link.
package watch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// Quiet is how long files must stay the same to count as settled.
	Quiet = 500 * time.Millisecond
	// pollInterval is how often they are read meanwhile.
	pollInterval = 50 * time.Millisecond
)

// Reading is what some files held at one time.
type Reading struct {
	// Time is when the reading began.
	Time    time.Time
	paths   []string
	maxSize int64
	files   []file
}

type file struct {
	data     []byte
	modified time.Time
	// target is where its links lead. It counts only among several files, of which one names the next from there.
	target string
	err    error
}

// CanFollow is false for what can be read only once, such as a pipe or standard input.
func CanFollow(path string) bool {
	if path == "/dev/stdin" || strings.HasPrefix(path, "/dev/fd/") {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Read reads each file, up to one byte past maxSize.
func Read(paths []string, maxSize int64) Reading {
	r := Reading{Time: time.Now(), paths: paths, maxSize: maxSize}
	for _, path := range paths {
		f := readFile(path, maxSize)
		if len(paths) > 1 {
			f.target, _ = filepath.EvalSymlinks(path) // A failure is in f.err.
		}
		r.files = append(r.files, f)
	}
	return r
}

func readFile(path string, maxSize int64) file {
	info, err := os.Stat(path)
	if err != nil {
		return file{err: err}
	}
	if !info.Mode().IsRegular() { // Opening a pipe would wait for a writer.
		return file{err: fmt.Errorf("%s is not a regular file", path)}
	}
	opened, err := os.Open(path)
	if err != nil {
		return file{err: err}
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, maxSize+1))
	return file{data: data, modified: info.ModTime(), err: err}
}

// Again reads the same files anew.
func (r Reading) Again() Reading { return Read(r.paths, r.maxSize) }

// Paths returns the files that were read.
func (r Reading) Paths() []string { return r.paths }

// Err says which files could not be read, or is nil.
func (r Reading) Err() error {
	var all []error
	for _, f := range r.files {
		all = append(all, f.err)
	}
	return errors.Join(all...)
}

// SameContent reports whether two readings found the same bytes, or failed alike.
func (r Reading) SameContent(other Reading) bool {
	return slices.Equal(r.paths, other.paths) && slices.EqualFunc(r.files, other.files, func(a, b file) bool {
		return bytes.Equal(a.data, b.data) && a.target == b.target && fmt.Sprint(a.err) == fmt.Sprint(b.err)
	})
}

// Untouched is [Reading.SameContent], and also false if a file was written between the two.
func (r Reading) Untouched(later Reading) bool {
	sameTime := func(a, b file) bool { return a.modified.Equal(b.modified) }
	return r.SameContent(later) && slices.EqualFunc(r.files, later.files, sameTime)
}

// Settle reads the files until they have been untouched for [Quiet], or the
// deadline has passed. It returns the last reading.
func (r Reading) Settle(deadline time.Time) (last Reading, settled bool) {
	quietSince := time.Now()
	last = r
	for time.Now().Before(deadline) {
		time.Sleep(pollInterval)
		next := last.Again()
		if !last.Untouched(next) {
			quietSince = time.Now()
		}
		last = next
		if last.Time.Sub(quietSince) >= Quiet {
			return last, true
		}
	}
	return last, false
}
