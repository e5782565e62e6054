package mcpproxy

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
)

const metaPrefix = `_meta.io\.modelcontextprotocol/`

// The methods that we do more with than to pass them on.
const (
	initialize   = "initialize"
	listTools    = "tools/list"
	callTool     = "tools/call"
	readResource = "resources/read"
	subscribe    = "resources/subscribe"
	listen       = "subscriptions/listen"
	getPrompt    = "prompts/get"
)

// guardedMethods are those that act or reach data.
var guardedMethods = []string{callTool, readResource, subscribe, listen, getPrompt}

// message is one from the client.
type message struct {
	line   string
	method string
	id     gjson.Result
	params strictjson.Members
	// answerable is set if the id and the method are beyond doubt, even with a fault elsewhere.
	answerable bool
	// batch is nil for a message that came alone.
	batch *batch
}

// readMessage refuses whatever the server could read otherwise than we do. It
// returns what it could read even then, so that the refusal can be addressed.
func readMessage(line string) (message, error) {
	envelope := strictjson.MembersOf(gjson.Parse(line))
	m := message{
		line:   line,
		method: envelope.Get("method").Str,
		id:     idOf(envelope),
		params: strictjson.MembersOf(envelope.Get("params")),
	}
	m.answerable = m.id.Exists() && countKey(envelope, "method") <= 1
	if err := checkLine(line); err != nil {
		return m, err
	}
	if slices.Contains(guardedMethods, m.method) {
		return m, m.checkGuarded(envelope)
	}
	return m, checkOtherMessage(envelope)
}

// idOf returns the id if there is just one, and it can be sent back as it is.
func idOf(envelope strictjson.Members) gjson.Result {
	id := envelope.Get("id")
	isStringOrNumber := id.Type == gjson.String || id.Type == gjson.Number
	if !isStringOrNumber || countKey(envelope, "id") != 1 {
		return gjson.Result{}
	}
	if !gjson.Valid(id.Raw) || !utf8.ValidString(id.Raw) {
		return gjson.Result{}
	}
	return id
}

// countKey counts the members that have a key, in any letter case.
func countKey(object strictjson.Members, key string) int {
	count := 0
	for _, member := range object {
		if strictjson.FoldKey(member.Key) == key {
			count++
		}
	}
	return count
}

func checkLine(line string) error {
	if _, err := strictjson.Object(line); err != nil {
		return err
	}
	if hasInnerReturn(line) {
		return errors.New("a carriage return is inside the message")
	}
	return nil
}

// hasInnerReturn reports a carriage return inside a line. Some readers end the line there.
func hasInnerReturn(line string) bool { return strings.Contains(strings.TrimRight(line, "\r\n"), "\r") }

// needsDecision leaves out a subscription that is only to changes of lists.
func (m message) needsDecision() bool {
	if m.method == listen {
		return len(m.params.Get(subscribedURIs).Array()) > 0
	}
	return slices.Contains(guardedMethods, m.method)
}

func (m message) checkGuarded(envelope strictjson.Members) error {
	if !m.id.Exists() {
		return errors.New("a " + m.method + " needs an id")
	}
	if err := checkKeyCase(envelope, "params"); err != nil {
		return err
	}
	if err := m.checkParams(); err != nil {
		return err
	}
	return checkKeyCase(m.params, "arguments", "requestState", "inputResponses")
}

func (m message) checkParams() error {
	required := "name"
	switch m.method {
	case listen:
		return m.checkListen()
	case readResource, subscribe:
		required = "uri"
	}
	if m.params.Get(required).Str == "" {
		return errors.New("a " + m.method + " needs params." + required)
	}
	if arguments := m.params.Get("arguments"); !arguments.IsObject() && arguments.Type != gjson.Null {
		return errors.New("params.arguments is not an object")
	}
	if m.method == callTool {
		return nil
	}
	return checkCount(m.params.Get("arguments"))
}

// checkOtherMessage refuses a message that a lenient server could take for a guarded one.
func checkOtherMessage(envelope strictjson.Members) error {
	method := envelope.Get("method")
	if method.Exists() && method.Type != gjson.String {
		return errors.New("the method is not a string")
	}
	if folded := foldedMethod(method.Str); slices.Contains(guardedMethods, folded) {
		return errors.New("the method must be spelt " + folded)
	}
	return checkKeyCase(envelope, "id", "method", "params")
}

// foldedMethod returns the method that a lenient reader could take a name for.
func foldedMethod(name string) string { return strictjson.FoldKey(strings.Trim(name, " \t\r\n\x00")) }

// checkKeyCase refuses a key that a parser which ignores case would take for one of the protocol's.
func checkKeyCase(object strictjson.Members, keys ...string) error {
	for _, member := range object {
		for _, want := range keys {
			if member.Key != want && strings.EqualFold(strictjson.FoldKey(member.Key), want) {
				return fmt.Errorf("the key %s must be spelt %q", safe.Quote(member.Key), want)
			}
		}
	}
	return nil
}

// stateless reports the era of 2026-07-28, where each request names its version.
func (m message) stateless() bool {
	return m.params.Get(metaPrefix+"protocolVersion").Str >= "2026-07-28"
}

// idKey is the same for an id and for a server's echo of it, which may be
// respelt, or rounded to a float.
func idKey(id gjson.Result) string {
	if id.Type == gjson.Number {
		return strconv.FormatFloat(id.Num, 'g', -1, 64)
	}
	return `"` + id.Str
}
