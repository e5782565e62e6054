package report

import (
	"strings"
	"unicode"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
)

// Snippet is a source line, cut around the stretch that a finding marks.
type Snippet struct {
	Before, Marked, After string
}

// Snippets cuts snippets from a file's lines. Secrets are hidden in them, as
// they end up in build logs.
type Snippets struct {
	Lines []string
	// Known are secrets that only the contract's structure gives away.
	Known []string
	// HasNoSecret is set if a review has found none, so that a line can be masked without the others.
	HasNoSecret bool
	// IsUnparsed is set if the YAML could not be read, so that any word that looks random may be a secret.
	IsUnparsed bool

	// masked is worked out for the whole file, as a private key spans lines.
	masked []string
	number int
	line   []rune
}

// Of returns a diagnostic's snippet. A long line is decoded once for all the
// diagnostics in a row that are on it.
func (s *Snippets) Of(d contract.Diagnostic) Snippet {
	const context, longestMark = 60, 120
	if d.Start.Line < 1 || d.Start.Line > len(s.Lines) {
		return Snippet{}
	}
	if s.number != d.Start.Line {
		s.number = d.Start.Line
		s.line = []rune(s.maskedLine(d))
	}
	start := min(max(d.Start.Column-1, 0), len(s.line))
	end := min(max(d.End.Column-1, start), len(s.line), start+longestMark)
	show := func(from, to int) string { return safe.Line(strings.ReplaceAll(string(s.line[from:to]), "\t", " ")) }
	snippet := Snippet{show(max(0, start-context), start), show(start, end), show(end, min(len(s.line), end+context))}
	if start > context {
		snippet.Before = "…" + snippet.Before
	}
	if end+context < len(s.line) {
		snippet.After += "…"
	}
	return snippet
}

func (s *Snippets) maskedLine(d contract.Diagnostic) string {
	line := s.withoutSecrets(d.Start.Line - 1)
	for _, known := range s.Known {
		line = strings.ReplaceAll(line, known, secret.StarOut(known))
	}
	if s.IsUnparsed {
		line = secret.MaskRandom(line)
	}
	if strings.HasPrefix(d.Field, "economy.wallets.") {
		return maskValueAt(line, 0)
	}
	// These are hidden whatever they look like, as they may be in no place that Known looks at.
	for _, key := range [...]string{"connection_string", "wallet", "password"} {
		for from := 0; strings.Contains(line[from:], key); {
			from += strings.Index(line[from:], key) + len(key)
			line = maskValueAt(line, from)
		}
	}
	return line
}

func (s *Snippets) withoutSecrets(index int) string {
	if s.HasNoSecret {
		return secret.Mask(s.Lines[index])
	}
	if s.masked == nil {
		s.masked = strings.Split(secret.Mask(strings.Join(s.Lines, "\n")), "\n")
	}
	return s.masked[index]
}

// maskValueAt stars out the value of the key that a place is in.
func maskValueAt(line string, inKey int) string {
	rest, isKey := strings.CutPrefix(strings.TrimLeftFunc(line[inKey:], isInKey), ":")
	if !isKey {
		return line
	}
	rest = strings.TrimLeft(rest, " ")
	ends := ",}#"
	switch {
	case strings.HasPrefix(rest, `"`), strings.HasPrefix(rest, "'"):
		ends, rest = rest[:1], rest[1:]
	case strings.HasPrefix(rest, "{"):
		ends, rest = "}", rest[1:]
	}
	length := strings.IndexAny(rest+ends, ends)
	return line[:len(line)-len(rest)] + secret.StarOut(rest[:length]) + rest[length:]
}

func isInKey(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune(`_"' `, r) }
