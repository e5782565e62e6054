package strictjson

import (
	"bytes"
	"encoding/json"

	"github.com/tidwall/gjson"
)

// Marshal is [json.Marshal], but leaves <, > and & as they are. Their escapes are
// hard to read, and would make a page of HTML several times as large.
func Marshal[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}

// Quote returns a text as a JSON string.
func Quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }
