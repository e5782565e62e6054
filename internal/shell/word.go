package shell

import (
	"os"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// fieldBreak marks where an unquoted variable splits a word.
const fieldBreak = "\uFFFF"

// fields returns the arguments that a word becomes. Globs stay as they are.
func (r *reader) fields(word *syntax.Word, in flow) []string {
	split := *word // SplitBraces changes its argument, and a loop reads a word again.
	if !syntax.SplitBraces(&split) {
		return splitFields(r.text(word.Parts, in, false))
	}
	var fields []string
	for alternative, err := range expand.BracesSeq(nil, &split) {
		if err != nil || len(fields) > 1024 || !r.spend(1) {
			r.doubt("the command expands to too much to be read")
			return append(fields, Unknown)
		}
		fields = append(fields, splitFields(r.text(alternative.Parts, in, false))...)
	}
	return fields
}

func splitFields(text string) []string {
	if !strings.Contains(text, fieldBreak) {
		return []string{text}
	}
	return strings.Fields(strings.ReplaceAll(text, fieldBreak, " "))
}

// text resolves a word's parts, and reads the commands inside them.
func (r *reader) text(parts []syntax.WordPart, in flow, quoted bool) string {
	var out strings.Builder
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			value := part.Value
			if i == 0 && !quoted && (value == "~" || strings.HasPrefix(value, "~/")) {
				out.WriteString(r.variable("HOME", in))
				value = value[1:]
			}
			out.WriteString(unescape(value, quoted))
		case *syntax.SglQuoted:
			value := part.Value
			if part.Dollar {
				value, _, _ = expand.Format(nil, value, nil) // Without arguments it only reads escapes, and cannot fail.
			}
			out.WriteString(value)
		case *syntax.DblQuoted:
			out.WriteString(r.text(part.Parts, in, true))
		default:
			value := r.expansion(part, in)
			if !r.spend(len(value)) {
				value = Unknown
			} else if !quoted {
				value = markFields.Replace(value)
			}
			out.WriteString(value)
		}
	}
	return out.String()
}

func (r *reader) expansion(part syntax.WordPart, in flow) string {
	switch part := part.(type) {
	case *syntax.ParamExp:
		// Anything but $name and ${name} is longer than they are.
		if part.Param != nil && (part.Short && part.Index == nil || int(part.End().Offset()-part.Pos().Offset()) == len(part.Param.Value)+len("${}")) {
			return r.variable(part.Param.Value, in)
		}
	case *syntax.CmdSubst:
		first := len(r.script.Commands)
		if in.stdin = nil; in.sink != toMessage {
			in.sink = toPipe
		}
		r.statements(part.Stmts, in)
		if ran := r.script.Commands[first:]; len(ran) == 1 && len(ran[0].Args) <= 2 && len(in.dirs) == 1 {
			switch strings.Join(ran[0].Args, " ") {
			case "pwd":
				return in.dirs[0]
			case "mktemp", "mktemp -d":
				return os.TempDir() + "/tmp.XXXXXXXXXX"
			}
		}
		return Unknown
	}
	r.anyOrder(part, flow{dirs: in.dirs, sink: toPipe})
	return Unknown
}

func (r *reader) variable(name string, in flow) string {
	if value, set := r.variables[name]; set {
		return value
	}
	switch home, err := os.UserHomeDir(); {
	case name == "HOME" && err == nil:
		return home
	case name == "PWD" && len(in.dirs) == 1:
		return in.dirs[0]
	case (name == "EMPLOYEE_STATE" || name == "XDG_STATE_HOME" || name == "CLAUDE_PROJECT_DIR") && os.Getenv(name) != "":
		return os.Getenv(name) // They lead to protected files.
	case name == "IFS":
		return " "
	}
	return Unknown
}

// assign forgets a variable that gets a second value, as either may hold later.
func (r *reader) assign(a *syntax.Assign, in flow) {
	value := Unknown
	if a.Value != nil {
		value = r.text(a.Value.Parts, flow{dirs: in.dirs}, false)
		value = strings.ReplaceAll(value, fieldBreak, " ")
		r.script.Assignments = append(r.script.Assignments, value)
	}
	if a.Array != nil {
		r.anyOrder(a.Array, in)
	}
	if a.Index != nil {
		r.anyOrder(a.Index, in)
	}
	if a.Name == nil || a.Naked {
		return
	}
	if old, set := r.variables[a.Name.Value]; set && old != value || a.Append || a.Index != nil {
		value = Unknown
	}
	r.variables[a.Name.Value] = value
}

func unescape(literal string, quoted bool) string {
	if !strings.Contains(literal, `\`) {
		return literal
	}
	var out strings.Builder
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) && (!quoted || strings.ContainsAny(literal[i+1:i+2], "\"$`\\")) {
			i++
		}
		out.WriteByte(literal[i])
	}
	return out.String()
}

func (r *reader) document(redirect *syntax.Redirect, in flow) *Document {
	in.sink = toPipe
	if redirect.Op == syntax.WordHdoc {
		text := strings.ReplaceAll(r.text(redirect.Word.Parts, in, false), fieldBreak, " ")
		return &Document{Text: text + "\n", start: int(redirect.Word.Pos().Offset()), end: int(redirect.Word.End().Offset())}
	}
	body := redirect.Hdoc
	if body == nil {
		return &Document{}
	}
	d := &Document{Text: body.Lit(), start: int(body.Pos().Offset()), end: int(body.End().Offset())}
	if delimiter := redirect.Word.Lit(); delimiter != "" && !strings.Contains(delimiter, `\`) { // Unquoted, so it expands.
		d.Text = r.text(body.Parts, in, true)
	}
	if redirect.Op == syntax.DashHdoc {
		lines := strings.Split(d.Text, "\n")
		for i := range lines {
			lines[i] = strings.TrimLeft(lines[i], "\t")
		}
		d.Text = strings.Join(lines, "\n")
	}
	return d
}

var markFields = strings.NewReplacer(" ", fieldBreak, "\t", fieldBreak, "\n", fieldBreak)
