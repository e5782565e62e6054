package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/employee/employee/internal/adapter/resource"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/runtime"
)

// event is one message from a host.
type event struct {
	host.Event
	host    *host.Host
	payload host.Payload
	// borrowed is set when the host runs a hook from another host's settings, with a payload that its own hook does not get.
	borrowed bool
	// input is the payload as it came, up to a little past the limit of its size.
	input string
}

// unreadEvent is taken for a tool call, so that a failure blocks.
func unreadEvent(h *host.Host) event {
	return event{Event: host.Event{Moment: host.BeforeTool}, host: h}
}

// readEvent returns the event even with an error, as its moment decides how to fail.
func readEvent(h *host.Host, input string) (event, error) {
	input = strings.TrimPrefix(input, "\ufeff")
	e := unreadEvent(h)
	e.input = input
	e.payload = strictjson.MembersOf(gjson.Parse(input))
	e.host = h.Sender(e.payload)
	e.borrowed = e.host != h && !e.host.SharesPayloads
	var names []string
	for _, member := range e.payload {
		if strictjson.FoldKey(member.Key) == "hook_event_name" {
			names = append(names, member.Value.Str)
		}
	}
	if len(names) == 0 && e.host.UnnamedEvent != nil {
		names = append(names, e.host.UnnamedEvent(e.payload))
	}
	var unknown error
	if len(names) != 1 || names[0] == "" {
		unknown = errors.New("it needs one hook_event_name")
	} else {
		unknown = e.identify(names[0])
	}
	// A tool's output may be any JSON of any size. That matters only if a gate reads it.
	if e.Moment == host.Ignored || e.Moment == host.ToolRan || e.Moment == host.ToolsDone {
		return e, nil
	}
	// A result cut in the middle of a character must still meet the gates.
	if e.Moment != host.BeforeTool && e.Moment != host.SubagentResult && unknown == nil && json.Valid([]byte(input)) {
		return e, nil
	}
	if _, err := strictjson.Object(input); cmp.Or(err, unknown) != nil {
		return e, fmt.Errorf("the hook's input cannot be read: %w", cmp.Or(err, unknown))
	}
	return e, nil
}

func (e *event) identify(name string) error {
	for _, known := range e.host.Events {
		isRespelt := e.borrowed && strings.EqualFold(known.Name, name)
		if known.Name != name && !isRespelt {
			continue
		}
		e.Event = known
		if known.SubagentTool != "" && e.text("tool_name") == known.SubagentTool {
			e.Moment = host.SubagentResult
		}
		return nil
	}
	if e.mayPrecedeCall(strings.ToLower(name)) {
		return fmt.Errorf("%s has no event %s; is this the right host?", e.host.Name, safe.Quote(name))
	}
	e.Moment = host.Ignored
	return nil
}

// mayPrecedeCall reports an unknown event on which silence could let a call run.
func (e *event) mayPrecedeCall(name string) bool {
	for _, prefix := range [...]string{"post", "after", "permission"} {
		if strings.HasPrefix(name, prefix) {
			return false
		}
	}
	namesTool := strings.HasSuffix(name, "tool") || strings.HasSuffix(name, "tooluse")
	carriesCall := e.payload.Get("tool_name").Exists() || e.payload.Get("command").Exists()
	return namesTool || carriesCall
}

func (e *event) text(path string) string { return e.payload.Get(path).Str }

func (e *event) conversation() string {
	if e.host.Conversation != nil {
		return e.host.Conversation(e.payload)
	}
	return cmp.Or(e.text("conversation_id"), e.text("session_id"))
}

func (e *event) workspace() string {
	root := ""
	if e.host.Workspace != nil {
		root = e.host.Workspace(e.payload)
	}
	return cmp.Or(root, e.text("workspace_cwd"))
}

// places lists where to look for the contract. The project comes first, as the
// agent chooses its working directory.
func (e *event) places() []string {
	places := []string{os.Getenv(e.host.ProjectVariable), e.workspace(), e.text("cwd"), "."}
	return slices.DeleteFunc(places, func(dir string) bool { return dir == "" })
}

// transcripts returns the files in which an agent could hide what it has spent.
func (e *event) transcripts() []string {
	if e.host.Transcript == nil {
		return nil
	}
	return e.host.Transcript.Files(e.payload, false)
}

func (e *event) call() host.Call {
	read := host.UsualCall
	if e.Call != nil {
		read = e.Call
	}
	return e.host.WithoutForeignKeys(read(e.payload))
}

func (e *event) request() (runtime.Request, error) {
	call := e.call()
	cwd := e.payload.Get("cwd")
	cwdIsReadable := cwd.Type == gjson.String || cwd.Type == gjson.Null
	if call.Tool == "" || !call.Input.IsObject() || !cwdIsReadable {
		return runtime.Request{}, errors.New("the hook's input cannot be read: it lacks the tool's name, its input or its directory in the form that " + e.host.Name + " gives them")
	}
	req := runtime.Request{
		Tool:   call.Tool,
		Input:  []byte(call.Input.Raw),
		Cwd:    cmp.Or(cwd.Str, e.workspace()),
		TaskID: e.conversation(),
		Remote: e.payload.Get("tool_target_is_remote").Bool(),
	}
	if host.ReadsResource(call.Tool) {
		return withResourcePaths(req, call.Input.Get("uri").Str)
	}
	return req, nil
}

// withResourcePaths adds the files that a resource stands for to a call's input,
// where they are judged as those of any tool that reads.
func withResourcePaths(req runtime.Request, uri string) (runtime.Request, error) {
	targets := resource.Targets{Dirs: []string{req.Cwd}}
	targets.AddURI(uri)
	// The server's name may stand before the URI, as in files:file:///a.
	if server, rest, _ := strings.Cut(uri, ":"); !strings.Contains(server, "/") && strings.Contains(rest, "://") {
		targets.AddURI(rest)
	}
	var err error
	if paths := targets.Paths(); len(paths) > 0 {
		req.Input, err = sjson.SetBytes(req.Input, "paths", paths)
	}
	return req, err
}
