package strictjson

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func TestObject(t *testing.T) {
	for data, fault := range map[string]string{
		`{"a":1,"b":{"a":2},"c":[{"a":3},{"a":4}]}`: "",
		`{"a":"\ud83d\ude00 \\ud83d \"a\":"}`:       "",
		`{"a":1,"a":2}`:                             "twice",
		`{"x":[{"path":1, "Path" :2}]}`:             "twice",
		`{"name":1,"n\u0061me":2}`:                  "twice",
		`{"arguments":1,"argumentſ":2}`:             "twice",
		`{"a":"\ud83d"}`:                            "surrogate",
		`{"a":"\ude00\ud83d"}`:                      "surrogate",
		"{\"a\":\"\xff\"}":                          "UTF-8",
		`{"a":1}{"b":2}`:                            "not valid JSON",
		`{"a":NaN}`:                                 "not valid JSON",
		`{"a":"\`:                                   "not valid JSON",
		`[{"a":1}]`:                                 "not a JSON object",
		``:                                          "not valid JSON",
		strings.Repeat("[", 1000):                   "levels deep",
	} {
		if _, err := Object(data); fault == "" {
			assert.NoError(t, err, data)
		} else {
			assert.ErrorContains(t, err, fault, data)
		}
	}
}

func TestScalars(t *testing.T) {
	assert.Equal(t,
		[]Scalar{{Text: "a", Key: "a", IsKey: true}, {Text: "x\n\\", Key: "a"}, {Text: "-1.5e+3", Key: "a", IsNumber: true}},
		slices.Collect(Scalars(`{"a": ["x\n\\", true, -1.5e+3]}`)))
}

func TestLinesGoOnAfterOneThatIsTooLarge(t *testing.T) {
	lines := NewLines(strings.NewReader("\ufeffa\r\n" + strings.Repeat("x", MaxSize+200_000) + "\nb"))
	line, err := lines.Next()
	require.NoError(t, err)
	assert.Equal(t, "a\r\n", string(line))
	_, err = lines.Next()
	require.ErrorIs(t, err, ErrTooLarge)
	line, err = lines.Next()
	require.NoError(t, err)
	assert.Equal(t, "b", string(line))
	_, err = lines.Next()
	assert.ErrorIs(t, err, io.EOF)
}

func FuzzStringsAreReadAsTheStandardLibraryDoes(f *testing.F) {
	long := strings.Repeat("word\\n", 80)
	for _, seed := range []string{
		`{"a" : "\u00e9\ud83d\ude00\/\\" , "b":[1,{"c":"]"}],"d":-1e3,"e":null,"f":true}`, `{"a":"` + long + `","b":"` + long + `"}`,
		`{"a":"` + long + `\x"}`, `{"a":"` + long + "\t" + long + `"}`, `{"a":"` + long + `\"`, `{"a":"` + long + `}`, `{"a":"\u+123"}`, `{"a":"\u1_23"}`, `{"a":}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		members := MembersOf(gjson.Parse(text)) // It takes any text.
		_, err := Object(text)
		if errors.Is(err, errInvalid) {
			assert.False(t, json.Valid([]byte(text)))
		}
		if err != nil {
			return
		}
		var want map[string]json.RawMessage
		require.NoError(t, json.Unmarshal([]byte(text), &want))
		require.Len(t, members, len(want))
		for _, member := range members {
			require.Equal(t, string(want[member.Key]), member.Value.Raw)
			var value string
			if json.Unmarshal(want[member.Key], &value) == nil {
				require.Equal(t, value, member.Value.Str)
			}
		}
	})
}

func TestMarshalLeavesHTMLAsItIs(t *testing.T) {
	data, err := Marshal([]string{"a < b && c > d"})
	assert.NoError(t, err)
	assert.Equal(t, `["a < b && c > d"]`, string(data))
}

func TestAKeyIsRememberedAmongVeryMany(t *testing.T) {
	var keys strings.Builder
	for i := range 2 * manyKeys {
		fmt.Fprintf(&keys, `"k%d":1,`, i)
	}
	_, err := Object("{" + keys.String() + `"last":1}`)
	require.NoError(t, err)
	_, err = Object("{" + keys.String() + `"K0":1}`)
	require.ErrorContains(t, err, `"K0" is there twice`)
}
