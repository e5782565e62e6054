package mcpproxy

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func withID(id, line string) string { return strings.Replace(line, `"id":1`, `"id":`+id, 1) }

func TestEachMemberOfABatchIsCheckedAsItWouldBeAlone(t *testing.T) {
	const notice, list = `{"method":"notifications/x"}`, `{"id":4,"method":"tools/list"}`
	_, client, server := connect(t)
	client.send(batchLine([]string{
		callTo("drop table", ""), withID("2", callTo("file", "")), notice, withID("3", callTo(`a","do":"b`, "")), list, "7", "[" + callTo("file", "") + "]",
	}))
	assert.ElementsMatch(t, []string{withID("2", callTo("file", "")), notice, list}, []string{server.next().Raw, server.next().Raw, server.next().Raw})
	client.passes(ping, server)
	server.send(`{"id":4,"result":{"tools":[{"name":"hidden"}]}}`)
	server.send(`{"id":2,"result":{}}`)
	answers := client.next()
	assert.Len(t, answers.Array(), 6)
	assert.Contains(t, answers.Get("#(id=1).result.content.0.text").Str, "prohibited")
	assert.Equal(t, `{}`, answers.Get("#(id=2).result").Raw)
	assert.Contains(t, answers.Get("#(id=3).result.content.0.text").Str, "twice")
	assert.Equal(t, `[]`, answers.Get("#(id=4).result.tools").Raw)
	assert.Equal(t, `[-32600,-32600]`, answers.Get("#.error.code").Raw)
}

func TestABatchWithNoRequestGetsNoAnswer(t *testing.T) {
	_, client, server := connect(t)
	client.send(`[{"method":"a"},{"id":5,"result":{}}]`)
	assert.Equal(t, "a", server.next().Get("method").Str)
	assert.Equal(t, "5", server.next().Get("id").Raw)
	server.passes(ping, client)
}

func TestABatchPastTheLimitIsRefusedWhole(t *testing.T) {
	_, client, server := connect(t)
	client.send("[" + strings.Repeat(callTo("file", "")+",", maxOpen) + ping + "]")
	assert.Contains(t, client.next().Get("error.message").Str, "1024")
	client.passes(ping, server)
}

func TestAQuestionHoldsUpNoOtherMemberOfABatch(t *testing.T) {
	_, client, server := connect(t)
	client.passes(handshake, server)
	client.send(batchLine([]string{callTo("send mail", ""), ping}))
	id := client.next().Get("id").Raw
	assert.Equal(t, "ping", server.next().Get("method").Str)
	server.send(`{"id":9,"result":{}}`)
	client.send(`[{"id":` + id + `,"result":{"action":"decline"}}]`)
	answers := client.next()
	assert.Len(t, answers.Array(), 2)
	assert.True(t, answers.Get("#(id=1).result.isError").Bool())
}

func TestABatchWaitsForNoCancelledMemberAndNoDeadServer(t *testing.T) {
	p, client, server := connect(t)
	client.send(batchLine([]string{`{"id":1,"method":"tools/list"}`, ping}))
	server.next()
	server.next()
	client.passes(`{"method":"notifications/cancelled","params":{"requestId":1}}`, server)
	require.Error(t, p.finish(errors.New("exit status 3"), false))
	assert.ElementsMatch(t, []string{"[9]", "1"}, []string{idsOf(client), idsOf(client)})
}

func idsOf(client *peer) string {
	answer := client.next()
	if answer.IsArray() {
		return answer.Get("#.id").Raw
	}
	return answer.Get("id").Raw
}

func TestABatchOfTheServersIsFiltered(t *testing.T) {
	p, client, server := connect(t)
	client.passes(`{"id":1,"method":"tools/list"}`, server)
	client.passes(ping, server)
	server.send(` [{"id":9,"result":{}}, {"method":"a"}, {"id":1,"result":{"tools":[{"name":"hidden"},{"name":"act"}]}}]`)
	assert.JSONEq(t, `[{"id":9,"result":{}},{"method":"a"},{"id":1,"result":{"tools":[{"name":"act"}]}}]`, client.next().Raw)
	assert.False(t, p.owesAnswers())
	server.passes(`[ {"method":"a"} ]`, client)
	server.passes(`[INFO] started`, client)
}
