// Package linefile keeps a file of lines that many processes append to at once.
package linefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Append adds whole lines to the file at path, which it creates private to its
// owner. It opens the file each time, so the file may be rotated at any moment.
// It returns what the file was like before.
func Append(path string, lines []byte) (before fs.FileInfo, _ error) {
	file, before, err := openLocked(path)
	if err != nil {
		return nil, err
	}
	if !endsWhole(file, before.Size()) { // A crash tore the last line.
		lines = append([]byte{'\n'}, lines...)
	}
	_, err = file.Write(lines) // One write in append mode cannot interleave with another's.
	unlock(file)
	return before, errors.Join(err, file.Close())
}

// openLocked returns the file as it stands, once it is sure that no rewrite
// has put another file in its place.
func openLocked(path string) (*os.File, fs.FileInfo, error) {
	const mostTries = 10
	for try := 1; ; try++ {
		file, err := openOrCreate(path)
		if err != nil {
			return nil, nil, err
		}
		lock(file)
		info, err := file.Stat()
		if err != nil {
			return nil, nil, errors.Join(err, file.Close())
		}
		if !CanLock || isAt(path, info) || try == mostTries {
			return file, info, nil
		}
		if err := file.Close(); err != nil {
			return nil, nil, err
		}
	}
}

func openOrCreate(path string) (*os.File, error) {
	const flags = os.O_RDWR | os.O_APPEND | os.O_CREATE | plainOpen
	file, err := os.OpenFile(path, flags, 0o600)
	if !errors.Is(err, os.ErrNotExist) {
		return file, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(path, flags, 0o600)
}

func isAt(path string, file os.FileInfo) bool {
	current, err := os.Stat(path)
	return err == nil && os.SameFile(file, current)
}

func endsWhole(file *os.File, size int64) bool {
	if size == 0 {
		return true
	}
	var last [1]byte
	_, err := file.ReadAt(last[:], size-1)
	return err == nil && last[0] == '\n'
}
