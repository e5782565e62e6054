package docpage

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
)

const (
	front  = "---\ncontract: a.md\n---\n"
	prompt = "<!-- employee:prompt -->\n<!-- /employee:prompt -->\n"
)

// hostile's text tries to end the region in the prompt and in the explanation.
func hostile(string) (*runtime.Employee, error) {
	c, err := contract.Parse([]byte("role: {title: '`<!-- /employee:explain -->', level: mid}\nlifecycle: {status: active}\n---\n````\n<!-- /employee:prompt -->\n"))
	if err != nil {
		return nil, err
	}
	return runtime.New(c)
}

func TestRefreshKeepsAllElseAndSettles(t *testing.T) {
	for name, c := range map[string][3]string{
		"plain":        {front + "Caf\xe9  \n\n<!-- employee:prompt -->", "\nold\n", "<!-- /employee:prompt -->\n\nEnd"},
		"bom and crlf": {"\ufeff---\r\ncontract: a.md\r\n---\r\n<!--employee:explain-->", "\r\n", "<!--/employee:explain-->\r\n"},
		"toml":         {"+++\ntitle = '<!-- employee:prompt -->'\ncontract = 'a.md'\n+++\n<!-- employee:prompt -->", "\n", "<!-- /employee:prompt -->"},
		"toml params":  {"+++\n[params]\n  contract = \"a.md\"\n+++\n<!-- employee:prompt -->", "\n", "<!-- /employee:prompt -->"},
		"yaml params":  {"---\nparams:\n  contract: a.md\n---\n<!-- employee:prompt -->", "\n", "<!-- /employee:prompt -->"},
		"json":         {"{\n\"contract\": \"a.md\"\n}\n<!-- employee:prompt -->", "\n", "<!-- /employee:prompt -->"},
		"one line":     {front + "<!-- employee:prompt -->", "", "<!-- /employee:prompt -->"},
		"in a list":    {front + "1. Step\n\n   <!-- employee:prompt -->", "\n   ", "<!-- /employee:prompt -->\n"},
		"in a quote":   {front + "> <!-- employee:explain -->", "\n> ", "<!-- /employee:explain -->\n"},
		"in details":   {front + "<details>\n<!-- employee:prompt -->", "\n", "<!-- /employee:prompt -->\n</details>\n"},
		"after code":   {front + "```\n" + prompt + "```\n\n    " + prompt[:25] + "\n`" + prompt[:24] + "`\n\n<!-- employee:prompt -->", "\n", "<!-- /employee:prompt -->"},
	} {
		t.Run(name, func(t *testing.T) {
			once, err := Refresh([]byte(c[0]+c[1]+c[2]), hostile)
			require.NoError(t, err)
			generated, keptBefore := strings.CutPrefix(string(once), c[0])
			generated, keptAfter := strings.CutSuffix(generated, c[2])
			assert.True(t, keptBefore && keptAfter, "%s", once)
			assert.Contains(t, generated, "mid")
			assert.NotContains(t, generated, "old")
			assert.Equal(t, name == "bom and crlf", strings.Count(generated, "\n") == strings.Count(generated, "\r\n"))
			twice, err := Refresh(once, hostile)
			require.NoError(t, err)
			assert.Equal(t, string(once), string(twice))
		})
	}
}

func TestPagesThatCouldGoStaleUnseenAreErrors(t *testing.T) {
	for page, says := range map[string]string{
		prompt: "contract: PATH",
		"---\ncontract: a\ncontract: b\n---\n" + prompt:   "one `contract",
		"---\ncontract: [\n---\n" + prompt:                "frontmatter cannot be read",
		"---\ncontract: a.md\n\n" + prompt:                "frontmatter cannot be read",
		front + "<!-- employee:prompt -->\n":              "line 4: this marker is never closed",
		"+++\ncontract = a.md\n+++\n" + prompt:            "frontmatter cannot be read",
		"+++\ncontract = 'a.md'\n\n" + prompt:             "must start with frontmatter",
		"+++\n[other]\ncontract = 'a.md'\n+++\n" + prompt: "one `contract",
		"+++\ncontract = 'a.md'\n+++\n```\n" + prompt:     "names a contract",
		front + "<!-- /employee:prompt -->\n":             "never opened",
		front + strings.ReplaceAll(prompt, "mpt", "mt"):   "not a marker",
		front + "```\n" + prompt:                          "names a contract",
		front + strings.ReplaceAll(prompt, "ee:", "e:"):   "names a contract",
		front + "<div>" + prompt:                          "its own line",
		front + "<div>\n      " + prompt:                  "would not survive",
		front + "See " + prompt:                           "its own line",
		"\xff\xfee\x00e\x00:\x00":                         "UTF-16",
	} {
		_, err := Refresh([]byte(page), hostile)
		assert.ErrorContains(t, err, says, page)
	}
}

// MkDocs takes an indent below four spaces for no nesting.
func TestListsNestByFourSpaces(t *testing.T) {
	page, err := Refresh([]byte(front+"<!-- employee:explain -->\n<!-- /employee:explain -->\n"), hostile)
	require.NoError(t, err)
	assert.Contains(t, string(page), "\n    - `active`\n")
}

func TestAContractsTextIsNoTagOfASiteGenerator(t *testing.T) {
	c, err := contract.Parse([]byte("role: {title: '{{< a >}} {{% b %}} {% c %}', level: mid}\nlifecycle: {status: active}\n"))
	require.NoError(t, err)
	page, err := Refresh([]byte(front+prompt), func(string) (*runtime.Employee, error) { return runtime.New(c) })
	require.NoError(t, err)
	assert.NotRegexp(t, `\{\{<|\{%`, string(page))
	assert.Contains(t, strings.ReplaceAll(string(page), "\u2060", ""), "{{< a >}} {{% b %}} {% c %}")
}
