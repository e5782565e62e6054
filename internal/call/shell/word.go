package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/employee/employee/internal/call/unknown"
)

// fieldBreak marks where an expansion splits a word.
const fieldBreak = "\uFFFF"

// maxAlternatives bounds the words that braces make of one.
const maxAlternatives = 1024

// sizeOfPart is what a part of a word counts as, beside its text.
const sizeOfPart = 8

// quoting is what stands round a word's parts.
type quoting uint8

const (
	unquoted quoting = iota
	// inValue is on the right of an assignment, where nothing is split.
	inValue
	inQuotes
	inDocument
)

// fields returns the arguments that a word becomes. Globs stay as they are.
func (r *Reader) fields(word *syntax.Word, in flow) []string { return r.appendFields(nil, word, in) }

func (r *Reader) appendFields(fields []string, word *syntax.Word, in flow) []string {
	if !hasBrace(word) {
		text := r.text(word.Parts, in, unquoted)
		if text == "" && !hasQuotes(word) { // An empty expansion is no word at all.
			return fields
		}
		return appendSplit(fields, text)
	}
	if !r.Spend(int(word.End().Offset()-word.Pos().Offset()) / 8) {
		return append(fields, unknown.Mark)
	}
	split := *word // SplitBraces changes its argument, and a loop reads a word again.
	syntax.SplitBraces(&split)
	count := 0
	for alternative, err := range expand.BracesSeq(nil, &split) {
		count++
		if err != nil || count > maxAlternatives || !r.Spend(1) {
			r.Doubt(tooMuch)
			return append(fields, unknown.Mark)
		}
		fields = appendSplit(fields, r.text(alternative.Parts, in, unquoted))
	}
	return fields
}

func hasBrace(word *syntax.Word) bool {
	for _, part := range word.Parts {
		if literal, isLiteral := part.(*syntax.Lit); isLiteral && strings.Contains(literal.Value, "{") {
			return true
		}
	}
	return false
}

func hasQuotes(word *syntax.Word) bool {
	for _, part := range word.Parts {
		switch part.(type) {
		case *syntax.SglQuoted, *syntax.DblQuoted:
			return true
		}
	}
	return false
}

func appendSplit(fields []string, text string) []string {
	if !strings.Contains(text, fieldBreak) {
		return append(fields, text)
	}
	for field := range strings.SplitSeq(text, fieldBreak) {
		if field != "" {
			fields = append(fields, field)
		}
	}
	return fields
}

// unsplit returns a word as one value.
func (r *Reader) unsplit(word *syntax.Word, in flow) string {
	return strings.ReplaceAll(r.text(word.Parts, in, inValue), fieldBreak, " ")
}

// text resolves a word's parts, and reads the commands inside them.
func (r *Reader) text(parts []syntax.WordPart, in flow, q quoting) string {
	if len(parts) == 1 {
		return r.part(parts[0], true, in, q)
	}
	var out strings.Builder
	for i, part := range parts {
		out.WriteString(r.part(part, i == 0, in, q))
	}
	return out.String()
}

func (r *Reader) part(part syntax.WordPart, isFirst bool, in flow, q quoting) string {
	switch part := part.(type) {
	case *syntax.Lit:
		if !r.spendOnText(len(part.Value) + sizeOfPart) {
			return unknown.Mark
		}
		if isFirst && q <= inValue && strings.HasPrefix(part.Value, "~") {
			return r.expandTilde(part.Value, in)
		}
		return unescape(part.Value, q)
	case *syntax.SglQuoted:
		if !r.spendOnText(len(part.Value) + sizeOfPart) {
			return unknown.Mark
		}
		if part.Dollar {
			value, _, _ := expand.Format(nil, part.Value, nil) // Without arguments it only reads escapes, and cannot fail.
			return value
		}
		return part.Value
	case *syntax.DblQuoted:
		return r.text(part.Parts, in, inQuotes)
	}
	value := r.expansion(part, in)
	switch {
	case !r.spendOnText(len(value) + sizeOfPart):
		return unknown.Mark
	case q == unquoted && !r.Spend(len(value)), !r.Spend(strings.Count(value, fieldBreak)): // It may become that many words.
		return unknown.Mark
	case q == unquoted:
		return strings.Map(breakAtSpace, value)
	}
	return value
}

