package repo

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io/fs"
	"strings"
)

// Index has the files that git tracks, by their paths from the root, as they
// were when they were last added.
type Index map[string]stamp

// stamp is what git itself goes by to see that a file has not changed.
type stamp struct {
	seconds, nanoseconds, size uint32
	// hash is the id of its content.
	hash []byte
}

// Unchanged reports whether a tracked file is as it was added.
func (x Index) Unchanged(path string, info fs.FileInfo) bool {
	was, tracked := x[path]
	now := info.ModTime()
	sameTime := was.seconds == uint32(now.Unix()) && (was.nanoseconds == 0 || was.nanoseconds == uint32(now.Nanosecond()))
	return tracked && sameTime && was.size == uint32(info.Size())
}

// Tracks reports whether git tracks a file.
func (x Index) Tracks(path string) bool {
	_, tracked := x[path]
	return tracked
}

// hasContent reports whether a tracked file was added with some text. Git may have changed its line ends.
func (x Index) hasContent(path, text string) bool {
	want := x[path].hash
	matches := func(text string) bool {
		hash := sha1.New()
		if len(want) == sha256.Size {
			hash = sha256.New()
		}
		fmt.Fprintf(hash, "blob %d\x00%s", len(text), text)
		return bytes.Equal(hash.Sum(nil), want)
	}
	return matches(text) || matches(strings.ReplaceAll(text, "\r\n", "\n"))
}

func (x Index) tracksBelow(dir string) bool {
	dir += "/"
	for path := range x {
		if strings.HasPrefix(path, dir) {
			return true
		}
	}
	return false
}

// Index reads the work tree's index, as gitformat-index describes it. It is nil
// if that cannot be read, or leaves files to another: any file may then be tracked.
func (r *Repo) Index() Index {
	file := r.gitDir + "/index"
	if !r.system.Exists(file) {
		return Index{}
	}
	data, err := r.system.Files.ReadFile(file)
	if err != nil {
		return nil
	}
	return readIndex(data, r.hashSize())
}

func (r *Repo) hashSize() int {
	config, _ := r.system.ReadText(r.commonDir + "/config") // Without one, git uses SHA-1.
	for line := range strings.Lines(config) {
		if strings.EqualFold(strings.Join(strings.Fields(line), ""), "objectformat=sha256") {
			return 32
		}
	}
	return 20
}

func readIndex(data []byte, hashSize int) Index {
	if len(data) < 12 || string(data[:4]) != "DIRC" {
		return nil
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	index := Index{}
	rest, name := data[12:], ""
	for range count {
		const statSize, extendedFlag = 40, 0x4000
		fixed := statSize + hashSize + 2
		if len(rest) < fixed+2 {
			return nil
		}
		if binary.BigEndian.Uint16(rest[fixed-2:])&extendedFlag != 0 {
			fixed += 2
		}
		kept := 0
		if version == 4 { // A name says how much of the one before it to drop.
			dropped, size := offsetAt(rest[fixed:])
			kept = len(name) - dropped
			fixed += size
		}
		length := bytes.IndexByte(rest[fixed:], 0)
		if length < 0 || kept < 0 || kept > len(name) {
			return nil
		}
		name = name[:kept] + string(rest[fixed:fixed+length])
		index[name] = stamp{binary.BigEndian.Uint32(rest[8:]), binary.BigEndian.Uint32(rest[12:]), binary.BigEndian.Uint32(rest[36:]), rest[statSize : statSize+hashSize]}
		size := fixed + length + 1
		if version < 4 {
			size = (size + 7) &^ 7
		}
		rest = rest[min(size, len(rest)):]
	}
	if isSplit := bytes.HasPrefix(rest, []byte("link")); isSplit {
		return nil
	}
	return index
}

// offsetAt reads git's own form of a number of varying length.
func offsetAt(data []byte) (value, size int) {
	for i, b := range data[:min(len(data), 4)] {
		value = value<<7 | int(b&0x7F)
		if b&0x80 == 0 {
			return value, i + 1
		}
		value++
	}
	return -1, 0
}
