// Package safe keeps users' text harmless in the places that it is written to.
package safe

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/match/text"
)

// Line returns s as one line that cannot steer a terminal or forge another
// line of a log: control and direction characters are spelt as escapes.
func Line(s string) string { return escape(s, "") }

// Lines is [Line] for text that may keep its line breaks and tabs.
func Lines(s string) string { return escape(s, "\n\t") }

func isUnsafe(r rune) bool {
	if r >= ' ' && r < 0x7F {
		return false
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func escape(s, keep string) string {
	unsafe := func(r rune) bool { return isUnsafe(r) && !strings.ContainsRune(keep, r) }
	if !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if unsafe(r) {
			quoted := strconv.QuoteRune(r)
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// JSON returns encoded JSON with the same characters as [Line] spelt as escapes.
// Go's encoder leaves some of them raw.
func JSON(data []byte) []byte {
	isRaw := func(r rune) bool { return r >= 0x7F && r != utf8.RuneError && isUnsafe(r) }
	if !bytes.ContainsFunc(data, isRaw) {
		return data
	}
	var out []byte
	for _, r := range string(data) {
		if isRaw(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// Log returns a message for a terminal or a CI log: without secrets, and with
// nothing that GitHub's runner would take for a command.
func Log(s string) string {
	lines := strings.Split(Lines(secret.Hide(s)), "\n")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			lines[i] = "> " + line
		}
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "##[", "## [")
}

// Quote returns s in quotes for a message, shortened and without secrets.
func Quote(s string) string { return `"` + Excerpt(s, 80) + `"` }

// Excerpt returns the start of s as one line without secrets. They are hidden
// before the cut, as one that is cut short may no longer be known.
func Excerpt(s string, n int) string {
	const longestSecret = 16 << 10
	return Line(Shorten(secret.Hide(Head(s, n+longestSecret)), n))
}

// Head is [Shorten] for text whose secrets are yet to be hidden. A word that the
// cut splits goes whole, as the start of a secret may not be known for one.
func Head(s string, n int) string {
	short := Shorten(s, n)
	if short == s {
		return s
	}
	isInWord := func(r rune) bool { return r > ' ' && r < utf8.RuneSelf && r != '"' && r != '\'' }
	return strings.TrimRightFunc(strings.TrimSuffix(short, "…"), isInWord) + "…"
}

// Shorten cuts s to at most n characters, and marks the cut.
func Shorten(s string, n int) string {
	for at := range s {
		n--
		if n < 0 {
			_, size := utf8.DecodeLastRuneInString(s[:at])
			return s[:at-size] + "…"
		}
	}
	return s
}

// Code returns s as a Markdown code span, in which nothing is markup, a link
// or a mention.
func Code(s string) string {
	s = Line(s)
	ticks := backticks(s, 1)
	if s == "" || strings.Contains(s, "`") {
		s = " " + s + " "
	}
	return ticks + s + ticks
}

// Fence returns s as a Markdown code block that nothing in s can close.
func Fence(s string) string {
	ticks := backticks(s, 3)
	return ticks + "text\n" + strings.TrimSuffix(s, "\n") + "\n" + ticks + "\n"
}

// backticks returns a run of them that is longer than any in s.
func backticks(s string, least int) string {
	run := 0
	for i := range len(s) {
		if s[i] == '`' {
			run++
		} else {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// Name returns s as a file or skill name: at most n lower-case letters, digits
// and single hyphens. It is "" if s has no such character.
func Name(s string, n int) string {
	words := strings.FieldsFunc(text.Fold(s), func(r rune) bool {
		isLetter := r >= 'a' && r <= 'z'
		isDigit := r >= '0' && r <= '9'
		return !isLetter && !isDigit
	})
	name := strings.Join(words, "-")
	return strings.TrimSuffix(name[:min(n, len(name))], "-")
}

// Label returns a label of a Prometheus sample.
func Label(name, value string) string {
	return name + `="` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(Line(value)) + `"`
}
