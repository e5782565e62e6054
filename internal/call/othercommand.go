package call

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/match/text"
)

// readPossibleCommand reads a command that a tool takes whole or in pieces. A tool
// that is named after a program, such as kubectl_generic, may also leave that out.
func (r *reader) readPossibleCommand(input strictjson.Members) {
	command := valueUnder(input, "command", "cmd")
	if isEnvelope(command.Str) {
		return
	}
	arguments := valueUnder(input, "args", "argv", "arguments")
	if command.Exists() {
		r.readPossibleLine(input, command.Str, slices.Concat(itemsOf(command), itemsOf(arguments)))
	}
	verbs := wordsOf(valueUnder(input, "subcommand", "operation", "action", "verb"))
	flags := wordsOf(valueUnder(input, "flags", "options"))
	if len(flags) > 0 && !strings.HasPrefix(flags[0], "-") {
		flags = nil
	}
	given := slices.Concat(wordsOf(valueUnder(input, "program", "executable", "binary")), wordsOf(command))
	pieces := slices.Concat(given, verbs, wordsOf(arguments), flags)
	isRead := command.Exists() && len(pieces) == len(wordsOf(command))+len(itemsOf(arguments))
	startsWithVerb := len(given) == 0 && len(verbs) > 0
	if len(pieces) > 0 && !isRead && !startsWithVerb && program.Knows(program.NameOf(pieces[0])) {
		r.readPossibleLine(input, "", pieces)
	}
	if words := namedCommand(r.facts.Tool, append(pieces, switchesOf(input)...), startsWithVerb); words != nil {
		r.readPossibleLine(input, "", words)
	}
}

// readPossibleLine reads some shell code with words after it. It may be no command
// at all, so what cannot be read raises no doubt, unless a limit is the cause.
func (r *reader) readPossibleLine(input strictjson.Members, code string, words []string) {
	var line strings.Builder
	line.WriteString(code)
	for _, word := range words {
		if line.Len()-len(code) > 1<<20 { // That is past the limit for a command already.
			break
		}
		line.WriteString(" '" + strings.ReplaceAll(word, "'", `'\''`) + "'")
	}
	dirs := r.toolPaths(cmp.Or(valueUnder(input, "cwd", "workdir", "workingdir", "workingdirectory", "directory").Str, "."))
	// What does not parse is among the code in any case.
	if err := r.shell.Read(line.String(), dirs); errors.Is(err, shell.ErrTooLong) {
		r.doubtOnce("the command is not read: " + err.Error())
	}
	for _, limit := range r.shell.Limits() {
		r.doubtOnce(limit)
	}
}

// doubtOnce is for a command that is read in several ways, each of which may meet the same limit.
func (r *reader) doubtOnce(doubt string) {
	if !slices.Contains(r.facts.Doubts, doubt) {
		r.facts.Doubts = append(r.facts.Doubts, doubt)
	}
}

// valueUnder returns the value of the first of some keys that is there, in any case and with any underscores.
func valueUnder(input strictjson.Members, keys ...string) gjson.Result {
	for _, key := range keys {
		for _, member := range input {
			if len(member.Key) >= len(key) && len(member.Key) <= len(key)+2 && plainKey(member.Key) == key {
				return member.Value
			}
		}
	}
	return gjson.Result{}
}

// itemsOf returns the strings and numbers of a list.
func itemsOf(value gjson.Result) (items []string) {
	if !value.IsArray() {
		return nil
	}
	for _, item := range value.ForEach {
		if item.Type != gjson.JSON {
			items = append(items, item.String())
		}
	}
	return items
}

func wordsOf(value gjson.Result) []string {
	const mostWords = 1 << 17 // That is past the limit for a command already.
	words := itemsOf(value)
	for word := range strings.FieldsSeq(value.Str) {
		if len(words) == mostWords {
			break
		}
		words = append(words, word)
	}
	return words
}

// switchesOf returns the flags that a tool takes as keys, and that make a command another act.
func switchesOf(input strictjson.Members) (flags []string) {
	for _, flag := range []string{"force", "hard", "amend", "no-verify"} {
		if valueUnder(input, strings.ReplaceAll(flag, "-", "")).Type == gjson.True {
			flags = append(flags, "--"+flag)
		}
	}
	return flags
}

// namedCommand puts the program of a tool's name, and any subcommand after it, before some words. It is nil if
// they make no command: a program that is only a word of the name must get one of its own subcommands.
func namedCommand(tool Tool, words []string, startsWithVerb bool) []string {
	if len(words) == 0 {
		return nil
	}
	first := program.NameOf(words[0])
	if name := strings.ToLower(tool.Bare); program.Knows(name) && !startsWithVerb && first != name {
		return slices.Concat([]string{name}, words)
	}
	var folded text.Folded
	folded.Reset(tool.Name)
	var names []string
	for _, span := range folded.AppendWords(nil, text.AtHumps) {
		names = append(names, string(folded.At(span)))
	}
	for i, name := range slices.Backward(names) {
		isSubcommand := func(word string) bool { return word != "" && program.HasSubcommand(name, word) }
		switch {
		case name == first:
			return nil
		case i+1 < len(names) && isSubcommand(names[i+1]):
			return slices.Concat(names[i:i+2], words)
		case slices.ContainsFunc(words[:min(4, len(words))], isSubcommand):
			return slices.Concat([]string{name}, words)
		}
	}
	return nil
}
