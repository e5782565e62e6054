package hook

import (
	"encoding/json"
	"io"

	"github.com/employee/employee/internal/adapter/question"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/runtime"
)

// answer writes a reply in the form of the event's host.
func (e *event) answer(w io.Writer, reply host.Reply) error {
	form := e.host.Answer(e.Event, e.payload, reply)
	if form == nil {
		return nil
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(form)
}

// verdict has no opinion on an allowed call, which leaves the host's own prompts in place.
func (e *event) verdict(req runtime.Request, d runtime.Decision) host.Reply {
	if d.Effect == runtime.Allow {
		return host.Reply{}
	}
	reason := safe.Lines(d.Explain())
	if d.Effect == runtime.Ask {
		if e.Asks {
			return host.Reply{Kind: host.Ask, Text: question.Text(req.Tool, string(req.Input), d)}
		}
		if d.Approval == "" { // Otherwise the reason says what the person is to run.
			reason += "\nThis host cannot ask for approval, so the call is refused. Tell the person, who can do it or change the contract."
		}
	}
	return host.Reply{Kind: host.Deny, Text: reason}
}
