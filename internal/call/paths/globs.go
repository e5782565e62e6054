package paths

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/match/glob"
)

// Globs are a gate's patterns, anchored at a directory.
type Globs struct {
	in, out []string
	// steps is what a match takes for each byte of a path.
	steps int
}

// NewGlobs anchors patterns at each spelling of a directory. A pattern that
// names a directory covers what is in it, and one that starts with "!" leaves
// files out.
func NewGlobs(links *Resolver, dirs, patterns []string) Globs {
	var globs Globs
	for _, pattern := range patterns {
		if rest, negated := strings.CutPrefix(pattern, "!"); negated {
			globs.out = append(globs.out, anchor(links, dirs, rest)...)
		} else {
			globs.in = append(globs.in, anchor(links, dirs, pattern)...)
		}
	}
	for _, pattern := range slices.Concat(globs.in, globs.out) {
		globs.steps += glob.Steps(pattern)
	}
	return globs
}

// Steps estimates the work of [Globs.Match], for each byte of a path.
func (g Globs) Steps() int { return g.steps }

// Escape returns a glob that matches only the given path.
func Escape(p string) string {
	if !strings.ContainsAny(p, `\*?[]{}`) {
		return p
	}
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(p)
}

func anchor(links *Resolver, dirs []string, pattern string) []string {
	pattern = Normal(strings.TrimSpace(pattern))
	var globs []string
	for _, dir := range dirs {
		// As in .gitignore, a leading slash may mean the directory itself.
		globs = append(globs, path.Join(Escape(dir), pattern))
	}
	if path.IsAbs(pattern) {
		globs = append(globs, path.Clean(pattern))
	}
	for _, glob := range globs { // A gated directory may be a link, and be written by its real path.
		base, rest := doublestar.SplitPattern(glob)
		if !strings.ContainsAny(rest, "*?[{") {
			base, rest = path.Join(base, rest), ""
		}
		if resolved := Normal(links.Resolve(base)); resolved != base {
			globs = append(globs, path.Join(Escape(resolved), rest))
		}
	}
	for _, glob := range globs {
		if !strings.ContainsAny(path.Base(glob), "*?") {
			globs = append(globs, glob+"/**")
		}
	}
	return globs
}

// Match reports whether a spelling matches, or with unknown parts might match.
func (g Globs) Match(spelling string) bool {
	if unknown.In(spelling) {
		return slices.ContainsFunc(g.in, func(glob string) bool { return MightMatch(glob, spelling) })
	}
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, spelling) }
	return slices.ContainsFunc(g.in, matches) && !slices.ContainsFunc(g.out, matches)
}

// MightMatch compares an absolute glob with a path that has unknown parts, by
// how both start and end.
func MightMatch(glob, vague string) bool {
	base, _ := doublestar.SplitPattern(glob)
	start, end := unknown.Start(vague), unknown.End(vague)
	ending := glob[strings.LastIndexAny(glob, "*?]}")+1:]
	startsAlike := strings.HasPrefix(base+"/", start) || strings.HasPrefix(start, base)
	endsAlike := strings.HasSuffix(end, ending) || strings.HasSuffix(ending, end)
	return startsAlike && endsAlike
}
