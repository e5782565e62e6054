package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/employee/employee/internal/call/unknown"
)

// output is a redirection to a file.
type output struct {
	word    string
	appends bool
	// isStdout is set if the file gets what the command prints.
	isStdout bool
}

// redirections gives the flow its input, and returns the files that are written.
func (r *Reader) redirections(list []*syntax.Redirect, in *flow) (outputs []output) {
	for _, redirect := range list {
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
			in.stdin = r.document(redirect, *in)
			continue
		}
		for _, word := range r.fields(redirect.Word, *in) {
			isDescriptor := strings.Trim(word, "0123456789-") == ""
			switch {
			case redirect.Op == syntax.DplIn:
				in.stdin = Unknown()
			case redirect.Op == syntax.RdrIn:
				in.stdin = r.runner.ReadFile(in.Place, word)
			case redirect.Op == syntax.RdrInOut:
				in.stdin = r.runner.ReadFile(in.Place, word)
				outputs = append(outputs, output{word: word})
			case redirect.Op == syntax.DplOut && isDescriptor:
			default:
				appends := redirect.Op == syntax.AppOut || redirect.Op == syntax.AppAll
				isStdout := redirect.N == nil || redirect.N.Value == "1"
				in.captured = in.captured || isStdout
				outputs = append(outputs, output{word, appends, isStdout})
			}
		}
	}
	return outputs
}

// writeOutputs returns what is still printed once the files have had theirs.
func (r *Reader) writeOutputs(outputs []output, place Place, stdout *Stream) *Stream {
	rest := stdout
	for _, o := range outputs {
		content := Unknown()
		if o.isStdout {
			content = stdout
			if !strings.HasPrefix(o.word, "/dev/") || o.word == "/dev/null" { // Another device may lead back to the pipe.
				rest = nil
			}
		}
		if content == nil {
			content = &Stream{}
		}
		r.runner.WriteFile(place, o.word, content, o.appends)
	}
	return rest
}

// document reads a here-document or a here-string.
func (r *Reader) document(redirect *syntax.Redirect, in flow) *Stream {
	body := redirect.Hdoc
	if redirect.Op == syntax.WordHdoc {
		body = redirect.Word
	}
	if body == nil {
		return &Stream{}
	}
	outer := r.substituted
	r.substituted = nil
	var text string
	switch delimiter := redirect.Word.Lit(); {
	case redirect.Op == syntax.WordHdoc:
		text = r.unsplit(body, in) + "\n"
	case delimiter != "" && !strings.Contains(delimiter, `\`): // Unquoted, so it expands.
		text = strings.ReplaceAll(r.text(body.Parts, in, inDocument), fieldBreak, " ")
	case r.spendOnText(int(body.End().Offset() - body.Pos().Offset())):
		text = body.Lit()
	default:
		text = unknown.Mark
	}
	if redirect.Op == syntax.DashHdoc {
		text = withoutLeadingTabs(text)
	}
	stream := &Stream{Text: text, Inputs: r.substituted, Spans: []*Span{new(r.spanOf(body))}}
	r.substituted = outer
	return stream
}

func withoutLeadingTabs(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.TrimLeft(line, "\t"))
	}
	return out.String()
}
