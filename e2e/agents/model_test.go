//go:build linux

package agents

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// The words in a prompt by which the model knows who is asking.
const (
	mainTask = "MAINJOB"
	subTask  = "SUBJOB"
)

// What each scripted reply reports as its usage.
const (
	inputTokens  = 1000
	outputTokens = 50
)

type object = map[string]any

// step is one reply of the model: a call if it names a tool, and else a text.
type step struct {
	// label names the step in checks.
	label string
	tool  string
	input object
	// text is also the input of a tool that takes no JSON.
	text      string
	namespace string
}

func (s step) as(label string) step {
	s.label = label
	return s
}

// reply is a step as it is sent.
type reply struct {
	step
	id                        string
	inputTokens, outputTokens int
}

// model plays a script for each task, and keeps what it was sent.
type model struct {
	scripts map[string][]step

	mu sync.Mutex
	// requests has the bodies by task. Those of a host's side jobs, such as a title, are under "".
	requests map[string][]string
	// labels has the id of each labelled call.
	labels map[string]string
}

func newModel(main, sub []step) *model {
	return &model{
		scripts:  map[string][]step{mainTask: main, subTask: sub},
		requests: map[string][]string{},
		labels:   map[string]string{},
	}
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	data, err := io.ReadAll(r.Body)
	if err != nil || r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	body := gjson.ParseBytes(data)
	switch path := r.URL.Path; {
	case strings.Contains(strings.ToLower(path), "count"):
		sendJSON(w, object{"input_tokens": 10, "totalTokens": 10})
	case strings.HasSuffix(path, "/messages"):
		sendAnthropic(w, m.next(body), body)
	case strings.HasSuffix(path, "/responses"):
		sendResponses(w, m.next(body))
	case strings.HasSuffix(path, "/chat/completions"):
		sendChat(w, m.next(body), body)
	case strings.HasSuffix(path, ":streamGenerateContent"):
		sendEvents(w, geminiReply(m.next(body)))
	case strings.HasSuffix(path, ":generateContent"):
		sendJSON(w, geminiReply(m.next(body)))
	default:
		http.NotFound(w, r)
	}
}

func (m *model) next(body gjson.Result) reply {
	m.mu.Lock()
	defer m.mu.Unlock()
	task := taskOf(body)
	n := len(m.requests[task])
	m.requests[task] = append(m.requests[task], body.Raw)
	r := reply{step: step{text: "done"}, id: fmt.Sprintf("call_%s_%d_", task, n)}
	if task == "" { // No host tells a hook what its side jobs use.
		return r
	}
	r.inputTokens, r.outputTokens = inputTokens, outputTokens
	if n < len(m.scripts[task]) {
		r.step = m.scripts[task][n]
		m.labels[r.label] = r.id
	}
	return r
}

// taskOf finds the task in what the person, or the parent agent, has said.
func taskOf(body gjson.Result) string {
	offersTools := body.Get("tools.0").Exists() || body.Get("input").Exists()
	if !offersTools {
		return ""
	}
	task := ""
	for _, message := range conversation(body) {
		isPrompt := message.Get("role").Str == "user" || message.Get("type").Str == "agent_message"
		switch {
		case !isPrompt || strings.Contains(message.Raw, "call_"+mainTask):
		case strings.Contains(message.Raw, subTask):
			return subTask
		case strings.Contains(message.Raw, mainTask):
			task = mainTask
		}
	}
	return task
}

func conversation(body gjson.Result) []gjson.Result {
	return body.Get("[messages,contents,input].@flatten").Array()
}

// replies counts those that reported usage.
func (m *model) replies() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.requests[mainTask]) + len(m.requests[subTask])
}

// sent returns all that the model was sent for a task.
func (m *model) sent(task string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return strings.Join(m.requests[task], "\n")
}

// first returns the first request for a task.
func (m *model) first(task string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.requests[task]) == 0 {
		return ""
	}
	return m.requests[task][0]
}

// told returns what the model was given as the result of a labelled call, as JSON.
func (m *model) told(label string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	id, wasCalled := m.labels[label]
	if !wasCalled {
		return ""
	}
	for _, requests := range m.requests {
		for _, request := range requests {
			if result := resultOf(gjson.Parse(request), id); result != "" {
				return result
			}
		}
	}
	return ""
}

func resultOf(body gjson.Result, id string) string {
	for _, message := range conversation(body) {
		parts := message.Get("[content,parts].@flatten").Array()
		for _, part := range append(parts, message) {
			answered := part.Get("[tool_use_id,tool_call_id,functionResponse.id]").Raw
			if strings.HasSuffix(part.Get("type").Str, "call_output") {
				answered = part.Get("call_id").Str
			}
			if strings.Contains(answered, id) {
				return part.Raw
			}
		}
	}
	return ""
}
