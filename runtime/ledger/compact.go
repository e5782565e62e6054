package ledger

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	compactEvery = 8 << 20
	// A ledger above largestCompacted would hold up the request that compacted it.
	// It is put aside under asideSuffix instead, where it is still read.
	largestCompacted = 64 << 20
	asideSuffix      = ".aside"
	// lateWrites is how long a compaction waits for lines that were on their way to the file that it replaced.
	lateWrites = 10 * time.Millisecond
)

var errRotated = errors.New("it was rotated or compacted meanwhile")

// Compact replaces the passes in the ledger at path, and all but the newest 2 MiB
// of its findings, with their counts. Its summary stays the same. Except on
// Windows, other processes may append meanwhile.
func Compact(path string, now time.Time) error {
	return errors.Join(compactFile(path+asideSuffix, now), compactFile(path, now))
}

// shrink is what an append does to a ledger of some size.
func shrink(path string, size int64, now time.Time) error {
	if size <= largestCompacted {
		return compactFile(path, now)
	}
	if _, err := os.Lstat(path + asideSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(path, path+asideSuffix)
}

// compactFile builds the shorter file aside, so that appends go on meanwhile and
// a crash leaves the ledger as it was.
func compactFile(path string, now time.Time) error {
	path, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	old, err := os.OpenFile(path, os.O_RDWR|plainOpen, 0)
	if err != nil {
		return err
	}
	defer old.Close()
	lock(old) // No line is half written at this size.
	info, err := old.Stat()
	unlock(old)
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	temp, err := createTemp(path, info)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }() // After the rename there is none.
	defer temp.Close()
	if err := fold(io.LimitReader(old, info.Size()), temp, now); err != nil {
		return err
	}
	if err := temp.Sync(); err != nil {
		return err
	}
	if !canLock { // Windows renames no file that is open.
		if err := errors.Join(old.Close(), temp.Close()); err != nil {
			return err
		}
		return os.Rename(temp.Name(), path)
	}
	if err := replace(old, temp, info); err != nil {
		return err
	}
	time.Sleep(lateWrites)
	return copyRest(old, temp)
}

// createTemp returns a file like the ledger, in append mode as it will become the
// ledger. It removes those that crashes left. If one was in use, that compaction fails.
func createTemp(path string, like fs.FileInfo) (*os.File, error) {
	dir, prefix := filepath.Dir(path), "."+filepath.Base(path)+".compacting-"
	entries, _ := os.ReadDir(dir) // At worst, a stray file stays.
	for _, stray := range entries {
		if strings.HasPrefix(stray.Name(), prefix) {
			_ = os.Remove(filepath.Join(dir, stray.Name()))
		}
	}
	name := filepath.Join(dir, prefix+rand.Text())
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(temp.Chmod(like.Mode()), keepOwner(temp, like)); err != nil {
		return nil, errors.Join(err, temp.Close(), os.Remove(name))
	}
	return temp, nil
}

// replace adds what was appended since the folding, and puts the new file in place.
func replace(old, temp *os.File, folded fs.FileInfo) error {
	lock(old)
	defer unlock(old)
	current, err := os.Stat(old.Name())
	if err != nil || !os.SameFile(folded, current) || current.Size() < folded.Size() {
		return errRotated
	}
	if err := copyRest(old, temp); err != nil {
		return err
	}
	return os.Rename(temp.Name(), old.Name())
}

// copyRest uses one write, which cannot interleave with an append.
func copyRest(old, temp *os.File) error {
	rest, err := io.ReadAll(old)
	if err != nil {
		return err
	}
	_, err = temp.Write(rest)
	return err
}
