package runtime

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/shell"
	"github.com/employee/employee/internal/toolcall"
)

// toolSet is a list of names, globs, classes and labels, in any letter case.
type toolSet struct {
	names   map[string]bool
	globs   []string
	classes []toolcall.Class
}

func newToolSet(c *contract.Contract, entries []string) toolSet {
	set := toolSet{names: map[string]bool{}}
	for _, entry := range entries {
		set.add(entry)
	}
	var meant []string
	for label, tools := range c.Enforcement.Tools {
		if set.names[strings.ToLower(strings.TrimSpace(label))] {
			meant = append(meant, tools...)
		}
	}
	for _, entry := range meant {
		set.add(entry)
	}
	return set
}

func (s *toolSet) add(entry string) {
	entry = strings.ToLower(strings.TrimSpace(entry))
	s.names[entry] = true
	if class := classOf(entry); class != toolcall.Other {
		s.classes = append(s.classes, class)
	} else if strings.ContainsAny(entry, "*?[{") {
		s.globs = append(s.globs, strings.ReplaceAll(entry, "/", "\x00"))
	}
}

func classOf(entry string) toolcall.Class {
	switch entry {
	case "terminal", "shell":
		return toolcall.Terminal
	case "ide", "editor":
		return toolcall.Editor
	case "browser", "web-browser":
		return toolcall.Browser
	}
	return toolcall.Other
}

func (s toolSet) hasName(name string) bool {
	name = strings.ToLower(name)
	return s.names[name] || slices.ContainsFunc(s.globs, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, strings.ReplaceAll(name, "/", "\x00")) // In a name, * crosses slashes.
	})
}

func (s toolSet) has(call *toolcall.Call) bool {
	if classOf(strings.ToLower(call.Bare)) != toolcall.Other && call.Bare != call.Name {
		return s.hasName(call.Name) // A server cannot claim a class by naming a tool after it.
	}
	return slices.Contains(s.classes, call.Class) || s.hasName(call.Name) || s.hasName(call.Bare)
}

// mayHave is has for a gate or a price, which must not miss a tool just because
// its host did not say which server it is on.
func (s toolSet) mayHave(call *toolcall.Call) bool {
	if s.has(call) || slices.ContainsFunc(call.Script.Commands, func(cmd *shell.Command) bool { return s.names[cmd.Program()] }) {
		return true
	}
	for entry := range s.names {
		if parts := strings.SplitN(entry, "__", 3); strings.HasPrefix(call.Name, "MCP:") && len(parts) == 3 && parts[0] == "mcp" &&
			doublestar.MatchUnvalidated(parts[2], strings.ToLower(call.Bare)) {
			return true
		}
	}
	return false
}

// hasProgram takes a path for its last name only in the system's own
// directories: ./git is whatever the agent put there.
func (s toolSet) hasProgram(arg string) bool {
	dir, name := path.Split(arg)
	if dir == "" {
		return toolcall.IsQuietBuiltin(name) || s.hasName(name)
	}
	system := []string{"/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/", "/opt/homebrew/bin/"}
	return s.hasName(arg) || slices.Contains(system, dir) && s.hasProgram(name)
}
