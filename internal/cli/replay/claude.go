package replay

import (
	"cmp"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/runtime"
)

// claudeSteps reads a line of Claude Code's transcript, or of its stream-json output.
// Its hook gets a tool_use block's name and input as they are.
func claudeSteps(line strictjson.Members) (steps []Step, _ error) {
	var contentPath string
	switch line.Get("type").Str {
	case "assistant":
		contentPath = "message.content"
	case "progress": // Some versions have a subagent's messages inside these.
		contentPath = "data.message.message.content"
	default:
		return nil, nil
	}
	for _, block := range line.Get(contentPath).Array() {
		members := strictjson.MembersOf(block)
		if members.Get("type").Str != "tool_use" {
			continue
		}
		step, err := transcriptStep(members.Get("id").Str, line.Get("timestamp").Str, runtime.Request{
			Tool:   members.Get("name").Str,
			Input:  []byte(members.Get("input").Raw),
			Cwd:    line.Get("cwd").Str,
			TaskID: cmp.Or(line.Get("sessionId").Str, line.Get("session_id").Str),
		})
		step.Branch, step.Err = line.Get("gitBranch").Str, err
		steps = append(steps, step)
	}
	return steps, nil
}
