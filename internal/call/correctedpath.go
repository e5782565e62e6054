package call

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/tree"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
)

// pathsFor returns what a path may mean to a known tool: the path as it is
// given, and whatever the tool corrects it to.
func (r *reader) pathsFor(tool host.Tool, given string) []string {
	all := r.toolPaths(given)
	if !tool.CorrectsPath || r.facts.Effort.IsEmpty() {
		return all
	}
	for _, dir := range r.dirs {
		decoded := decodePath(paths.Join(dir, r.withoutStrayMarks(dir, given)))
		// The path of an edit is decoded when the file is looked for, and again when it is opened.
		all = r.withOtherFiles(all, []string{decoded, decodePath(decoded)})
	}
	return all
}

// withoutStrayMarks drops NUL bytes, and the @ with which a prompt mentions a
// file, unless something in the directory really has it in its name.
func (r *reader) withoutStrayMarks(dir, given string) string {
	given = strings.ReplaceAll(given, "\x00", "")
	rest, isMention := strings.CutPrefix(given, "@")
	if !isMention || r.isThere(paths.Join(dir, given)) {
		return given
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(rest, `\`, "/"), "/")
	if first != "" && r.isThere(paths.Join(dir, "@"+first)) {
		return given
	}
	return strings.TrimLeft(rest, `/\`)
}

// decodePath decodes percent escapes, and takes ".." by its spelling and not by links.
func decodePath(p string) string {
	p = paths.Clean(p)
	decoded, err := url.PathUnescape(p)
	if err != nil {
		return p
	}
	return paths.Clean(decoded)
}

// isThere reports a path that leads to something. A broken link does not.
func (r *reader) isThere(p string) bool {
	_, err := r.system.Files.Stat(paths.Clean(p))
	return err == nil
}

// withOtherFiles adds the paths that lead to files which the list lacks. An edit
// that was noted twice for one file would be applied twice.
func (r *reader) withOtherFiles(list, others []string) []string {
	seen := map[string]bool{}
	var all []string
	for i, p := range slices.Concat(list, others) {
		if !r.facts.spendOnPath(p) {
			return list
		}
		key := r.facts.fileKey(p)
		if i < len(list) || !seen[key] {
			all = append(all, p)
		}
		seen[key] = true
	}
	return all
}

// findByEnding returns the files that a relative path which does not exist may be
// taken for. Gemini CLI looks at fewer, and goes on only if it finds one. Which
// it looks at depends on its settings, so all of them count.
func (r *reader) findByEnding(given string) (found []string) {
	if paths.IsAbs(given) && !unknown.In(given) {
		return nil
	}
	walker := tree.NewWalker(r.system, r.facts.Effort)
	for _, dir := range r.dirs {
		ending := r.withoutStrayMarks(dir, given)
		if r.isThere(decodePath(paths.Join(dir, ending))) {
			continue
		}
		ending = strings.ReplaceAll(ending, `\`, "/")
		name := path.Base(ending)
		complete := walker.Do(tree.Walk{
			Root:   paths.Clean(r.facts.Links.Resolve(dir)),
			Enters: func(string) bool { return true },
			Wants:  func(file string) bool { return strings.HasSuffix(file, ending) && path.Base(file) == name },
			Take: func(file string) bool {
				found = append(found, file, decodePath(file))
				return true
			},
		})
		if !complete || r.system.Remote {
			doubt := "the tool may take " + safe.Quote(given) + " for any file whose path ends so, and not all could be looked at; give the whole path"
			r.facts.Doubts = append(r.facts.Doubts, doubt)
			break
		}
	}
	return found
}
