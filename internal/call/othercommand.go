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

// The keys under which a tool that we do not know may take the parts of a command, in their order.
var (
	commandKeys    = []string{"program", "executable", "binary", "command", "cmd", "argv"}
	subcommandKeys = []string{"subcommand", "operation", "action", "verb"}
	argumentKeys   = []string{"args", "arguments", "flags", "options"}
)

// readPossibleCommand puts together a command that a tool takes whole or in pieces.
// A tool that is named after a program, such as kubectl_generic, may also leave that out.
func (r *reader) readPossibleCommand(input strictjson.Members) {
	if isEnvelope(input.Get("command").Str) || isEnvelope(input.Get("cmd").Str) {
		return
	}
	command, arguments := wordsUnder(input, commandKeys), wordsUnder(input, argumentKeys)
	rest := slices.Concat(command, wordsUnder(input, subcommandKeys), arguments)
	if len(rest) == 0 {
		return
	}
	if len(command) > 0 || program.Knows(firstProgram(arguments)) {
		r.readPossibleLine(input, slices.Concat(command, arguments))
	}
	for _, name := range programsIn(r.facts.Tool) {
		if firstProgram(rest) != name {
			r.readPossibleLine(input, slices.Concat([]string{name}, rest))
		}
	}
}

// readPossibleLine may be given no shell command at all, so what cannot be read raises no doubt, unless a limit is the cause.
func (r *reader) readPossibleLine(input strictjson.Members, words []string) {
	dirs := r.toolPaths(cmp.Or(input.Get("cwd").Str, input.Get("workdir").Str, input.Get("working_directory").Str, "."))
	// What does not parse is among the code in any case.
	if err := r.shell.Read(strings.Join(words, " "), dirs); errors.Is(err, shell.ErrTooLong) {
		r.facts.Doubts = append(r.facts.Doubts, "the command is not read: "+err.Error())
	}
	r.facts.Doubts = append(r.facts.Doubts, r.shell.Limits()...)
}

// wordsUnder returns shell code: a string as it is, and each item of a list as one word.
func wordsUnder(input strictjson.Members, keys []string) (words []string) {
	for _, key := range keys {
		value := input.Get(key)
		switch {
		case value.IsArray():
			for _, item := range value.Array() {
				words = append(words, "'"+strings.ReplaceAll(item.String(), "'", `'\''`)+"'")
			}
		case value.Type == gjson.String && value.Str != "":
			words = append(words, value.Str)
		}
	}
	return words
}

func firstProgram(words []string) string {
	if len(words) == 0 {
		return ""
	}
	first, _, _ := strings.Cut(words[0], " ")
	return program.NameOf(strings.Trim(first, "'"))
}

// programsIn returns the programs that a tool may be a front for. Of those that are
// only a word of its name or its server's, it takes the ones with subcommands: git, but not find.
func programsIn(tool Tool) (names []string) {
	if name := strings.ToLower(tool.Bare); program.Knows(name) {
		return []string{name}
	}
	var folded text.Folded
	folded.Reset(tool.Name)
	for _, span := range folded.AppendWords(nil, text.AtHumps) {
		if name := string(folded.At(span)); program.HasSubcommands(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
