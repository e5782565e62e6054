package contract

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// Comments returns where each comment of the YAML starts that opens with some
// text, in file order and at most one a line. The same characters in a string
// or in the Markdown body are no comment.
func (r Report) Comments(opening string) []Position {
	var found []Position
	var quoted map[place]bool
	for i, line := range r.Lines[:r.yamlEnd] {
		for offset := range occurrences(line, opening) {
			if quoted == nil {
				quoted = map[place]bool{}
				r.markQuoted(r.document, opening, quoted)
			}
			code, isComment := strings.CutSuffix(strings.TrimRight(line[:offset], " \t"), "#")
			if isComment && !quoted[place{i, offset}] {
				found = append(found, Position{i + 1, utf8.RuneCountInString(code) + 1})
				break
			}
		}
	}
	return found
}

// place is an index of Lines, and a byte of that line.
type place struct{ line, offset int }

// markQuoted notes where scalars have a text. The parser does not say where a
// scalar ends, but one that has the text twice has the next two in the file.
func (r Report) markQuoted(n *yaml.Node, text string, quoted map[place]bool) {
	if n == nil {
		return
	}
	for _, child := range n.Content {
		r.markQuoted(child, text, quoted)
	}
	left := strings.Count(n.Value, text)
	if n.Kind != yaml.ScalarNode || left == 0 {
		return
	}
	from := place{n.Line - 1, len(r.Lines[n.Line-1]) - len(r.source.from(Position{n.Line, n.Column}))}
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		from = place{n.Line, 0} // The line that opens a block may have a comment.
	}
	for ; from.line < r.yamlEnd; from = (place{from.line + 1, 0}) {
		for offset := range occurrences(r.Lines[from.line][from.offset:], text) {
			quoted[place{from.line, from.offset + offset}] = true
			left--
			if left == 0 {
				return
			}
		}
	}
}

// occurrences yields the offsets of a text, which is not empty, in a line.
func occurrences(line, text string) func(func(int) bool) {
	return func(yield func(int) bool) {
		for start := 0; text != ""; {
			at := strings.Index(line[start:], text)
			if at < 0 || !yield(start+at) {
				return
			}
			start += at + len(text)
		}
	}
}
