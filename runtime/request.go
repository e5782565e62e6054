package runtime

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/policy"
)

// Request is what an agent is about to do. Each check reads the fields that it
// is about, and a request with nothing to check is denied.
type Request struct {
	// Task is work, in prose. It is the only field that scope reads.
	Task string
	// Action is one step, in words.
	Action string
	// Tool and Input, a JSON object, are a tool call. Its paths are relative to
	// Cwd, or else to the process's directory.
	Tool  string
	Input json.RawMessage
	Cwd   string
	// OtherDirs are more directories that the tool may take its paths to be
	// relative to. The strictest reading stands.
	OtherDirs []string
	// Remote says that the call's files are on another machine, and are not read.
	Remote bool
	// Context is a JSON object of facts that only the caller knows, for `when` gates.
	Context json.RawMessage
	// Cost counts towards the total, and towards the cap of the task TaskID. If
	// enforcement.costs prices the tool too, the greater counts.
	Cost   *budget.Amount
	TaskID string
	// Confidence is from 0 to 1.
	Confidence *float64
}

// MarshalJSON writes what [Request.UnmarshalJSON] reads: a line of a stream.
func (r Request) MarshalJSON() ([]byte, error) { return (*policy.Request)(&r).MarshalJSON() }

// UnmarshalJSON reads a request strictly: an unknown key, a wrong type or a
// key that is there twice is an error. A null is a field left out.
func (r *Request) UnmarshalJSON(data []byte) error {
	object, err := strictjson.Object(string(data))
	if err != nil {
		return fmt.Errorf("the request cannot be read: %w", err)
	}
	var read Request
	for key, value := range object.ForEach {
		if err := read.set(key.Str, value); err != nil {
			return fmt.Errorf("the request's %s %w", safe.Quote(key.Str), err)
		}
	}
	*r = read
	return nil
}

func (r *Request) set(key string, value gjson.Result) error {
	switch key {
	case "task":
		return setString(&r.Task, value)
	case "action":
		return setString(&r.Action, value)
	case "tool":
		return setString(&r.Tool, value)
	case "cwd":
		return setString(&r.Cwd, value)
	case "task_id":
		return setString(&r.TaskID, value)
	case "input":
		return setObject(&r.Input, value)
	case "context":
		return setObject(&r.Context, value)
	case "other_dirs":
		return r.setOtherDirs(value)
	case "remote":
		r.Remote = value.Type == gjson.True
		return mustBe(value, value.IsBool(), "true or false")
	case "confidence":
		if value.Type == gjson.Number {
			r.Confidence = new(value.Num)
		}
		return mustBe(value, value.Type == gjson.Number, "a number")
	case "cost":
		return r.setCost(value)
	}
	return errors.New("is not a known key")
}

func mustBe(value gjson.Result, fits bool, name string) error {
	if !fits && value.Type != gjson.Null {
		return errors.New("must be " + name)
	}
	return nil
}

func setString(field *string, value gjson.Result) error {
	*field = value.Str
	return mustBe(value, value.Type == gjson.String, "a string")
}

func setObject(field *json.RawMessage, value gjson.Result) error {
	if value.Type != gjson.Null {
		*field = json.RawMessage(value.Raw)
	}
	return mustBe(value, value.IsObject(), "an object")
}

func (r *Request) setOtherDirs(value gjson.Result) error {
	fits := value.IsArray()
	for _, dir := range value.Array() {
		fits = fits && dir.Type == gjson.String
		r.OtherDirs = append(r.OtherDirs, dir.Str)
	}
	return mustBe(value, fits, "a list of strings")
}

func (r *Request) setCost(value gjson.Result) error {
	if value.Type != gjson.Number {
		return mustBe(value, false, "a number")
	}
	cost, err := budget.Parse(value.Raw)
	if err != nil {
		return fmt.Errorf("is an %w", err)
	}
	r.Cost = &cost
	return nil
}
