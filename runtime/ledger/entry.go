package ledger

import (
	"bytes"
	"errors"
	"io"
	"math"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
)

// entry is what a line counts: one firing, or several that a compaction has put
// together. Its JSON is the line of the latter.
type entry struct {
	Last    time.Time `json:"ts"`
	Rule    string    `json:"rule"`
	Outcome Outcome   `json:"outcome"`
	Count   int       `json:"count"`
	First   time.Time `json:"first"`
	// Causes outlast the detail that named them.
	Causes []string `json:"causes,omitempty"`
}

func (e entry) counts() Counts {
	switch e.Outcome {
	case Blocked:
		return Counts{Blocked: e.Count}
	case Passed:
		return Counts{Passed: e.Count}
	case Allowed:
		return Counts{Allowed: e.Count}
	case Approved:
		return Counts{Approved: e.Count}
	case Watched:
		return Counts{Watched: e.Count}
	}
	return Counts{}
}

const (
	// tornKey is the key of the line in which a compaction counts the torn ones.
	tornKey = "torn_lines"
	// Validation recurses, and we write nothing this long.
	longestLine = 1 << 20
	// mostInALine keeps a damaged count from overflowing a sum.
	mostInALine = 1 << 40
)

var (
	recordStart = []byte(`{"ts":`)
	tornStart   = []byte(`{"` + tornKey + `":`)
)

// readEntries calls visit with each entry, and with its line if it is a single
// firing. It returns the number of torn lines.
func readEntries(r io.Reader, visit func(e entry, record []byte)) (torn int, _ error) {
	lines := strictjson.NewLines(r)
	for {
		line, err := lines.Next()
		switch {
		case errors.Is(err, io.EOF):
			return torn, nil
		case errors.Is(err, strictjson.ErrTooLarge):
			torn++
		case err != nil:
			return 0, err
		case len(bytes.TrimSpace(line)) > 0:
			torn += readLine(line, visit)
		}
	}
}

func readLine(line []byte, visit func(entry, []byte)) (torn int) {
	if readRecord(line, visit) {
		return 0
	}
	// A record may have been appended to the line as it tore.
	if start := bytes.LastIndex(line, recordStart); start > 0 {
		readRecord(line[start:], visit)
	} else if bytes.HasPrefix(line, tornStart) {
		return max(1, countOf(gjson.GetBytes(line, tornKey)))
	}
	return 1
}

func readRecord(line []byte, visit func(entry, []byte)) (whole bool) {
	if len(line) > longestLine || !gjson.ValidBytes(line) {
		return false
	}
	e, record := entry{Count: 1}, line
	var last, first, detail string
	for key, value := range gjson.ParseBytes(line).ForEach {
		switch key.Str {
		case "ts":
			last = value.Str
		case "rule":
			e.Rule = value.Str
		case "outcome":
			e.Outcome = Outcome(value.Str)
		case "count":
			e.Count, record = countOf(value), nil
		case "first":
			first = value.Str
		case "detail":
			detail = value.Str
		case "causes":
			for _, cause := range value.Array() {
				e.Causes = append(e.Causes, cause.String())
			}
		}
		// Only a single firing has a path, and nothing after it is needed of a pass.
		if key.Str == "path" && last != "" && e.Rule != "" && e.Outcome == Passed {
			break
		}
	}
	at, err := time.Parse(time.RFC3339, last)
	if err != nil || e.Rule == "" || e.counts().Total() == 0 {
		return false
	}
	e.Last, e.First = at.UTC(), at.UTC()
	if first != "" {
		at, err = time.Parse(time.RFC3339, first)
		if err != nil {
			return false
		}
		e.First = at.UTC()
	}
	if e.Outcome == Allowed && isOldApproval(e.Rule, detail) {
		e.Outcome = Approved
	}
	if detail != "" && e.Outcome != Passed && !isGate(e.Rule) {
		e.Causes = causesIn(detail)
	}
	visit(e, record)
	return true
}

// countOf returns 0 for a value that is no count.
func countOf(value gjson.Result) int {
	count := value.Int()
	if count < 0 || count > min(mostInALine, math.MaxInt) {
		return 0
	}
	return int(count)
}
