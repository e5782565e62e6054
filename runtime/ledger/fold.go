package ledger

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
)

// keptFindings is how many bytes of the newest findings a compaction leaves as they are.
const keptFindings = 2 << 20

// folder turns firings into counts.
type folder struct {
	now    time.Time
	counts map[bucket]*entry
	// findings are the newest lines that are not passes, the oldest first.
	findings     []finding
	findingBytes int
}

type bucket struct {
	start   int64
	rule    string
	outcome Outcome
	causes  string
}

type finding struct {
	entry entry
	line  []byte
}

// fold writes a shorter ledger that has the same summary.
func fold(from io.Reader, to io.Writer, now time.Time) error {
	f := folder{now: now, counts: map[bucket]*entry{}}
	torn, err := readEntries(from, f.add)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(to)
	if torn > 0 {
		fmt.Fprintf(out, "%s%d}\n", tornStart, torn)
	}
	encoder := json.NewEncoder(out)
	for _, key := range slices.SortedFunc(maps.Keys(f.counts), compareBuckets) {
		if err := encoder.Encode(f.counts[key]); err != nil {
			return err
		}
	}
	for _, kept := range f.findings {
		fmt.Fprintf(out, "%s\n", kept.line)
	}
	return out.Flush()
}

func compareBuckets(a, b bucket) int {
	return cmp.Or(cmp.Compare(a.start, b.start), strings.Compare(a.rule, b.rule), cmp.Compare(a.outcome, b.outcome), strings.Compare(a.causes, b.causes))
}

func (f *folder) add(e entry, record []byte) {
	if record == nil || e.Outcome == Passed {
		f.count(e)
		return
	}
	line := bytes.Clone(bytes.TrimSpace(record))
	f.findings = append(f.findings, finding{e, line})
	f.findingBytes += len(line)
	for f.findingBytes > keptFindings {
		oldest := f.findings[0]
		f.findings = f.findings[1:]
		f.findingBytes -= len(oldest.line)
		f.count(oldest.entry)
	}
}

func (f *folder) count(e entry) {
	key := bucket{e.Last.Truncate(f.span(e.Last)).Unix(), e.Rule, e.Outcome, strings.Join(e.Causes, "\n")}
	sum := f.counts[key]
	if sum == nil {
		f.counts[key] = new(e)
		return
	}
	sum.Count += e.Count
	if e.First.Before(sum.First) {
		sum.First = e.First
	}
	if e.Last.After(sum.Last) {
		sum.Last = e.Last
	}
}

// span returns the stretch of time that is counted together. None crosses the
// start of a week, so a report's weeks stay exact.
func (f *folder) span(at time.Time) time.Duration {
	const day = 24 * time.Hour
	switch age := f.now.Sub(at); {
	case age < 32*day:
		return time.Hour
	case age < 366*day:
		return day
	}
	return week
}
