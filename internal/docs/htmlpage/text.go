package htmlpage

import (
	"cmp"
	"html/template"
	"slices"
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/safe"
)

// Text returns a line of users' text as markup. It reads in its own direction, and
// cannot reorder what stands beside it.
func Text(s string) template.HTML {
	escaped := template.HTMLEscapeString(safe.Line(s))
	if direction := Direction(s); direction != "" {
		escaped = `<bdi dir="` + direction + `">` + escaped + "</bdi>"
	}
	return template.HTML(escaped)
}

// longestQuoted bounds the work of finding a text at each place in the lines.
const longestQuoted = 4 << 10

// Quoting returns our own lines as markup, with each of the users' texts in them as [Text] has it.
func Quoting(lines string, texts []string) template.HTML {
	texts = slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return len(s) > longestQuoted || Direction(s) == "" })
	slices.SortStableFunc(texts, func(a, b string) int { return cmp.Compare(len(b), len(a)) }) // One may begin another.
	var pairs []string
	for _, s := range texts {
		pairs = append(pairs, template.HTMLEscapeString(s), string(Text(s)))
	}
	escaped := template.HTMLEscapeString(safe.Lines(lines))
	return template.HTML(strings.NewReplacer(pairs...).Replace(escaped))
}

// Direction returns "rtl" or "ltr" by most of a text's words, or "" if none is right-to-left.
// A browser goes by the first letter, and so misreads Arabic that starts with "API".
func Direction(s string) string {
	if !strings.ContainsFunc(s, isRightToLeft) {
		return ""
	}
	lead := 0
	for word := range strings.FieldsSeq(s) {
		switch {
		case strings.ContainsFunc(word, isRightToLeft):
			lead++
		case strings.ContainsFunc(word, unicode.IsLetter):
			lead--
		}
	}
	if lead < 0 {
		return "ltr"
	}
	return "rtl"
}

var rightToLeftScripts = []*unicode.RangeTable{
	unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam,
	unicode.Samaritan, unicode.Mandaic, unicode.Hanifi_Rohingya,
}

func isRightToLeft(r rune) bool { return r > unicode.MaxLatin1 && unicode.In(r, rightToLeftScripts...) }
