package toolcall

import (
	"strings"

	"github.com/employee/employee/internal/shell"
)

const patchOpening = "*** Begin Patch"

// patchReader reads the patch format of Codex.
type patchReader struct {
	call *Call
	dir  string

	file     *Change
	old, now strings.Builder
	hunk     Edit
}

func (c *Call) readPatch(patch, dir string) {
	_, body, begins := strings.Cut(unixLines(patch), patchOpening)
	p := &patchReader{call: c, dir: dir}
	ok := begins
	for line := range strings.Lines(body) {
		ok = p.readLine(strings.TrimSuffix(line, "\n")) && ok
	}
	if p.endFile(); !ok {
		c.Doubts = append(c.Doubts, "the patch cannot be read")
		c.Texts = append(c.Texts, patch)
	}
}

func (p *patchReader) readLine(line string) (ok bool) {
	updating := p.file != nil && p.file.Kind == Edited
	marker := strings.TrimSpace(line)
	if updating && strings.HasPrefix(line, " ") { // Context, even if it looks like a marker.
		marker = ""
	}
	name, path, _ := strings.Cut(marker, ": ")
	switch {
	case name == "*** Add File":
		p.beginFile(Write, path)
	case name == "*** Update File":
		p.beginFile(Edited, path)
	case name == "*** Delete File":
		p.beginFile(Removed, path)
	case name == "*** Move to" && updating:
		p.call.Paths = append(p.call.Paths, path)
		p.call.Changes = append(p.call.Changes, Change{Path: p.file.Path, Kind: Removed})
		p.file.From, p.file.Path = p.file.Path, shell.Join(p.dir, strings.TrimSpace(path))
	case name == "*** End Patch":
		p.endFile()
	case name == "*** End of File":
		p.hunk.atEnd = true
	case name == "*** Environment ID", p.file == nil:
		return p.file != nil || !strings.HasPrefix(marker, "+") && (!strings.HasPrefix(marker, "***") || name == "*** Environment ID")
	case strings.HasPrefix(line, "+") && p.file.Kind != Removed:
		p.now.WriteString(line[1:] + "\n")
	case !updating:
		return marker == ""
	case strings.HasPrefix(line, "@@"):
		p.endHunk()
		if anchor := strings.TrimPrefix(line[2:], " "); anchor != "" {
			p.hunk.anchors = append(p.hunk.anchors, anchor)
		}
	case strings.HasPrefix(line, "-"):
		p.old.WriteString(line[1:] + "\n")
	case line == "" || line[0] == ' ':
		p.old.WriteString(strings.TrimPrefix(line, " ") + "\n")
		p.now.WriteString(strings.TrimPrefix(line, " ") + "\n")
	default:
		return false
	}
	return true
}

func (p *patchReader) beginFile(kind Kind, path string) {
	p.endFile()
	p.call.Paths = append(p.call.Paths, path)
	p.file = &Change{Path: shell.Join(p.dir, strings.TrimSpace(path)), Kind: kind}
}

func (p *patchReader) endHunk() {
	if p.old.Len()+p.now.Len() == 0 {
		return
	}
	p.hunk.hunk, p.hunk.Old, p.hunk.New = true, p.old.String(), p.now.String()
	// A blank line before the next marker is spacing, and not context.
	for strings.HasSuffix(p.hunk.Old, "\n\n") && strings.HasSuffix(p.hunk.New, "\n\n") {
		p.hunk.Old, p.hunk.New = p.hunk.Old[:len(p.hunk.Old)-1], p.hunk.New[:len(p.hunk.New)-1]
	}
	p.file.Edits, p.hunk = append(p.file.Edits, p.hunk), Edit{}
	p.old.Reset()
	p.now.Reset()
}

func (p *patchReader) endFile() {
	if p.file == nil {
		return
	}
	if p.file.Kind == Edited {
		p.endHunk()
	}
	p.file.Content = p.now.String()
	p.call.Changes, p.file, p.hunk = append(p.call.Changes, *p.file), nil, Edit{}
	p.now.Reset()
}
