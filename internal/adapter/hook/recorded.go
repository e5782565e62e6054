package hook

import (
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/runtime"
)

// Recorded returns the request that the hook would have made of a call in a transcript.
func Recorded(call runtime.Request) (runtime.Request, error) {
	if !host.ReadsResource(call.Tool) {
		return call, nil
	}
	return withResourcePaths(call, gjson.GetBytes(call.Input, "uri").Str)
}
