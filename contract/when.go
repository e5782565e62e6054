package contract

import (
	"errors"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/condition"
	"github.com/employee/employee/internal/slip"
)

// checkWhen points at the place of a fault inside an expression. It returns the entries that the expression names.
func checkWhen(f *findings, when *Value) (entries []string) {
	if when == nil || when.Kind != String || f.faulty[when] {
		return nil
	}
	compiled, err := condition.Compile(when.Text)
	if fault, isFault := errors.AsType[*condition.Error](err); isFault {
		f.inside(when, fault.Span, "is not a condition: "+safe.Excerpt(fault.Message, 200), fault.Hint)
		return nil
	}
	for _, counter := range compiled.Counters {
		if found := slip.Tool(counter.Tool); counter.Tool != "" && found != nil && !strings.Contains(counter.Tool, " ") {
			f.inside(when, counter.Span, "counts a tool that "+found.Message, found.Hint)
		}
	}
	for _, entry := range compiled.Entries {
		entries = append(entries, entry.Text)
	}
	return entries
}

// inside reports an error at a stretch of a value's text.
func (f *findings) inside(v *Value, span condition.Span, message, hint string) {
	start, end := f.source.locate(v)
	if at, found := f.source.within(v, span.Start); found {
		start = at
		end = Position{at.Line, at.Column + max(1, span.End-span.Start)}
	}
	f.add(Diagnostic{Error, "condition", v.Path(), subject(v) + " " + message, hint, start, end})
}

// within returns where a character of a scalar stands in the file. YAML folds white
// space, so the two are matched by what is not white space.
func (s *source) within(v *Value, offset int) (Position, bool) {
	text := []rune(v.Text)
	wanted := len([]rune(strings.Join(strings.Fields(string(text[:min(offset, len(text))])), "")))
	at := Position{v.node.Line, v.node.Column}
	opening := s.from(at)
	switch {
	case opening == "" || strings.ContainsAny(opening[:1], "&!*"):
		return at, false
	case v.node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		at = Position{at.Line + 1, 1}
	case !isPlain(v.node):
		at.Column++
	}
	for ; at.Line <= len(s.lines); at = (Position{at.Line + 1, 1}) {
		rest := []rune(s.from(at))
		for len(rest) > 0 {
			width, isSpace := firstCharacter(rest, v.node.Style)
			if wanted == 0 && (!isSpace || offset >= len(text)) {
				return at, true
			}
			if !isSpace {
				wanted--
			}
			rest = rest[width:]
			at.Column += width
		}
		if wanted == 0 && offset >= len(text) {
			return at, true
		}
	}
	return at, false
}

// firstCharacter returns how many of a scalar's characters in the file make its next one.
func firstCharacter(rest []rune, style yaml.Style) (width int, isSpace bool) {
	switch {
	case style&yaml.SingleQuotedStyle != 0 && rest[0] == '\'':
		return min(2, len(rest)), false
	case style&yaml.DoubleQuotedStyle == 0 || rest[0] != '\\':
		return 1, unicode.IsSpace(rest[0])
	case len(rest) == 1:
		return 1, true
	}
	digits := map[rune]int{'x': 2, 'u': 4, 'U': 8}[rest[1]]
	return min(2+digits, len(rest)), strings.ContainsRune("nrt ", rest[1])
}

// Location returns the contract's time zone, which is UTC unless it names another.
func (e *Enforcement) Location() (*time.Location, error) {
	if e.Timezone == "Local" {
		return nil, errors.New("the machine's own zone differs from one machine to the next")
	}
	return time.LoadLocation(e.Timezone)
}

func (c *Contract) checkTimezone(f *findings) {
	zone := c.Field("enforcement.timezone")
	if zone == nil {
		return
	}
	if _, err := c.Enforcement.Location(); err != nil || zone.Text == "" {
		f.at(zone, Error, "format", "must be a time zone, not "+safe.Quote(zone.Text), "write an IANA name, such as Europe/Berlin or America/New_York")
	}
}
