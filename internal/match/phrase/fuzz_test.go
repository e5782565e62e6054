package phrase

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/match/text"
)

func FuzzMatcher(f *testing.F) {
	f.Add("Never delete the productionData.\x00go to hr or payroll\x00rm -rf", "Deleting all old production data; went to payroll")
	f.Add("`a b`; c / d e\x00удалить данные\x00删 除", "a\u200bb C e, удалили данных 删除")
	f.Add("send the e mail\x00x will go", "sent E-mails, x will have went")
	f.Fuzz(func(t *testing.T, list, s string) {
		entries := strings.Split(list, "\x00")
		m := Compile(entries)
		hits, folded := m.Find(s), text.Fold(s)
		for _, hit := range slices.Concat(hits, CompileWords(entries).FindAll(s)) {
			require.True(t, 0 <= hit.Start && hit.Start < hit.End && hit.End <= len(folded), "%v", hit)
		}
		require.Len(t, text.Origins(s), len(folded)+1)
		require.Equal(t, entriesOf(hits), entriesOf(FindEach(entries, []string{s})[0]))
		m.FindInCommand(strings.Fields(s), &effort.Meter{})

		for i, entry := range entries {
			if !text.Blank(entry) && utf8.ValidString(entry) {
				require.Contains(t, entriesOf(m.Find(s+strings.ToUpper(entry)+s)), i)
			}
		}
	})
}

func entriesOf(hits []Hit) (entries []int) {
	for _, hit := range hits {
		entries = append(entries, hit.Entry)
	}
	return entries
}
