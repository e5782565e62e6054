package safe

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestControlCharactersBecomeEscapes(t *testing.T) {
	assert.Equal(t, `é\x1b[2J\n\r\u202e\u009b`, Line("é\x1b[2J\n\r\u202e\u009b"))
	assert.Equal(t, "a\n\tb\\r", Lines("a\n\tb\r"))
}

func TestJSONHasNoRawControlCharacters(t *testing.T) {
	assert.Equal(t, `{"a":"é\u009b\u202e\u007f"}`+"\n", string(JSON([]byte("{\"a\":\"é\u009b\u202e\x7f\"}\n"))))
}

func TestALogLineIsNoCommand(t *testing.T) {
	assert.Equal(t, "open a\n>  ::error::b ## [error]", Log("open a\n ::error::b ##[error]"))
}

func TestASecretIsHiddenBeforeTheCut(t *testing.T) {
	assert.Equal(t, "db://ann:***…", Excerpt("db://ann:hunter22@db.test", 13))
}

func TestASecretThatIsLongerThanWhatIsSearchedStaysHidden(t *testing.T) {
	long := strings.Repeat("kX93hfPq27zzLm", 10_000)
	assert.Equal(t, "frob --password …", Excerpt("frob --password "+long, 80))
	assert.Equal(t, `api_key = "…`, Excerpt(`api_key = "`+long+`"`, 80))
	assert.Equal(t, "漢字漢…", Excerpt(strings.Repeat("漢字", 10_000), 4))
}

func TestShorten(t *testing.T) {
	assert.Equal(t, "äöü", Shorten("äöü", 3))
	assert.Equal(t, "äö…", Shorten("äöüß", 3))
}

func TestMarkdownCannotBeLeft(t *testing.T) {
	assert.Equal(t, "``` a``b\\n@x ```", Code("a``b\n@x"))
	assert.Equal(t, "`````text\n````\n`````\n", Fence("````\n"))
}

func TestName(t *testing.T) {
	assert.Equal(t, "cafe-bot", Name("../Café__Bot v2", 9))
}
