package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// BoundTables makes goldmark's reader of tables leave as text one that would have
// more cells than bytes. Goldmark fills out each short row, so that a small page could
// otherwise make a billion cells. The caller brings the reader, as its package is slow to start.
func BoundTables(tables parser.ParagraphTransformer) util.PrioritizedValue {
	return util.Prioritized(boundedTables{tables}, 200)
}

type boundedTables struct{ tables parser.ParagraphTransformer }

func (b boundedTables) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	rows, size, columns := node.Lines().Len(), 0, 0
	for _, segment := range node.Lines().Sliced(0, rows) {
		line := segment.Value(reader.Source())
		size += len(line)
		columns = max(columns, bytes.Count(line, []byte("|")))
	}
	if rows*columns <= size && meterOf(context).SpendEach(rows*columns, stepsForNode) {
		b.tables.Transform(node, reader, context)
	}
}
