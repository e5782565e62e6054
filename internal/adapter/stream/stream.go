// Package stream serves a contract to programs in other languages: it reads a JSON
// line, and answers with a line.
package stream

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/runtime"
)

// Server answers the lines of one stream.
type Server struct {
	Employee *runtime.Employee
	// Admit decides a line that has no op. If it is nil the stream only checks, and refuses the ops that change anything.
	Admit func(context.Context, runtime.Request) (runtime.Decision, error)
}

// answer is a decision, and what some ops add to it.
type answer struct {
	decision runtime.Decision
	// key and value, which is JSON, are one more member.
	key, value string
}

// Serve answers every line, so that a client's answers never fall out of step.
func (s Server) Serve(ctx context.Context, in io.Reader, w io.Writer) error {
	lines, out := strictjson.NewLines(in), bufio.NewWriter(w)
	for {
		line, err := lines.Next()
		var a answer
		switch {
		case errors.Is(err, io.EOF):
			return out.Flush()
		case errors.Is(err, strictjson.ErrTooLarge):
			err = fmt.Errorf("the request is %w", err)
		case err != nil:
			return err
		default:
			a, err = s.answer(ctx, line)
		}
		if err != nil {
			a = answer{decision: s.refuse(ctx, err)}
		}
		err = a.write(out)
		if err == nil && !lines.Waiting() {
			err = out.Flush()
		}
		if err != nil {
			return err
		}
	}
}

// answer returns an error for a line that cannot be read. Any other failure is in the denial.
func (s Server) answer(ctx context.Context, line []byte) (answer, error) {
	var req runtime.Request
	err := req.UnmarshalJSON(line)
	if err == nil {
		return s.decide(ctx, req), nil
	}
	// A request has no op, so the usual line is read only once.
	object, unreadable := strictjson.Object(string(line))
	if unreadable != nil || !object.Get("op").Exists() {
		return answer{}, err
	}
	return s.answerOp(ctx, membersOf(object))
}

func (s Server) decide(ctx context.Context, req runtime.Request) answer {
	if s.Admit == nil {
		return answer{decision: s.Employee.CheckContext(ctx, req)}
	}
	d, _ := s.Admit(ctx, req) // The denial says what failed.
	return answer{decision: d}
}

func (s Server) refuse(ctx context.Context, cause error) runtime.Decision {
	if s.Admit == nil {
		return runtime.Refusal(cause)
	}
	return s.Employee.Refuse(ctx, cause)
}

func (a answer) write(out *bufio.Writer) error {
	line, err := a.decision.MarshalJSON()
	if err != nil {
		return err
	}
	if a.key != "" {
		line = fmt.Appendf(line[:len(line)-1], ",%q:%s}", a.key, safe.JSON([]byte(a.value)))
	}
	_, err = out.Write(append(line, '\n'))
	return err
}
