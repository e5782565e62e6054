package starter

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"

	"github.com/employee/employee/internal/base/markdown"
)

// block is a part of a page, with as much of its layout as bears on its meaning.
type block struct {
	kind blockKind
	// passage is the text of a heading or a paragraph.
	passage
	// level is a heading's.
	level int
	// isTitle is set for a paragraph that is all in bold, and so serves as a heading.
	isTitle bool
	// items are a list's.
	items [][]block
	// language and lines are a code block's.
	language string
	lines    []passage
	// rows are a table's, with the header first.
	rows [][]passage
}

type blockKind uint8

const (
	divider blockKind = iota
	heading
	paragraph
	list
	code
	table
)

var (
	// frontMatter matches the lines from "---" to "---" that open a page, if the first has a "key:".
	frontMatter = pattern(`\A---[ \t]*\n(?:[\w-]+:.*\n)(?:.*\n)*?---[ \t]*(?:\n|\z)`)
	// example matches "<bad-example>...</bad-example>". Rule files for Cursor wrap their examples in tags.
	example = pattern(`(?ims)^[ \t]*<(?:\w+[-_])?examples?\b[^>\n]*>.*?</(?:\w+[-_])?examples?>`)
	// loneTag matches a line such as "<rules>", as those files wrap their rules too.
	loneTag = pattern(`(?m)^[ \t]*</?[A-Za-z][\w-]*(?: [^<>\n]*)?>[ \t]*$`)
	// allBold matches a line such as "🚫 **Never**:".
	allBold = pattern(`^[^\pL\pN*]*\*\*[^*]+\*\*:?$`)
	bullet  = pattern(`^[•·◦▪–]`)
)

// parseBlocks reads Markdown, or plain text with a rule a line.
func parseBlocks(text string) []block {
	blankLines := func(part string) string { return strings.Repeat("\n", strings.Count(part, "\n")) }
	text = strings.ReplaceAll(visible(text), "\u00A0", " ") // Text pasted from a web page has these for spaces.
	text = frontMatter().ReplaceAllStringFunc(text, blankLines)
	text = example().ReplaceAllStringFunc(text, blankLines)
	// Markdown would take all that follows a tag for HTML.
	text = loneTag().ReplaceAllString(text, "")

	c := converter{source: []byte(text), lines: newLineIndex(text)}
	document := parser.NewParser(
		parser.WithBlockParsers(markdown.BlockParsers()...),
		parser.WithParagraphTransformers(markdown.BoundTables(extension.NewTableParagraphTransformer())),
	).Parse(mdtext.NewReader(c.source))
	return c.children(document)
}

// converter turns goldmark's tree into blocks.
type converter struct {
	source []byte
	lines  lineIndex
}

func (c *converter) children(parent ast.Node) (blocks []block) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			blocks = append(blocks, block{kind: heading, passage: join(c.linesOf(node)), level: node.Level})
		case *ast.Paragraph, *ast.TextBlock:
			blocks = append(blocks, paragraphs(c.linesOf(node))...)
		case *ast.HTMLBlock:
			// The other types are comments, scripts and the like, which a reader does not see.
			if node.HTMLBlockType >= ast.HTMLBlockType6 {
				blocks = append(blocks, paragraphs(c.linesOf(node))...)
			}
		case *ast.Blockquote:
			blocks = append(blocks, c.children(node)...)
		case *ast.List:
			b := block{kind: list}
			for item := node.FirstChild(); item != nil; item = item.NextSibling() {
				b.items = append(b.items, c.children(item))
			}
			blocks = append(blocks, b)
		case *ast.FencedCodeBlock:
			blocks = append(blocks, block{kind: code, language: strings.ToLower(string(node.Language(c.source))), lines: c.linesOf(node)})
		case *ast.CodeBlock:
			blocks = append(blocks, indented(c.linesOf(node)))
		case *tableast.Table:
			blocks = append(blocks, c.table(node))
		case *ast.ThematicBreak:
			blocks = append(blocks, block{kind: divider})
		}
	}
	return blocks
}

