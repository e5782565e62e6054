package act

import (
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/host"
)

// Name is some words that a tool's name may have. It is safe for concurrent use.
type Name struct {
	Words string

	once  sync.Once
	stems []string
	looks bool
}

func (n *Name) read() {
	n.once.Do(func() {
		words := contentWords(n.Words)
		n.stems, n.looks = stemsOf(words), onlyLooks(words)
	})
}

// toolName has the stems of the name of a tool that we do not know: its own, and with its server's.
type toolName struct {
	own, whole []string
	looks      bool
}

// otherTool returns nil for a tool that we know.
func (c *Call) otherTool() *toolName {
	tool := c.facts.Tool
	if c.tool == nil && tool.Class == host.Unclassed && tool.Name != "" {
		own := NameWords(tool.Bare)
		c.tool = &toolName{own: stemsOf(own), whole: stemsOf(NameWords(tool.Name)), looks: onlyLooks(own)}
	}
	return c.tool
}

// IsToolNamed reports a tool that we do not know, and whose name has all of some words, in any form.
func (c *Call) IsToolNamed(name *Name) bool {
	tool := c.otherTool()
	if tool == nil {
		return false
	}
	name.read()
	if len(name.stems) < 2 || !subset(name.stems, tool.whole) {
		return false
	}
	// The "list" of customer_list_export is no look, under an entry that has the word too.
	return !tool.looks || name.looks || subset(tool.own, name.stems)
}

// FindByName finds an entry that is only words in the name of a tool or a subcommand, in any order. It is
// unsure of a tool that has the entry's verb and only some of its other words, such as delete_customer.
func (c *Call) FindByName(name *Name) (Hit, bool) {
	tool := c.otherTool()
	if !c.spend(1+len(c.facts.Commands), stepsForWord) || tool == nil && !slices.ContainsFunc(c.facts.Commands, hasNounAndVerb) {
		return Hit{}, false
	}
	name.read()
	if len(name.stems) < 2 {
		return Hit{}, false
	}
	for _, cmd := range c.facts.Commands {
		if hasNounAndVerb(cmd) && c.spend(len(cmd.Path), stepsForStem) && subset(name.stems, stemsOf(cmd.Path)) {
			return Hit{Command: cmd, Unsure: cmd.Unsure, What: "run " + quote(strings.Join(cmd.Path, " "))}, true
		}
	}
	if c.IsToolNamed(name) {
		return Hit{}, true
	}
	isPart := tool != nil && len(tool.own) > 1 && slices.Contains(tool.own, name.stems[0]) && subset(tool.own, name.stems)
	return Hit{Unsure: true, What: "do that, going by the tool's name"}, isPart
}

// hasNounAndVerb reports a command such as `gh issue close`.
func hasNounAndVerb(cmd *call.Command) bool {
	return cmd.Known && len(cmd.Path) > 2 && !cmd.Has("--help")
}

// isDoneByTool reports a server's tool for the command, such as kubectl_delete. Its options are keys of the input.
func (c *Command) isDoneByTool(in *Call) bool {
	if len(c.subcommands) == 0 || len(c.operands)+len(c.roles)+len(c.environment) > 0 {
		return false
	}
	if in.otherTool() == nil || !in.IsToolNamed(&Name{Words: c.program + " " + strings.Join(c.subcommands, " ")}) {
		return false
	}
	return !slices.ContainsFunc(c.options, func(option program.Argument) bool {
		key := strings.ReplaceAll(strings.TrimLeft(option.Option, "-"), "-", "_")
		return !gjson.Get(in.facts.Input, gjson.Escape(key)).Bool()
	})
}
