package shell

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyCodeCountsTowardsTheLimit(t *testing.T) {
	text, code := strings.Repeat("some text\n", 40_000), strings.Repeat("ls a;\n", 60_000)
	for name, source := range map[string]string{
		"quoted":         "cat <<'E'\n" + strings.Repeat("$(a) `b`\n", 40_000) + "E\n",
		"unquoted":       "cat <<E\n$a\n" + text + "$b\nE\n",
		"with tabs":      "cat <<-E\n" + strings.Repeat("\t\ttext\n", 200_000) + "\tE\n",
		"with CRLF":      "cat <<'E'\r\n" + strings.Repeat("a\r\n", 400_000) + "E\r\n",
		"blank lines":    "cat <<E\n" + strings.Repeat("\n", 400_000) + "E\n",
		"one line":       "cat <<E\n" + strings.Repeat("é", 400_000) + "\nE\n",
		"after a shift":  "echo $((1<<4))\ncat <<E\n" + text + "E\n",
		"two on a line":  "cat <<A <<'B'\n" + text + "A\n" + text + "B\n",
		"substituted":    "echo \"$(cat <<'E'\n" + text + "E\n)\"",
		"many documents": strings.Repeat("cat <<E\n"+strings.Repeat("a\n", 200)+"E\n", 2000),
	} {
		_, err := parse(source)
		assert.NoError(t, err, name)
	}
	for name, source := range map[string]string{
		"plain":              code,
		"one word":           "echo " + strings.Repeat("a", 300_000),
		"after a document":   "cat <<E\nE\n" + code,
		"a quoted opening":   "echo '<<E'\n" + code + "E\n",
		"an opening comment": "# <<E\n" + code + "E\n",
		"another delimiter":  "cat <<E'x'\nEx\n" + code + "E\n",
		"substituted":        "cat <<E\n$(\n" + code + ")\nE\n",
		"variables":          "cat <<E\n" + strings.Repeat("$a ", 100_000) + "\nE\n",
	} {
		_, err := parse(source)
		assert.ErrorIs(t, err, ErrTooLong, name)
	}
}

func TestTheLimitMayFallInsideACharacter(t *testing.T) {
	for _, word := range []string{"я ", "é", "日 ", "😀 ", "$я", "'я' "} {
		for padding := range 5 {
			_, err := parse("echo " + strings.Repeat("a", padding) + strings.Repeat(word, 150_000))
			assert.ErrorIs(t, err, ErrTooLong, "%q after %d bytes", word, padding)
		}
	}
}
