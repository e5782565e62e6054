package paths

import (
	"path"
	"strings"

	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
)

// maxMatches bounds the files that a shell's glob is expanded to.
const maxMatches = 10_000

// IsGlob reports whether a shell would expand a word.
func IsGlob(word string) bool { return strings.ContainsAny(word, "*?[") }

// maxListed bounds the directory entries that one [Expander] looks at.
const maxListed = 1_000_000

// Expander expands the globs of one request.
type Expander struct {
	system   system.System
	expanded map[[2]string][]string
	listed   int
}

// NewExpander returns one that has listed nothing yet.
func NewExpander(sys system.System) *Expander { return &Expander{system: sys} }

// Listed counts the directory entries that it has looked at.
func (e *Expander) Listed() int { return e.listed }

// IsSpent reports that it lists no more files.
func (e *Expander) IsSpent() bool { return e.listed > maxListed }

// Expand returns the paths that a shell in dir makes of a word. Where the files
// cannot be listed, the wildcards become unknown parts.
func (e *Expander) Expand(dir, word string) []string {
	if !IsGlob(word) {
		return []string{Join(dir, word)}
	}
	key := [2]string{dir, word}
	if e.expanded == nil {
		e.expanded = map[[2]string][]string{}
	}
	if e.expanded[key] == nil {
		e.expanded[key] = e.expandGlob(dir, word)
	}
	return e.expanded[key]
}

func (e *Expander) expandGlob(dir, word string) []string {
	whole := Join(dir, word)
	// In zsh, and in Bash with globstar, two stars cross directories.
	if e.system.Remote || unknown.In(whole) || strings.Contains(word, "**") {
		return []string{JoinVague(dir, word)}
	}
	start, pattern := dir, word
	if IsAbs(word) {
		start, pattern = splitRoot(whole)
	}
	found := []string{strings.TrimSuffix(start, "/")}
	for name := range strings.SplitSeq(strings.Trim(pattern, "/"), "/") {
		found = e.descend(found, name)
		if len(found) > maxMatches || e.IsSpent() {
			return []string{JoinVague(dir, word)}
		}
	}
	if len(found) == 0 {
		return []string{whole}
	}
	return found
}

// descend returns the entries of some directories that one part of a glob matches.
func (e *Expander) descend(dirs []string, pattern string) (found []string) {
	sys := e.system
	for _, dir := range dirs {
		e.listed++
		if e.IsSpent() {
			break
		}
		if !IsGlob(pattern) {
			if sys.Exists(dir + "/" + pattern) {
				found = append(found, dir+"/"+pattern)
			}
			continue
		}
		entries, _ := sys.Files.ReadDir(dir + "/") // The shell sees nothing there either.
		const patternPerEntry = 64                 // A long pattern makes each entry cost more.
		e.listed += len(entries) * (1 + len(pattern)/patternPerEntry)
		if e.IsSpent() {
			break
		}
		for _, entry := range entries {
			hidden := entry.Name()[0] == '.' && pattern[0] != '.'
			matches, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), entry.Name()) // A bad pattern matches nothing.
			if matches && !hidden {
				found = append(found, dir+"/"+entry.Name())
			}
		}
		if len(found) > maxMatches {
			break
		}
	}
	return found
}

// JoinVague is [Join] for a glob, whose wildcards become unknown parts.
func JoinVague(dir, glob string) string {
	if IsAbs(glob) {
		return Join(dir, Vague(glob))
	}
	return Join(dir, "") + Vague(glob)
}

// Vague turns a glob's wildcards into unknown parts.
func Vague(glob string) string {
	var out strings.Builder
	for glob != "" {
		at := strings.IndexAny(glob, "*?[{")
		if at < 0 {
			out.WriteString(glob)
			break
		}
		out.WriteString(glob[:at])
		if !strings.HasSuffix(out.String(), unknown.Mark) {
			out.WriteString(unknown.Mark)
		}
		switch rest := glob[at+1:]; glob[at] {
		case '[':
			_, glob, _ = strings.Cut(rest, "]")
		case '{':
			_, glob, _ = strings.Cut(rest, "}")
		default:
			glob = strings.TrimPrefix(rest, "*/") // "**/" may stand for no directory at all.
		}
	}
	return out.String()
}
