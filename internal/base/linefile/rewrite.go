package linefile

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

// lateWrites is how long a rewrite waits for lines that were on their way to the file that it replaced.
const lateWrites = 10 * time.Millisecond

var errRotated = errors.New("it was rotated or rewritten meanwhile")

// Rewrite replaces the file at path, if there is one, with what edit makes of it.
// The new file is built aside, so that appends go on meanwhile and a crash leaves
// the old one as it was.
func Rewrite(path string, edit func(from io.Reader, to io.Writer) error) error {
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
	if err := edit(io.LimitReader(old, info.Size()), temp); err != nil {
		return err
	}
	if err := temp.Sync(); err != nil {
		return err
	}
	if !CanLock { // Windows renames no file that is open.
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

// createTemp returns a file like the one at path, in append mode as it will take its
// place. It removes those that crashes left. If one was in use, that rewrite fails.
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

// replace adds what was appended since the edit, and puts the new file in place.
func replace(old, temp *os.File, edited fs.FileInfo) error {
	lock(old)
	defer unlock(old)
	current, err := os.Stat(old.Name())
	if err != nil || !os.SameFile(edited, current) || current.Size() < edited.Size() {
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
