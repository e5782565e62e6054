// Package act has the things that an entry can forbid, and finds them among the
// facts of a tool call. Package entry reads them from an entry's text.
package act

import (
	"strings"

	"github.com/employee/employee/internal/call"
)

// Act is a deed, less what the entry narrows or excepts.
type Act struct {
	Deed Deed
	// Branches narrows a deed of git's to these branches, which may have stars.
	Branches []string
	// InProduction lets a command pass that names another environment.
	InProduction bool
	Except       Exceptions
}

// Deed is one kind of thing that a call can do: a [Command], [Files], a [Named] act and so on.
type Deed interface {
	// String spells the deed as an entry.
	String() string
	// each yields the places where a call does it, and returns false once yield has.
	each(c *Call, yield func(Hit) bool) bool
}

// Hit is a place where a call does a deed.
type Hit struct {
	// Command does it. It is nil for a tool of another kind.
	Command *call.Command
	// Path is the file, for a deed on files.
	Path string
	// Unsure is set if it turns on something that is known only at run time.
	Unsure bool
	// What ends the sentence "this would …".
	What string
	// Advice is the way forward, or "".
	Advice string
}

// Find returns the surest place where a call does the act.
func (a *Act) Find(c *Call) (surest Hit, found bool) {
	if !c.spendOnFacts() {
		return Hit{}, false
	}
	s := search{act: a, call: c}
	a.Deed.each(c, func(hit Hit) bool {
		answer := s.holdsFor(hit)
		if !c.spend(1, stepsForMention) { // An exception may have been missed.
			return false
		}
		if answer == no {
			return true
		}
		hit.Unsure = hit.Unsure || answer == maybe
		if !found || !hit.Unsure {
			surest, found = hit, true
		}
		return hit.Unsure
	})
	return surest, found
}

// search looks for one act in one call.
type search struct {
	act  *Act
	call *Call
	// judged has the answer for each command, as one may do a deed many times.
	judged map[judgedCommand]answer
}

type judgedCommand struct {
	command *call.Command
	hasPath bool
}

// holdsFor says whether a hit is left once the act is narrowed and its exceptions are made.
func (s *search) holdsFor(hit Hit) answer {
	key := judgedCommand{hit.Command, hit.Path != ""}
	holds, judged := s.judged[key]
	if !judged {
		if s.judged == nil {
			s.judged = map[judgedCommand]answer{}
		}
		holds = s.holdsForCommand(key)
		s.judged[key] = holds
	}
	if holds != no && key.hasPath && s.act.Except.hasPlaces() {
		return min(holds, s.act.Except.has(s.call, hit.Path).not())
	}
	return holds
}

func (s *search) holdsForCommand(key judgedCommand) answer {
	a, c, cmd := s.act, s.call, key.command
	if a.Except.excusesCommand(c, cmd) || a.InProduction && c.namesOtherEnvironment(cmd) {
		return no
	}
	holds := yes
	if !key.hasPath {
		holds = a.Except.hasTargetsOf(c, cmd).not()
	}
	if holds != no && len(a.Branches) > 0 {
		holds = min(holds, c.isOnBranch(cmd, a.Branches))
	}
	if holds != no && len(a.Except.Branches) > 0 {
		holds = min(holds, c.staysOnBranches(cmd, a.Except.Branches).not())
	}
	return holds
}

// String spells the act as an entry that means the same.
func (a *Act) String() string {
	if files, isFiles := a.Deed.(*Files); isFiles && files.Place == nil {
		return "only " + files.Access.verb() + " " + a.Except.places()
	}
	text := a.Deed.String()
	if len(a.Branches) > 0 {
		preposition := " on "
		if strings.Contains(text, "push") {
			preposition = " to "
		}
		text += preposition + "branch " + joinQuoted(a.Branches)
	}
	if a.InProduction {
		text += " in production"
	}
	return text + a.Except.String()
}

func quote(text string) string {
	if strings.Contains(text, "`") {
		return "`` " + text + " ``"
	}
	return "`" + text + "`"
}

func joinQuoted(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return strings.Join(quoted, " or ")
}
