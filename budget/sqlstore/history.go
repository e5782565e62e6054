package sqlstore

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/employee/employee/budget"
)

// A history is stored as lines of text, followed by their checksum:
//
//	count 3 "refunds"
//	held -0.5 "total"
//	full
//	89abcdef
//
// It is read whole for each check, and JSON takes several times as long. With the
// checksum, text that was emptied, cut or changed is never taken for a history.
const (
	countLine = "count"
	heldLine  = "held"
	fullLine  = "full"

	emptyHistory = "00000000"
)

var errBadHistory = fmt.Errorf("%w: a task's history cannot be read", errDamaged)

func textChecksum(lines []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(lines)) }

func encodeHistory(history *budget.History) string {
	const usualLine = 32
	lines := make([]byte, 0, usualLine*(len(history.Counts)+len(history.Held)+1))
	lines = appendCounts(lines, countLine, history.Counts)
	lines = appendCounts(lines, heldLine, history.Held)
	if history.Full {
		lines = append(lines, fullLine+"\n"...)
	}
	return string(lines) + textChecksum(lines)
}

func appendCounts(lines []byte, kind string, counts budget.Counts) []byte {
	for name, value := range counts {
		lines = append(lines, kind...)
		lines = append(lines, ' ')
		lines = append(lines, value...)
		lines = append(lines, ' ')
		lines = strconv.AppendQuote(lines, name)
		lines = append(lines, '\n')
	}
	return lines
}

func decodeHistory(text string) (*budget.History, error) {
	end := strings.LastIndexByte(text, '\n') + 1
	lines, sum := text[:end], text[end:]
	if sum != textChecksum([]byte(lines)) {
		return nil, errBadHistory
	}
	history := &budget.History{}
	for line := range strings.Lines(lines) {
		kind, entry, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if kind == fullLine {
			history.Full = true
			continue
		}
		value, quoted, _ := strings.Cut(entry, " ")
		name, err := strconv.Unquote(quoted)
		switch {
		case err != nil:
			return nil, errBadHistory
		case kind == countLine:
			if history.Counts == nil {
				history.Counts = make(budget.Counts, strings.Count(lines, "\n"))
			}
			history.Counts[name] = value
		case kind == heldLine:
			if history.Held == nil {
				history.Held = budget.Counts{}
			}
			history.Held[name] = value
		default:
			return nil, errBadHistory
		}
	}
	return history, nil
}
