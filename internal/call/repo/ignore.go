package repo

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/employee/employee/internal/call/paths"
)

// Ignores are the ignore rules that hold in one directory, the weakest first.
type Ignores []ignoreRule

type ignoreRule struct {
	dir, glob string
	// anchored is set for a glob with a slash, which is for a path from dir and not for a name.
	anchored, onlyDirs, negated bool
}

// escapeBraces is needed as git takes them as they are.
var escapeBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

// IgnoresAbove returns the rules that a directory of the work tree gets from outside itself.
func (r *Repo) IgnoresAbove(dir string) Ignores {
	config := cmp.Or(r.system.Getenv("XDG_CONFIG_HOME"), r.system.Home()+"/.config")
	rules := r.withFile(nil, config+"/git/ignore", r.Root)
	rules = r.withFile(rules, r.commonDir+"/info/exclude", r.Root)
	rest, below := paths.Below(dir, r.Root)
	if !below {
		return rules
	}
	parent := r.Root
	for name := range strings.SplitSeq(rest, "/") {
		rules = r.Entering(rules, parent)
		parent = path.Join(parent, name)
	}
	return rules
}

// Entering adds a directory's own rules.
func (r *Repo) Entering(rules Ignores, dir string) Ignores {
	return r.withFile(rules, dir+"/.gitignore", dir)
}

func (r *Repo) withFile(rules Ignores, file, dir string) Ignores {
	text, _ := r.system.ReadText(file) // Most directories have none.
	return withLines(rules, text, dir)
}

func withLines(rules Ignores, text, dir string) Ignores {
	rules = slices.Clip(rules)
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = withoutTrailingSpaces(strings.TrimRight(line, "\r\n"))
		if line == "" || line[0] == '#' {
			continue
		}
		rule := ignoreRule{dir: dir}
		line, rule.negated = strings.CutPrefix(line, "!")
		line, rule.onlyDirs = strings.CutSuffix(line, "/")
		rule.anchored = strings.Contains(line, "/")
		if inside, found := strings.CutSuffix(line, "/**"); found { // To git, that is not the directory itself.
			line = inside + "/**/*"
		}
		rule.glob = escapeBraces.Replace(strings.TrimPrefix(line, "/"))
		rules = append(rules, rule)
	}
	return rules
}

// withoutTrailingSpaces keeps one that has a backslash before it.
func withoutTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if trimmed != line && strings.HasSuffix(trimmed, `\`) {
		return trimmed + " "
	}
	return trimmed
}

// Has reports whether a path is ignored, given that its directory is not.
func (rules Ignores) Has(p string, isDir bool) bool {
	for _, rule := range slices.Backward(rules) {
		subject := path.Base(p)
		if rule.anchored {
			subject, _ = paths.Below(p, rule.dir)
		}
		if matches, _ := doublestar.Match(rule.glob, subject); matches && (isDir || !rule.onlyDirs) { // A bad glob matches nothing.
			return !rule.negated
		}
	}
	return false
}
