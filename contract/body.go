package contract

import (
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"

	"github.com/employee/employee/internal/base/markdown"
)

// Section is a heading of the Markdown body and the text up to the next one.
// Text before the first heading is a section of level 0.
type Section struct {
	Level int
	Title string
	// Text is Markdown, as written.
	Text string
	Line int
}

// Inline syntax plays no part in finding headings and code.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(markdown.BlockParsers()...))
})

// outline is what the Markdown parser found, by line of the body.
type outline struct {
	headings []heading
	quoted   []bool // the line is inside a code block
}

type heading struct {
	Section
	start, end int
}

func readBody(f *findings, s shape) (string, []Section) {
	lines := f.source.lines[min(s.body, len(f.source.lines)):]
	body := strings.Join(lines, "\n")
	if strings.TrimSpace(body) == "" {
		return "", nil
	}
	if line := linePastLimit(lines); line > 0 {
		f.inFile(Position{s.body + line, 1}, "limit", "the body has more than 200,000 lines and marks of lists and quotations", "move the text to a file of its own")
		return "", nil
	}
	o := readOutline(body, lines)
	checkStranded(f, s, o.quoted)

	var sections []Section
	current := heading{}
	for _, next := range append(o.headings, heading{start: len(lines)}) {
		current.Text = trimBlankLines(strings.Join(lines[min(current.end, next.start):next.start], "\n"))
		current.Line = s.body + current.start + 1
		if current.Level > 0 || current.Text != "" {
			sections = append(sections, current.Section)
		}
		current = next
	}
	return trimBlankLines(body), sections
}

// linePastLimit returns the line at which the body may have more blocks than a contract may have nodes, or 0.
func linePastLimit(lines []string) int {
	const deepest = 32 // The parser reads any more marks as text.
	blocks := 0
	for i, line := range lines {
		marks := line[:len(line)-len(strings.TrimLeft(line, ">-*+.)0123456789 \t"))]
		lists := 0
		for field := range strings.FieldsSeq(marks) {
			if !strings.HasSuffix(field, ">") {
				lists++
			}
		}
		blocks += 1 + min(deepest, strings.Count(marks, ">")+2*lists) // A list has an item.
		if blocks > maxNodes {
			return i + 1
		}
	}
	return 0
}

func trimBlankLines(s string) string {
	s = strings.TrimRight(s, " \t\n")
	leading := s[:len(s)-len(strings.TrimLeft(s, " \t\n"))]
	return s[strings.LastIndexByte(leading, '\n')+1:]
}

func readOutline(body string, lines []string) outline {
	starts := make([]int, len(lines))
	for i := 1; i < len(lines); i++ {
		starts[i] = starts[i-1] + len(lines[i-1]) + 1
	}
	lineOf := func(offset int) int { return sort.SearchInts(starts, offset+1) - 1 }

	o := outline{quoted: make([]bool, len(lines))}
	source := []byte(body)
	document := blockParser().Parse(mdtext.NewReader(source))
	prose := false
	// The visitor returns no error.
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || n.Type() != ast.TypeBlock || n.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		first, last := lineOf(n.Lines().At(0).Start), lineOf(n.Lines().At(n.Lines().Len()-1).Start)
		switch n := n.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			for i := first; i <= last; i++ {
				// An indented block that no prose introduces is the rest of the YAML.
				o.quoted[i] = n.Kind() == ast.KindFencedCodeBlock || prose
			}
		case *ast.Paragraph, *ast.TextBlock:
			prose = true
		case *ast.Heading:
			if n.Parent() == document {
				title := strings.Join(strings.Fields(string(n.Lines().Value(source))), " ")
				if !strings.HasPrefix(strings.TrimSpace(lines[first]), "#") {
					last++ // The underline.
				}
				o.headings = append(o.headings, heading{Section{Level: n.Level, Title: title}, first, last + 1})
			}
		}
		return ast.WalkContinue, nil
	})
	return o
}
