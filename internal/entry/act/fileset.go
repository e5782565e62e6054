package act

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/call/unknown"
)

// FileSet is a kind of file that people name in words. Any access may go with it:
// "read secrets", "commit build output".
type FileSet struct {
	Name string
	// Wordings are as those of a [Named] act.
	Wordings []string
	// Globs and Unless have paths between spaces.
	Globs, Unless string
	// Access is what an entry that has no verb is about.
	Access Access
	// Has and Lacks are examples, for the tests and the docs.
	Has, Lacks []string

	once          sync.Once
	globs, unless []*Glob
}

func (s *FileSet) String() string { return s.Name }

func (s *FileSet) parse() {
	s.once.Do(func() {
		for text := range strings.FieldsSeq(s.Globs) {
			s.globs = append(s.globs, ParseGlob(text))
		}
		for text := range strings.FieldsSeq(s.Unless) {
			s.unless = append(s.unless, ParseGlob(text))
		}
	})
}

// excepts applies a glob for a name to the file alone, and not to the directories above it.
func (s *FileSet) excepts(c *Call, spelling string) bool {
	return slices.ContainsFunc(s.unless, func(g *Glob) bool { return g.matches(c, spelling, g.anchor, g.isDir, matchName) })
}

func (s *FileSet) has(c *Call, spelling string) answer {
	s.parse()
	has := no
	relative, name, isVague := c.relative(spelling), path.Base(spelling), unknown.In(spelling)
	for _, g := range s.globs {
		switch {
		case g.isDir || isVague:
			if g.anchor != anywhere || isVague || strings.Contains(relative, g.names[0]) {
				has = max(has, g.has(c, spelling))
			}
		case g.isNamed(c, spelling, name):
			has = yes
		}
	}
	// Python's virtual environments are often called .env.
	if has == no || s.excepts(c, spelling) || name == ".env" && c.facts.System.IsDir(spelling) {
		return no
	}
	return has
}

func (s *FileSet) is(c *Call, spelling string) bool {
	s.parse()
	return slices.ContainsFunc(s.globs, func(g *Glob) bool { return g.is(c, spelling) }) && !s.excepts(c, spelling)
}

func (s *FileSet) mayBeBelow(c *Call, dir string) bool {
	s.parse()
	return !slices.ContainsFunc(s.unless, func(g *Glob) bool { return g.isDir && g.is(c, dir) })
}
