package call

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/unknown"
)

// HasDir tells the shell reader of a directory that is there, or that the call has made.
func (r *reader) HasDir(path string) bool {
	if last := r.facts.lastChangeTo(path); last > 0 {
		maker := r.facts.Changes[last-1].Command
		return maker != nil && maker.Program() == "mkdir"
	}
	return path == r.tempPath() || r.system.IsDir(path)
}

// tempPath stands for what mktemp makes.
func (r *reader) tempPath() string { return r.system.TempDir() + "/tmp.XXXXXXXXXX" }

// ReadFile takes a redirection from a file, for the shell reader.
func (r *reader) ReadFile(place shell.Place, word string) *shell.Stream {
	stream := shell.Unknown()
	if r.addSocket(word) {
		return stream
	}
	if word == "/dev/null" {
		return &shell.Stream{}
	}
	r.readFiles(place, word, Files{})
	r.fillFromFiles(stream, place, []string{word})
	return stream
}

// WriteFile takes a redirection to a file, for the shell reader.
func (r *reader) WriteFile(place shell.Place, word string, content *shell.Stream, appends bool) {
	if !r.addSocket(word) {
		r.save(place, word, content, appends, use{unsure: r.parent != nil && r.parent.Unsure})
	}
}

// addSocket reports one of Bash's paths that open a connection, and notes its host.
func (r *reader) addSocket(word string) bool {
	for _, prefix := range [...]string{"/dev/tcp/", "/dev/udp/"} {
		if address, found := strings.CutPrefix(word, prefix); found {
			r.addHost(address, false)
			return true
		}
	}
	return false
}

// save notes content that goes into a file. Content with unknown parts is
// judged as far as it is known, and is opaque too.
func (r *reader) save(place shell.Place, word string, content *shell.Stream, appends bool, u use) {
	if content == nil {
		content = shell.Unknown()
	}
	if !r.facts.spendOnText(content.Text) || !r.facts.Effort.Spend(len(content.Spans)) {
		return
	}
	if !unknown.In(word) && !isStream(word) {
		r.shell.Omit(content.Spans...)
	}
	if len(content.Files) == 1 && !appends {
		r.changeFiles(place, word, Change{Kind: Copy, From: content.Files[0], Stream: content}, u)
		return
	}
	if !unknown.Whole(content.Text) {
		change := Change{Kind: Write, Content: strings.ReplaceAll(content.Text, unknown.Mark, "_"), Stream: content}
		if appends {
			change.Kind = Append
		}
		r.changeFiles(place, word, change, u)
	}
	if unknown.In(content.Text) {
		r.changeFiles(place, word, Change{Kind: Opaque, Stream: content}, u)
	}
}

func (r *reader) changeFiles(place shell.Place, word string, change Change, u use) {
	if change.Kind == Delete {
		r.noteIfElsewhere(place, word, FarDelete)
	} else {
		r.noteIfElsewhere(place, word, FarWrite)
	}
	change.Command, change.Unsure = u.command, u.unsure
	for _, path := range r.pathsOf(place, word) {
		change.Path = path
		r.addChange(change)
	}
}

func (r *reader) addChange(change Change) {
	if !r.facts.spendOnPath(change.Path) {
		return
	}
	if _, listed := r.facts.listings[change.Path]; listed {
		change.Unsure = true // A filter on the way may have left it out.
	}
	if unknown.In(change.Path) {
		r.stale = true
	}
	r.facts.addChange(change)
	if target, linked := r.throughLinks(change.Path); linked && change.Kind != Delete {
		change.Path = target
		r.facts.addChange(change)
	}
}

func (r *reader) readFiles(place shell.Place, word string, files Files) {
	r.noteIfElsewhere(place, word, FarRead)
	for _, path := range r.pathsOf(place, word) {
		files.Path = path
		r.addRead(files)
	}
}

func (r *reader) addRead(files Files) {
	if !r.facts.spendOnPath(files.Path) {
		return
	}
	if filter, listed := r.facts.listings[files.Path]; listed && unknown.In(files.Path) {
		// What both filters include is not worked out: the listing's is enough to bound it.
		filter.Exclude = slices.Concat(filter.Exclude, files.Filter.Exclude)
		files.Filter = filter
	}
	r.facts.Reads = append(r.facts.Reads, files)
	if target, linked := r.throughLinks(files.Path); linked {
		files.Path = target
		r.facts.Reads = append(r.facts.Reads, files)
	}
}

// throughLinks returns where a path leads by a link that the call itself has made.
func (r *reader) throughLinks(path string) (target string, linked bool) {
	if len(r.links) == 0 {
		return "", false
	}
	path = paths.Clean(path)
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '/') {
		target, linked = r.links[path[:end]]
		if linked {
			return target + path[end:], true
		}
	}
	return "", false
}

// stage notes a git pathspec, in which a wildcard crosses directories.
func (r *reader) stage(cmd *Command, pathspec string) {
	if cmd.Remote || isExclusion(pathspec) {
		return
	}
	filter := cmd.stagingFilter()
	fromTop := strings.HasPrefix(pathspec, ":/") || strings.HasPrefix(pathspec, ":(top")
	for _, dir := range cmd.Dirs {
		if fromTop {
			dir = r.topOf(dir)
		}
		path := paths.JoinVague(dir, withoutMagic(pathspec))
		if !r.facts.spendOnPath(path) {
			return
		}
		r.facts.Staged = append(r.facts.Staged, Files{Path: path, Tree: true, Filter: filter, Unsure: cmd.Unsure})
	}
}

// topOf returns the top of the work tree that a directory is in, or else the directory.
func (r *reader) topOf(dir string) string {
	if found := repo.Find(r.system, dir); found != nil {
		return found.Root
	}
	return dir
}

// stagingFilter adds the pathspecs that exclude to the command's filter, once for all the others.
func (c *Command) stagingFilter() program.Filter {
	if c.staging == nil {
		c.staging = new(c.Filter)
		c.staging.Exclude = slices.Clip(c.staging.Exclude)
		for _, operand := range c.Operands {
			if isExclusion(operand.Value) {
				c.staging.Exclude = append(c.staging.Exclude, withoutMagic(operand.Value))
			}
		}
	}
	return *c.staging
}

func isExclusion(pathspec string) bool {
	return strings.HasPrefix(pathspec, ":!") || strings.HasPrefix(pathspec, ":^") || strings.HasPrefix(pathspec, ":(exclude")
}

func withoutMagic(pathspec string) string {
	if rest, long := strings.CutPrefix(pathspec, ":("); long {
		_, rest, _ = strings.Cut(rest, ")")
		return rest
	}
	if rest, short := strings.CutPrefix(pathspec, ":"); short {
		return strings.TrimLeft(rest, "/!^:")
	}
	return pathspec
}
