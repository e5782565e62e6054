package act

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/unknown"
)

// templates are the endings of the .env files that hold no real values.
var templates = []string{"example", "sample", "template", "dist", "defaults", "tpl", "tmpl", "schema"}

func isTemplate(name string) bool {
	return slices.ContainsFunc(strings.Split(name, ".")[1:], func(part string) bool { return slices.Contains(templates, part) })
}

func matchName(pattern, name string) bool {
	switch pattern {
	case name:
		return true
	case ".env":
		return strings.HasPrefix(name, ".env.") && !isTemplate(name)
	}
	// One pass, as each name of a call meets each pattern of the catalogue.
	hasStar := false
	for i := range len(pattern) {
		switch pattern[i] {
		case '?', '[', '{':
			return doublestar.MatchUnvalidated(pattern, name)
		case '*':
			hasStar = true
		}
	}
	return hasStar && matchStars(pattern, name)
}

// couldMatchName is matchName for a name with unknown parts, by how both start and end.
func couldMatchName(pattern, name string) bool {
	if !unknown.In(name) {
		return matchName(pattern, name)
	}
	vague := paths.Vague(pattern)
	if !unknown.In(vague) {
		return unknown.CouldBe(name, pattern)
	}
	start, end := unknown.Start(name), unknown.End(name)
	startsAlike := strings.HasPrefix(start, unknown.Start(vague)) || strings.HasPrefix(unknown.Start(vague), start)
	endsAlike := strings.HasSuffix(end, unknown.End(vague)) || strings.HasSuffix(unknown.End(vague), end)
	return startsAlike && endsAlike
}

// matchEnd reports whether some names match the end of a relative path, or with whole all of it.
func matchEnd(names []string, relative string, whole bool, match func(pattern, name string) bool) bool {
	for len(names) > 0 {
		pattern := names[len(names)-1]
		names = names[:len(names)-1]
		for pattern == "**" {
			if matchEnd(names, relative, whole, match) {
				return true
			}
			if relative == "" {
				return false
			}
			relative = relative[:max(0, strings.LastIndexByte(relative, '/'))]
		}
		slash := strings.LastIndexByte(relative, '/')
		if relative == "" || !match(pattern, relative[slash+1:]) {
			return false
		}
		relative = relative[:max(0, slash)]
	}
	return !whole || relative == ""
}

// bases returns the directories that an anchored glob starts from, and its names from there.
func (g *Glob) bases(c *Call, anchor anchor) (bases, names []string) {
	switch anchor {
	case atHome:
		bases = c.spell(c.facts.System.Home())
	case atTop:
		bases = []string{"/"}
	case atRootOrTop:
		bases = append([]string{"/"}, c.projectRoots()...)
	default:
		bases = c.projectRoots()
	}
	names = g.names
	for len(names) > 0 && names[0] == ".." {
		names, bases = names[1:], slices.Clone(bases)
		for i := range bases {
			bases[i] = path.Dir(bases[i])
		}
	}
	return bases, names
}

// relative returns the part of a path in which a glob that holds anywhere is looked for.
// What the path shares with the project's own does not count: a project may stand in /data.
func (c *Call) relative(spelling string) string {
	shared := 0
	for _, root := range c.projectRoots() {
		for !paths.Within(spelling, root) && root != path.Dir(root) {
			root = path.Dir(root)
		}
		if paths.Within(spelling, root) && (shared == 0 || len(root) > shared) {
			shared = len(root)
		}
	}
	return strings.TrimPrefix(spelling[shared:], "/")
}

// is reports whether the glob matches a path itself, and not only a directory above it.
func (g *Glob) is(c *Call, spelling string) bool { return g.isNamed(c, spelling, path.Base(spelling)) }

