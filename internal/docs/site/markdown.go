package site

import (
	"html/template"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/employee/employee/internal/base/markdown"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/docs/htmlpage"
)

// newMarkdown renders a contract's body. With the HTML parsers left out, a tag
// is shown as text, where goldmark's safe mode would drop it.
func newMarkdown() goldmark.Markdown {
	blocks := slices.DeleteFunc(markdown.BlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })
	inlines := slices.DeleteFunc(parser.DefaultInlineParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewRawHTMLParser() })
	inlines = append(inlines, util.Prioritized(extension.NewStrikethroughParser(), 500))
	extensions := renderer.WithNodeRenderers(util.Prioritized(extension.NewTableHTMLRenderer(), 500), util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500))
	return goldmark.New(goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(markdown.BoundInlines(inlines)...),
		parser.WithParagraphTransformers(markdown.References(), markdown.BoundTables(extension.NewTableParagraphTransformer())),
		parser.WithASTTransformers(util.Prioritized(embedder{}, 0), util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)), goldmark.WithRendererOptions(extensions))
}

func renderBody(converter goldmark.Markdown, source string) (template.HTML, error) {
	var out strings.Builder
	err := converter.Convert([]byte(safe.Lines(source)), &out)
	// An entity such as &#x202E; has become its character by now. newMarkdown lets no HTML through.
	return template.HTML(safe.Lines(out.String())), err
}

// embedder fits a body into a page: headings go below the page's own, images become
// links, so that opening the page loads nothing, and blocks get their direction.
type embedder struct{}

func (embedder) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	var images []*ast.Image
	// The visitor returns no error.
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if heading, ok := n.(*ast.Heading); ok && entering {
			heading.Level = min(max(heading.Level+1, 3), 6)
		} else if image, ok := n.(*ast.Image); ok && entering {
			images = append(images, image)
		}
		return ast.WalkContinue, nil
	})
	for _, image := range images {
		link := ast.NewLink()
		link.Destination = image.Destination
		for image.HasChildren() {
			link.AppendChild(link, image.FirstChild())
		}
		image.Parent().ReplaceChild(image.Parent(), image, link)
	}
	boundLinks(document)
	setDirections(document, reader.Source())
}

// setDirections turns each block that is mostly right-to-left. A list follows its first item.
func setDirections(document *ast.Document, source []byte) {
	// The visitor returns no error.
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if n.Type() == ast.TypeInline {
			return ast.WalkSkipChildren, nil
		}
		if !entering || htmlpage.Direction(string(n.Lines().Value(source))) != "rtl" {
			return ast.WalkContinue, nil
		}
		n.SetAttributeString("dir", "rtl")
		if item, isInItem := n.Parent().(*ast.ListItem); isInItem {
			item.SetAttributeString("dir", "rtl")
			if item.PreviousSibling() == nil {
				item.Parent().SetAttributeString("dir", "rtl")
			}
		}
		return ast.WalkContinue, nil
	})
}

// maxTargets bounds the bytes of a page's link targets. A reference repeats its definition at each use.
const maxTargets = 4 << 20

// boundLinks leaves the links past the bound without a target.
func boundLinks(document *ast.Document) {
	size := 0
	// The visitor returns no error.
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, isLink := n.(*ast.Link); isLink && entering {
			size += len(link.Destination) + len(link.Title)
			if size > maxTargets {
				link.Destination, link.Title = nil, nil
			}
		}
		return ast.WalkContinue, nil
	})
}
