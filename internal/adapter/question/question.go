// Package question words a request for a person's approval.
package question

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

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

// Text starts with the call in one line, as a dialog may show only two. The
// reasons follow, and then the input if that line does not say all that is done.
func Text(tool, input string, d runtime.Decision) string {
	input = gjson.Get(input, "@ugly").Raw
	subject, isWhole := subjectOf(tool, input)
	line := shown(withSingleSpaces(tool + " " + subject))
	text := safe.Shorten(line, lineLength) + "\n" + safe.Lines(d.Explain())
	if isWhole && utf8.RuneCountInString(line) <= lineLength {
		return text
	}
	whole := shown(input)
	text += "\nInput: " + safe.Shorten(whole, inputLength)
	if utf8.RuneCountInString(whole) > inputLength {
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

// shown is what all of a call's text goes through. It comes before any cut, which
// could leave half of a secret unrecognised.
func shown(text string) string { return safe.Line(secret.Hide(text)) }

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
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' }), " ")
}
