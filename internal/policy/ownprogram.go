package policy

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
)

// ourInvocation finds our own command, also behind a program that we do not know. It returns nil for any other.
func ourInvocation(cmd *call.Command) *program.Invocation {
	if cmd.Program() == "employee" {
		return cmd.Invocation
	}
	for _, operand := range cmd.Operands {
		if operand.Role == program.Opaque && program.NameOf(operand.Value) == "employee" {
			return program.Parse(cmd.Words[operand.Index:])[0]
		}
	}
	return nil
}

func isStateCommand(c *program.Invocation) bool {
	hasMore := len(c.Path) > 2 || len(c.Operands) > 0
	switch {
	case len(c.Path) > 1 && unknown.In(c.Path[1]):
		return true
	case c.Is("employee hook status"):
		return false
	case c.Is("employee hook"), c.Is("employee approve"), c.Is("employee reject"):
		return true
	case c.Is("employee admit"): // A stream's ops can release holds.
		return mayStream(c)
	}
	return c.Is("employee budget") && hasMore
}

// mayStream counts a word that is known only at run time, unless it is an option's value.
func mayStream(c *program.Invocation) bool {
	isUnknownOption := func(option program.Argument) bool { return unknown.In(option.Option) }
	isUnknownOperand := func(operand program.Argument) bool { return unknown.In(operand.Value) }
	return c.Has("--stream") || slices.ContainsFunc(c.Options, isUnknownOption) || slices.ContainsFunc(c.Operands, isUnknownOperand)
}

// stateCommandInCode finds what [isStateCommand] does in a line of any language,
// where the words may be strings in a list, with options between them.
var stateCommandInCode = sync.OnceValue(func() *regexp.Regexp {
	const (
		stream = `admit` + wordGap + someOptions + `--stream`
		spend  = `budget` + wordGap + someOptions + `(reserve|settle|release|record|reset)`
	)
	hook := `hook` + wordGap + someOptions + `(install|uninstall|` + strings.Join(host.Names(), "|") + `)`
	return regexp.MustCompile(ourName + `(approve|reject|` + stream + `|` + spend + `|` + hook + `)\b`)
})

var admitInCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(ourName + `admit\b`) })

// These are the parts of the two expressions.
const (
	wordGap     = `["'\\, \t]+`
	someOptions = `(-\S+` + wordGap + `(\S+` + wordGap + `)?)*`
	ourName     = `\bemployee(\.exe)?` + wordGap + someOptions
)

// mayChangeStateInCode reads only what a command is handed. A tool that sends a message
// may well be telling a person what to run.
func mayChangeStateInCode(facts *call.Facts, keepsHistory bool) bool {
	const stepsForRegexpByte = 32
	for _, code := range facts.Code {
		if code.Command == nil || !strings.Contains(code.Text, "employee") {
			continue
		}
		if !facts.Effort.SpendEach(len(code.Text), stepsForRegexpByte) {
			return false // The request as a whole is asked about.
		}
		if stateCommandInCode().MatchString(code.Text) || keepsHistory && admitInCode().MatchString(code.Text) {
			return true
		}
	}
	return false
}

// mayCopyOurProgram reports a call that reads the employee program and writes a file. Under another name, we would not know it.
func (r *protectedRule) mayCopyOurProgram(facts *call.Facts) bool {
	if len(facts.Changes) == 0 {
		return false
	}
	readsUnknown := false
	for _, read := range facts.Reads {
		readsUnknown = readsUnknown || unknown.Whole(read.Path)
		if program.NameOf(read.Path) != "employee" {
			continue
		}
		for _, spelling := range facts.Links.Spellings(read.Path) {
			isIt := func(file protectedFile) bool { return file.path == spelling }
			if slices.ContainsFunc(r.files().paths, isIt) {
				return true
			}
		}
	}
	return readsUnknown && slices.ContainsFunc(facts.Commands, looksUpOurProgram)
}

func looksUpOurProgram(cmd *call.Command) bool {
	switch cmd.Program() {
	case "which", "command", "type", "whereis":
		return slices.Contains(cmd.Words, "employee")
	}
	return false
}
