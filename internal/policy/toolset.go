package policy

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/host"
)

// toolSet is a list of names, globs, classes and labels, in any letter case.
type toolSet struct {
	// entries are the given ones and those that their labels stand for, as keys.
	entries []string
	names   map[string]bool
	globs   []string
	classes []host.Class
}

// ToolKey is the form in which the names of tools and labels are compared.
func ToolKey(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// labelsOf joins the labels that differ only in case. A file has its parents' too, unless it defines them anew.
func labelsOf(c *contract.Contract) map[string][]string {
	labels := map[string][]string{}
	for _, layer := range slices.Backward(c.Layers()) {
		own := map[string][]string{}
		for _, label := range slices.Sorted(maps.Keys(layer.Enforcement.Tools)) {
			own[ToolKey(label)] = append(own[ToolKey(label)], layer.Enforcement.Tools[label]...)
		}
		maps.Copy(labels, own)
	}
	return labels
}

// newToolSet is the one place where labels are spelt out.
func newToolSet(c *contract.Contract, entries []string) toolSet {
	set := toolSet{names: map[string]bool{}}
	for _, entry := range entries {
		set.add(entry)
	}
	var labels map[string][]string
	if len(c.Enforcement.Tools)+len(c.Ancestors()) > 0 {
		labels = labelsOf(c)
	}
	// The entries grow as they are read, so a label may name another.
	read := 0
	for read < len(set.entries) {
		entry := set.entries[read]
		read++
		tools, isLabel := labels[entry]
		if !isLabel {
			tools = impliedTools(entry)
		}
		for _, tool := range tools {
			set.add(tool)
		}
	}
	return set
}

// impliedTools returns what a name stands for besides itself: aws for aws-cli,
// and for mcp__mail, as in Claude Code's settings, all of that server's tools.
func impliedTools(entry string) []string {
	if isToolGlob(entry) {
		return nil
	}
	if server, isMCP := strings.CutPrefix(entry, "mcp__"); isMCP {
		server = strings.TrimSuffix(server, "__")
		if server == "" || strings.Contains(server, "__") {
			return nil
		}
		return []string{"mcp__" + server + "__*"}
	}
	name, isCLI := strings.CutSuffix(entry, "-cli")
	switch {
	case !isCLI || name == "" || host.ClassNamed(name) != host.Unclassed || program.Knows(entry):
		return nil
	case name == "github":
		return []string{"gh"}
	case name == "gitlab":
		return []string{"glab"}
	case name == "azure":
		return []string{"az"}
	}
	return []string{name}
}

func (s *toolSet) add(entry string) {
	entry = ToolKey(entry)
	if s.names[entry] {
		return
	}
	s.names[entry] = true
	s.entries = append(s.entries, entry)
	if class := host.ClassNamed(entry); class != host.Unclassed {
		s.classes = append(s.classes, class)
	} else if isToolGlob(entry) {
		s.globs = append(s.globs, entry)
	}
}

func isToolGlob(entry string) bool { return strings.ContainsAny(entry, "*?[{") }

func (s *toolSet) isEmpty() bool { return len(s.entries) == 0 }

// matchesName lets a star cross slashes, as a name is no path.
func matchesName(glob, name string) bool {
	return doublestar.MatchUnvalidated(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
}

func (s *toolSet) hasName(name string) bool {
	name = strings.ToLower(name)
	return s.names[name] || slices.ContainsFunc(s.globs, func(glob string) bool { return matchesName(glob, name) })
}

func (s *toolSet) has(tool call.Tool) bool {
	claimsAClass := tool.Bare != tool.Name && host.ClassNamed(strings.ToLower(tool.Bare)) != host.Unclassed
	if claimsAClass { // A server cannot join a class by naming a tool after it.
		return s.hasName(tool.Name)
	}
	return slices.Contains(s.classes, tool.Class) || s.hasName(tool.Name) || s.hasName(tool.Bare)
}

// mayName is has for a gate or a price, which must not miss a tool just because
// its host did not say which server it is on.
func (s *toolSet) mayName(tool call.Tool) bool {
	if s.has(tool) {
		return true
	}
	if !host.OnUnknownServer(tool.Name) {
		return false
	}
	return slices.ContainsFunc(s.entries, func(entry string) bool {
		bare := host.BareName(entry)
		return bare != entry && matchesName(bare, strings.ToLower(tool.Bare))
	})
}

// mayHave is mayName, for the programs that a call runs too.
func (s *toolSet) mayHave(facts *call.Facts) bool {
	if s.mayName(facts.Tool) {
		return true
	}
	return slices.ContainsFunc(facts.Commands, func(cmd *call.Command) bool {
		return s.names[cmd.Program()] || s.names[strings.ToLower(path.Base(cmd.Words[0]))]
	})
}

// covers reports whether the set surely has every tool that an entry stands for.
func (s *toolSet) covers(entry string) bool {
	switch {
	case s.names[entry] || s.names["*"]:
		return true
	case host.ClassNamed(entry) != host.Unclassed:
		return slices.Contains(s.classes, host.ClassNamed(entry))
	case strings.ContainsAny(entry, "?[{"):
		return false
	}
	return s.coversByGlob(entry) || s.coversName(entry)
}

// coversByGlob reports whether one glob matches all that an entry does, whose only wildcards are stars.
func (s *toolSet) coversByGlob(entry string) bool {
	// Only a star matches the stand-in for the entry's own star.
	name := strings.ReplaceAll(entry, "*", "\x01\x02\x03")
	return slices.ContainsFunc(s.globs, func(glob string) bool {
		return !strings.ContainsAny(glob, "?[") && matchesName(glob, name)
	})
}

// coversName reports whether an entry names one tool, which the set has with or without its server.
func (s *toolSet) coversName(entry string) bool {
	if isToolGlob(entry) {
		return false
	}
	if s.hasName(entry) {
		return true
	}
	bare := host.BareName(entry)
	return bare != entry && s.hasName(bare)
}

var systemDirs = []string{"/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/", "/opt/homebrew/bin/"}

// hasProgram takes a path for its last name only in the system's own
// directories: ./git is whatever the agent put there.
func (s *toolSet) hasProgram(cmd *call.Command) bool {
	dir, name := path.Split(cmd.Words[0])
	if dir == "" || slices.Contains(systemDirs, dir) {
		return cmd.Builtin || s.hasName(name) || s.hasName(cmd.Words[0])
	}
	return s.hasName(cmd.Words[0])
}

// NamesOnlyOtherHosts reports a list of tools that all belong to coding agents, and none to this one.
func NamesOnlyOtherHosts(c *contract.Contract, h *host.Host, tools []string) bool {
	labels := labelsOf(c)
	isOthers := func(name string) bool {
		has := func(one *host.Host) bool {
			return slices.ContainsFunc(one.Tools, func(tool host.Tool) bool { return strings.EqualFold(tool.Name, name) })
		}
		return host.ClassNamed(name) == host.Unclassed && !has(h) && slices.ContainsFunc(host.All, has)
	}
	names := slices.DeleteFunc(newToolSet(c, tools).entries, func(name string) bool { return labels[name] != nil })
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !isOthers(name) })
}
