package console

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Width returns how wide s is on a terminal.
func Width(s string) (n int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case r > 0x7F && unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

// Pad widens each cell to its column, and a gap. A tabwriter would count a wide character as one.
func Pad(rows [][]string) {
	for column := range rows[0] {
		widest := 0
		for _, row := range rows {
			widest = max(widest, Width(row[column]))
		}
		for _, row := range rows {
			row[column] += strings.Repeat(" ", widest-Width(row[column])+2)
		}
	}
}
