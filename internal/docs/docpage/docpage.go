// Package docpage keeps the prompts and explanations in Markdown pages current.
package docpage

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	meta "github.com/yuin/goldmark-meta"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/employee/employee/internal/base/markdown"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/docs/explain"
	"github.com/employee/employee/runtime"
)

// ErrNoMarkers reports a page that has nothing to generate.
var ErrNoMarkers = errors.New("no page has an <!-- employee:prompt --> or <!-- employee:explain --> marker")

// In what these write, contract text is code, where a marker is only text.
var generators = map[string]func(*runtime.Employee) string{
	"prompt":  func(emp *runtime.Employee) string { return withoutTags(safe.Fence(emp.SystemPrompt())) },
	"explain": func(emp *runtime.Employee) string { return withoutTags(explain.Of(emp.Contract()).Markdown()) },
}

// withoutTags keeps a site generator from running a contract's text, which it
// would do even in code. Each has an escape of its own that the others would show.
func withoutTags(markdown string) string {
	return strings.NewReplacer("{{<", "{\u2060{<", "{%", "{\u2060%").Replace(markdown)
}

// Refresh returns the page with the text between its markers made anew, and
// every other byte as it was. It calls load with the frontmatter's contract.
func Refresh(page []byte, load func(contract string) (*runtime.Employee, error)) ([]byte, error) {
	body := bytes.TrimPrefix(page, []byte("\ufeff"))
	if !bytes.Contains(bytes.ToLower(body), []byte("employee:")) && !expectsRegion(body) {
		if bytes.Contains(body, []byte("e\x00e\x00:")) { // Skipping it would leave it stale.
			return nil, errors.New("the page is in UTF-16; save it as UTF-8")
		}
		return nil, ErrNoMarkers
	}
	regions, front, err := read(body)
	if errors.Is(err, ErrNoMarkers) && expectsRegion(body) {
		return nil, errors.New("the page names a contract, but no marker is outside its code blocks and frontmatter; check their spelling, indent and closing lines")
	}
	if err != nil {
		return nil, err
	}
	contract, err := contractOf(body, front)
	if err != nil {
		return nil, err
	}
	emp, err := load(contract)
	if err != nil {
		return nil, err
	}

	fresh := regenerate(body, regions, emp)
	if again, _, err := read(fresh); err != nil || len(again) != len(regions) {
		return nil, errors.New("the markers would not survive generated text; put each on its own line, at the same indent")
	}
	byteOrderMark := page[:len(page)-len(body)]
	return slices.Concat(byteOrderMark, fresh), nil
}

// regenerate fills each region, with the line ends that the page has.
func regenerate(body []byte, regions []region, emp *runtime.Employee) []byte {
	newline := "\n"
	if first, _, _ := bytes.Cut(body, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		newline = "\r\n"
	}
	var out bytes.Buffer
	copied := 0
	for _, r := range regions {
		out.Write(body[copied:r.start])
		out.WriteString(newline)
		for line := range strings.SplitSeq("\n"+generators[r.name](emp), "\n") {
			indent := r.indent
			if line == "" {
				indent = strings.TrimRight(indent, " \t")
			}
			out.WriteString(indent + line + newline)
		}
		out.WriteString(r.indent)
		copied = r.end
	}
	out.Write(body[copied:])
	return out.Bytes()
}

// expectsRegion reports a page that names a contract and has a comment that may
// be meant as a marker. Skipping it would leave it stale.
func expectsRegion(body []byte) bool {
	return slices.ContainsFunc(bytes.Split(body, []byte("<!--"))[1:], mayBeMarker) && namesContract(body)
}

// mayBeMarker judges the text after the opening of a comment.
func mayBeMarker(rest []byte) bool {
	comment, _, _ := bytes.Cut(bytes.ToLower(rest), []byte("-->"))
	namesGenerator := bytes.Contains(comment, []byte("prompt")) || bytes.Contains(comment, []byte("explain"))
	return namesGenerator && len(comment) < 30
}

func read(body []byte) ([]region, parser.Context, error) {
	front := parser.NewContext()
	bounded := parser.NewParser(parser.WithBlockParsers(markdown.BlockParsers()...), parser.WithInlineParsers(markdown.BoundInlines(parser.DefaultInlineParsers())...))
	withFrontmatter := goldmark.New(goldmark.WithParser(bounded), goldmark.WithExtensions(meta.Meta))
	document := withFrontmatter.Parser().Parse(text.NewReader(withBlankFrontmatter(body)), parser.WithContext(front))
	// Frontmatter that is never closed swallows the page, markers and all.
	if _, err := meta.TryGet(front); err != nil && bytes.Contains(body, []byte("\ncontract:")) {
		return nil, nil, frontmatterFault(err)
	}
	markers, err := findMarkers(document, body)
	if err != nil {
		return nil, nil, err
	}
	if len(markers) == 0 {
		return nil, nil, ErrNoMarkers
	}
	regions, err := pair(markers, body)
	return regions, front, err
}
