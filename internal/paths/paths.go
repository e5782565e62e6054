// Package paths compares file paths as the file system would resolve them.
package paths

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/employee/employee/internal/shell"
)

// Spellings returns the places that an absolute path may lead to, with forward
// slashes: as written but clean, and with its links resolved. Programs differ
// on whether ".." is taken before links or after, so both count.
func Spellings(absolute string) []string {
	clean := filepath.Clean(absolute)
	all := []string{Normal(clean)}
	for _, spelling := range slices.Compact([]string{clean, absolute}) {
		if resolved := Normal(Resolve(spelling)); !slices.Contains(all, resolved) {
			all = append(all, resolved)
		}
	}
	return all
}

// Normal returns a path with forward slashes, and in lower case on the systems
// whose file names ignore case by default.
func Normal(p string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(filepath.ToSlash(p))
	}
	return p
}

// Resolve follows the links in a path whose end need not exist. A dangling link
// counts, as writing to it creates its target.
func Resolve(absolute string) string {
	const maxLinks, maxLength = 40, 4096
	volume := filepath.VolumeName(absolute)
	done, rest := volume+string(filepath.Separator), filepath.ToSlash(absolute[len(volume):])
	if strings.HasPrefix(absolute, shell.Unknown) || len(absolute) > maxLength {
		return filepath.Clean(absolute)
	}
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(done, name)
		if name == "" || name == "." || name == ".." || links >= maxLinks {
			done = next
			continue
		}
		target, err := os.Readlink(next)
		if err != nil {
			done = next
			continue
		}
		if links++; filepath.IsAbs(target) {
			volume = filepath.VolumeName(target)
			done, target = volume+string(filepath.Separator), target[len(volume):]
		}
		rest = filepath.ToSlash(target) + "/" + rest
	}
	return done
}

// Within reports whether p is dir or below it.
func Within(p, dir string) bool {
	rest, found := strings.CutPrefix(p, strings.TrimSuffix(dir, "/"))
	return found && (rest == "" || rest[0] == '/')
}

// CouldBe reports whether a path with unknown parts might be the given one.
func CouldBe(vague, p string) bool {
	parts := strings.Split(vague, shell.Unknown)
	rest, found := strings.CutPrefix(p, parts[0])
	for _, part := range parts[1:max(1, len(parts)-1)] {
		if found {
			_, rest, found = strings.Cut(rest, part)
		}
	}
	return found && (len(parts) > 1 && strings.HasSuffix(rest, parts[len(parts)-1]) || vague == p)
}

// Globs are patterns relative to a directory.
type Globs struct{ in, out []string }

// NewGlobs anchors patterns at each spelling of a directory. A pattern that
// names a directory covers what is in it, and one that starts with "!" leaves
// files out.
func NewGlobs(dirs, patterns []string) Globs {
	var in, out []string
	for _, pattern := range patterns {
		if rest, negated := strings.CutPrefix(pattern, "!"); negated {
			out = append(out, rest)
		} else {
			in = append(in, pattern)
		}
	}
	return Globs{anchor(dirs, in), anchor(dirs, out)}
}

func anchor(dirs, patterns []string) (globs []string) {
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)
	for _, pattern := range patterns {
		pattern = Normal(strings.TrimSpace(pattern))
		for _, dir := range dirs {
			// As in .gitignore, a leading slash may mean the directory itself.
			globs = append(globs, path.Join(escape.Replace(dir), pattern))
		}
		if path.IsAbs(pattern) {
			globs = append(globs, path.Clean(pattern))
		}
	}
	for _, glob := range globs { // A gated directory may be a link, and be written by its real path.
		base, rest := doublestar.SplitPattern(glob)
		if !strings.ContainsAny(rest, "*?[{") {
			base, rest = path.Join(base, rest), ""
		}
		if resolved := Normal(Resolve(filepath.FromSlash(base))); resolved != base {
			globs = append(globs, path.Join(escape.Replace(resolved), rest))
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
func (globs Globs) Match(spelling string) bool {
	head, _, vague := strings.Cut(spelling, shell.Unknown)
	if !vague {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, spelling) }
		return slices.ContainsFunc(globs.in, matches) && !slices.ContainsFunc(globs.out, matches)
	}
	return slices.ContainsFunc(globs.in, func(glob string) bool {
		base, _ := doublestar.SplitPattern(glob)
		tail, ending := Ending(spelling), glob[strings.LastIndexAny(glob, "*?]}")+1:]
		return (strings.HasPrefix(base+"/", head) || strings.HasPrefix(head, base)) && (strings.HasSuffix(tail, ending) || strings.HasSuffix(ending, tail))
	})
}

// Ending returns what follows the last unknown part of a path.
func Ending(p string) string {
	if at := strings.LastIndex(p, shell.Unknown); at >= 0 {
		return p[at+len(shell.Unknown):]
	}
	return p
}
