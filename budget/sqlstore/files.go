package sqlstore

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
)

// The suffixes of the files beside the main one. The first two are SQLite's.
const (
	logSuffix    = "-wal"
	sharedSuffix = "-shm"
	sealSuffix   = ".seal"
	// damagedSuffix names the main file once a reset has put it aside.
	damagedSuffix = ".damaged"
)

const pageSize = 4096

var (
	errLostChanges = errors.New("it has lost changes")
	errReplaced    = errors.New("deleted or replaced while in use")
)

// files watches over an open SQLite store. SQLite takes a log that is cut short
// for a crash and drops its end, and goes on writing to files that were deleted.
// So the stamp of each change is also written to the seal, a small file which the
// store must never be behind.
//
// Only the holder of the store's one connection may use it.
type files struct {
	path string
	// id tells this store from another's. It is 0 in files of the first release, until they are migrated.
	id int32
	// opened has the files as they were found, by suffix.
	opened       map[string]fs.FileInfo
	acknowledged int64
}

func newFiles(path string, main fs.FileInfo) *files {
	return &files{path: path, opened: map[string]fs.FileInfo{"": main}}
}

// noteOpened remembers the files that a new connection has open. The main one is
// noted only once, as SQLite replaces the others but never that.
func (f *files) noteOpened() {
	for _, suffix := range []string{logSuffix, sharedSuffix} {
		delete(f.opened, suffix)
		if info, err := os.Stat(f.path + suffix); err == nil {
			f.opened[suffix] = info
		}
	}
}

// checkInPlace fails if others no longer see the files that we have open.
func (f *files) checkInPlace() error {
	for _, suffix := range []string{"", logSuffix, sharedSuffix} {
		opened := f.opened[suffix]
		if opened == nil {
			continue
		}
		current, err := os.Stat(f.path + suffix)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		switch {
		case err != nil || !os.SameFile(opened, current):
			return fmt.Errorf("%s was %w", opened.Name(), errReplaced)
		case suffix == sharedSuffix && current.Size() < opened.Size(): // It is mapped, and reading past its end is fatal.
			return fmt.Errorf("%s was %w", opened.Name(), errReplaced)
		case suffix == "" && current.Size()%pageSize != 0: // SQLite would fill the page with zeros.
			return fmt.Errorf("%w: it is cut short", errDamaged)
		}
	}
	return nil
}

// seal is the content of the seal file.
type seal struct {
	ID    int32
	Stamp int64
}

func (s seal) bytes() []byte {
	data := binary.BigEndian.AppendUint32(nil, uint32(s.ID))
	data = binary.BigEndian.AppendUint64(data, uint64(s.Stamp))
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// readSeal reports false for a seal that is missing or not whole. That is no
// damage: it holds no spend, and a power cut may leave it so.
func readSeal(path string) (seal, bool) {
	data, err := os.ReadFile(path + sealSuffix)
	var s seal
	size := len(s.bytes())
	if err != nil || len(data) < size {
		return seal{}, false
	}
	s.ID, s.Stamp = int32(binary.BigEndian.Uint32(data)), int64(binary.BigEndian.Uint64(data[4:]))
	return s, string(s.bytes()) == string(data[:size])
}

// lastAcknowledged returns the stamp that the account must have reached. It is
// to be called before the account is read, as a seal follows its commit.
func (f *files) lastAcknowledged() (int64, error) {
	if err := f.checkInPlace(); err != nil {
		return 0, err
	}
	if f.opened[sharedSuffix] != nil {
		if err := checkLogIndex(f.path + sharedSuffix); err != nil {
			return 0, err
		}
	}
	if s, whole := readSeal(f.path); whole {
		if s.ID != f.id {
			return 0, fmt.Errorf("%w: %w: it is not the file that was here before", errDamaged, errLostChanges)
		}
		return max(f.acknowledged, s.Stamp), nil
	}
	return f.acknowledged, nil
}

// acknowledge seals a committed change. The seal is not synced, which would halve
// the rate of spending. It can then be behind the store, but never ahead.
func (f *files) acknowledge(stamp int64) error {
	if err := f.checkInPlace(); err != nil {
		return err
	}
	f.acknowledged = stamp
	// The change is on disk, so a seal that cannot be written is no reason to deny it.
	if file, err := os.OpenFile(f.path+sealSuffix, os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		_, _ = file.Write(seal{f.id, stamp}.bytes())
		_ = file.Close()
	}
	return nil
}

// findFile returns the main file, or nil if there never was one.
func findFile(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return info, err
	}
	for _, suffix := range []string{sealSuffix, logSuffix, ""} { // The last finds a link that leads nowhere.
		if _, err := os.Lstat(path + suffix); err != nil {
			continue
		}
		info, err = os.Stat(path) // Another process may just have created it.
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%w: the file is gone, but %s shows that there was one", errDamaged, filepath.Base(path+suffix))
		}
		return info, err
	}
	return nil, nil
}

// discardFiles makes way for a new store. The main file is kept for inspection,
// and goes last, so that an interruption leaves no log for a new one to pick up.
func discardFiles(path string) error {
	for _, suffix := range []string{logSuffix, sharedSuffix, sealSuffix} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.Rename(path, path+damagedSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
