package call

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/effort"
)

// Replacement is one edit of a file. A patch's hunk replaces whole lines, after
// those of the hunk before it and after its anchors.
type Replacement struct {
	Old, New string
	All      bool

	hunk, atEnd bool
	anchors     []string
}

// maxEdited bounds what edits can make of a file.
const maxEdited = 32 << 20

func applyEdits(before string, edits []Replacement, meter *effort.Meter) (string, error) {
	text, fits := unixLines(before), true
	if len(edits) > 0 && edits[0].hunk {
		text, fits = replaceLines(text, edits, meter)
		edits = nil
	}
	for i := 0; i < len(edits) && fits; i++ {
		text, fits = edits[i].apply(text, meter)
		fits = fits && len(text) <= maxEdited
	}
	if !fits {
		return "", ErrMisfit
	}
	return text, nil
}

func (e Replacement) apply(text string, meter *effort.Meter) (after string, fits bool) {
	if !meter.Spend(len(text)) {
		return "", false
	}
	old, replacement := unixLines(e.Old), unixLines(e.New)
	matches := strings.Count(text, old)
	switch {
	case matches == 0: // Some hosts forgive white space.
		return replaceLines(text, []Replacement{{Old: old + "\n", New: replacement + "\n"}}, meter)
	case !e.All || old == "":
		return strings.Replace(text, old, replacement, 1), true
	case matches*len(replacement) >= maxEdited:
		return "", false
	}
	return strings.ReplaceAll(text, old, replacement), true
}

func unixLines(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

// replaceLines applies hunks in one pass over the text.
func replaceLines(text string, hunks []Replacement, meter *effort.Meter) (string, bool) {
	if !meter.SpendEach(strings.Count(text, "\n"), stepsForLine) {
		return "", false
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	var out, added strings.Builder
	lines := slices.Collect(strings.Lines(text))
	from, copied := 0, 0
	for _, hunk := range hunks {
		if !meter.SpendEach(strings.Count(hunk.Old, "\n"), stepsForLine) {
			return "", false
		}
		old := slices.Collect(strings.Lines(hunk.Old))
		for _, anchor := range hunk.anchors {
			at := seek(lines, []string{anchor + "\n"}, from, meter)
			if at < 0 {
				return "", false
			}
			from = at + 1
		}
		if len(old) == 0 { // Lines with no context are added at the end.
			added.WriteString(hunk.New)
			continue
		}
		if hunk.atEnd {
			from = max(from, len(lines)-len(old))
		}
		at := seek(lines, old, from, meter)
		if at < 0 {
			return "", false
		}
		out.WriteString(strings.Join(lines[copied:at], "") + hunk.New)
		from, copied = at+len(old), at+len(old)
	}
	return out.String() + strings.Join(lines[copied:], "") + added.String(), true
}

// seek finds lines exactly, or failing that with less and less regard to white space.
func seek(lines, wanted []string, from int, meter *effort.Meter) int {
	for _, trim := range []func(string) string{
		func(s string) string { return s },
		func(s string) string { return strings.TrimRight(s, " \t\r\n") },
		strings.TrimSpace,
	} {
		same := func(a, b string) bool {
			const stepsForComparison = 25
			return meter.Spend(stepsForComparison+len(a)+len(b)) && trim(a) == trim(b)
		}
		for at := from; at+len(wanted) <= len(lines) && !meter.IsEmpty(); at++ {
			if slices.EqualFunc(lines[at:at+len(wanted)], wanted, same) {
				return at
			}
		}
	}
	return -1
}
