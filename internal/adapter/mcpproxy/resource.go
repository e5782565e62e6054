package mcpproxy

import (
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/adapter/resource"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime"
)

// subscribedURIs is where a subscriptions/listen has its resources.
const subscribedURIs = "notifications.resourceSubscriptions"

// resourceRequest returns a request that reaches data without a tool as the read
// or the fetch that it is.
func (p *proxy) resourceRequest(m message) runtime.Request {
	targets := resource.Targets{Dirs: p.possibleDirs()}
	if c := p.emp.Contract(); c.Path != "" {
		targets.Dirs = append(targets.Dirs, policy.RootOf(c, c))
	}
	switch m.method {
	case getPrompt:
		for name, value := range m.params.Get("arguments").ForEach {
			for _, item := range value.Array() {
				targets.AddArgument(name.Str, item.Str)
			}
		}
	case listen:
		for _, uri := range m.params.Get(subscribedURIs).Array() {
			targets.AddURI(uri.Str)
		}
	default:
		targets.AddURI(m.params.Get("uri").Str)
	}
	return runtime.Request{Tool: host.ResourceRead, Input: targets.Input(), OtherDirs: targets.Dirs, TaskID: p.taskID}
}

// checkListen refuses a list of resources that a server could read otherwise than we do.
func (m message) checkListen() error {
	notifications := m.params.Get("notifications")
	if !notifications.IsObject() {
		return errors.New("a subscriptions/listen needs params.notifications")
	}
	if err := checkKeyCase(strictjson.MembersOf(notifications), "resourceSubscriptions"); err != nil {
		return err
	}
	uris := m.params.Get(subscribedURIs)
	if err := checkCount(uris); err != nil {
		return err
	}
	for _, uri := range uris.Array() {
		if uri.Type != gjson.String {
			return errors.New("a resource's URI is not a string")
		}
	}
	return nil
}

// checkCount bounds the values that are each looked for on disk.
func checkCount(values gjson.Result) error {
	count := 0
	for scalar := range strictjson.Scalars(values.Raw) {
		if !scalar.IsKey {
			count++
		}
	}
	if count > maxOpen {
		return fmt.Errorf("it has more than %d arguments or resources", maxOpen)
	}
	return nil
}
