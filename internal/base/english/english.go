// Package english has the little grammar that messages and prompts need.
package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/employee/employee/internal/match/text"
)

// WithArticle puts "a" or "an" before a title, by the sound that it starts with.
func WithArticle(title string) string {
	first, _, _ := strings.Cut(strings.ReplaceAll(title, "-", " "), " ")
	word := text.Fold(first)
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
	}
	isArticle := word == "the" || word == "a" || word == "an"
	hasArticle := isArticle && strings.HasPrefix(title[len(first):], " ")
	var vowel bool
	switch {
	case word == "" || hasArticle:
		return title
	case isSpeltOut(first):
		vowel = strings.ContainsAny(word[:1], "aefhilmnorsx")
	case starts("hour", "honest", "honor", "honour", "heir", "8", "unim", "unin", "unid") || word == "11" || word == "18":
		vowel = true
	case starts("uni", "use", "usa", "usu", "uti", "ubi", "uk", "ura", "uro", "eu", "ewe", "once") || word == "one":
		vowel = false
	default:
		vowel = strings.ContainsAny(word[:1], "aeiou")
	}
	if vowel {
		return "an " + title
	}
	return "a " + title
}

// isSpeltOut guesses that a word is said letter by letter, as in "SRE", "HR"
// and "MLOps", and unlike "SOC", "NASA" and "SaaS".
func isSpeltOut(word string) bool {
	rest := strings.TrimLeft(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	capitals := word[:len(word)-len(rest)]
	switch {
	case len(capitals) == 1:
		return rest == "" || rest[0] < 'a'
	case len(capitals) <= 2 || word == "SEO" || word == "USA":
		return capitals != ""
	}
	if strings.ContainsAny(capitals[1:2], "AEIOU") {
		return false
	}
	saidAsWord := len(capitals) > 3 && rest == "" && strings.ContainsAny(capitals[1:], "AEIOU")
	return !saidAsWord || strings.HasPrefix(capitals, "HV")
}

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Some lists the first few items, and counts the rest.
func Some(items []string) string {
	const most = 8
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:most], ", ") + " and " + strconv.Itoa(len(items)-most) + " more"
}
