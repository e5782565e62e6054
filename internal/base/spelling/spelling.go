// Package spelling finds the name that a mistyped one was meant to be.
package spelling

import (
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/employee/employee/internal/match/text"
)

// LettersAndDigits drops the case and separators that people vary in a name.
func LettersAndDigits(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text.Fold(name))
}

// Nearest returns the name that typed is most likely a slip for, or "".
func Nearest(typed string, names []string) string {
	if len(typed) > 100 {
		return ""
	}
	typed = LettersAndDigits(typed)
	best, least := "", len(typed)+1
	for _, name := range names {
		if bare := LettersAndDigits(name); IsNear(typed, bare) {
			if distance := levenshtein.ComputeDistance(typed, bare); distance < least {
				best, least = name, distance
			}
		}
	}
	return best
}

// IsNear allows about one slip in five letters, or two neighbours swapped.
// It takes both names as [LettersAndDigits] gives them.
func IsNear(typed, name string) bool {
	allowed := min(3, (len(name)+1)/4)
	if max(len(typed)-len(name), len(name)-len(typed)) > allowed {
		return false
	}
	if SwapsNeighbours(typed, name) {
		return true
	}
	if 0 < len(name) && len(name) <= 6 && !strings.HasPrefix(typed, name[:1]) { // "posts" is no slip for "costs".
		return false
	}
	return levenshtein.ComputeDistance(typed, name) <= allowed
}

// SwapsNeighbours reports two names that differ only in the order of two letters side by side.
func SwapsNeighbours(typed, name string) bool {
	if len(typed) != len(name) {
		return false
	}
	for i := 0; i+1 < len(name); i++ {
		if typed[i] != name[i] {
			return typed[i] == name[i+1] && typed[i+1] == name[i] && typed[i+2:] == name[i+2:]
		}
	}
	return false
}

// IsOneSlipFrom is a stricter [IsNear], for a name that others may resemble by chance.
func IsOneSlipFrom(typed, name string) bool {
	if typed == "" || typed[0] != name[0] || max(len(typed)-len(name), len(name)-len(typed)) > 1 {
		return false
	}
	return SwapsNeighbours(typed, name) || levenshtein.ComputeDistance(typed, name) <= 1
}
