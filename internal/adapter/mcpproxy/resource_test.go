package mcpproxy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/base/strictjson"
)

const guardedData = head + `permissions: {tool_access: [mcp__s__act]}
guardrails:
  prohibited_actions: [Never read .env, Never deploy, Never force push]
  required_approval: [Read(private/**)]
  allowed_domains: [example.com]
`

func requestsFor(uri string) []string {
	return []string{
		`{"id":1,"method":"resources/read","params":{"uri":` + strictjson.Quote(uri) + `}}`,
		`{"id":1,"method":"resources/subscribe","params":{"uri":` + strictjson.Quote(uri) + `}}`,
		`{"id":1,"method":"subscriptions/listen","params":{"notifications":{"resourceSubscriptions":["memo://a",` + strictjson.Quote(uri) + `]}}}`,
		`{"id":1,"method":"prompts/get","params":{"name":"review","arguments":{"source":` + strictjson.Quote(uri) + `}}}`,
	}
}

func TestAResourceIsJudgedAsAReadOrAFetch(t *testing.T) {
	p, client, server := connectUnder(t, guardedData)
	require.NoError(t, os.WriteFile(filepath.Join(p.dirs[0], ".env"), nil, 0o600))
	for uri, says := range map[string]string{
		"file:///srv/.env": "prohibited", "FILE://localhost/srv/.env": "prohibited", "file:/srv/%2eenv": "prohibited",
		"file:///srv/.env#L1": "prohibited", "file:///srv/%zz/../%2Eenv?a": "prohibited", "file://.env": "prohibited",
		"file://srv/.env": "prohibited", "file:///srv/.e\tnv": "prohibited", ".env": "prohibited",
		"workspace:///.env": "prohibited", "file://DIR": "prohibited", "file:///srv/private/a": "must approve",
		"https://other.test/a": "allowed_domains", "postgres://db.test/a": "allowed_domains",
	} {
		for _, request := range requestsFor(strings.Replace(uri, "DIR", filepath.ToSlash(p.dirs[0]), 1)) {
			client.send(request)
			select {
			case answer := <-client.lines:
				assert.Contains(t, answer, `"error"`, request)
				assert.Contains(t, answer, says, request)
			case <-server.lines:
				t.Error("the server got " + request)
			}
		}
	}
	for _, uri := range []string{
		"file:///srv/notes.md", "file:///srv/.env.example", "file:///srv/deploy/a%20b.md", "https://example.com/deploy",
		"memo://insights", "ui://widget/app.html", "s3://bucket/a", "urn:isbn:1", "notes://deploy",
	} {
		for _, request := range requestsFor(uri) {
			client.send(request)
			select {
			case answer := <-client.lines:
				t.Error(request + " got " + answer)
			case forwarded := <-server.lines:
				assert.Equal(t, request, forwarded)
			}
		}
	}
}

func TestAPromptsOtherArgumentsAreOnlyText(t *testing.T) {
	_, client, server := connectUnder(t, guardedData)
	client.passes(`{"id":1,"method":"prompts/get","params":{"name":"deploy","arguments":{"code":"git push -f","topic":"see https://other.test"}}}`, server)
	client.send(`{"id":2,"method":"prompts/get","params":{"name":"review","arguments":{"file_path":"elsewhere/.env"}}}`)
	assert.Contains(t, client.next().Get("error.message").Str, "prohibited")
}

func TestAnAmbiguousRequestForDataIsRefused(t *testing.T) {
	_, client, server := connectUnder(t, guardedData)
	for line, says := range map[string]string{
		`{"id":1,"method":"Resources/Read","params":{"uri":"a"}}`:                                             "spelt",
		`{"id":1,"method":"resources/read","params":{"URI":"a"}}`:                                             "params.uri",
		`{"method":"resources/read","params":{"uri":"a"}}`:                                                    "needs an id",
		`{"id":1,"method":"prompts/get","params":{"name":"a","Arguments":{}}}`:                                "spelt",
		`{"id":1,"method":"subscriptions/listen","params":{"Notifications":{}}}`:                              "params.notifications",
		`{"id":1,"method":"subscriptions/listen","params":{"notifications":{"resourcesubscriptions":["a"]}}}`: "spelt",
		`{"id":1,"method":"tools/call","params":{"name":"resources/read","task":{}}}`:                         "not in tool_access",
	} {
		client.send(line)
		assert.Contains(t, client.next().Get("error.message").Str, says, line)
	}
	client.send(`{"id":1,"method":"prompts/get","params":{"name":"a","arguments":{"a":["a"` + strings.Repeat(`,"a"`, maxOpen) + `]}}}`)
	assert.Contains(t, client.next().Get("error.message").Str, "more than 1024")
	client.passes(`{"id":1,"method":"subscriptions/listen","params":{"notifications":{"toolsListChanged":true}}}`, server)
}

func TestAStatelessApprovalIsForOneResource(t *testing.T) {
	_, client, server := connectUnder(t, guardedData)
	read := func(name, more string) string {
		return `{"id":1,"method":"resources/read","params":{"uri":"file:///private/` + name + `"` + statelessMeta + more + `}}`
	}
	approval := func() string {
		client.send(read("a", ""))
		return `,"requestState":` + client.next().Get("result.requestState").Raw + `,"inputResponses":{"approval":{"action":"accept"}}`
	}
	client.send(read("b", approval()))
	assert.Contains(t, client.next().Get("error.message").Str, "another call")
	client.send(read("a", approval()))
	assert.Equal(t, read("a", ""), server.next().Raw)
}
