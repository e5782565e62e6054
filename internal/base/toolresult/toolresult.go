// Package toolresult finds the text in what a tool returned, in the forms that MCP
// and the model APIs give it. It reads every member of an object, even one that is
// there twice, so it finds whatever any parser would.
package toolresult

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
)

// maxDepth bounds the walk, each level of which reads all below it again. What lies deeper is taken whole.
const maxDepth = 24

// The keys of the protocols, folded. Any other key is the tool's own, and is read with its value.
var (
	// labelKeys have a word, a number or an id, which says how to take the rest.
	labelKeys = strings.Fields(`jsonrpc id type mimetype media_type role resulttype iserror code size cachescope
		audience priority lastmodified taskid status createdat lastupdatedat ttl ttlms pollinterval pollintervalms`)
	// clientKeys have what only the client or its person gets.
	clientKeys = strings.Fields(`requeststate inputrequests icons nextcursor`)
	// contentKeys have text, or more of the protocol.
	contentKeys = strings.Fields(`result error message content contents messages resource annotations text name title
		description uri task tasks statusmessage source inlinedata`)
	// dataKeys have JSON of the tool's own.
	dataKeys = strings.Fields(`structuredcontent data blob`)
)

// reservedPrefix starts the keys of _meta that belong to MCP itself.
const reservedPrefix = "io.modelcontextprotocol/"

// Text returns the texts in some values of valid JSON, as a JSON list of strings.
// It returns "" if they have none.
func Text(values ...gjson.Result) string {
	var found texts
	for _, value := range values {
		found.addContent(value, 0)
	}
	if len(found) == 0 {
		return ""
	}
	return "[" + strings.Join(found, ",") + "]"
}

// IsUnread reports a member of the protocol in which [Text] looks for nothing.
func IsUnread(key string, value gjson.Result) bool {
	key = strictjson.FoldKey(key)
	if strings.HasPrefix(key, reservedPrefix) || slices.Contains(clientKeys, key) {
		return true
	}
	hasProse := func(item gjson.Result) bool { return item.Type == gjson.JSON || strings.ContainsAny(item.Str, " \t\n") }
	return slices.Contains(labelKeys, key) && !slices.ContainsFunc(value.Array(), hasProse)
}

// texts are JSON strings.
type texts []string

func (t *texts) add(text string) {
	if text != "" {
		*t = append(*t, strictjson.Quote(text))
	}
}

// addContent reads a value whose keys are the protocol's.
func (t *texts) addContent(value gjson.Result, depth int) {
	switch {
	case value.Type != gjson.JSON || depth > maxDepth:
		t.addData(value, depth)
	case value.IsArray():
		for _, item := range value.ForEach {
			t.addContent(item, depth+1)
		}
	default:
		for _, member := range decodedMembers(value) {
			t.addMember(member, depth+1)
		}
	}
}

func (t *texts) addMember(member strictjson.Member, depth int) {
	key := strictjson.FoldKey(member.Key)
	switch {
	case IsUnread(key, member.Value):
	case key == "_meta" || slices.Contains(contentKeys, key): // Some clients show a model all of a result that failed.
		t.addContent(member.Value, depth)
	case slices.Contains(dataKeys, key):
		t.addData(member.Value, depth)
	default:
		t.add("{" + strictjson.Quote(member.Key) + ":" + withoutMedia(member.Value, depth) + "}")
	}
}

// addData reads a value whose keys are the tool's.
func (t *texts) addData(value gjson.Result, depth int) {
	switch value.Type {
	case gjson.String:
		t.add(textOf(value))
	case gjson.Number:
		t.add("[" + value.Raw + "]") // In a document, it is read in plain digits.
	case gjson.JSON:
		t.add(withoutMedia(value, depth))
	case gjson.Null, gjson.False, gjson.True:
	}
}

// withoutMedia returns JSON in which all base 64 is decoded, or left out if it is no text.
func withoutMedia(value gjson.Result, depth int) string {
	if value.Type == gjson.String {
		return strictjson.Quote(textOf(value))
	}
	if value.Type != gjson.JSON || depth > maxDepth {
		return value.Raw
	}
	var items []string
	if value.IsArray() {
		for _, item := range value.ForEach {
			items = append(items, withoutMedia(item, depth+1))
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	for _, member := range decodedMembers(value) {
		items = append(items, strictjson.Quote(member.Key)+":"+withoutMedia(member.Value, depth+1))
	}
	return "{" + strings.Join(items, ",") + "}"
}

// textOf returns a string's value, or what it encodes if it is a data URL.
func textOf(value gjson.Result) string {
	text := value.Str
	// After half of a surrogate pair, gjson loses the next character if that is escaped.
	if strings.Contains(value.Raw, `\ud`) || strings.Contains(value.Raw, `\uD`) {
		_ = json.Unmarshal([]byte(value.Raw), &text) // If it fails, gjson's reading stands.
	}
	return fromDataURL(text)
}

// String returns a text as a JSON value.
func String(text string) gjson.Result {
	return gjson.Result{Type: gjson.String, Str: text, Raw: strictjson.Quote(text)}
}
