package call

import (
	"strings"

	"github.com/employee/employee/internal/call/paths"
)

const envelopeOpening = "*** Begin Patch"

func isEnvelope(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), envelopeOpening) }

// envelopeReader reads the patch format of apply_patch.
type envelopeReader struct {
	call *reader
	dir  string

	// file is nil between files.
	file             *Change
	hunk             Replacement
	oldText, newText strings.Builder
}

func (r *reader) readEnvelope(patch, dir string) {
	if !r.facts.spendOnText(patch) {
		return
	}
	_, body, readable := strings.Cut(unixLines(patch), envelopeOpening)
	e := &envelopeReader{call: r, dir: dir}
	for line := range strings.Lines(body) {
		if !r.facts.Effort.Spend(stepsForLine) {
			break
		}
		if !e.readLine(strings.TrimSuffix(line, "\n")) {
			readable = false
		}
	}
	e.endFile()
	if !readable {
		r.facts.Doubts = append(r.facts.Doubts, "the patch cannot be read")
		r.facts.Texts = append(r.facts.Texts, patch)
	}
}

// readLine reports whether the line is part of the format.
func (e *envelopeReader) readLine(line string) bool {
	updating := e.file != nil && e.file.Kind == Edit
	marker := strings.TrimSpace(line)
	if updating && strings.HasPrefix(line, " ") { // Context, even if it looks like a marker.
		marker = ""
	}
	name, path, _ := strings.Cut(marker, ": ")
	switch {
	case name == "*** Add File":
		e.beginFile(Write, path)
	case name == "*** Update File":
		e.beginFile(Edit, path)
	case name == "*** Delete File":
		e.beginFile(Delete, path)
	case name == "*** Move to" && updating:
		e.file.From, e.file.Moved = e.file.Path, true
		e.file.Path = e.resolve(path)
	case name == "*** End Patch":
		e.endFile()
	case name == "*** End of File":
		e.hunk.atEnd = true
	case name == "*** Environment ID":
	case e.file == nil:
		return !strings.HasPrefix(marker, "+") && !strings.HasPrefix(marker, "***")
	case strings.HasPrefix(line, "+") && e.file.Kind != Delete:
		e.newText.WriteString(line[1:] + "\n")
	case updating:
		return e.readHunkLine(line)
	default:
		return marker == ""
	}
	return true
}

func (e *envelopeReader) readHunkLine(line string) bool {
	switch {
	case strings.HasPrefix(line, "@@"):
		e.endHunk()
		if anchor := strings.TrimPrefix(line[2:], " "); anchor != "" {
			e.hunk.anchors = append(e.hunk.anchors, anchor)
		}
	case strings.HasPrefix(line, "-"):
		e.oldText.WriteString(line[1:] + "\n")
	case line == "" || line[0] == ' ':
		context := strings.TrimPrefix(line, " ") + "\n"
		e.oldText.WriteString(context)
		e.newText.WriteString(context)
	default:
		return false
	}
	return true
}

func (e *envelopeReader) resolve(path string) string {
	e.call.facts.Paths = append(e.call.facts.Paths, path)
	return paths.Join(e.dir, strings.TrimSpace(path))
}

func (e *envelopeReader) beginFile(kind Kind, path string) {
	e.endFile()
	e.file = &Change{Path: e.resolve(path), Kind: kind}
}

func (e *envelopeReader) endHunk() {
	if e.oldText.Len()+e.newText.Len() == 0 {
		return
	}
	e.call.facts.Effort.Spend(stepsForCode)
	hunk := e.hunk
	hunk.hunk, hunk.Old, hunk.New = true, e.oldText.String(), e.newText.String()
	// A blank line before the next marker is spacing, and not context.
	for strings.HasSuffix(hunk.Old, "\n\n") && strings.HasSuffix(hunk.New, "\n\n") {
		hunk.Old = strings.TrimSuffix(hunk.Old, "\n")
		hunk.New = strings.TrimSuffix(hunk.New, "\n")
	}
	e.file.Edits = append(e.file.Edits, hunk)
	e.hunk = Replacement{}
	e.oldText.Reset()
	e.newText.Reset()
}

func (e *envelopeReader) endFile() {
	if e.file == nil {
		return
	}
	if e.file.Kind == Edit {
		e.endHunk()
	}
	e.file.Content = e.newText.String()
	e.call.addChange(*e.file)
	if e.file.Moved {
		e.call.addChange(Change{Path: e.file.From, Kind: Delete, Moved: true})
	}
	e.file, e.hunk = nil, Replacement{}
	e.newText.Reset()
}
