package text

import (
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"
)

func TestFold(t *testing.T) {
	for in, want := range map[string]string{
		"Drop \t\n TABLE":    "drop table",
		"ｄｅｌｅｔｅ":             "delete",
		"dele\u200bte\u00ad": "delete",
		"a \u200b b":         "a b",
		"Straße ẞ":           "strasse ss",
		"pru\u0308fen PRÜF":  "prufen pruf",
		"ﬁle\u00a0x":         "file x",
		"İSTANBUL ıi":        "istanbul ii",
		"don’t":              "don't",
		"\xff":               "\ufffd",
	} {
		assert.Equal(t, want, Fold(in), "%q", in)
	}
	assert.Equal(t, Fold("\u1112\u1161\u11ab"), Fold("한"))
}

func TestEveryCaseOfALetterFoldsAlike(t *testing.T) {
	for r := range rune(0x20000) {
		for _, other := range []rune{unicode.SimpleFold(r), unicode.ToLower(r), unicode.ToUpper(r)} {
			if other != r {
				require.Equal(t, Fold(string(r)), Fold(string(other)), "%U and %U", r, other)
			}
		}
	}
}

func TestOriginsPointIntoTheSource(t *testing.T) {
	source := "É  ｘ\u200bß end"
	origins := Origins(source)
	require.Len(t, origins, len(Fold(source))+1)
	assert.Equal(t, "end", source[origins[strings.Index(Fold(source), "end")]:])
}

func TestReadings(t *testing.T) {
	var f Folded
	f.Reset("mergePRs HRData a\u200bb 删除")
	var got []string
	for _, reading := range f.Readings() {
		var words []string
		for _, word := range f.AppendWords(nil, reading) {
			words = append(words, string(f.At(word)))
		}
		got = append(got, strings.Join(words, " "))
	}
	assert.Equal(t, []string{
		"mergeprs hrdata ab 删 除",
		"merge prs hr data ab 删 除",
		"merge prs hr data a b 删 除",
	}, got)
}

func TestInflectionsShareAnID(t *testing.T) {
	for _, group := range []string{
		"delete deletes deleted deleting deletion deletions", "add adds added adding",
		"alias aliases aliased", "status statuses", "embed embeds embedded embedding",
		"pr prs", "api apis", "cpu cpus", "copy copies copied copying", "drop drops dropped dropping",
		"label labels labelled labeling", "send sends sent sending", "use uses used using",
		"deploy deploys deployed deploying deployment deployments", "close closes closed closing",
		"access accesses accessed accessing", "approve approved approval approvals", "pay paid paying payments",
		"withdraw withdrew withdrawals", "modify modified modifications", "analysis analyses analyze analysing",
		"authorize authorised authorization", "fix fixes fixed fixing", "bill billing billed",
		"exceed exceeds exceeded", "agree agreed agreeing", "need needs needed", "type typed typing",
		"queue queued queuing queues", "ssh sshed", "cancel cancelled cancellation", "try tries tried trying",
		"document documents documenting documentation", "migrate migrating migration", "run ran running",
		"release releases released releasing", "rotate rotating rotation", "write wrote written writing",
		"stop stopped stopping", "sync synced syncing", "quit quitting", "pause paused pausing", "edit edited editing",
		"проверка проверки проверку", "новый новая новые",
	} {
		forms := strings.Fields(group)
		for _, added := range forms {
			var v Vocabulary
			id := v.Add([]byte(Fold(added)))
			for _, form := range forms {
				assert.Equal(t, id, v.Lookup([]byte(Fold(form))), "%s under %s", form, added)
			}
		}
	}
}

func TestOtherWordsStayApart(t *testing.T) {
	for a, b := range map[string]string{
		"plan": "plane", "not": "note", "car": "care", "new": "news", "fee": "feed", "hopping": "hoping",
		"data": "database", "com": "comment", "fill": "file", "pr": "process", "send": "sentence", "terminal": "terminate",
	} {
		var v Vocabulary
		assert.NotEqual(t, v.Add([]byte(a)), v.Add([]byte(b)), "%s and %s", a, b)
	}
}

// A look-up turns a word away by its first bytes, before it is stemmed.
func FuzzAWordIsFoundUnderItsStem(f *testing.F) {
	for _, seed := range []string{"tries", "hoping", "used", "analyses", "dyed", "sizing", "удаление", "añadidas", "ab", "axes", "eying"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if word := []byte(Fold(text)); len(word) > 0 {
			var v Vocabulary
			assert.Equal(t, v.Add(word), v.Lookup(word))
		}
	})
}

func FuzzASCIIIsCutAsAnyTextIs(f *testing.F) {
	for _, size := range []int{1, 63, 64, 65, 128} {
		f.Add(strings.Repeat("a", size))
		f.Add(strings.Repeat("b", size) + " c-d_9.")
	}
	f.Fuzz(func(t *testing.T, text string) {
		var folded Folded
		folded.Reset(text)
		quick := folded.AppendWords(nil, Whole)
		folded.isASCII = false
		assert.Equal(t, folded.AppendWords(nil, Whole), quick)
	})
}

func TestCommonLettersFoldAsTheTablesSay(t *testing.T) {
	for r := range rune(0x10000) {
		var quick, slow Folded
		if !quick.addCommon(r) {
			continue
		}
		for _, part := range norm.NFKD.String(string(r)) {
			slow.add(part, "")
		}
		require.Equal(t, slow, quick, "%U", r)
	}
}

func TestInvisibleCharactersAreThoseOfTheTables(t *testing.T) {
	for r := rune(0xA0); r < 0x1000; r++ {
		want := unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
		require.Equal(t, want, isInvisible(r), "%U", r)
	}
}

func TestTextOutsideASCIIWeighsMore(t *testing.T) {
	assert.Equal(t, 1000, Weight(strings.Repeat("a", 1000)))
	assert.Equal(t, 4000, Weight(strings.Repeat("ά", 500)))
}
