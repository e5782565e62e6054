package mcpproxy

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/runtime"
)

const (
	acknowledged = "notifications/subscriptions/acknowledged"
	toolsChanged = "notifications/tools/list_changed"
	// announceInterval is how often an idle session looks for a change to tell its client of.
	announceInterval = 250 * time.Millisecond
	// maxListed bounds the tools that are remembered.
	maxListed = 16 * maxOpen
)

// toolList is what the client was shown of the server's tools, and how it can be told of a change.
type toolList struct {
	mu    sync.Mutex
	tools map[string]listedTool
	// isAnnounced is set if the server said in its handshake that its list can change.
	isAnnounced bool
	// subscriptions are the ids of the listens for which the server agreed to say so, in the stateless era.
	subscriptions []gjson.Result
}

type listedTool struct {
	isOffered bool
	// version is the one that isOffered holds for.
	version *runtime.Employee
}

// offers reports whether a version of the contract lets the client see a tool, and remembers that.
func (l *toolList) offers(version *runtime.Employee, name string) bool {
	isOffered := version.OffersTool(name)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tools == nil || len(l.tools) >= maxListed {
		l.tools = map[string]listedTool{}
	}
	l.tools[strings.Clone(name)] = listedTool{isOffered, version}
	return isOffered
}

func (l *toolList) noteHandshake(result gjson.Result) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isAnnounced = result.Get("capabilities.tools.listChanged").Type == gjson.True
}

func (l *toolList) noteSubscription(params gjson.Result) {
	id := params.Get(metaPrefix + "subscriptionId")
	isID := (id.Type == gjson.String || id.Type == gjson.Number) && gjson.Valid(id.Raw)
	if !isID || params.Get("notifications.toolsListChanged").Type != gjson.True {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	isKnown := slices.ContainsFunc(l.subscriptions, func(other gjson.Result) bool { return other.Raw == id.Raw })
	if !isKnown && len(l.subscriptions) < maxOpen {
		l.subscriptions = append(l.subscriptions, gjson.Parse(strings.Clone(id.Raw)))
	}
}

// notifications returns what tells the client that a version offers other tools than it was shown.
func (l *toolList) notifications(version *runtime.Employee, isOpen func(id gjson.Result) bool) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.subscriptions = slices.DeleteFunc(l.subscriptions, func(id gjson.Result) bool { return !isOpen(id) })
	hasChanged := false
	for name, tool := range l.tools {
		if tool.version != version {
			isOffered := version.OffersTool(name)
			hasChanged = hasChanged || isOffered != tool.isOffered
			l.tools[name] = listedTool{isOffered, version}
		}
	}
	if !hasChanged {
		return nil
	}
	const start = `{"jsonrpc":"2.0","method":"` + toolsChanged + `"`
	var lines []string
	if l.isAnnounced {
		lines = append(lines, start+"}")
	}
	for _, id := range l.subscriptions {
		lines = append(lines, start+`,"params":{"_meta":{"io.modelcontextprotocol/subscriptionId":`+id.Raw+"}}}")
	}
	return lines
}

// announceChanges runs until the session ends. A client that sends nothing would
// else never hear of a tool that it has gained.
func (p *proxy) announceChanges(session context.Context) {
	ticker := time.NewTicker(announceInterval)
	defer ticker.Stop()
	for {
		select {
		case <-session.Done():
			return
		case <-ticker.C:
		}
		for _, line := range p.toolList.notifications(p.emp.Snapshot(), p.isListening) {
			p.toClient.send(line)
		}
	}
}

// isListening reports whether a subscription has been neither cancelled nor ended.
func (p *proxy) isListening(id gjson.Result) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(p.pending[idKey(id)], func(r *request) bool { return r.method == listen })
}
