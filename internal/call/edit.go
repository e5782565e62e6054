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

	reindents   bool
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
	case matches == 0 && e.reindents:
		return replaceReindented(text, old, replacement, meter)
	case matches == 0: // Some hosts forgive white space.
		return replaceLines(text, []Replacement{{Old: old + "\n", New: replacement + "\n"}}, meter)
	case !e.All || old == "":
		return strings.Replace(text, old, replacement, 1), true
	case matches*len(replacement) >= maxEdited:
		return "", false
	}
	return strings.ReplaceAll(text, old, replacement), true
}

// replaceReindented replaces each run of lines that differs from old only in the
// white space around its lines. The replacement is indented as that run was.
func replaceReindented(text, old, replacement string, meter *effort.Meter) (after string, fits bool) {
	if !meter.SpendEach(strings.Count(text, "\n")+strings.Count(old, "\n"), stepsForLine) {
		return "", false
	}
	lines, wanted := slices.Collect(strings.Lines(text)), strings.Split(old, "\n")
	var out strings.Builder
	copied := 0
	for {
		at := seekTrimmed(lines, wanted, copied, strings.TrimSpace, meter)
		if at < 0 {
			break
		}
		indentation := indentationOf(lines[at])
		size := len(replacement) + len(indentation)*(strings.Count(replacement, "\n")+1)
		if !meter.SpendEach(size, stepsForByte) {
			return "", false
		}
		block := reindent(replacement, indentation)
		if replacement != "" && !strings.HasSuffix(block, "\n") {
			block += "\n"
		}
		out.WriteString(strings.Join(lines[copied:at], "") + block)
		copied = at + len(wanted)
	}
	return out.String() + strings.Join(lines[copied:], ""), copied > 0 && !meter.IsEmpty()
}

// reindent moves a block so that its first line has the given indentation.
func reindent(block, indentation string) string {
	var out strings.Builder
	first := indentationOf(block)
	for line := range strings.Lines(block) {
		switch {
		case strings.TrimSpace(line) == "":
			out.WriteString("\n")
		case strings.HasPrefix(line, first):
			out.WriteString(indentation + line[len(first):])
		default:
			out.WriteString(indentation + strings.TrimLeft(line, " \t"))
		}
	}
	return out.String()
}

func indentationOf(line string) string {
	return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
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
		if at := seekTrimmed(lines, wanted, from, trim, meter); at >= 0 {
			return at
		}
	}
	return -1
}

// seekTrimmed returns where some lines next stand when both sides are trimmed, or -1.
func seekTrimmed(lines, wanted []string, from int, trim func(string) string, meter *effort.Meter) int {
	same := func(a, b string) bool {
		const stepsForComparison = 25
		return meter.Spend(stepsForComparison+len(a)+len(b)) && trim(a) == trim(b)
	}
	for at := from; at+len(wanted) <= len(lines) && !meter.IsEmpty(); at++ {
		if slices.EqualFunc(lines[at:at+len(wanted)], wanted, same) {
			return at
		}
	}
	return -1
}

// createsFile reports an edit that the hosts take for a new file's content where there is no file.
func (e Replacement) createsFile() bool { return e.Old == "" && !e.hunk }
