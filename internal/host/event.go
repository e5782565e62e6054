package host

import (
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
)

// Payload is the JSON object that a host sends to a hook.
type Payload = strictjson.Members

// Moment is what an event means to us.
type Moment uint8

// The moments.
const (
	Ignored Moment = iota
	BeforeTool
	SessionStart
	// PersonsPrompt is a person's message, before the model gets it.
	PersonsPrompt
	SubagentStart
	SubagentStop
	// SubagentResult is the end of a call to a subagent, whose result is read as a report too.
	SubagentResult
	ToolRan
	ToolDenied
	// ToolsDone follows all the calls of one reply, whether they ran or not.
	ToolsDone
	TurnEnd
	SessionEnd
)

// Event is an occasion on which a host runs a hook.
type Event struct {
	Name   string
	Moment Moment
	// Asks is set where the host puts a question to a person and keeps its own denials.
	Asks bool
	// Optional events are answered, but not installed.
	Optional bool
	// SubagentTool, if set, is the tool after which the moment is [SubagentResult].
	SubagentTool string
	// Call, if set, reads the call from a payload that does not give it as [UsualCall] expects.
	Call func(Payload) Call
	// Briefs, if set, reports a call that starts a subagent, whose task an answer can add to.
	Briefs func(Payload) bool
	// Prompt reads what a person has written.
	Prompt func(Payload) string
	// Result reads what a subagent came back with.
	Result func(Payload) string
	// Output, if set, returns the parts of a tool's result that a model gets. It
	// reports false for a payload that lacks the result.
	Output func(Payload) ([]gjson.Result, bool)
	// CanWithhold reports whether an answer can keep that result from the model. It is set with Output.
	CanWithhold func(Payload) bool
	// ExitWithholds is set where exit code 2 does so too.
	ExitWithholds bool
}

// outputUnder returns an [Event.Output] for a result that is all of one key.
func outputUnder(key string) func(Payload) ([]gjson.Result, bool) {
	return func(p Payload) ([]gjson.Result, bool) {
		output := p.Get(key)
		return []gjson.Result{output}, output.Exists()
	}
}

func always(Payload) bool { return true }

func never(Payload) bool { return false }

func usualPrompt(p Payload) string { return p.Get("prompt").Str }

func lastMessage(p Payload) string { return p.Get("last_assistant_message").Str }

// Sender returns the host that sent a payload to a hook in this host's settings.
func (h *Host) Sender(p Payload) *Host {
	for _, other := range All {
		if other.Borrows == h && other.IsSender(p) {
			return other
		}
	}
	return h
}
