// Package question words a request for a person's approval.
package question

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/runtime"
)

// The most characters that are shown of a call in the first line, and of its input below.
const (
	lineLength  = 160
	inputLength = 4000
)

// mostRead is how many characters are searched for secrets. It is more than a stored question has.
const mostRead = 2 * approval.MaxSize

// Text starts with the call in one line, as a dialog may show only two. The
// reasons follow, and then the input if that line does not say all that is done.
func Text(tool, input string, d runtime.Decision) string {
	input = gjson.Get(input, "@ugly").Raw
	subject, isWhole := subjectOf(tool, input)
	line, isCut := shown(withSingleSpaces(tool+" "+subject), lineLength)
	text := line + "\n" + safe.Lines(d.Explain())
	if isWhole && !isCut {
		return text
	}
	start, isCut := shown(input, inputLength)
	text += "\nInput: " + start
	if isCut {
		text += "\nThe input is " + strconv.Itoa(len(input)) + " bytes long, and only its start is shown."
	}
	return text
}

// Withheld returns what a model is told in place of a result that a gate denied,
// or asked about where nobody could be asked.
func Withheld(d runtime.Decision) string {
	text := safe.Lines(runtime.Withheld(d))
	if d.Effect == runtime.Ask {
		text += "\nA person must approve this result, and none can be asked here. Tell the person."
	}
	return text
}

// shown is what all of a call's text goes through. It returns at most so many characters.
// Secrets are hidden before that cut, which could leave half of one unrecognised.
func shown(text string, length int) (start string, isCut bool) {
	read := safe.Head(text, mostRead)
	harmless := safe.Line(secret.Hide(read))
	if read != text && !strings.HasSuffix(harmless, "…") { // The mark was taken for the end of a secret.
		harmless += "…"
	}
	start = safe.Shorten(harmless, length)
	return start, read != text || start != harmless
}

// subjectOf returns the command, path or URL of a tool that we know, which a long
// description would else push out of sight. Of any other tool it returns the input.
func subjectOf(tool, input string) (subject string, isWhole bool) {
	for _, known := range host.ToolsNamed(tool) {
		value := gjson.Get(input, known.Subject)
		if known.Subject != "" && value.Type == gjson.String {
			return value.Str, known.Does.Class() == host.Terminal || known.Does == host.ReadFile
		}
	}
	return input, true
}

// withSingleSpaces keeps padding from pushing the end of a call out of sight.
func withSingleSpaces(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	// A list of the words would take many times the memory of the text.
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' }) {
		if out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word)
	}
	return out.String()
}