func breakAtSpace(c rune) rune {
	if c == ' ' || c == '\t' || c == '\n' {
		return '\uFFFF'
	}
	return c
}

func (r *Reader) expandTilde(literal string, in flow) string {
	user, rest, hasRest := strings.Cut(literal[1:], "/")
	if hasRest {
		rest = "/" + unescape(rest, unquoted)
	}
	home := r.variable("HOME", in.Place)
	switch {
	case !r.spendOnText(len(home)):
		return unknown.Mark
	case user == "" || strings.HasSuffix(home, "/"+user):
		return home + rest
	case user == "+":
		return r.variable("PWD", in.Place) + rest
	case hasRest:
		return unknown.Mark + rest
	}
	return literal
}

func (r *Reader) expansion(part syntax.WordPart, in flow) string {
	switch part := part.(type) {
	case *syntax.ParamExp:
		if value, known := r.parameter(part, in); known {
			return value
		}
	case *syntax.CmdSubst:
		output := r.substitute(part.Stmts, in)
		if output.Names != nil {
			return strings.Join(output.Names, fieldBreak)
		}
		return strings.TrimRight(output.Text, "\n")
	case *syntax.ProcSubst:
		r.substitute(part.Stmts, in)
		return "/dev/fd/63"
	}
	r.anyOrder(part, flow{Place: in.Place})
	return unknown.Mark
}

// substitute reads the statements of $(...) or <(...).
func (r *Reader) substitute(list []*syntax.Stmt, in flow) *Stream {
	outer, inherited := r.substituted, r.inherited
	output := r.subshell(list, flow{Place: in.Place, captured: true})
	r.inherited = inherited
	if output == nil {
		output = Unknown() // As in $(<file).
	}
	r.substituted = append(outer, output) //nolint:gocritic // What the inner commands collected is theirs.
	return output
}

// parameter reads $name, ${name}, ${name[@]}, and ${name:-x} where the name has a value.
func (r *Reader) parameter(p *syntax.ParamExp, in flow) (value string, known bool) {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Repl != nil || p.Names != 0 {
		return "", false
	}
	value = r.variable(p.Param.Value, in.Place)
	if r.variables.values[p.Param.Value] == nil && !onlyTestsValue(p) {
		r.inherited = append(r.inherited, p.Param.Value)
	}
	if p.Index != nil {
		index, isWord := p.Index.(*syntax.Word)
		values := r.variables.values[p.Param.Value]
		if !isWord || values == nil || p.Exp != nil {
			return "", false
		}
		return strings.Join(values, fieldBreak), index.Lit() == "@" || index.Lit() == "*"
	}
	if p.Exp == nil {
		return value, true
	}
	switch p.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		if value != "" && !unknown.Whole(value) {
			r.anyOrder(p, flow{Place: in.Place})
			return value, true
		}
	}
	return "", false
}

// onlyTestsValue reports ${name:+word}, which gives the word and never the value.
func onlyTestsValue(p *syntax.ParamExp) bool {
	return p.Exp != nil && (p.Exp.Op == syntax.AlternateUnset || p.Exp.Op == syntax.AlternateUnsetOrNull)
}

func unescape(literal string, q quoting) string {
	if !strings.Contains(literal, `\`) {
		return literal
	}
	escapable := "\"$`\\"
	if q == inDocument {
		escapable = "$`\\"
	}
	var out strings.Builder
	for i := 0; i < len(literal); i++ {
		escapes := literal[i] == '\\' && i+1 < len(literal) && (q <= inValue || strings.IndexByte(escapable, literal[i+1]) >= 0)
		if escapes {
			i++
		}
		out.WriteByte(literal[i])
	}
	return out.String()
}
