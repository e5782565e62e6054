package sqlstore

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
)

// The shared file is SQLite's index of the log, laid out as in
// https://sqlite.org/walformat.html#the_wal_index_file_format. Its first block has
// a header in two copies, the page of each frame, and a hash table from pages to frames.
const (
	indexBlockSize  = 32768
	indexHeaderSize = 48
	frameCountAt    = 16
	pagesAt         = 136
	framesInBlock   = 4062
	slotsAt         = 16384
	slotCount       = 8192
	hashFactor      = 383
)

var errBadIndex = errors.New("the index of its log is damaged; restart the processes that use it")

// checkLogIndex fails if the index has lost a frame. SQLite would then read an
// older version of that page, and notice nothing. It does mend a damaged header,
// and rebuilds the whole index once no process has it open.
func checkLogIndex(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var block [indexBlockSize]byte
	var headerAfter [indexHeaderSize]byte
	size, _ := file.ReadAt(block[:], 0)
	header := block[:indexHeaderSize]
	hasHeader := size == len(block) && bytes.Equal(header, block[indexHeaderSize:2*indexHeaderSize])
	if !hasHeader || hasEveryFrame(&block) {
		return nil
	}
	_, _ = file.ReadAt(headerAfter[:], 0)
	if !bytes.Equal(header, headerAfter[:]) { // Another process began the log anew as we read.
		return nil
	}
	return errBadIndex
}

func hasEveryFrame(block *[indexBlockSize]byte) bool {
	frames := min(binary.NativeEndian.Uint32(block[frameCountAt:]), framesInBlock)
	for frame := uint32(1); frame <= frames; frame++ {
		if !findsFrame(block, frame) {
			return false
		}
	}
	return true
}

func findsFrame(block *[indexBlockSize]byte, frame uint32) bool {
	page := binary.NativeEndian.Uint32(block[pagesAt+4*(frame-1):])
	for probe := range uint32(slotCount) {
		slot := (page*hashFactor + probe) % slotCount
		switch uint32(binary.NativeEndian.Uint16(block[slotsAt+2*slot:])) {
		case frame:
			return true
		case 0:
			return false
		}
	}
	return false
}
