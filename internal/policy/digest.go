package policy

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/host"
)

// incidentalKeys are those of a host's shell tool that a model words anew each time it
// makes the call. They say what the command is for and how long to wait, not what runs.
var incidentalKeys = []string{"description", "justification", "timeout", "timeout_ms"}

// boundRequest returns the canonical form of a request, which an answer is bound
// to and a person is shown. The request must have been read without fault.
func boundRequest(r Request) (Request, error) {
	input, err := decodeObject(r.Input)
	if err != nil {
		return r, err
	}
	if isShellCall(r.Tool, input) {
		for _, key := range incidentalKeys {
			delete(input, key)
		}
	}
	facts, err := decodeObject(r.Context)
	if err != nil {
		return r, err
	}
	r.Input, r.Context = encodeObject(input), encodeObject(facts)
	r.OtherDirs = slices.Clone(r.OtherDirs)
	for i, dir := range r.OtherDirs {
		r.OtherDirs[i], err = paths.Abs(dir)
		if err != nil {
			return r, err
		}
	}
	slices.Sort(r.OtherDirs)
	if r.Tool != "" || r.Action != "" { // The same command does something else in another directory.
		r.Cwd, err = paths.Abs(r.Cwd)
	}
	return r, err
}

func isShellCall(tool string, input map[string]any) bool {
	return slices.ContainsFunc(host.ToolsNamed(tool), func(known host.Tool) bool {
		_, hasCommand := input[known.Subject].(string)
		return known.Does.Class() == host.Terminal && hasCommand
	})
}

// decodeObject keeps each number as it is spelt, as a tool may tell 1 from 1.0.
func decodeObject(data json.RawMessage) (object map[string]any, _ error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode(&object)
	return object, err
}

// encodeObject sorts the keys. An empty object is as good as none.
func encodeObject(object map[string]any) json.RawMessage {
	if len(object) == 0 {
		return nil
	}
	data, _ := strictjson.Marshal(object) // It was decoded from JSON.
	return data
}

// requestDigest does not go by the request's JSON, in which all bytes that are not UTF-8 are alike.
func requestDigest(agent string, r *Request, cost budget.Amount) string {
	var confidence string
	if r.Confidence != nil {
		confidence = strconv.FormatFloat(*r.Confidence, 'g', -1, 64)
	}
	parts := []string{
		agent, r.Task, r.Action, r.Tool, string(r.Input), r.Cwd, strconv.FormatBool(r.Remote), string(r.Context), cost.String(), r.TaskID, confidence,
	}
	return digest(append(parts, r.OtherDirs...)...)
}

// reasonDigest leaves out where the rule is written, which changes when a line of the contract moves.
func reasonDigest(r *Reason) string { return digest(r.Rule, r.Matched, r.Message) }

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
