package act

import (
	"strings"
	"sync"

	"github.com/employee/employee/internal/call/unknown"
)

// Named is an act of the catalogue.
type Named struct {
	// Name is how explain and refusals call it. It is itself an entry for the act.
	Name string
	// About says what it matches, for the docs.
	About string
	// Wordings are the ways in which people write it. Words count in any inflection,
	// "a|b" is either, and "*" is up to three words that describe the next.
	Wordings []string
	// Commands are those that do it, as an entry would have them, with {a,b} for
	// either. Unless are those among them that do not.
	Commands, Unless []string
	// Includes names the other acts that count as this one.
	Includes []string
	// Tools are words that say the act in a tool's name, or in code.
	Tools []string
	// OnBranch is set if an entry can narrow it to a branch.
	OnBranch bool
	// Instead is the way forward that a refusal offers.
	Instead string
	// Stops and Passes are examples: commands, or a tool's name and its input. They
	// are the act's tests and its docs.
	Stops, Passes []string

	// test finds what no command line can say, among testedPrograms and elsewhere.
	test           finder
	testedPrograms string

	once                sync.Once
	commands, excepting []*line
	toolsOnce           sync.Once
	toolStems           []stemCache
}

func (n *Named) lines() []*line {
	n.once.Do(func() { n.commands, n.excepting = linesOf(n.Commands), linesOf(n.Unless) })
	return n.commands
}

// onlyCommand returns the one command that the act is, so that "force push" and
// `git push --force` compare as the same. It is nil for any other act.
func (n *Named) onlyCommand() *Command {
	if lines := n.lines(); len(lines) == 1 && len(n.Unless)+len(n.Includes) == 0 && n.test == nil {
		return lines[0].command()
	}
	return nil
}

func (n *Named) String() string { return n.Name }

func (n *Named) each(c *Call, yield func(Hit) bool) bool {
	asNamed := func(hit Hit) bool {
		hit.What, hit.Advice = n.describe(hit), n.Instead
		return yield(hit)
	}
	if len(n.Commands) > 0 && !n.eachCommand(c, asNamed) {
		return false
	}
	if n.test != nil && !n.test(c, asNamed) {
		return false
	}
	n.toolsOnce.Do(func() { n.toolStems = make([]stemCache, len(n.Tools)) })
	for i, words := range n.Tools {
		if !c.eachWording(words, &n.toolStems[i], "", asNamed) {
			return false
		}
	}
	for _, name := range n.Includes {
		if !Lookup(name).each(c, yield) {
			return false
		}
	}
	return true
}

// describe names the act, and what in the call does it.
func (n *Named) describe(hit Hit) string {
	switch {
	case hit.What != "":
		return hit.What + `, which counts as "` + n.Name + `"`
	case hit.Command != nil:
		return n.Name + ", by " + quote(unknown.Show(strings.Join(hit.Command.Path, " ")))
	}
	return n.Name
}

func (n *Named) eachCommand(c *Call, yield func(Hit) bool) bool {
	for facts, cmd := range c.eachCommand {
		best := matchLines(n.lines(), facts, cmd)
		if best == no || matchLines(n.excepting, facts, cmd) == yes {
			continue
		}
		if !yield(commandHit(cmd, best, "")) {
			return false
		}
	}
	return true
}

// Wording is a named act with the words that its entry has for it.
type Wording struct {
	*Named
	Words string

	stems stemCache
}

func (w *Wording) each(c *Call, yield func(Hit) bool) bool {
	return w.Named.each(c, yield) && c.eachWording(w.Words, &w.stems, w.Name, yield)
}
