package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy/ruleid"
)

// Request has the fields of the runtime's, which documents them.
type Request struct {
	Task       string
	Action     string
	Tool       string
	Input      json.RawMessage
	Cwd        string
	OtherDirs  []string
	Remote     bool
	Context    json.RawMessage
	Cost       *budget.Amount
	TaskID     string
	Confidence *float64
}

// MarshalJSON writes the request as a line of a stream has it.
func (r *Request) MarshalJSON() ([]byte, error) {
	var cost json.Number
	if r.Cost != nil {
		cost = json.Number(r.Cost.String())
	}
	return strictjson.Marshal(struct {
		Task       string          `json:"task,omitempty"`
		Action     string          `json:"action,omitempty"`
		Tool       string          `json:"tool,omitempty"`
		Input      json.RawMessage `json:"input,omitempty"`
		Cwd        string          `json:"cwd,omitempty"`
		OtherDirs  []string        `json:"other_dirs,omitempty"`
		Remote     bool            `json:"remote,omitempty"`
		Context    json.RawMessage `json:"context,omitempty"`
		Cost       json.Number     `json:"cost,omitempty"`
		TaskID     string          `json:"task_id,omitempty"`
		Confidence *float64        `json:"confidence,omitempty"`
	}{r.Task, r.Action, r.Tool, r.Input, r.Cwd, r.OtherDirs, r.Remote, r.Context, cost, r.TaskID, r.Confidence})
}

// maxOtherDirs bounds the directories that a call's paths are tried in.
const maxOtherDirs = 64

// maxToolName bounds what globs are matched against.
const maxToolName = 1024

// fault returns what makes a request unfit to check.
func (r *Request) fault() error {
	size := len(r.Task) + len(r.Action) + len(r.TaskID) + len(r.Tool) + len(r.Input) + len(r.Context) + len(r.Cwd)
	hasText := !text.Blank(r.Action) || !text.Blank(r.Task) || !text.Blank(r.Tool)
	switch {
	case size > strictjson.MaxSize:
		return fmt.Errorf("the request is %w", strictjson.ErrTooLarge)
	case len(r.OtherDirs) > maxOtherDirs:
		return fmt.Errorf("the request has more than %d other directories, which is the limit", maxOtherDirs)
	case len(r.Tool) > maxToolName:
		return fmt.Errorf("the tool's name is longer than %d bytes, which is the limit", maxToolName)
	case size > maxSwelling/16 && r.swelling() > maxSwelling:
		return errors.New("the request has characters that stand for more than 1 MiB of words, which is the limit")
	case r.Confidence != nil && !isShare(*r.Confidence):
		return fmt.Errorf("confidence must be from 0 to 1, not %v", *r.Confidence)
	case len(r.Input) > 0 && text.Blank(r.Tool):
		return errors.New("the request has an input but no tool")
	case !hasText && r.Cost == nil && r.Confidence == nil:
		return errors.New("the request has nothing to check")
	}
	if len(r.Context) > 0 {
		if _, err := strictjson.Object(string(r.Context)); err != nil {
			return fmt.Errorf("the request's context cannot be read: %w", err)
		}
	}
	return nil
}

func isShare(x float64) bool { return x >= 0 && x <= 1 && !math.IsNaN(x) }

// read turns the request's tool call into facts, once for all rules. What cannot
// be read is an objection under the rule "request".
func (e *evaluation) read() {
	if text.Blank(e.request.Tool) {
		return
	}
	tool := strings.TrimSpace(e.request.Tool)
	dirs, err := e.dirsOf(tool)
	if err != nil {
		e.addReason(Reason{Rule: ruleid.Request, Message: "the working directory is unknown: " + err.Error()})
		return
	}
	sys := e.policy.options.System
	if e.request.Remote {
		sys = system.Elsewhere()
	}
	e.facts, err = call.Read(sys, tool, string(e.request.Input), dirs)
	if err != nil {
		e.addReason(Reason{Rule: ruleid.Request, Message: "the tool's input cannot be read: " + err.Error()})
	}
}

// objectToDoubts asks about what could not be read of the call.
func (e *evaluation) objectToDoubts() {
	if e.facts == nil {
		return
	}
	for _, doubt := range e.facts.Doubts {
		e.addReason(Reason{Rule: ruleid.Request, Effect: Ask, Message: doubt})
	}
}

// dirsOf returns the directories that a call's relative paths may start from.
func (e *evaluation) dirsOf(tool string) ([]string, error) {
	given := append([]string{e.request.Cwd}, e.request.OtherDirs...)
	// An MCP server has a directory of its own, and that is most often the contract's.
	own := e.policy.layers[0]
	isOnServer := host.BareName(tool) != tool
	if isOnServer && own.contract.Path != "" {
		given = append(given, own.dir)
	}
	var dirs []string
	for _, dir := range given {
		absolute, err := paths.Abs(dir)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(dirs, absolute) {
			dirs = append(dirs, absolute)
		}
	}
	return dirs, nil
}
