package site

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMarksPastTheLimitStayText(t *testing.T) {
	render := func(body string) string {
		var page strings.Builder
		require.NoError(t, newMarkdown().Convert([]byte(body), &page))
		return page.String()
	}
	assert.Equal(t, "<p><em>a</em> <del>b</del> <a href=\"d\">c</a> [e</p>\n", render("*a* ~~b~~ [c] [e\n\n[c]: d"))
	for _, marks := range []string{"[a](", "*a_ "} {
		page := render("*first*\n\n" + strings.Repeat(marks, 50_000) + "\n\n*last*")
		assert.Equal(t, 50_000, strings.Count(page+" ", strings.TrimSpace(marks)), marks)
		assert.True(t, strings.HasPrefix(page, "<p><em>first</em></p>"), marks)
		assert.True(t, strings.HasSuffix(page, "<p>*last*</p>\n"), marks)
	}
	repeated := render("[a]: " + strings.Repeat("x", 1<<20) + "\n\n" + strings.Repeat("[a] ", 100))
	assert.Less(t, len(repeated), 2*maxTargets)
}
