package mcpproxy

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/gate"
)

const (
	gated = head + `enforcement:
  gates:
    - {id: zebra, why: No stripes., kind: words, words: [zebra], reads: [results], tools: [act]}
    - {id: okapi, why: Too rare., kind: words, words: [okapi], reads: [results]}
    - {id: lion, why: People judge these., kind: words, words: [lion], reads: [results], effect: ask}
    - {id: keys, why: No keys., kind: secrets, reads: [results]}
`
	otherCall = `{"id":1,"method":"tools/call","params":{"name":"other"}}`
	pingOne   = `{"id":1,"method":"ping"}`
	cancelOne = `{"method":"notifications/cancelled","params":{"requestId":1}}`
)

func resultOf(text string) string { return `{"content":[{"type":"text","text":"` + text + `"}]}` }

func answerOf(text string) string { return `{"id":1,"result":` + resultOf(text) + `}` }

// withholds sends a line, and expects the client to get a reason at a path, and none of the animals.
func (p *peer) withholds(line string, client *peer, path string) {
	p.t.Helper()
	p.send(line)
	got := client.next()
	assert.Contains(p.t, got.Get(path).Str, "withheld", line)
	assert.NotRegexp(p.t, "a (zebra|okapi|lion)", got.Raw)
}

func TestAResultThatBreaksAGateIsWithheld(t *testing.T) {
	_, client, server := connectUnder(t, gated)
	for _, c := range [][3]string{
		{callTo("a", ""), answerOf("a zebra"), "result.content.0.text"},
		{callTo("a", ""), answerOf(`{\"note\":\"a\\nz\\u0065bra\"}`), "result.content.0.text"},
		{callTo("a", ""), `{"id":1,"result":{"structuredContent":{"db":{"password":"q8Zr4vXw2mLp9TbK"}}}}`, "result.content.0.text"},
		{callTo("a", statelessMeta), `{"id":1.0,"error":{"code":1,"message":"a zebra"}}`, "result.content.0.text"},
		{`{"id":1,"method":"resources/read","params":{"uri":"memo://a"}}`, `{"id":1,"result":{"contents":[{"text":"a okapi"}]}}`, "error.message"},
		{`{"id":1,"method":"prompts/get","params":{"name":"p"}}`, `{"id":1,"result":{"messages":[{"content":{"text":"a okapi"}}]}}`, "error.message"},
	} {
		client.passes(c[0], server)
		server.withholds(c[1], client, c[2])
	}
}

func TestOtherAnswersPassByteForByte(t *testing.T) {
	_, client, server := connectUnder(t, gated)
	for request, answer := range map[string]string{
		callTo("a", ""):                  `{ "result": {"structuredContent":{"http_proxy":"a","HTTP_PROXY":"\ud83d"}}, "error":null, "id":1 }`,
		otherCall:                        answerOf("a zebra"),
		`{"id":1,"method":"tools/list"}`: `{"id":1,"result":{"tools":[{"name":"act","description":"Finds an okapi."}]}}`,
	} {
		client.passes(request, server)
		server.passes(answer, client)
	}
}

func TestAnAnswerThatCannotBeMatchedMeetsEveryGate(t *testing.T) {
	for name, requests := range map[string][]string{
		"never asked for":    {},
		"an id in a string":  {withID(`"1"`, callTo("a", ""))},
		"cancelled":          {callTo("a", ""), cancelOne},
		"cancelled and used": {callTo("a", ""), cancelOne, pingOne},
		"an id used twice":   {pingOne, callTo("a", "")},
	} {
		t.Run(name, func(t *testing.T) {
			_, client, server := connectUnder(t, gated)
			for _, request := range requests {
				client.passes(request, server)
			}
			server.withholds(answerOf("a zebra"), client, "error.message")
			server.withholds(answerOf("a zebra"), client, "[error.message,result.content.0.text].0")
		})
	}
}

func TestALateAnswerDoesNotPassForTheNextRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, client, server := connectUnder(t, gated+"guardrails: {max_execution_time: 60}")
		client.passes(callTo("a", ""), server)
		assert.Contains(t, client.next().Raw, "max_execution_time")
		server.next()
		client.passes(otherCall, server)
		server.withholds(answerOf("a zebra"), client, "result.content.0.text")
	})
}

func TestBatchesAreJudgedByMember(t *testing.T) {
	_, client, server := connectUnder(t, gated)
	client.send("[" + callTo("a", "") + "," + withID("2", callTo("b", "")) + "]")
	server.next()
	server.next()
	clean := withID("2", answerOf("a horse"))
	server.send("[" + answerOf("a zebra") + ",[" + answerOf("a zebra") + "]," + clean + "]")
	answers := client.next()
	assert.Contains(t, answers.Get("#(id==1).result.content.0.text").Str, "withheld")
	assert.Equal(t, clean, answers.Get("#(id==2)").Raw)
	assert.NotContains(t, answers.Raw, "a zebra")
}

func TestAnAnswerThatParsersReadDifferentlyIsWithheld(t *testing.T) {
	_, client, server := connectUnder(t, gated)
	zebra := resultOf("a zebra")
	for _, line := range []string{
		`{"id":7,"id":1,"result":` + zebra + `}`,
		`{"ID":1,"result":` + zebra + `}`,
		`{"id":1,"result":{},"Result":` + zebra + `}`,
		`{"id":1,"method":"ping","result":` + zebra + `}`,
		`{"id":1,"result":{}}` + answerOf("a zebra"),
		`{"id":1,"result":{"n":NaN,"text":"a zebra"}}`,
		`{"id":1,"result":` + resultOf("a ze\xffbra") + `}`,
	} {
		client.passes(callTo("a", ""), server)
		server.withholds(line, client, "result.content.0.text")
	}
	for _, line := range []string{"a log", "[" + answerOf("a zebra"), `{"method":"x","params":` + "\r" + answerOf("a zebra") + "\r}"} {
		server.send(line)
		server.passes(ping, client)
	}
}

