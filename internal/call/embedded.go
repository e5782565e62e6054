package call

import (
	"strings"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/unknown"
)

// maxEmbedded bounds the text that one command inside code is read from.
const maxEmbedded = 2048

// stepsForSearch is what a byte of code takes to search.
const stepsForSearch = 8

// Embedded searches the call's code for commands of some programs, such as the
// one in os.system("git push"), and returns the facts of those. It is not
// complete if there are more than can be read.
func (f *Facts) Embedded(wanted func(program string) bool) (found *Facts, complete bool) {
	r := newReader(f.System, f.dirs, f.Effort)
	r.stale = true
	var last *Command
	for _, code := range f.Code {
		place := shell.Place{Dirs: f.dirs}
		if code.Command != nil {
			place = code.Command.Place
		}
		if code.Role != program.SQL && f.Effort.SpendEach(len(code.Text), stepsForSearch) {
			r.searchText(code, place, wanted)
		}
		if code.Command != nil && code.Command != last {
			last = code.Command
			r.searchWords(last, wanted)
		}
	}
	return r.facts, !r.shell.IsSpent()
}

// searchWords is for a program that we do not know, and that may run its arguments.
func (r *reader) searchWords(cmd *Command, wanted func(string) bool) {
	for _, operand := range cmd.Operands {
		if !r.shell.Spend(0) {
			return
		}
		if operand.Role == program.Opaque && operand.Index > 0 && wanted(program.UsualName(operand.Value)) {
			r.run(shell.Command{Place: cmd.Place, Words: cmd.Words[operand.Index:]}, true)
		}
	}
}

func (r *reader) searchText(code Code, place shell.Place, wanted func(string) bool) {
	for line := range strings.Lines(code.Text) {
		var quote byte
		for i := 0; i < len(line); {
			length := nameLength(line[i:])
			if length == 0 {
				quote = quoteAfter(quote, line, i)
				i++
				continue
			}
			isField := i > 0 && line[i-1] == '$'
			// A lone word of a command is found among its words.
			isLoneWord := code.Command != nil && code.Role == program.Opaque && length == len(line)
			if !isField && !isLoneWord && length < 64 && wanted(program.UsualName(line[i:i+length])) {
				if !r.shell.Spend(1 + min(len(line)-i, maxEmbedded)/16) {
					return
				}
				r.readEmbedded(commandAt(line[i:min(len(line), i+maxEmbedded)], length, quote, code.Role), place)
			}
			i += length
		}
	}
}

// nameLength returns the length of the word that starts a text, if a program could be called so.
func nameLength(text string) int {
	length := 0
	for length < len(text) && isNameByte(text[length]) {
		length++
	}
	return length
}

func isNameByte(c byte) bool {
	isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
	return isLetter || c >= '0' && c <= '9' || c == '-' || c == '_' || c == '.' || c == '/' || c >= 0x80
}

// quoteAfter returns the quote that is open after the byte at a place.
func quoteAfter(open byte, line string, at int) byte {
	c := line[at]
	isApostrophe := c == '\'' && at > 1 && at+1 < len(line) && isNameByte(line[at-2]) && isNameByte(line[at-1]) && isNameByte(line[at+1])
	switch {
	case open != 0 && c == open && line[at-1] != '\\':
		return 0
	case open == 0 && !isApostrophe && (c == '"' || c == '\'' || c == '`'):
		return c
	}
	return open
}

// commandAt returns the command that starts a text, whose first word has some length.
func commandAt(text string, length int, quote byte, role program.Role) string {
	after := text[length:]
	switch {
	case quote != 0 && strings.HasPrefix(after, string(quote)):
		return text[:length] + listAfter(after[1:])
	case quote != 0:
		return strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\n`, "\n").Replace(text[:closingQuote(text, quote)])
	case role == program.Code && !startsWithArgument(after): // A variable or a function of that name.
		return ""
	}
	return text
}

func startsWithArgument(text string) bool {
	return len(text) > 1 && text[0] == ' ' && (isNameByte(text[1]) || text[1] == '~')
}

func closingQuote(text string, quote byte) int {
	for i := 1; i < len(text); i++ {
		if text[i] == quote && text[i-1] != '\\' {
			return i
		}
	}
	return len(text)
}

// listAfter reads the rest of ["git", "push"] or of spawn("git", ["push"]) as words.
func listAfter(text string) string {
	var words strings.Builder
	for strings.HasPrefix(strings.TrimLeft(text, " "), ",") {
		text = strings.TrimLeft(text, ", [")
		if text == "" || text[0] != '"' && text[0] != '\'' {
			words.WriteString(" " + unknown.Mark)
			text = text[textsearch.IndexOrEnd(text, func(c rune) bool { return c == ',' || c == ']' || c == ')' }):]
			continue
		}
		end := closingQuote(text, text[0])
		words.WriteString(" '" + strings.ReplaceAll(text[1:end], "'", "") + "'")
		text = text[min(end+1, len(text)):]
	}
	return words.String()
}

func (r *reader) readEmbedded(source string, place shell.Place) {
	if source == "" || r.shell.TryNested(source, place) {
		return
	}
	// The prose or code around a command must not hide its flags.
	words := strings.FieldsFunc(source, func(c rune) bool { return strings.ContainsRune(" \t\r\n\"'`();&", c) })
	r.run(shell.Command{Place: place, Words: words}, true)
}
