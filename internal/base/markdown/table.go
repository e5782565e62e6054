package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Tables returns goldmark's reader of tables, but leaves as text one that would have
// more cells than bytes. Goldmark fills out each short row, so that a small page could
// otherwise make a billion cells.
func Tables() util.PrioritizedValue { return util.Prioritized(boundedTables{}, 200) }

type boundedTables struct{}

func (boundedTables) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	rows, size, columns := node.Lines().Len(), 0, 0
	for _, segment := range node.Lines().Sliced(0, rows) {
		line := segment.Value(reader.Source())
		size += len(line)
		columns = max(columns, bytes.Count(line, []byte("|")))
	}
	if rows*columns <= size && meterOf(context).SpendEach(rows*columns, stepsForNode) {
		extension.NewTableParagraphTransformer().Transform(node, reader, context)
	}
}
