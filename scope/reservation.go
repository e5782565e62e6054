package scope

import (
	"slices"
	"strings"
)

// cutReserved parts an in_scope entry from what it sets apart, as in
// "Orders (not refunds)" and "Deliveries, except international ones".
func cutReserved(entry string) (kept string, reserved []string) {
	_, asides := cutAsides(entry)
	kept = entry
	for _, aside := range asides {
		if rest, isReserved := withoutDenial(aside); isReserved {
			kept = strings.Replace(kept, "("+aside+")", "", 1)
			reserved = append(reserved, rest)
		}
	}
	for _, mark := range []string{" except ", " excluding ", " but not ", " other than ", " apart from ", ", not ", "; not ", " - not ", ", never "} {
		before, after, found := strings.Cut(kept, mark)
		isInAside := strings.Count(before, "(") > strings.Count(before, ")")
		if found && !isInAside {
			kept = strings.TrimRight(before, ",;- ")
			reserved = append(reserved, after)
		}
	}
	for i, text := range reserved {
		words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return bare(word) == "ones" })
		reserved[i] = strings.Join(words, " ")
	}
	return kept, slices.DeleteFunc(reserved, func(text string) bool { return text == "" })
}

func withoutDenial(aside string) (rest string, found bool) {
	for _, opening := range []string{"not ", "no ", "never ", "except ", "excluding ", "but not ", "other than "} {
		if len(aside) > len(opening) && strings.EqualFold(aside[:len(opening)], opening) {
			return aside[len(opening):], true
		}
	}
	return strings.CutSuffix(aside, " excluded")
}
