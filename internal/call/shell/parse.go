package shell

import (
	"errors"
	"io"
	"reflect"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// maxCode bounds what is parsed at all. No system runs a longer command line.
const maxCode = 256 << 10

// ErrTooLong reports a command that has more code than is parsed.
var ErrTooLong = errors.New("it is longer than 256 KiB without its here-documents' plain text, the limit for a shell command")

var parsers = sync.Pool{New: func() any { return newParser() }}

func newParser() *syntax.Parser { return syntax.NewParser(syntax.Variant(syntax.LangBash)) }

func parse(source string) (*syntax.File, error) {
	if strings.Contains(source, "\x00") { // Some shells drop it, and some stop there.
		return nil, errors.New("it has a NUL character")
	}
	if len(source) > maxCode {
		return parseLong(source)
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	return parser.Parse(strings.NewReader(source), "")
}

func parseLong(source string) (*syntax.File, error) {
	parser := newParser() // A pooled one would keep the text alive.
	state := reflect.ValueOf(parser).Elem()
	feed := &codeCounter{rest: source, literal: state.FieldByName("litBs"), documents: state.FieldByName("hdocStops")}
	file, err := parser.Parse(feed, "")
	if feed.code > maxCode {
		return nil, ErrTooLong
	}
	return file, err
}

// codeCounter feeds a parser a line at a time, and stops it once it has had too much code.
//
// A byte of code takes a hundred times the memory of a byte of text, and only
// the parser can tell them apart: "<<" may be quoted or be a shift, and a
// document may have commands in it. It exports no way to ask, so we look at two
// of its fields. If a later version lacks them, all text counts as code.
type codeCounter struct {
	rest string
	// fed is the length of what the parser was given last.
	fed  int
	code int
	// literal has the bytes of the plain text that the parser is reading, and
	// documents the delimiters of the here-documents that it is inside.
	literal, documents reflect.Value
}

func (c *codeCounter) Read(buffer []byte) (int, error) {
	c.code += max(0, c.fed-c.plainLength())
	c.fed = 0
	// Any other error makes the parser panic, if it comes in the middle of a character.
	if c.code > maxCode || c.rest == "" {
		return 0, io.EOF
	}
	next := c.rest[:min(len(c.rest), len(buffer))]
	if end := strings.IndexByte(next, '\n'); end >= 0 {
		next = next[:end+1]
	}
	c.fed = copy(buffer, next)
	c.rest = c.rest[c.fed:]
	return c.fed, nil
}

// plainLength counts the last bytes that the parser has read, as far as they are a here-document's plain text.
func (c *codeCounter) plainLength() int {
	canSee := c.literal.Kind() == reflect.Slice && c.documents.Kind() == reflect.Slice
	if !canSee || c.documents.Len() == 0 {
		return 0
	}
	return c.literal.Len()
}
