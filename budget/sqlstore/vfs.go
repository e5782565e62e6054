package sqlstore

import (
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
)

// The names of our two layers over SQLite's access to files.
const (
	checkedVFS  = "employee-checked"
	unlockedVFS = "employee-unlocked"
)

var registerVFS = sync.OnceFunc(func() {
	system := vfs.Find("").(vfs.VFSFilename)
	vfs.Register(checkedVFS, layer{VFSFilename: system})
	vfs.Register(unlockedVFS, layer{VFSFilename: system, readOnly: true})
})

// layer checks what is read from the log. With readOnly, it also takes no locks
// and opens nothing for writing.
type layer struct {
	vfs.VFSFilename
	readOnly bool
}

func (l layer) OpenFilename(name *vfs.Filename, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	if l.readOnly {
		flags = flags&^(vfs.OPEN_READWRITE|vfs.OPEN_CREATE) | vfs.OPEN_READONLY
	}
	file, flags, err := l.VFSFilename.OpenFilename(name, flags)
	switch {
	case err != nil:
		return nil, flags, err
	case flags&vfs.OPEN_WAL != 0:
		return checkedLog{file}, flags, nil
	case l.readOnly:
		return unlockedFile{file}, flags, nil
	}
	if main, isMain := file.(mainFile); isMain && flags&vfs.OPEN_MAIN_DB != 0 {
		return unmappedFile{main}, flags, nil
	}
	return file, flags, nil
}

// mainFile is what SQLite needs of the main file. Without HasMoved, closing a
// deleted store would remove the log of the one that took its place.
type mainFile interface {
	vfs.FileSharedMemory
	vfs.FileHasMoved
	vfs.FileLockState
	vfs.FilePersistWAL
	vfs.FilePowersafeOverwrite
}

// unmappedFile hides that a file can be mapped into memory. With checksums on,
// the driver (as of v0.39.1) panics when a checkpoint drops the file's mapping.
type unmappedFile struct{ mainFile }

// Delete keeps SQLite from removing a log that a reader without locks has no right to.
func (l layer) Delete(name string, syncDir bool) error {
	if l.readOnly {
		return nil
	}
	return l.VFSFilename.Delete(name, syncDir)
}

type unlockedFile struct{ vfs.File }

func (unlockedFile) Lock(vfs.LockLevel) error   { return nil }
func (unlockedFile) Unlock(vfs.LockLevel) error { return nil }

// The layout of the log is that of https://sqlite.org/fileformat2.html#walformat.
// Its header and each frame's header end in a running checksum.
const (
	logHeaderSize   = 32
	frameHeaderSize = 24
	frameSize       = frameHeaderSize + pageSize
	checksumSize    = 8
)

// checkedLog verifies each page that is read from the log. SQLite does so only
// after a crash, and while a process has the store open it trusts the log blindly.
type checkedLog struct{ vfs.File }

func (c checkedLog) ReadAt(page []byte, offset int64) (int, error) {
	frame := offset - frameHeaderSize
	isPage := len(page) == pageSize && (frame-logHeaderSize)%frameSize == 0
	n, err := c.File.ReadAt(page, offset)
	if !isPage {
		return n, err
	}
	if err != nil {
		return 0, endIsDamage(err)
	}
	previous := max(frame-pageSize, logHeaderSize) - checksumSize
	var seed [checksumSize]byte
	var header [frameHeaderSize]byte
	if _, err := c.File.ReadAt(seed[:], previous); err != nil {
		return 0, endIsDamage(err)
	}
	if _, err := c.File.ReadAt(header[:], frame); err != nil {
		return 0, endIsDamage(err)
	}
	stored := [checksumSize]byte(header[frameHeaderSize-checksumSize:])
	// The log's header says which byte order its writer summed in. Trying both saves reading it.
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if stored != [checksumSize]byte{} && stored == checksum(order, seed, header[:8], page) {
			return n, nil
		}
	}
	return 0, sqlite3.IOERR_DATA
}

// endIsDamage keeps SQLite from filling a page with zeros where the log was cut short.
func endIsDamage(err error) error {
	if errors.Is(err, io.EOF) {
		return sqlite3.IOERR_DATA
	}
	return err
}

func checksum(order binary.ByteOrder, seed [checksumSize]byte, parts ...[]byte) (sum [checksumSize]byte) {
	first, second := binary.BigEndian.Uint32(seed[:]), binary.BigEndian.Uint32(seed[4:])
	for _, part := range parts {
		for i := 0; i < len(part); i += 8 {
			first += order.Uint32(part[i:]) + second
			second += order.Uint32(part[i+4:]) + first
		}
	}
	binary.BigEndian.PutUint32(sum[:], first)
	binary.BigEndian.PutUint32(sum[4:], second)
	return sum
}
