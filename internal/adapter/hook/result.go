package hook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/employee/employee/internal/adapter/question"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/base/toolresult"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/runtime"
)

// reviewResult gives what a tool returned to the gates that read results.
func (e *event) reviewResult(ctx context.Context, emp *runtime.Employee) (host.Reply, error) {
	if !emp.ReadsResults() || host.ReturnsOwnText(e.call().Tool) {
		return host.Reply{}, nil
	}
	d, err := e.decideResult(ctx, emp)
	switch {
	case err != nil || d.Effect == runtime.Allow:
		return host.Reply{}, err
	case e.CanWithhold(e.payload):
		return host.Reply{Kind: host.Withhold, Text: question.Withheld(d)}, nil
	}
	lines := []string{"This result breaks the employee contract, but the host cannot withhold it, so the model has it:"}
	for _, reason := range d.Reasons {
		lines = append(lines, "- "+reason.String())
	}
	return host.Reply{Kind: host.Warn, Text: safe.Lines(strings.Join(lines, "\n"))}, nil
}

func (e *event) decideResult(ctx context.Context, emp *runtime.Employee) (runtime.Decision, error) {
	if len(strings.TrimRight(e.input, "\r\n")) > strictjson.MaxSize {
		return runtime.Decision{}, fmt.Errorf("the result is %w", strictjson.ErrTooLarge)
	}
	parts, isThere := e.Output(e.payload)
	if !isThere || !json.Valid([]byte(e.input)) {
		return runtime.Decision{}, errors.New("the hook's input cannot be read: it lacks the tool's result in the form that " + e.host.Name + " gives it")
	}
	text := toolresult.Text(parts...)
	if text == "" {
		return runtime.Decision{Effect: runtime.Allow}, nil
	}
	req, err := e.request()
	if err != nil { // The call has run, so all that is lost is the choice of gates.
		req = runtime.Request{Tool: host.AnyTool, TaskID: e.conversation()}
	}
	return emp.ReviewResult(ctx, req, text)
}

// withholdUnread answers for a result that could not be judged, and returns the exit code.
func (e *event) withholdUnread(streams console.Streams, cause string) int {
	text := "The call ran, but its result was withheld, because the employee contract could not be applied: " + cause
	fmt.Fprintln(streams.Err, "employee:", text)
	if e.ExitWithholds || e.answer(streams.Out, host.Reply{Kind: host.Withhold, Text: text}) != nil {
		return 2
	}
	return 0
}
