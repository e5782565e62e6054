package contract_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	meta "github.com/yuin/goldmark-meta"
	"github.com/yuin/goldmark/parser"
	"golang.org/x/text/encoding/unicode"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
)

// head is the least that a contract has, in two lines.
const head = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"

var today = time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC)

func parse(t *testing.T, text string) *contract.Contract {
	t.Helper()
	report := contract.Validate([]byte(text), today)
	require.Empty(t, report.Diagnostics)
	return report.Contract
}

func TestEveryShapeReadsAlike(t *testing.T) {
	const yaml = head + "guardrails:\n  prohibited_actions:\n    - shred files 😀\n"
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(yaml)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"bare":            yaml,
		"leading dashes":  "---\n" + yaml,
		"frontmatter":     "---\n" + yaml + "---\n# Notes\nSee: the wiki\n",
		"closed by dots":  "--- \n" + yaml + "...\n\nText\n",
		"title, comments": "# Clerk\n<!-- a\nnote -->\n\n---\n" + yaml + "---\n",
		"directive":       "%YAML 1.2\n---\n" + yaml,
		"fenced":          "# Clerk\n\n```yaml\n" + yaml + "```\n",
		"fenced dashes":   "~~~~yml\n---\n" + yaml + "---\n~~~~\nText\n",
		"bom and crlf":    "\ufeff" + strings.ReplaceAll("---\n"+yaml+"---\n", "\n", "\r\n"),
		"cr":              strings.ReplaceAll(yaml, "\n", "\r"),
		"no-break spaces": strings.NewReplacer("  ", "\u00a0\u00a0", ": ", ":\u00a0", "- ", "-\u00a0").Replace(yaml[len(head):]) + head,
		"utf-16":          utf16,
		"quoted in body":  "---\n" + yaml + "---\nOnce:\n```yaml\nguardrails:\n  prohibited_actions: []\n```\n",
		"merged":          head + "x-base: &b {prohibited_actions: [shred files 😀], content_filter: true}\nguardrails: {<<: [*b], content_filter: false}\n",
		"json": "{\n\t\"role\": {\"title\": \"Clerk\", \"level\": \"mid\"}, \"lifecycle\": {\"status\":\"active\"},\n" +
			`"guardrails": {"prohibited_actions": ["shred files \ud83d\ude00"]}}`,
	} {
		t.Run(name, func(t *testing.T) {
			c := parse(t, text)
			assert.Equal(t, []string{"shred files 😀"}, c.Guardrails.ProhibitedActions)
			assert.Equal(t, "Clerk", c.Role.Title)
			assert.True(t, contract.Declared([]byte(text)))
		})
	}
}

func TestScalarsAreReadAsTyped(t *testing.T) {
	c := parse(t, head+`identity: {version: 1.10, wallet: 0x00000000000000000000000000000000000000ff, created_at: 2026-01-02}
context: {region: no, team: true}
mission:
  purpose: |
    One.
    ---
economy: {budget_limit: 12_345_678_901.000000000000000001, rate: 1e3}
guardrails: {max_spend_per_task: .5, max_execution_time: 60.0, confidence_threshold: 1}
custom_fields: {on: [1, 007, ~, "2", <b>]}
`)
	assert.Equal(t, "1.10", c.Identity.Version)
	assert.Equal(t, "0x00000000000000000000000000000000000000ff", c.Field("identity.wallet").String())
	assert.Equal(t, []string{"no", "true"}, c.Field("context").Strings())
	assert.Equal(t, "One.\n---", c.Mission.Purpose)
	assert.Equal(t, "12345678901.000000000000000001", c.Economy.BudgetLimit.String())
	assert.Equal(t, budget.MustParse("0.5"), *c.Guardrails.MaxSpendPerTask)
	assert.Equal(t, time.Minute, c.Guardrails.MaxExecutionTime)
	custom, err := c.Field("custom_fields").MarshalJSON()
	require.NoError(t, err)
	assert.JSONEq(t, `{"on":[1,"007",null,"2","<b>"]}`, string(custom))
	assert.Equal(t, "custom_fields.on[1]", c.Field("custom_fields.on[1]").Path())
	assert.Nil(t, c.Field("custom_fields.on[9].x"))
	assert.Nil(t, parse(t, head+"economy: {budget_limit: null}").Economy.BudgetLimit)
}

