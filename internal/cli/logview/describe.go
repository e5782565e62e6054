package logview

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/host"
)

// Describe says what a line is about. The text is not yet fit for a terminal.
func Describe(line *decisionlog.Line) string {
	request := DescribeRequest(line.Request)
	switch line.Kind {
	case decisionlog.Result:
		return "the result of " + request
	case decisionlog.Text:
		return cmp.Or(line.Path, "a text")
	case decisionlog.Unreadable:
		return strings.TrimSuffix("an unreadable request: "+request, ": ")
	}
	return request
}

// DescribeRequest returns the part of a request's JSON that a person would know it by.
func DescribeRequest(data []byte) string {
	request := gjson.ParseBytes(data)
	tool, input := request.Get("tool").Str, request.Get("input")
	switch {
	case tool != "":
		return strings.TrimSpace(tool + " " + subjectOf(tool, input))
	case request.Get("action").Exists():
		return request.Get("action").Str
	case request.Get("task").Exists():
		return "task: " + request.Get("task").Str
	case request.Get("cost").Exists():
		return "a cost of " + request.Get("cost").Raw
	case request.Get("confidence").Exists():
		return "a confidence of " + request.Get("confidence").Raw
	}
	return ""
}

func subjectOf(tool string, input gjson.Result) string {
	for _, known := range host.ToolsNamed(tool) {
		if subject := input.Get(known.Subject).Str; known.Subject != "" && subject != "" {
			return strings.TrimPrefix(subject, "*** Begin Patch\n")
		}
	}
	return input.Raw
}
