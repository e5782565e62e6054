package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/employee/employee/internal/base/effort"
)

// The steps that a page takes. Past the limit, its marks stay text.
const (
	// stepsForNode is for a mark or a cell. It allows a page some 200,000.
	stepsForNode = 7000
	// stepsForByte is for each byte of a mark's block, as goldmark may search all of it for the mark's partner.
	stepsForByte = 3
	stepsForLine = 20
)

var meterKey = parser.NewContextKey()

func meterOf(pc parser.Context) *effort.Meter {
	return pc.ComputeIfAbsent(meterKey, func() any { return &effort.Meter{} }).(*effort.Meter)
}

// BoundInlines bounds the work of some inline parsers on one page.
func BoundInlines(parsers []util.PrioritizedValue) []util.PrioritizedValue {
	for i, p := range parsers {
		parsers[i].Value = boundedInline{p.Value.(parser.InlineParser)}
	}
	return parsers
}

type boundedInline struct{ parser.InlineParser }

func (b boundedInline) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	size := 0
	if lines := block.Lines(); lines.Len() > 0 {
		size = lines.At(lines.Len()-1).Stop - lines.At(0).Start
	}
	if !meterOf(pc).Spend(stepsForNode + stepsForByte*size) {
		return nil
	}
	return b.InlineParser.Parse(block, reader, pc)
}

// CloseBlock lets the parser of links turn the brackets that are still open into text.
func (b boundedInline) CloseBlock(block ast.Node, reader text.Reader, pc parser.Context) {
	if closer, closes := b.InlineParser.(parser.CloseBlocker); closes {
		closer.CloseBlock(block, reader, pc)
	}
}

// References returns goldmark's reader of link definitions, whose time is quadratic in a paragraph's lines, with a bound.
func References() util.PrioritizedValue { return util.Prioritized(boundedReferences{}, 100) }

type boundedReferences struct{}

func (boundedReferences) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := node.Lines()
	if lines.Len() == 0 {
		return
	}
	first := lines.At(0)
	mayDefine := bytes.HasPrefix(util.TrimLeftSpace(first.Value(reader.Source())), []byte("["))
	if mayDefine && meterOf(pc).SpendEach(lines.Len(), stepsForLine*lines.Len()) {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, pc)
	}
}