func TestDates(t *testing.T) {
	for end, until := range map[string]string{
		"2031-03-31": "2031-04-01T00:00:00Z", "2031-03-31T00:00:00Z": "2031-04-01T00:00:00Z",
		"2031-03-31 17:30:00 +02:00": "2031-03-31T15:30:00Z", "2031-04-01T02:00:00+02:00": "2031-04-01T00:00:00Z",
		"2031-03-31T09:00": "2031-03-31T09:00:00Z",
	} {
		c := parse(t, "role: {title: Clerk, level: mid}\nlifecycle:\n  status: active\n  start_date: 2031-03-31\n  end_date: "+end)
		assert.Equal(t, until, c.Lifecycle.Until.Format(time.RFC3339))
	}
}

func TestSections(t *testing.T) {
	c := parse(t, "---\n"+head+"---\nIntro.\n\n# Voice\n\nKind.\n```\n# code\n```\n\nHand *offs*\n---\nShort.\n")
	assert.Equal(t, []contract.Section{
		{Text: "Intro.", Line: 5},
		{Level: 1, Title: "Voice", Text: "Kind.\n```\n# code\n```", Line: 7},
		{Level: 2, Title: "Hand *offs*", Text: "Short.", Line: 14},
	}, c.Sections)
}

func TestWhatOnlyQuotesAContractDeclaresNone(t *testing.T) {
	for _, text := range []string{
		"# Guide\n\nWrite this:\n\n```yaml\n" + head + "```\n",
		"Guide\n\n    spec:\n      kind: agent-employment\n    guardrails:\n",
		"---\ntitle: API\nlifecycle: stable\n---\n",
		"kind: Pod\nspec:\n  containers:\n    - lifecycle:\n        preStop: {}\n",
		`{"properties": {"lifecycle": {"type": "object"}}}`,
	} {
		assert.False(t, contract.Declared([]byte(text)), text)
	}
	for _, broken := range []string{"role: [\nguardrails:\n", "spec:\n  kind: agent-employment\n\tx", `{"guardrails": {"a": 1}, `,
		`{"role": {"title": "a", "lifecycle": {"status": "active"}}`, "{role: {title: a}, lifecycle: {}}", "role:\n  title: a\nlifecycle: active\n", "role:\n  lifecycle:\n"} {
		assert.True(t, contract.Declared([]byte(broken)), broken)
	}
}

func TestLoadRefusesWhatValidateDoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "employee.md")
	require.NoError(t, os.WriteFile(path, []byte(head+"mascot: otter\nguardrail: {}\n"), 0o600))
	_, err := contract.Load(path)
	var invalid *contract.InvalidError
	require.ErrorAs(t, err, &invalid)
	require.Len(t, invalid.Errors, 1)
	assert.ErrorContains(t, err, path+":4:1: guardrail is not a known key, so its rule would be lost (did you mean guardrails?) [misspelt-key]")
}

// The docs command reads pages with goldmark-meta, so the two must agree.
func TestGoldmarkMetaReadsTheExamplesAsWeDo(t *testing.T) {
	paths, err := filepath.Glob("../examples/*.md")
	require.NoError(t, err)
	compared := 0
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		if !bytes.HasPrefix(data, []byte("---\n")) {
			continue
		}
		context := parser.NewContext()
		require.NoError(t, goldmark.New(goldmark.WithExtensions(meta.Meta)).Convert(data, new(bytes.Buffer), parser.WithContext(context)))
		theirs, err := meta.TryGet(context)
		require.NoError(t, err)
		encoded, err := json.Marshal(parse(t, string(data)).Field(""))
		require.NoError(t, err)
		var ours map[string]any
		require.NoError(t, json.Unmarshal(encoded, &ours))
		assert.Equal(t, fmt.Sprint(theirs), fmt.Sprint(ours), path)
		compared++
	}
	assert.GreaterOrEqual(t, compared, 3)
}

func ExampleParse() {
	c, err := contract.Parse([]byte(`
role: {title: Librarian, level: mid}
lifecycle: {status: active}
context: {team: Archives}
`))
	if err != nil {
		panic(err)
	}
	fmt.Println(c.Role.Title, "in", c.Field("context.team"))
	// Output: Librarian in Archives
}

func BenchmarkParse(b *testing.B) {
	data, err := os.ReadFile("../examples/support-agent.md")
	require.NoError(b, err)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := contract.Parse(data); err != nil {
			b.Fatal(err)
		}
	}
}

func TestDeepMarkdownIsText(t *testing.T) {
	for _, mark := range []string{"> ", "- ", "1. > "} {
		c := parse(t, head+"---\n"+strings.Repeat(mark, 100_000)+"a\n\n# After\n")
		assert.Equal(t, "After", c.Sections[1].Title)
	}
}
