package mcpproxy

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

const timed = head + "guardrails: {max_execution_time: 60}"

func TestACallIsEndedAtMaxExecutionTime(t *testing.T) {
	for name, c := range map[string]struct{ request, text string }{
		"a call":           {callTo("wait", ""), "result.content.0.text"},
		"a call of a task": {callTo("wait", `,"task":{}`), "error.message"},
		"a resource":       {`{"id":1,"method":"resources/read","params":{"uri":"memo://a"}}`, "error.message"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				_, client, server := connectUnder(t, timed)
				client.passes(c.request, server)
				assert.Contains(t, client.next().Get(c.text).Str, "max_execution_time of 1m0s")
				assert.Equal(t, `["notifications/cancelled",1]`, server.next().Get("[method,params.requestId]").Raw)
				server.send(`{"id":1,"result":{"late":true}}`)
				server.passes(ping, client)
			})
		})
	}
}

func TestEachCallHasItsOwnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, client, server := connectUnder(t, timed)
		for _, id := range []string{"1", "2", "3"} {
			client.passes(withID(id, callTo("wait", "")), server)
			time.Sleep(10 * time.Second)
		}
		assert.Equal(t, "1", client.next().Get("id").Raw)
		server.passes(`{"id":2,"result":{}}`, client)
		assert.Equal(t, "3", client.next().Get("id").Raw)
	})
}

func TestWhatEndsInTimeOrIsMeantToLastIsLeftAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, client, server := connectUnder(t, timed)
		client.passes(`{"id":2,"method":"subscriptions/listen","params":{"notifications":{"resourceSubscriptions":["memo://a"]}}}`, server)
		client.passes(callTo("wait", ""), server)
		time.Sleep(59 * time.Second)
		server.passes(`{"id":1,"result":{}}`, client)
		time.Sleep(time.Hour)
		client.passes(ping, server)
		server.passes(ping, client)
	})
}

func TestATaskIsCancelledAtMaxExecutionTime(t *testing.T) {
	for params, result := range map[string]string{`,"task":{}`: `{"task":{"taskId":"t"}}`, statelessMeta: `{"resultType":"task","taskId":"t"}`} {
		synctest.Test(t, func(t *testing.T) {
			_, client, server := connectUnder(t, timed)
			client.passes(callTo("wait", params), server)
			server.passes(`{"id":1,"result":`+result+`}`, client)
			cancellation := server.next()
			assert.Equal(t, `["tasks/cancel","t"]`, cancellation.Get("[method,params.taskId]").Raw)
			assert.Equal(t, params == statelessMeta, cancellation.Get("params."+metaPrefix+"clientCapabilities").Exists())
			server.send(`{"id":` + cancellation.Get("id").Raw + `,"result":{}}`)
			server.passes(ping, client)
		})
	}
}
