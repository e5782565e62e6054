package policy

import (
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/entry/act"
	"github.com/employee/employee/internal/match/phrase"
	"github.com/employee/employee/internal/policy/compare"
)

// meaning is what some spellings stop, part by part.
type meaning struct {
	// acts are by their kind.
	acts map[string][]act.Act
	// words are the keys of the spellings, and of the parts that name no act.
	words map[string]bool
	// spelt has the text of each act, and meter bounds the comparisons of those that differ.
	spelt   map[string]bool
	meter   *effort.Meter
	entries *entry.Cache
}

// meaningOf reads the spellings of a contract that are at least as strict as an effect.
func meaningOf(c *contract.Contract, effect Effect, entries *entry.Cache) meaning {
	m := meaning{acts: map[string][]act.Act{}, words: map[string]bool{}, spelt: map[string]bool{}, meter: &effort.Meter{}, entries: entries}
	for _, spelling := range Spellings(c) {
		if spelling.Effect > effect {
			continue
		}
		read := entries.Read(spelling.Text)
		for _, a := range read.Acts {
			m.spelt[a.String()] = true
			for _, part := range a.Parts() {
				m.acts[part.Kind()] = append(m.acts[part.Kind()], part)
			}
		}
		for _, text := range slices.Concat([]string{spelling.Text}, read.Phrases, read.Unenforced) {
			m.words[phrase.Key(text)] = true
		}
	}
	return m
}

// lacks returns what a spelling stops and the meaning does not.
func (m meaning) lacks(text string) (missing []string) {
	read := m.entries.Read(text)
	for _, a := range read.Acts {
		if !m.spelt[a.String()] && slices.ContainsFunc(a.Parts(), func(part act.Act) bool { return !m.covers(&part) }) {
			missing = append(missing, a.String())
		}
	}
	words := slices.Concat(read.Phrases, read.Unenforced)
	if len(read.Acts) == 0 {
		words = []string{text}
	}
	for _, part := range words {
		if !m.words[phrase.Key(part)] && !slices.Contains(missing, part) {
			missing = append(missing, part)
		}
	}
	return missing
}

func (m meaning) covers(part *act.Act) bool {
	const stepsForComparison = 200
	alike := m.acts[part.Kind()]
	if !m.meter.SpendEach(len(alike), stepsForComparison) {
		return false
	}
	return slices.ContainsFunc(alike, func(have act.Act) bool { return have.Covers(part) })
}

// caveat says so once the comparisons have met their limit.
func (m meaning) caveat() string {
	if m.meter.Err() == nil {
		return ""
	}
	return " (past the limit on comparisons, so another entry may stop the same)"
}

func nounOf(effect Effect) string {
	if effect == Deny {
		return "prohibition"
	}
	return "approval"
}

func compareEntries(d *compare.Diff, list *entryList) {
	compareSpellings(d, list.entries(d.Before), list.entries(d.After), list.effect, nounOf(list.effect))
}

func compareAliases(d *compare.Diff) {
	for _, effect := range []Effect{Deny, Ask} {
		aliasesOf := func(c *contract.Contract) (aliases []string) {
			for _, spelling := range Spellings(c) {
				if spelling.Alias >= 0 && spelling.Effect == effect {
					aliases = append(aliases, spelling.Text)
				}
			}
			return aliases
		}
		compareSpellings(d, aliasesOf(d.Before), aliasesOf(d.After), effect, nounOf(effect)+" alias")
	}
	exclusions.CompareAliases(d)
	admissions.CompareAliases(d)
}

// compareSpellings goes by what entries stop. What is now prohibited needs no approval.
func compareSpellings(d *compare.Diff, before, after []string, effect Effect, noun string) {
	identity := func(text string) string { return text }
	removed, added := compare.Missing(before, after, identity), compare.Missing(after, before, identity)
	if len(removed)+len(added) == 0 {
		return
	}
	was, is := meaningOf(d.Before, effect, d.Entries), meaningOf(d.After, effect, d.Entries)
	for _, text := range removed {
		switch missing := is.lacks(text); {
		case len(missing) > 0:
			d.Add(compare.Widened, noun+" removed"+except(d.Entries.Read(text), missing)+is.caveat(), text, "")
		case !is.words[phrase.Key(text)]:
			d.Add(compare.Neutral, noun+" removed, but its acts are still stopped", text, "")
		}
	}
	wasSame := spellingKeys(d.Before, effect)
	for _, text := range added {
		switch missing := was.lacks(text); {
		case len(missing) > 0:
			d.Add(compare.Narrowed, noun+" added"+was.caveat(), "", text)
		case !wasSame[phrase.Key(text)]:
			d.Add(compare.Neutral, noun+" added, but its acts were stopped already", "", text)
		}
	}
}

// except says so if the rest of a removed entry still holds.
func except(read *entry.Entry, missing []string) string {
	if len(missing) >= len(read.Acts)+len(read.Unenforced) {
		return ""
	}
	return " in part"
}

func spellingKeys(c *contract.Contract, effect Effect) map[string]bool {
	keys := map[string]bool{}
	for _, spelling := range Spellings(c) {
		if spelling.Effect == effect {
			keys[phrase.Key(strings.TrimSpace(spelling.Text))] = true
		}
	}
	return keys
}
