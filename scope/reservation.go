package scope

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// reservationPattern captures what an entry sets apart, up to the end of its parenthesis or sentence.
var reservationPattern = sync.OnceValue(func() *regexp.Regexp {
	const denial = `(?:[,;.(—–]|\s-|\bbut)\s*(?:not|never|no)|\b(?:except|excluding|other than|apart from)`
	return regexp.MustCompile(`(?i)(?:` + denial + `)\s+([^().]+)|\(([^()]+) excluded\)`)
})

// reservedBy returns what an in_scope entry sets apart, as in "Orders (not refunds)" and "Deliveries, except international ones".
func reservedBy(entry string) (reserved []string) {
	for _, match := range reservationPattern().FindAllStringSubmatch(entry, -1) {
		words := slices.DeleteFunc(strings.Fields(match[1]+match[2]), func(word string) bool { return bare(word) == "ones" })
		widens := len(words) > 0 && slices.Contains([]string{"only", "just", "matter", "limited"}, bare(words[0]))
		if len(words) > 0 && !widens {
			reserved = append(reserved, strings.Join(words, " "))
		}
	}
	return reserved
}