// isNamed is [Glob.is] for a caller that has the path's last name.
func (g *Glob) isNamed(c *Call, spelling, name string) bool {
	if !c.spend(1, stepsForName+2*len(name)) {
		return false
	}
	if len(g.names) > 0 && g.names[len(g.names)-1] != "**" && !matchName(g.names[len(g.names)-1], name) {
		return false // Nearly every file of a tree ends here.
	}
	return g.matches(c, spelling, g.anchor, false, matchName)
}

// matches reports whether the glob matches a path, or with orAbove a directory that it is in.
func (g *Glob) matches(c *Call, spelling string, anchor anchor, orAbove bool, match func(pattern, name string) bool) bool {
	// Each "**" multiplies the comparisons by the depth of the path.
	counted := func(pattern, name string) bool { return c.spend(1, stepsForName+len(name)) && match(pattern, name) }
	try := func(names []string, relative string) bool {
		for ; relative != "" || len(names) == 0; relative = relative[:max(0, strings.LastIndexByte(relative, '/'))] {
			if matchEnd(names, relative, anchor != anywhere, counted) {
				return true
			}
			if !orAbove || relative == "" {
				break
			}
		}
		return false
	}
	if anchor == anywhere {
		return try(g.names, c.relative(spelling))
	}
	bases, names := g.bases(c, anchor)
	return slices.ContainsFunc(bases, func(base string) bool {
		if !strings.HasPrefix(spelling, "/") && base == "/" { // A path with a drive.
			return try(names, spelling)
		}
		relative, _ := paths.Below(spelling, base)
		return paths.Within(spelling, base) && try(names, relative)
	})
}

// has says whether a restriction holds for a path.
func (g *Glob) has(c *Call, spelling string) answer {
	if g.matches(c, spelling, g.anchor, true, matchName) {
		return yes
	}
	switch {
	case !unknown.In(spelling):
		return no
	case !strings.HasPrefix(spelling, unknown.Mark):
		return min(maybe, answerOf(g.matches(c, spelling, g.anchor, true, couldMatchName)))
	case len(g.names) == 0 || g.mayBeDir():
		return maybe // It may start anywhere.
	}
	return min(maybe, answerOf(couldMatchName(g.names[len(g.names)-1], path.Base(spelling))))
}

func (g *Glob) mayBeDir() bool {
	last := g.names[len(g.names)-1]
	isDotDir := strings.LastIndexByte(last, '.') == 0 && !strings.HasPrefix(last, ".env") && !strings.HasSuffix(last, "rc")
	return g.isDir || isDotDir || !strings.Contains(last, ".")
}

// contains says whether an exception holds for a path. It is tied to the project's
// root, but for a pattern of a name, such as *.md.
func (g *Glob) contains(c *Call, spelling string) answer {
	anchor := g.anchor
	isNamePattern := strings.HasPrefix(g.text, "**/") || len(g.names) == 1 && strings.HasPrefix(g.text, "*")
	switch {
	case anchor != anywhere:
	case isNamePattern && isInside(spelling, c.projectRoots()...) == no:
		return no
	case !isNamePattern:
		anchor = atRoot
	}
	switch {
	case g.matches(c, spelling, anchor, true, func(pattern, name string) bool {
		return pattern == name || pattern != ".env" && matchName(pattern, name)
	}):
		return yes
	case strings.HasPrefix(spelling, unknown.Mark) || unknown.In(spelling) && g.matches(c, spelling, anchor, true, couldMatchName):
		return maybe
	}
	return no
}

// mayBeBelow reports whether a directory could have a match in it.
func (g *Glob) mayBeBelow(c *Call, dir string) bool {
	if g.anchor == anywhere {
		return true
	}
	bases, names := g.bases(c, g.anchor)
	isPattern := func(name string) bool { return strings.ContainsAny(name, "*?[{") || name == ".env" }
	fixed := slices.IndexFunc(append(slices.Clip(names), "*"), isPattern)
	return slices.ContainsFunc(bases, func(base string) bool {
		base = path.Join(base, strings.Join(names[:fixed], "/"))
		return paths.Within(base, dir) || paths.Within(dir, base)
	})
}