func (c *converter) linesOf(node ast.Node) []passage {
	lines := make([]passage, node.Lines().Len())
	for i := range lines {
		segment := node.Lines().At(i)
		text := strings.ReplaceAll(string(segment.Value(c.source)), "\t", " ")
		lines[i] = passage{text: strings.TrimSpace(text), line: c.lines.at(segment.Start)}
	}
	return lines
}

func (c *converter) table(node ast.Node) block {
	b := block{kind: table}
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []passage
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			content := join(c.linesOf(cell))
			content.text = strings.ReplaceAll(content.text, `\|`, "|")
			cells = append(cells, content)
		}
		b.rows = append(b.rows, cells)
	}
	return b
}

// indented tells a list that is only indented too far from a code block.
func indented(lines []passage) block {
	b := block{kind: list}
	for _, line := range lines {
		item, isItem := strings.CutPrefix(line.text, "- ")
		if !isItem && line.text != "" {
			return block{kind: code, lines: lines}
		}
		b.items = append(b.items, paragraphs([]passage{{text: item, line: line.line}}))
	}
	return b
}

// paragraphs cuts what Markdown takes for one paragraph where its author began a new thought on
// a new line. The lines after one that ends in a colon become a list.
func paragraphs(lines []passage) (blocks []block) {
	inList := false
	for start := 0; start < len(lines); {
		end := start + 1
		for end < len(lines) && !startsAnew(lines[end-1].text, lines[end].text) {
			end++
		}
		isTitle := end == start+1 && allBold().MatchString(lines[start].text)
		b := block{kind: paragraph, passage: join(lines[start:end]), isTitle: isTitle}
		b.text = strings.TrimLeft(b.text, "•·◦▪– ")
		start = end
		switch {
		case b.text == "":
		case b.leadsIn():
			blocks = append(blocks, b)
			inList = true
		case !inList:
			blocks = append(blocks, b)
		case blocks[len(blocks)-1].kind == list:
			last := &blocks[len(blocks)-1]
			last.items = append(last.items, []block{b})
		default:
			blocks = append(blocks, block{kind: list, items: [][]block{{b}}})
		}
	}
	return blocks
}

// leadsIn reports a paragraph that introduces what follows it.
func (b *block) leadsIn() bool { return b.isTitle || strings.HasSuffix(b.text, ":") }

// startsAnew tells a line that its author broke from one that was only full.
func startsAnew(before, line string) bool {
	followsTitle := allBold().MatchString(before)
	isBulleted := bullet().MatchString(line) || undecorated(line) != line
	if followsTitle || isBulleted {
		return true
	}
	const full = 60
	before, line = plain(before), plain(line)
	brokeEarly := len(before) < full
	isCapitalised := startsUpper(line)
	opensWithCode := strings.HasPrefix(line, "`")
	isLeadIn := isCapitalised && strings.HasSuffix(line, ":") && len(line) < full
	followsCode := strings.HasPrefix(before, "`") && strings.HasSuffix(before, "`")
	switch {
	case strings.HasSuffix(before, ":"):
		return brokeEarly || isCapitalised || opensWithCode
	case isLeadIn:
		return true
	case strings.HasSuffix(before, ".") || strings.HasSuffix(before, ","):
		return false // Its sentences are parted later, and may refer to each other.
	case followsCode && opensWithCode:
		return true
	case isUnfinished(before):
		return false
	case isAmong(firstWord(line), "never don't do always ask avoid no use prefer"):
		return isCapitalised || brokeEarly
	}
	return isCapitalised && brokeEarly
}

// isUnfinished reports a line whose last word calls for another.
func isUnfinished(line string) bool {
	words := wordsOf(line)
	return len(words) > 0 && isAmong(words[len(words)-1], "the a an and or to of in on for with from use run must should do not never")
}

// join makes one passage of some lines, without their markup.
func join(lines []passage) passage {
	if len(lines) == 0 {
		return passage{}
	}
	texts := make([]string, len(lines))
	joined := passage{line: lines[0].line}
	length := 0
	for i, line := range lines {
		texts[i] = line.text
		if i > 0 {
			joined.breaks = append(joined.breaks, length)
		}
		length += len(plain(line.text)) + 1
	}
	joined.text = plain(strings.Join(texts, " "))
	return joined
}
