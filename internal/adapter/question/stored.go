package question

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/runtime"
)

// Call returns a stored question's call in one short line, and whether that
// line has all of its tool's input, action and task.
func Call(a *approval.Approval) (line string, isWhole bool) {
	request := gjson.ParseBytes(a.Request)
	var parts []string
	isWhole = true
	if tool := request.Get("tool").Str; tool != "" {
		input := request.Get("input")
		subject, _ := subjectOf(tool, input.Raw)
		isWhole = subject == input.Raw || len(input.Map()) == 1
		parts = append(parts, strings.TrimSpace(tool+" "+subject))
	}
	for _, key := range []string{"action", "task"} {
		if text := request.Get(key).Str; text != "" {
			parts = append(parts, text)
		}
	}
	line, isCut := shown(withSingleSpaces(cmp.Or(strings.Join(parts, "; "), request.Raw)), lineLength)
	return line, isWhole && !isCut
}

// Brief words a stored question for a list: the call, and under it what a person needs to answer.
func Brief(a *approval.Approval) string {
	line, isWhole := Call(a)
	request := gjson.ParseBytes(a.Request)
	text := line + "\n" + details(a)
	if isWhole && !request.Get("context").Exists() && !request.Get("remote").Bool() {
		return text
	}
	return text + row("more", "this is not all of it; see `employee approvals "+safe.Line(a.ID)+"`")
}

// Whole is [Brief] with all of the request, however long.
func Whole(a *approval.Approval) string {
	line, _ := Call(a)
	request := gjson.GetBytes(a.Request, "@pretty").Raw
	return line + "\n" + details(a) + "\n" + safe.Lines(strings.TrimRight(request, "\n")) + "\n"
}

func details(a *approval.Approval) string {
	request := gjson.ParseBytes(a.Request)
	var text strings.Builder
	add := func(label, value string) {
		if value != "" {
			text.WriteString(row(label, safe.Line(value)))
		}
	}
	add("id", a.ID)
	add("agent", a.Agent)
	add("task id", safe.Shorten(request.Get("task_id").Str, lineLength))
	add("in", safe.Shorten(request.Get("cwd").Str, lineLength))
	add("cost", strings.TrimSpace(a.Cost+" "+a.Currency))
	for _, r := range a.Reasons {
		add("why", runtime.Reason{Rule: r.Rule, File: r.File, Field: r.Field, Line: r.Line, Message: r.Message}.String())
	}
	add("hidden", strings.Join(a.Hidden, ", "))
	add("state", stateOf(a))
	return text.String()
}

func row(label, value string) string { return fmt.Sprintf("  %-8s %s\n", label, value) }

func stateOf(a *approval.Approval) string {
	lapses := a.Lapses.Format(time.RFC3339)
	switch a.State {
	case approval.Open:
		return "open until " + lapses
	case approval.Lapsed:
		return "lapsed at " + lapses
	case approval.Used:
		return "approved by " + a.By + ", and used"
	}
	return strings.TrimSuffix(fmt.Sprintf("%s by %s until %s: %s", a.State, a.By, lapses, a.Why), ": ")
}
