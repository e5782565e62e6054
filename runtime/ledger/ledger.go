// Package ledger records each firing of a rule, so that a team can tell which
// rules earn their keep. The ledger is a file of JSON lines that many processes
// may append to at once.
package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// FileName is the ledger's name in a state directory.
const FileName = "ledger.jsonl"

// Outcome is what came of a rule's firing.
type Outcome string

// The outcomes.
const (
	// Blocked means that the rule stopped the request, by a denial or a question.
	Blocked Outcome = "blocked"
	// Passed means that the rule read the request and found nothing.
	Passed Outcome = "passed"
	// Allowed means that it found something, and an escape or an approval was used.
	Allowed Outcome = "allowed"
	// Watched means that a gate which only watches found something.
	Watched Outcome = "watched"
)

// Record is one firing. It holds no tool input and no file content.
type Record struct {
	Time    time.Time `json:"ts"`
	Rule    string    `json:"rule"`
	Outcome Outcome   `json:"outcome"`
	// Path is the file that a gate read, relative to the contract.
	Path string `json:"path"`
	// Detail has positions and the contract's own words.
	Detail string `json:"detail"`
	// Run is the request's task id.
	Run string `json:"run"`
}

// Append adds records to the ledger at path, which it creates private to its
// owner. It opens the file each time, so the file may be rotated at any moment.
// Each time that the file passes a multiple of 8 MiB, it is compacted.
func Append(path string, records ...Record) error {
	lines := bytes.NewBuffer(append(make([]byte, 0, 1024), '\n'))
	encoder := json.NewEncoder(lines)
	for _, record := range records {
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	file, size, err := openLocked(path)
	if err != nil {
		return err
	}
	// One write in append mode cannot interleave with another's. The leading
	// line break is kept only to end a line that a crash tore.
	if endsWhole(file, size) {
		lines.Next(1)
	}
	written, err := file.Write(lines.Bytes())
	unlock(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	// Only one append passes each mark, so only one process compacts.
	passedMark := size/compactEvery != (size+int64(written))/compactEvery
	if passedMark && canLock && len(records) > 0 {
		_ = shrink(path, size, records[0].Time) // The records are safe, and the next mark brings another try.
	}
	return nil
}

// openLocked returns the ledger and its size, once it is sure that no compaction
// has put another file in its place.
func openLocked(path string) (*os.File, int64, error) {
	const mostTries = 10
	for try := 1; ; try++ {
		file, err := openOrCreate(path)
		if err != nil {
			return nil, 0, err
		}
		lock(file)
		info, err := file.Stat()
		if err != nil {
			return nil, 0, errors.Join(err, file.Close())
		}
		if !canLock || isAt(path, info) || try == mostTries {
			return file, info.Size(), nil
		}
		if err := file.Close(); err != nil {
			return nil, 0, err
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
