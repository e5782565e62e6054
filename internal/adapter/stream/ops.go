package stream

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/runtime"
)

var allowed = runtime.Decision{Effect: runtime.Allow}

func (s Server) answerOp(ctx context.Context, m *members) (answer, error) {
	op := m.text("op")
	if fault := s.Employee.Err(); fault != nil && (op == "prompt" || op == "schema") {
		return answer{}, fault
	}
	switch op {
	case "check":
		req, err := m.request()
		if err != nil {
			return answer{}, err
		}
		return answer{decision: s.Employee.CheckContext(ctx, req)}, nil
	case "prompt":
		options := runtime.PromptOptions{Task: m.text("task")}
		return answer{allowed, "prompt", strictjson.Quote(s.Employee.Prompt(options))}, m.fault(op)
	case "schema":
		return s.schema(m)
	case "admit", "review", "reserve", "settle", "release", "record":
		if s.Admit == nil {
			return answer{}, fmt.Errorf("the op %s changes state, so it needs `employee admit --stream`", op)
		}
		return s.change(ctx, op, m)
	}
	return answer{}, cmp.Or(m.err, fmt.Errorf("there is no op %s; there are admit, check, review, reserve, settle, release, record, prompt and schema", safe.Quote(op)))
}

func (s Server) change(ctx context.Context, op string, m *members) (answer, error) {
	switch op {
	case "admit":
		req, err := m.request()
		if err != nil {
			return answer{}, err
		}
		return s.decide(ctx, req), nil
	case "review":
		return s.review(ctx, m)
	case "release":
		id := m.text("id")
		m.text("task_id") // The hold has its own.
		if err := m.fault(op); err != nil {
			return answer{}, err
		}
		receipt, _ := s.Employee.Release(ctx, id) // Here and below, the denial says what failed.
		return answer{decision: receipt.Decision}, nil
	}
	spend := runtime.Spend{ID: m.text("id"), TaskID: m.text("task_id"), Cost: m.cost(), Usage: m.usage()}
	if err := m.fault(op); err != nil {
		return answer{}, err
	}
	book := s.Employee.Record
	switch op {
	case "reserve":
		book = s.Employee.Reserve
	case "settle":
		book = s.Employee.Settle
	}
	receipt, _ := book(ctx, spend)
	if receipt.Decision.Effect != runtime.Allow {
		return answer{decision: receipt.Decision}, nil
	}
	return answer{receipt.Decision, "cost", strictjson.Quote(receipt.Cost.String())}, nil
}

func (s Server) schema(m *members) (answer, error) {
	tool := m.text("tool")
	if tool == "" {
		return answer{}, cmp.Or(m.err, errors.New("the op schema needs a tool"))
	}
	schema := s.Employee.ToolSchema(tool)
	if schema == nil {
		return answer{decision: allowed}, m.fault("schema")
	}
	return answer{allowed, "schema", gjson.GetBytes(schema, "@ugly").Raw}, m.fault("schema")
}

// review judges a draft for a path, what a call returned, or else a reply.
func (s Server) review(ctx context.Context, m *members) (answer, error) {
	hasText := m.has("text")
	text, path := m.text("text"), m.text("path")
	req, err := m.request()
	switch {
	case err != nil:
		return answer{}, err
	case !hasText:
		return answer{}, errors.New("the op review needs a text")
	case req.Tool != "" && path != "":
		return answer{}, errors.New("the op review takes a path or a tool, and not both")
	case req.Tool != "":
		d, _ := s.Employee.ReviewResult(ctx, req, text)
		return answer{decision: d}, nil
	case req.Input != nil || req.Task != "" || req.Action != "":
		return answer{}, errors.New("the op review reads only its text; without a tool, it takes a path and a task_id")
	}
	d, _ := s.Employee.Review(ctx, runtime.Draft{Text: text, Path: path, TaskID: req.TaskID})
	return answer{decision: d}, nil
}
