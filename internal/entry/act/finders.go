package act

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/sql"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
)

// finder yields the places where a call does a named act in a way that no command line can say.
type finder func(c *Call, yield func(Hit) bool) bool

func eachSubagent(c *Call, yield func(Hit) bool) bool {
	return !c.facts.Tool.Delegates() || yield(Hit{})
}

// pullRequestField finds a tool that is about a pull request, and whose input has a value under a key.
func pullRequestField(key, value string) finder {
	return func(c *Call, yield func(Hit) bool) bool {
		if c.facts.Tool.Class != host.Unclassed || !strings.EqualFold(gjson.Get(c.facts.Input, key).String(), value) {
			return true
		}
		words := NameWords(c.facts.Tool.Bare)
		return onlyLooks(words) || !textsearch.HasAny(words, "pull", "pr", "merge", "review") || yield(Hit{})
	}
}

// codeWith finds source code that has one of some texts, which have no spaces. With a
// program's name, it looks only at what that one runs.
func codeWith(name string, texts ...string) finder {
	return func(c *Call, yield func(Hit) bool) bool {
		for _, code := range c.facts.Code {
			cmd := code.Command
			if code.Role != program.Code || cmd == nil || name != "" && cmd.Program() != name {
				continue
			}
			if textsearch.ContainsAny(strings.ReplaceAll(code.Text, " ", ""), texts...) && !yield(commandHit(cmd, yes, "")) {
				return false
			}
		}
		return true
	}
}

func statementThat(test func(sql.Statement) bool) finder {
	return func(c *Call, yield func(Hit) bool) bool { return c.eachStatement(test, yield) }
}

func anyOf(finders ...finder) finder {
	return func(c *Call, yield func(Hit) bool) bool {
		return all(finders, func(find finder) bool { return find(c, yield) })
	}
}

// eachChangeToSubmodule yields the changes to .gitmodules, and to files inside a submodule.
func eachChangeToSubmodule(c *Call, yield func(Hit) bool) bool {
	inSubmodule := map[string]bool{}
	for _, change := range c.facts.Changes {
		file := paths.Clean(change.Path)
		dir := path.Dir(unknown.Start(file) + "x")
		if c.facts.System.IsDir(file) {
			dir = file
		}
		inside, known := inSubmodule[dir]
		if !known {
			found := repo.Find(c.facts.System, dir)
			// The project may itself be a submodule of another.
			inside = found != nil && found.IsSubmodule() && isInside(c.projectRoots()[0], c.spell(found.Root)...) != yes
			inSubmodule[dir] = inside
		}
		if !inside && path.Base(file) != ".gitmodules" {
			continue
		}
		hit := fileHit(c, "change", change.Path, change.Unsure)
		hit.Command = change.Command
		if !yield(hit) {
			return false
		}
	}
	return true
}