func TestAGateThatWatchesChangesNothing(t *testing.T) {
	_, client, server := connectUnder(t, head+"enforcement: {gates: [{id: g, why: w, kind: words, words: [zebra], reads: [results], effect: watch}]}")
	client.passes(callTo("a", ""), server)
	server.passes(answerOf("a zebra"), client)
	server.passes(`{"id":1,"id":1,"result":{}}`, client)
}

func TestATasksResultIsJudgedAsItsCalls(t *testing.T) {
	_, client, server := connectUnder(t, gated)
	about := func(method, task string) string {
		return `{"id":1,"method":"` + method + `","params":{"taskId":"` + task + `"}}`
	}
	finished := func(task string) string {
		return `{"taskId":"` + task + `","status":"completed","ttlMs":5,"statusMessage":"a zebra","result":` + resultOf("a zebra") + `}`
	}
	client.passes(callTo("a", `,"task":{}`), server)
	server.passes(`{"id":1,"result":{"task":{"taskId":"gated","status":"working"}}}`, client)
	client.passes(otherCall, server)
	server.passes(`{"id":1,"result":{"resultType":"task","taskId":"free","status":"working"}}`, client)

	for _, task := range []string{"gated", "unheard-of"} {
		client.passes(about(taskResult, task), server)
		server.withholds(answerOf("a zebra"), client, "result.content.0.text")
		client.passes(about(getTask, task), server)
		server.withholds(`{"id":1,"result":`+finished(task)+`}`, client, "result.result.content.0.text")
	}
	server.send(`{"method":"notifications/tasks","params":` + finished("gated") + `}`)
	assert.Equal(t, `["gated","completed",5,true]`, client.next().Get("params.[taskId,status,ttlMs,result.isError]").Raw)

	client.passes(about(taskResult, "free"), server)
	server.passes(answerOf("a zebra"), client)
	server.passes(`{"method":"notifications/tasks","params":`+finished("free")+`}`, client)
}

func TestAResultIsPutToThePersonUnseen(t *testing.T) {
	_, client, server := connectUnder(t, gated)
	client.passes(callTo("a", ""), server)
	server.send(answerOf("a lion"))
	assert.Contains(t, client.next().Get("result.content.0.text").Str, "none can be asked")

	client.passes(handshake, server)
	for action, says := range map[string]string{"accept": "a lion", "decline": "did not approve"} {
		client.passes(callTo("a", ""), server)
		server.send(answerOf("a lion"))
		question := client.next()
		assert.Contains(t, question.Get("params.message").Str, "People judge these.")
		assert.NotContains(t, question.Raw, "a lion")
		server.passes(ping, client)
		client.send(`{"id":` + question.Get("id").Raw + `,"result":{"action":"` + action + `"}}`)
		assert.Contains(t, client.next().Get("result.content.0.text").Str, says)
	}
	client.passes(callTo("a", statelessMeta), server)
	server.withholds(answerOf("a lion"), client, "result.content.0.text")
}

func TestASlowGateHoldsUpOnlyItsOwnAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, err := contract.Parse([]byte(head))
		require.NoError(t, err)
		slow := gate.Gate{ID: "slow", Why: "w", Reads: []gate.Source{gate.Results}}
		slow.Check = func(ctx context.Context, in gate.Input) ([]gate.Finding, error) {
			if strings.Contains(in.Text, "slow") {
				await(nil, ctx.Done(), time.Hour)
			}
			return nil, ctx.Err()
		}
		emp, err := runtime.Options{Gates: []gate.Gate{slow}}.New(c)
		require.NoError(t, err)
		p, client, server := connectTo(t, emp)

		client.passes(callTo("a", ""), server)
		client.passes(withID("2", callTo("b", "")), server)
		server.send(answerOf("slow"))
		server.passes(withID("2", answerOf("quick")), client)
		assert.Equal(t, answerOf("slow"), client.next().Raw)

		client.passes(callTo("a", ""), server)
		server.send(answerOf("slow"))
		server.passes(ping, client)
		client.passes(cancelOne, server)
		time.Sleep(2 * time.Hour)
		server.passes(ping, client)

		client.passes(callTo("a", ""), server)
		server.send(answerOf("slow"))
		synctest.Wait()
		interrupted, interrupt := context.WithCancel(t.Context())
		interrupt()
		p.endReviews(interrupted)
		assert.Contains(t, client.next().Get("result.content.0.text").Str, "withheld")
	})
}

func TestALaterRoundDoesNotCountAgainstItself(t *testing.T) {
	_, client, server := connectUnder(t, head+`enforcement: {gates: [{id: once, why: Once., kind: when, when: 'calls("act") >= 1'}]}`)
	client.passes(callTo("a", statelessMeta), server)
	server.passes(`{"id":1,"result":{"resultType":"input_required","requestState":"s"}}`, client)
	nextRound := callTo("a", statelessMeta+`,"requestState":"s"`)
	client.passes(nextRound, server)
	server.passes(answerOf("done"), client)
	client.send(nextRound)
	assert.Contains(t, client.next().Get("result.content.0.text").Str, "Once.")
}
