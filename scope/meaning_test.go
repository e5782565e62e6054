package scope

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// topics embeds a text by the topics that it names. Any other text has a direction of its own.
type topics struct {
	asked   []string
	failure error
}

func (e *topics) Embed(_ context.Context, texts []string) ([][]float32, error) {
	e.asked = append(e.asked, texts...)
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		if strings.Contains(text, "ü") {
			continue
		}
		vectors[i] = make([]float32, 1000)
		vectors[i][3+crc32.ChecksumIEEE([]byte(text))%997] = 0.2
		for topic, words := range [][]string{{"deliveries", "postbag"}, {"refunds", "repay"}, {"zebra"}} {
			for _, word := range words {
				vectors[i][topic] += float32(strings.Count(strings.ToLower(text), word))
			}
		}
	}
	return vectors, e.failure
}

func TestMeaningReadsOnlyWhatTheWordsLeave(t *testing.T) {
	embedder := &topics{}
	m := Compile(Rules{In: []string{"Feed animals", "Track deliveries"}, Out: []string{"Refunds"}, Aliases: map[string][]string{"Feed animals": {"hay for the zebra"}}, Embedder: embedder})
	assert.True(t, m.Match("track the deliveries").InScope)
	assert.Equal(t, Excluded, m.Match("postbag postbag refunds").Verdict)
	assert.Empty(t, embedder.asked)

	found := m.Match("where is my postbag")
	assert.Equal(t, []any{true, "Track deliveries", 1}, []any{found.InScope, found.Entry, found.Index})
	assert.Equal(t, fmt.Sprintf(`the task falls under "Track deliveries" by meaning, with a score of %.2f`, found.Score), found.Reason)
	assert.Equal(t, "Feed animals", m.Match("a zebra is hungry").Entry)
	for task, says := range map[string]string{
		"sing a song":                              "is like none of them",
		"repay repay my postbag":                   `nearer to the exclusion "Refunds"`,
		"find my postbag and wire the money":       `its part "wire the money"`,
		"postbag postbag now. Repay me for it":     `its part "Repay me for it" is nearer to the exclusion`,
		"find my postbag\nwire the money":          `its part "wire the money"`,
		"find my postbag: wire the money":          `its part "wire the money"`,
		"find my postbag,wire the money":           `its part "wire the money"`,
		"Hi! Find my postbag. Sing.":               `its part "Sing."`,
		"postbag für mich":                         "cannot read",
		strings.Repeat("where is my postbag ", 60): "too long",
	} {
		result := m.Match(task)
		assert.Equal(t, Unmatched, result.Verdict, task)
		assert.Contains(t, result.Reason, says)
	}
}

func TestAnExclusionThatCannotBeReadStopsTheModel(t *testing.T) {
	for _, rules := range []Rules{{Out: []string{"Rückgaben"}}, {Avoid: []string{"Rückgaben"}}} {
		rules.In, rules.Embedder = []string{"Track deliveries"}, &topics{}
		assert.False(t, Compile(rules).Match("where is my postbag").InScope)
	}
}

type embedFunc func([]string) [][]float32

func (f embedFunc) Embed(_ context.Context, texts []string) ([][]float32, error) {
	return f(texts), nil
}

func TestABrokenEmbedderAdmitsNothing(t *testing.T) {
	each := func(v ...float32) Embedder {
		return embedFunc(func(texts []string) [][]float32 { return slices.Repeat([][]float32{v}, len(texts)) })
	}
	flaky := &topics{failure: errors.New("no memory")}
	for _, embedder := range []Embedder{flaky, each(0, 0), each(float32(math.NaN())), each(), embedFunc(func([]string) [][]float32 { return nil })} {
		result, err := Compile(Rules{In: []string{"Track deliveries"}, Embedder: embedder}).MatchContext(t.Context(), "my postbag")
		require.Error(t, err)
		assert.False(t, result.InScope)
	}
	assert.False(t, Compile(Rules{In: []string{"Track deliveries"}, Embedder: each(1, 2)}).Match("my postbag").InScope, "all is alike to it")

	m := Compile(Rules{In: []string{"Track deliveries"}, Embedder: flaky})
	assert.Contains(t, m.Match("my postbag").Reason, "no memory")
	flaky.failure = nil
	assert.True(t, m.Match("my postbag").InScope)
}

func TestClauses(t *testing.T) {
	for _, want := range [][]string{
		{"label tickets", "and", "wire the money"},
		{"find my parcel", ", and then", "please reset it"},
		{"Fix it.", "", "Drop tables"},
		{"fix the crash", "&", "email all customers"},
		{"label and route tickets"},
		{"chart sales and costs by region, e.g. Europe and Asia"},
	} {
		clauses := slices.Clone(want)
		if len(want) > 1 {
			clauses = []string{want[0], want[2]}
		}
		assert.Equal(t, clauses, clausesOf(strings.ReplaceAll(strings.Join(want, " "), " ,", ",")))
	}
}

func TestTheModelKeepsAwayFromReservationsAndGuardrails(t *testing.T) {
	m := Compile(Rules{In: []string{"Track deliveries", "Answer letters (not refunds)"}, Forbidden: []string{"Never touch the zebra", "müll -rf"}, Embedder: &topics{}})
	assert.True(t, m.Match("Hello! Where is my postbag? Thanks.").InScope)
	assert.True(t, m.Match("my postbag has not\narrived yet").InScope)
	assert.False(t, Compile(Rules{In: []string{"Track deliveries except those over $500"}, Embedder: &topics{}}).Match("where is my postbag").InScope)
	assert.Contains(t, m.Match("repay repay my postbag").Reason, `nearer to the exclusion "refunds"`)
	assert.Contains(t, m.Match("zebra zebra postbag").Reason, `nearer to the guardrail "Never touch the zebra"`)
}
