// Package glob measures what a glob costs to match. The matcher tries each
// alternative of each pair of braces in turn, so their numbers multiply.
package glob

import "strings"

const (
	// MaxLength bounds the bytes of a glob.
	MaxLength = 1024
	// MaxChoices bounds the patterns that a glob's braces stand for.
	MaxChoices = 1024
)

// IsTractable reports a glob that is within both limits.
func IsTractable(glob string) bool { return len(glob) <= MaxLength && Choices(glob) <= MaxChoices }

// Choices counts the patterns that a glob stands for, up to one more than [MaxChoices].
func Choices(glob string) int {
	if !strings.Contains(glob, "{") {
		return 1
	}
	// A group has the count of its finished alternatives, and that of the open one.
	type group struct{ finished, open int }
	const ceiling = MaxChoices + 1
	groups := []group{{open: 1}}
	closeGroup := func() {
		inner, outer := groups[len(groups)-1], &groups[len(groups)-2]
		outer.open = min(ceiling, outer.open*(inner.finished+inner.open))
		groups = groups[:len(groups)-1]
	}
	for i := 0; i < len(glob); i++ {
		inBraces := len(groups) > 1
		switch {
		case glob[i] == '\\':
			i++
		case glob[i] == '{':
			groups = append(groups, group{open: 1})
		case glob[i] == ',' && inBraces:
			last := &groups[len(groups)-1]
			*last = group{finished: min(ceiling, last.finished+last.open), open: 1}
		case glob[i] == '}' && inBraces:
			closeGroup()
		}
	}
	for len(groups) > 1 {
		closeGroup()
	}
	return groups[0].open
}

// Steps estimates the work of matching a glob, for each byte of a name. What
// follows a star may be compared again at every byte.
func Steps(glob string) int {
	_, afterStar, _ := strings.Cut(glob, "*")
	return Choices(glob) * (2 + len(afterStar))
}
