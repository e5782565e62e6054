package shell

import (
	"strings"

	"github.com/employee/employee/internal/call/unknown"
)

// Stream is what a command prints or is fed, as far as it is known.
type Stream struct {
	// Text is the content, with a mark for each part that is unknown.
	Text string
	// Files are set if the content is that of these files.
	Files []string
	// Origins are files on disk that it has the content of, unless something has changed them by then.
	Origins []string
	// Names are set if it lists files. They may have unknown parts.
	Names []string
	// Quotes are texts that it may repeat, such as what a search looked for.
	Quotes []string
	// Inputs are the streams that it was made from.
	Inputs []*Stream
	// Source numbers the command that printed it, for the runner. It is 0 for none.
	Source int
	// Spans are where the source spells out Text.
	Spans []*Span
}

// Unknown returns a stream of unknown content that was made from some others.
func Unknown(inputs ...*Stream) *Stream { return &Stream{Text: unknown.Mark, Inputs: inputs} }

// Upstream calls visit once for each of the streams and for all that they were
// made from, but for those that it has seen already.
func Upstream(streams []*Stream, seen map[*Stream]bool, visit func(*Stream)) {
	pending := append([]*Stream{}, streams...)
	for len(pending) > 0 {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if s == nil || seen[s] {
			continue
		}
		seen[s] = true
		visit(s)
		pending = append(pending, s.Inputs...)
	}
}

// concatenate returns the output of commands that run one after another.
func (r *Reader) concatenate(streams []*Stream) *Stream {
	switch len(streams) {
	case 0:
		return nil
	case 1:
		return streams[0]
	}
	size := 0
	for _, s := range streams {
		size += len(s.Text) + sizeOfPart*len(s.Spans)
	}
	if !r.spendOnText(size) {
		return Unknown(streams...)
	}
	whole := &Stream{Inputs: streams}
	var text strings.Builder
	for _, s := range streams {
		text.WriteString(s.Text)
		whole.Spans = append(whole.Spans, s.Spans...)
	}
	whole.Text = text.String()
	return whole
}
