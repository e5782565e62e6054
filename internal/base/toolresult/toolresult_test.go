package toolresult

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"
)

func encoded(data string) string { return base64.StdEncoding.EncodeToString([]byte(data)) }

func textsIn(result string) []string {
	var found []string
	for _, text := range gjson.Parse(Text(gjson.Parse(result))).Array() {
		found = append(found, text.Str)
	}
	return found
}

func TestTextIsFoundWhereverItIs(t *testing.T) {
	for _, result := range []string{
		`"a zebra"`,
		`{"content":[{"type":"text","text":"a z\u0065bra"}],"isError":true}`,
		`{"content":[{"type":"text","text":"fine","text":"a zebra"}]}`,
		`{"Content":[{"type":"image","TEXT":"a zebra"}]}`,
		`{"content":[{"type":"text","text":"\ud800\u007aebra"}]}`,
		`{"content":[{"type":"a zebra"}]}`,
		`{"content":[{"type":"resource_link","uri":"memo://a","description":"a zebra"}]}`,
		`{"content":[{"type":"resource","resource":{"uri":"memo://a","text":"a zebra"}}]}`,
		`{"messages":[{"role":"user","content":{"type":"text","text":"a zebra"}}]}`,
		`{"structuredContent":{"type":"zebra"}}`,
		`{"structuredContent":{"zebra":1}}`,
		`{"structuredContent":{"mimeType":"text/plain","data":"zebra123"}}`,
		`{"error":{"code":1,"message":"no","data":{"why":"a zebra"}}}`,
		`{"_meta":{"note":"a zebra"}}`,
		`{"toolResult":["a zebra"]}`,
		`{"contents":[{"uri":"memo://a","blob":"` + encoded("a zebra") + `"}]}`,
		`{"contents":[{"mimeType":"application/octet-stream","blob":"` + encoded("a zebra") + `"}]}`,
		`{"contents":[{"mimeType":"application/ld+json","blob":"` + encoded("\xe9 zebra") + `"}]}`,
		`{"contents":[{"mimeType":"text/plain","blob":"` + encoded("\xff\xfez\x00e\x00b\x00r\x00a\x00") + `"}]}`,
		`{"contents":[{"mimeType":"text/plain","blob":"` + encoded("a zebra!!") + `*"}]}`,
		`{"content":[{"type":"text","text":"data:text/plain;base64,` + encoded("a zebra") + `"}]}`,
		`{"content":[{"type":"text","text":"data:image/png;base64,AAAA and a zebra"}]}`,
		`{"structuredContent":` + strings.Repeat("[", 200) + `"a zebra"` + strings.Repeat("]", 200) + `}`,
	} {
		assert.Contains(t, strings.Join(textsIn(result), "\n"), "zebra", result)
	}
}

func TestMediaAndTheProtocolAreNoText(t *testing.T) {
	picture := encoded("\x89PNG\r\n\x1a\n\x00\x00")
	for _, result := range []string{
		`{"jsonrpc":"2.0","id":7,"result":{"resultType":"complete","isError":false,"content":[]}}`,
		`{"content":[{"type":"image","mimeType":"image/png","data":"` + picture + `","annotations":{"audience":["user"],"priority":1}}]}`,
		`[{"type":"image","source":{"type":"base64","media_type":"image/png","data":"` + picture + `"}}]`,
		`{"inlineData":{"mimeType":"image/png","data":"` + picture + `"}}`,
		`"data:image/png;base64,` + picture + `"`,
		`{"resultType":"input_required","requestState":"a b","inputRequests":{"q":{"params":{"message":"Sure?"}}}}`,
		`{"task":{"taskId":"t","status":"working","createdAt":"2027-01-01T00:00:00Z","ttl":60},"_meta":{"io.modelcontextprotocol/related-task":{"taskId":"t"}}}`,
	} {
		assert.Empty(t, textsIn(result), result)
	}
	structured := `{"structuredContent":{"picture":{"mimeType":"image/png","data":"` + picture + `"}}}`
	assert.Equal(t, []string{`{"picture":{"mimeType":"image/png","data":""}}`}, textsIn(structured))
}
