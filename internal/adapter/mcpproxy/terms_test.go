package mcpproxy

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime"
)

// connectFollowing is for a test on the clock of package synctest. It also returns what changes the contract.
func connectFollowing(t *testing.T, source string) (change func(string), client, server *peer) {
	path := filepath.Join(t.TempDir(), "employee.md")
	change = func(source string) {
		require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
		time.Sleep(time.Second)
	}
	change(source)
	emp, err := runtime.Options{Approver: Approver}.Follow(path)
	require.NoError(t, err)
	p, client, server := connectTo(t, emp)
	go p.announceChanges(t.Context())
	t.Cleanup(synctest.Wait) // The proxy must have stopped looking before its file is removed.
	return change, client, server
}

func TestAResultMeetsTheContractThatHoldsWhenItComes(t *testing.T) {
	const gate = head + "enforcement: {gates: [{id: cards, why: No cards., kind: pattern, pattern: '4111', reads: [results], tools: "
	for next, want := range map[string]string{gate + "[act]}]}": "No cards.", gate + "[other]}]}": "4111", "role: 1": "cannot be used"} {
		synctest.Test(t, func(t *testing.T) {
			change, client, server := connectFollowing(t, head)
			client.passes(callTo("read", ""), server)
			change(next)
			server.send(`{"id":1,"result":{"content":[{"type":"text","text":"4111"}]}}`)
			assert.Contains(t, client.next().Get("result.content.0.text").Str, want)
		})
	}
}

func TestAShorterTimeLimitIsNotHeldUpByALongerOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		change, client, server := connectFollowing(t, head+"guardrails: {max_execution_time: 100}")
		client.passes(callTo("read", ""), server)
		change(head + "guardrails: {max_execution_time: 2}")
		client.passes(`{"id":2,"method":"tools/call","params":{"name":"act"}}`, server)
		time.Sleep(3 * time.Second)
		require.Len(t, client.lines, 1)
		assert.Contains(t, client.next().Raw, "max_execution_time of 2s")
		assert.Contains(t, client.next().Raw, "max_execution_time of 1m40s")
	})
}

func TestTheClientHearsOfOtherToolsOnlyIfTheServerOfferedThat(t *testing.T) {
	for listChanged, notifications := range map[string]int{"true": 1, "false": 0} {
		synctest.Test(t, func(t *testing.T) {
			change, client, server := connectFollowing(t, head)
			client.passes(handshake, server)
			server.passes(`{"id":0,"result":{"capabilities":{"tools":{"listChanged":`+listChanged+`}}}}`, client)
			client.passes(`{"id":1,"method":"tools/list"}`, server)
			server.passes(`{"id":1,"result":{"tools":[{"name":"act"},{"name":"other"}]}}`, client)
			change(head + "# The tools are the same.")
			assert.Empty(t, client.lines)
			change(guardrails)
			time.Sleep(time.Minute)
			assert.Len(t, client.lines, notifications)
		})
	}
}

func TestAStatelessApprovalCoversOnlyWhatWasShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		change, client, _ := connectFollowing(t, guardrails)
		client.send(callTo("send mail", statelessMeta))
		state := client.next().Get("result.requestState").Raw
		change(head + "guardrails: {required_approval: [send mail, mail]}")
		client.send(callTo("send mail", statelessMeta+`,"requestState":`+state+`,"inputResponses":{"approval":{"action":"accept"}}`))
		assert.Contains(t, client.next().Raw, "was not shown")
	})
}
