// Package textsearch has the few searches in text that the standard library lacks.
package textsearch

import (
	"slices"
	"strings"
)

// ContainsAny reports whether one of some parts is in a text.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// HasAny reports whether one of the wanted words is among some words.
func HasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// IndexOrEnd is [strings.IndexFunc], but returns the text's length if nothing matches.
func IndexOrEnd(text string, match func(rune) bool) int {
	if i := strings.IndexFunc(text, match); i >= 0 {
		return i
	}
	return len(text)
}
