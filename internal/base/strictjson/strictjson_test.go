package strictjson

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
