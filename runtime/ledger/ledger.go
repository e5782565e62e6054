// Package ledger records each firing of a rule, so that a team can tell which
// rules earn their keep. The ledger is a file of JSON lines that many processes
// may append to at once.
package ledger

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/employee/employee/internal/base/linefile"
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
	// Allowed means that it found something, and an escape was used. Lines of the first release have it for an approval too.
	Allowed Outcome = "allowed"
	// Approved means that it found something, and a person let it through.
	Approved Outcome = "approved"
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
	lines := bytes.NewBuffer(make([]byte, 0, 1024))
	encoder := json.NewEncoder(lines)
	for _, record := range records {
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	before, err := linefile.Append(path, lines.Bytes())
	if err != nil {
		return err
	}
	// Only one append passes each mark, so only one process compacts.
	size := before.Size()
	passedMark := size/compactEvery != (size+int64(lines.Len()))/compactEvery
	if passedMark && linefile.CanLock {
		_ = shrink(path, size, records[0].Time) // The records are safe, and the next mark brings another try.
	}
	return nil
}
