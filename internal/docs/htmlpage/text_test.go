package htmlpage

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"a <b>":               "a &lt;b&gt;",
		"a\u202eb":            `a\u202eb`,
		"מנהל API <ראשי>":     `<bdi dir="rtl">מנהל API &lt;ראשי&gt;</bdi>`,
		"API مدير الدعم":      `<bdi dir="rtl">API مدير الدعم</bdi>`,
		"مريم answers emails": `<bdi dir="ltr">مريم answers emails</bdi>`,
	} {
		assert.Equal(t, want, string(Text(text)))
	}
}

func TestQuoting(t *testing.T) {
	got := Quoting("You are דן, a <i> דן & בן.\n", []string{"דן", "a", "דן & בן"})
	assert.Equal(t, `You are <bdi dir="rtl">דן</bdi>, a &lt;i&gt; <bdi dir="rtl">דן &amp; בן</bdi>.`+"\n", string(got))
}
