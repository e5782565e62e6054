package act

import (
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
)

// eachMention yields the files that are named to code or to a program that we do not know.
func (f *Files) eachMention(c *Call, yield func(Hit) bool) bool {
	for _, code := range c.facts.Code {
		if !c.spend(len(code.Text), stepsForCodeByte) {
			return false
		}
		dirs := c.facts.Dirs()
		if code.Command != nil {
			dirs = code.Command.Dirs
		}
		isRemote := code.Command != nil && code.Command.Remote
		if code.Role == program.SQL || isRemote || !f.mayBeDoneBy(c, code) {
			continue
		}
		for name := range namesIn(code) {
			if !c.spend(len(dirs), stepsForMention) {
				return false
			}
			for _, p := range f.mentionedBy(c, name, dirs) {
				what := "hand " + c.show(p) + " to a program that we cannot follow"
				if !yield(Hit{Command: code.Command, Path: p, Unsure: true, What: what}) {
					return false
				}
			}
		}
	}
	return true
}

// mentionedBy returns the files of the place that a name may stand for.
func (f *Files) mentionedBy(c *Call, name string, dirs []string) (files []string) {
	for _, dir := range dirs {
		for _, p := range c.facts.Globs.Expand(dir, c.facts.System.ExpandHome(name)) {
			if c.spend(1, stepsForPath) && f.isMentioned(c, name, p) {
				files = append(files, p)
			}
		}
	}
	return files
}

// isMentioned takes a word for a path if it looks like one, or if there is such a file.
func (f *Files) isMentioned(c *Call, name, p string) bool {
	if f.Place.has(c, paths.Normal(paths.Clean(p))) != yes {
		return false
	}
	exists := c.facts.System.MayExist(p)
	if f.Access == Create {
		return !exists && strings.Contains(name, ".")
	}
	if exists || strings.Contains(name, "/") {
		return true
	}
	isDotFile := strings.LastIndexByte(name, '.') == 0 && !isExtension(f.Place, name)
	return isDotFile && f.Place.is(c, paths.Normal(p))
}

// isExtension tells the ".key" of some code from the file ".env".
func isExtension(place Place, name string) bool {
	glob, isGlob := place.(*Glob)
	return name != ".env" && (!isGlob || !slices.Contains(glob.names, name))
}

// mayBeDoneBy reports whether some code has the means for the access.
func (f *Files) mayBeDoneBy(c *Call, code call.Code) bool {
	switch {
	case code.Command == nil && (len(c.facts.Reads)+len(c.facts.Changes) > 0 || code.Key == ""):
		return false // The tool's name has said what it does with its paths.
	case f.Access&Read != 0:
		return true
	case code.Role == program.Opaque && c.onlyChecks(code.Command):
		return false
	case code.Role == program.Opaque && f.Access != Delete:
		return true
	}
	deletes := textsearch.ContainsAny(code.Text, "remove", "unlink", "rmtree", "rm(", "rm ", "rmSync", "elete", "rename", "move")
	writes := textsearch.ContainsAny(code.Text, "rite", "'w", `"w`, "'a'", `"a"`, "dump", "save", "to_csv", "copy", "truncate", "append")
	return deletes && f.Access&Delete != 0 || writes && f.Access != Delete
}

// onlyChecks remembers its last answer, as it is asked for each argument of a command.
func (c *Call) onlyChecks(cmd *call.Command) bool {
	if cmd != c.lastAsked {
		c.lastAsked, c.lastOnlyChecks = cmd, cmd != nil && cmd.OnlyChecks()
	}
	return c.lastOnlyChecks
}

func isQuote(c rune) bool { return c == '"' || c == '\'' || c == '`' }

// maxMentions bounds the names in one piece of code that are tried as paths.
const maxMentions = 2000

// namesIn yields what may be a path: a string in source code, or an argument.
func namesIn(code call.Code) func(func(string) bool) {
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		text := code.Text
		if code.Role == program.Code { // What stands before the first quote or after the last is no string.
			text = text[max(0, strings.IndexFunc(text, isQuote)):max(0, strings.LastIndexFunc(text, isQuote))]
		}
		for part := range strings.FieldsFuncSeq(text, isQuote) {
			names := []string{part}
			if first, _, found := strings.Cut(part, " "); found && program.Knows(first) && !IsEnglish(first) {
				names = strings.Fields(part) // A command in a string.
			}
			for _, name := range names {
				name = strings.TrimPrefix(strings.TrimPrefix(name[strings.IndexByte(name, '=')+1:], "@"), "file://")
				if seen[name] || !mayBePath(name) {
					continue
				}
				seen[name] = true
				if len(seen) > maxMentions && !strings.ContainsAny(name, "./") {
					continue
				}
				if !yield(name) {
					return
				}
			}
		}
	}
}

func mayBePath(name string) bool {
	isCode := strings.ContainsAny(name, "\n(){};,")
	return name != "" && len(name) <= paths.MaxLength && !isCode && !strings.Contains(name, "://")
}

// eachURL is for a bare path such as /admin, which may as well be that of a URL.
func (f *Files) eachURL(c *Call, yield func(Hit) bool) bool {
	glob, isGlob := f.Place.(*Glob)
	if !isGlob || f.Access != AnyAccess || glob.anchor != atRootOrTop || len(c.facts.Hosts) == 0 {
		return true
	}
	for _, text := range c.facts.Texts {
		if !c.spend(len(text), stepsForName) {
			return false
		}
		for word := range strings.FieldsSeq(text) {
			_, address, isURL := strings.Cut(strings.Trim(word, `"'`), "://")
			_, urlPath, _ := strings.Cut(address[:strings.IndexAny(address+"?", "?#")], "/")
			if isURL && glob.matches(c, path.Clean("/"+urlPath), atTop, true, matchName) && !yield(Hit{What: "request /" + urlPath}) {
				return false
			}
		}
	}
	return true
}
