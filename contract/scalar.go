package contract

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/employee/employee/internal/base/jsonrule"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/match/text"
)

// readScalar types a scalar by what its field wants, and not by YAML's guess,
// which turns a wallet into an integer and 1.10 into 1.1.
func (w *walker) readScalar(v *Value, f *field) {
	n := v.node
	v.Kind, v.Text = String, n.Value
	taggedAsText := n.Style != 0 && n.Tag == "!!str"
	switch {
	case !isPlain(n) || taggedAsText:
	case n.Tag == "!!null":
		v.Kind, v.Text = Null, ""
	case f.wants() == String:
	case n.Tag == "!!bool":
		if word := strings.ToLower(n.Value); word == "true" || word == "false" {
			v.Kind, v.Text = Boolean, word
		}
	default:
		w.readNumber(v, f)
	}
	if f != nil && v.Kind == String && f.wants() == String {
		w.checkString(v, f)
	}
}

func (w *walker) readNumber(v *Value, f *field) {
	number, ok := asJSONNumber(v.Text)
	var fault, hint string
	switch unsigned := strings.TrimLeft(strings.ToLower(v.Text), "+-"); {
	case ok && jsonrule.Tractable(number):
		v.Kind, v.Text = Number, number
		return
	case ok:
		fault = "is out of range"
	case unsigned == ".nan" || unsigned == ".inf":
		fault, hint = "is not a finite number", "leave a limit out to have none"
	case len(unsigned) > 1 && unsigned[0] == '0' && strings.Trim(unsigned, "0123456789_.") == "":
		fault, hint = "has a leading zero, which some readers take for octal", "drop the zero"
	default:
		return
	}
	if f.wants() == Number {
		w.at(v, Error, "number", fault, hint)
	}
}

// asJSONNumber respells YAML's 1_000, +5, .5 and 5. as JSON has them.
func asJSONNumber(s string) (string, bool) {
	if s == "" || !strings.ContainsAny(s[:1], "0123456789+-.") {
		return "", false
	}
	digits, negative := strings.CutPrefix(strings.ReplaceAll(s, "_", ""), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if len(digits) > 1 && digits[0] == '.' {
		digits = "0" + digits
	}
	digits = strings.TrimSuffix(digits, ".")
	if digits == "" || digits[0] < '0' || digits[0] > '9' || !json.Valid([]byte(digits)) {
		return "", false
	}
	if negative {
		digits = "-" + digits
	}
	return digits, true
}

// checkString finds text that YAML read otherwise than it looks.
func (w *walker) checkString(v *Value, f *field) {
	needsText := v.key == nil || f.path == "role.title"
	if needsText && text.Blank(v.Text) {
		w.at(v, Error, "blank", "is blank", "write it or delete it")
		return
	}
	if v.node.Line == 0 && !utf8.ValidString(v.Text) { // A file's text was checked as a whole.
		w.at(v, Error, "encoding", "is not UTF-8 text", "")
		return
	}
	if !isPlain(v.node) {
		w.checkQuoted(v, f)
		return
	}
	rest, oneLine := w.source.afterPlain(v.node)
	if oneLine && looksLikeMoreText(rest) {
		w.at(v, Warning, "cut-by-comment", "ends at "+safe.Quote(v.Text)+", because the # after it starts a comment", "quote this value")
	}
	if oneLine || v.key != nil {
		return
	}
	if list := strings.TrimRight(f.path, "[]"); isEnforced(list) {
		severity := Error
		if list == "scope.in_scope" && !strings.Contains(v.Text, " - ") {
			severity = Warning // Folding can only make it admit less.
		}
		w.at(v, severity, "folded-entry", "runs on to the next line, and so is the one entry "+safe.Quote(v.Text),
			"give each entry its own dash at the same indent, or quote an entry that is meant to be long")
	}
}

// looksLikeMoreText reports a comment that reads as the rest of a value, as in
// "close issue #12": one space before the mark, and none after it.
func looksLikeMoreText(rest string) bool {
	comment, isComment := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "#")
	if !isComment || comment == "" || strings.HasPrefix(comment, "employee-lint") {
		return false
	}
	return len(rest)-len(comment) == len(" #") && !strings.ContainsAny(comment[:1], " \t#")
}

// checkQuoted finds rules that a quote or a block of text has swallowed.
func (w *walker) checkQuoted(v *Value, f *field) {
	n, lines := v.node, w.source.lines
	written := w.source.from(Position{n.Line, n.Column})
	quoted := strings.HasPrefix(written, `"`) || strings.HasPrefix(written, "'")
	switch {
	case quoted && quoteEnd(written) < 0 && n.Line < len(lines):
		next := lines[n.Line]
		key, _, _ := cutKey(next)
		nextIsKey := key != "" && !strings.Contains(key, " ")
		nextIsDeeper := indentOf(next) > indentOf(lines[n.Line-1])
		if !nextIsDeeper && (nextIsKey || isListEntry(next)) {
			w.at(v, Error, "syntax", "has a quote that is not closed on its line, and swallows the next", "close it")
		}
	case strings.HasPrefix(written, `"`) && isEnforcedEntry(v, f):
		if hasMisreadBackslash(written[:max(0, quoteEnd(written))]) {
			w.at(v, Error, "syntax", "has a backslash in double quotes, which YAML read as an escape", "use single quotes")
		}
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		for line := range strings.Lines(v.Text) {
			key, _, _ := cutKey(line)
			if strings.Contains(key, "_") && slices.ContainsFunc(enforcedKeys, func(k enforcedKey) bool { return k.name == key && !k.common }) {
				w.at(v, Error, "misplaced-key", "has "+key+": inside its block of text, where it is not read", "indent it less than the text")
			}
		}
	}
}

func isEnforcedEntry(v *Value, f *field) bool {
	isArgument := f.path == "enforcement.gates[].command[]" // A program may well be given a tab.
	return v.key == nil && !isArgument && isEnforced(strings.TrimRight(f.path, "[]"))
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// hasMisreadBackslash finds the backslash of a Windows path or of a regular
// expression in double quotes, and spares the line break of "run x:\n- a".
func hasMisreadBackslash(written string) bool {
	for i := 0; i+2 < len(written); i++ {
		if written[i] != '\\' {
			continue
		}
		before, escape, after := written[:i], written[i+1], written[i+2]
		i++
		inName := 'a' <= after && after <= 'z' && !strings.HasSuffix(before, `\n`)
		switch escape {
		case 'b', '_':
			return true
		case 'a', 'e', 'f', 'r', 't', 'v', 'L', 'N', 'P':
			if inName {
				return true
			}
		case 'n':
			if inName && followsDrive(before) {
				return true
			}
		}
	}
	return false
}

// followsDrive reports that the last word of a text starts as C: or C:\\ does.
func followsDrive(text string) bool {
	const longestPath = 260
	text = text[max(0, len(text)-longestPath):]
	word := text[strings.LastIndexAny(text, ` "`)+1:]
	if len(word) == len("C:") {
		return word[1] == ':' && strings.ContainsAny(word[:1], "cdCDEFGH")
	}
	return len(word) > 2 && strings.HasPrefix(word[1:], `:\\`)
}
