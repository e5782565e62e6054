package act

import (
	"strings"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/tree"
	"github.com/employee/employee/internal/call/unknown"
)

// Call is a call's facts, and what acts have worked out from them. It serves one request.
type Call struct {
	facts *factSet
	// findRoots returns the spellings of the project's directory, in every git work tree.
	findRoots func() []string
	// programs are those that some act is about.
	programs func(name string) bool

	roots     []string
	spellings map[string][]string
	walker    *tree.Walker
	// emptyWalks are those in which the current deed has found nothing.
	emptyWalks map[string]bool
	// embedded has the commands in the call's code. It is nil until they are looked for.
	embedded *factSet
	// unsearched is set if the code has too many commands to read.
	unsearched bool
	statements []statement
	said       []saying
	tool       *toolName

	lastAsked      *call.Command
	lastOnlyChecks bool
}

// factSet is the facts of a call or of its code, and what has been searched for in all of them.
type factSet struct {
	*call.Facts
	// present and fedBy have the answers for an entry's companions and feeders.
	present map[*Command]bool
	fedBy   map[*Command]func(*call.Command) bool
}

// NewCall prepares a call for acts to be found in. See [Programs].
func NewCall(facts *call.Facts, roots func() []string, programs func(string) bool) *Call {
	return &Call{facts: &factSet{Facts: facts}, findRoots: roots, programs: programs}
}

// Programs returns what tells whether any of some acts is about a program.
func Programs(acts []*Act) func(name string) bool {
	names := map[string]bool{}
	var addDeed func(deed Deed)
	addDeed = func(deed Deed) {
		switch deed := deed.(type) {
		case *Command:
			names[deed.firstProgram()] = true
		case *Wording:
			addDeed(deed.Named)
		case *Named:
			for _, line := range deed.lines() {
				names[line.program] = true
			}
			for _, name := range deed.Includes {
				addDeed(Lookup(name))
			}
			for name := range strings.FieldsSeq(deed.testedPrograms) {
				names[name] = true
			}
		}
	}
	for _, a := range acts {
		addDeed(a.Deed)
	}
	return func(name string) bool { return names[name] }
}

func (c *Call) projectRoots() []string {
	if c.roots == nil {
		c.roots = c.findRoots()
	}
	return c.roots
}

func (c *Call) spell(path string) []string {
	spellings, known := c.spellings[path]
	if !known {
		if c.spellings == nil {
			c.spellings = map[string][]string{}
		}
		spellings = c.facts.Links.Spellings(path)
		c.spellings[path] = spellings
	}
	return spellings
}

// show spells a path for a person.
func (c *Call) show(path string) string {
	path = paths.Clean(path)
	for _, root := range c.projectRoots() {
		if rest, below := paths.Below(paths.Normal(path), root); below {
			return unknown.Show(rest)
		}
	}
	if rest, below := paths.Below(path, c.facts.System.Home()); below {
		return unknown.Show("~/" + rest)
	}
	return unknown.Show(path)
}

// eachCommand yields the call's commands, and then those in its code, each with the facts that it is among.
func (c *Call) eachCommand(yield func(*factSet, *call.Command) bool) {
	for _, cmd := range c.facts.Commands {
		if !c.spendOnCommand(cmd) || !yield(c.facts, cmd) {
			return
		}
	}
	if len(c.facts.Code) == 0 {
		return
	}
	if c.embedded == nil {
		embedded, complete := c.facts.Embedded(c.programs)
		c.embedded, c.unsearched = &factSet{Facts: embedded}, !complete
	}
	for _, cmd := range c.embedded.Commands {
		if !c.spendOnCommand(cmd) {
			return
		}
		if !isProse(cmd) && !yield(c.embedded, cmd) {
			return
		}
	}
}

// Unsearched reports code that has too many commands or globs in it to be read.
func (c *Call) Unsearched() bool {
	return c.unsearched || len(c.facts.Code) > 0 && c.facts.Globs.IsSpent()
}
