package call

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
)

// dirKeys are the keys under which a shell tool is given its directory.
var dirKeys = []string{"cwd", "working_directory", "dir_path", "workdir"}

// fits reports whether an input has a tool's shape. A tool is known by its name
// and its shape together.
func fits(tool host.Tool, input strictjson.Members) bool {
	if tool.Subject != "" && !isString(input.Get(tool.Subject)) {
		return false
	}
	if tool.Generic && !hasOnlyKeys(input, tool.Keys) {
		return false
	}
	switch tool.Does {
	case host.RunShell, host.RunPowerShell:
		return !slices.ContainsFunc(dirKeys, func(key string) bool { return !isOptionalString(input.Get(key)) })
	case host.WriteFile, host.MoveFile:
		return isString(input.Get(tool.Content))
	case host.EditCell:
		return isOptionalString(input.Get(tool.Content))
	case host.EditFile:
		edits, listed := editsOf(tool, input)
		return listed && !slices.ContainsFunc(edits, func(edit strictjson.Members) bool {
			return !isString(edit.Get(tool.Old)) || !isString(edit.Get(tool.New))
		})
	case host.Fetch:
		return isOptionalString(input.Get("url"))
	case host.SearchWeb:
		return isOptionalString(input.Get("query"))
	case host.Bookkeep, host.Report:
		return !input.Get("command").Exists()
	}
	return true
}

func hasOnlyKeys(input strictjson.Members, keys []string) bool {
	for _, member := range input {
		if !slices.Contains(keys, member.Key) {
			return false
		}
	}
	return true
}

func isString(value gjson.Result) bool { return value.Type == gjson.String }

func isOptionalString(value gjson.Result) bool { return isString(value) || value.Type == gjson.Null }

// editsOf returns the objects that each hold one edit.
func editsOf(tool host.Tool, input strictjson.Members) (edits []strictjson.Members, listed bool) {
	if tool.Edits == "" {
		return []strictjson.Members{input}, true
	}
	list := input.Get(tool.Edits)
	for _, item := range list.Array() {
		edits = append(edits, strictjson.MembersOf(item))
	}
	return edits, list.IsArray()
}

// input is a known tool's, and notes the keys that were read.
type input struct {
	members strictjson.Members
	taken   []string
}

func (in *input) take(key string) gjson.Result {
	in.taken = append(in.taken, key)
	return in.members.Get(key)
}

// strings returns the values of some keys, each of which may hold a list.
func (in *input) strings(keys ...string) (values []string) {
	for _, key := range keys {
		for _, value := range in.take(key).Array() {
			values = append(values, value.String())
		}
	}
	return values
}

func (r *reader) readKnownTool(tool host.Tool, members strictjson.Members) {
	f := r.facts
	f.Tool.Class = tool.Does.Class()
	in := &input{members: members}
	if f.Tool.Class == host.Bookkeeping {
		if tool.Does == host.Report {
			f.Report = in.take(tool.Content).String() // Any other JSON is read as written.
		}
		return
	}
	switch f.Tool.Class {
	case host.Terminal:
		r.readTerminal(tool, in)
	case host.Editor:
		r.readEditor(tool, in)
	case host.Browser:
		r.readBrowser(tool, in)
	}
	f.Texts = append(f.Texts, f.Tool.Name)
	for _, member := range members {
		if !slices.Contains(in.taken, member.Key) {
			r.readStrings(member.Value.Raw, member.Key, isDataKey(tool, member.Key))
		}
	}
}

// isDataKey reports text that is for a person or a model, and that nothing runs.
// What a subagent makes of its prompt is checked call by call.
func isDataKey(tool host.Tool, key string) bool {
	urlsAreInProse := tool.Does == host.Fetch && tool.Subject == ""
	return !urlsAreInProse && (tool.Does == host.StartSubagent || key == "description" || key == "instruction" || key == "prompt")
}

func (r *reader) readTerminal(tool host.Tool, in *input) {
	source, dirs := in.take(tool.Subject).Str, r.dirs
	if given := cmp.Or(in.strings(dirKeys...)...); given != "" {
		dirs = r.toolPaths(given)
	}
	if tool.Does == host.RunPowerShell {
		r.readPowerShell(source, dirs)
		return
	}
	if err := r.readScript(source, dirs); err != nil {
		r.facts.Doubts = append(r.facts.Doubts, "the command does not parse: "+safe.Excerpt(err.Error(), 120))
		r.addUnparsed(source)
	}
}

func (r *reader) readBrowser(tool host.Tool, in *input) {
	if tool.Does == host.SearchWeb {
		in.take("query")
		return
	}
	if address := in.take("url").Str; address != "" {
		r.facts.Texts = append(r.facts.Texts, address)
		r.addAddress(address, false)
		r.readFileURL(address)
	}
}

// readFileURL counts the fetch of a file: URL as a read of that file.
func (r *reader) readFileURL(address string) {
	scheme, rest, hasScheme := cutScheme(withoutBreaks(address))
	if !hasScheme || scheme != "file" {
		return
	}
	if authority, isNamed := strings.CutPrefix(rest, "//"); isNamed {
		rest = authority[max(0, strings.IndexByte(authority, '/')):]
	}
	rest = rest[:strings.IndexAny(rest+"#", "?#")]
	if decoded, err := url.PathUnescape(rest); err == nil {
		rest = decoded
	}
	for _, path := range r.toolPaths(rest) {
		r.addRead(Files{Path: path})
	}
}

func (r *reader) readEditor(tool host.Tool, in *input) {
	switch tool.Does {
	case host.ApplyPatch:
		for _, dir := range r.dirs {
			r.readEnvelope(in.take(tool.Subject).Str, dir)
		}
		return
	case host.ReadFiles, host.SearchFiles, host.ListFiles:
		r.readSearch(tool, in)
		return
	}
	subject := in.take(tool.Subject).Str
	r.facts.Paths = append(r.facts.Paths, strings.ReplaceAll(subject, `\`, "/"))
	change := Change{}
	switch tool.Does {
	case host.ReadFile:
		for _, path := range r.pathsFor(tool, subject) {
			r.addRead(Files{Path: path})
		}
		return
	case host.MoveFile:
		r.readMove(subject, in.take(tool.Content).Str)
		return
	case host.WriteFile:
		change = Change{Kind: Write, Content: in.take(tool.Content).Str}
	case host.EditCell:
		change = Change{Kind: Cell, Content: in.take(tool.Content).Str}
	case host.EditFile:
		change = Change{Kind: Edit, Edits: readEdits(tool, in)}
	case host.DeleteFile:
		change = Change{Kind: Delete}
	case host.MakeDir:
		change = Change{Kind: Touch}
	}
	targets := r.pathsFor(tool, subject)
	// With no old text, the tool makes a new file and looks for none.
	if tool.FindsByEnding && in.members.Get(tool.Old).Str != "" {
		targets = r.withOtherFiles(targets, r.findByEnding(subject))
	}
	for _, path := range targets {
		change.Path = path
		r.addChange(change)
	}
}

func readEdits(tool host.Tool, in *input) (edits []Replacement) {
	in.taken = append(in.taken, tool.Edits, tool.Old, tool.New)
	objects, _ := editsOf(tool, in.members)
	for _, edit := range objects {
		all := edit.Get("replace_all").Bool() || edit.Get("replaceAll").Bool() || edit.Get("allow_multiple").Bool()
		edits = append(edits, Replacement{Old: edit.Get(tool.Old).Str, New: edit.Get(tool.New).Str, All: all, reindents: tool.Reindents})
	}
	return edits
}

func (r *reader) readMove(source, destination string) {
	r.facts.Paths = append(r.facts.Paths, destination)
	for _, dir := range r.dirs {
		from := paths.Join(dir, r.system.ExpandHome(source))
		to := paths.Join(dir, r.system.ExpandHome(destination))
		r.transfer(from, to, program.Copy{Move: true}, use{})
	}
}

// readSearch reads the tools that take several files, or search or list a tree.
func (r *reader) readSearch(tool host.Tool, in *input) {
	in.take("pattern")
	// Gemini's exclude_pattern leaves out lines, not files, so it spares none.
	in.taken = append(in.taken, "exclude_pattern", "excludePatterns")
	var filter program.Filter
	if excluded := in.strings("exclude"); slices.Contains(tool.Keys, "exclude") {
		filter.Exclude = excluded
	}
	roots := in.strings("path", "paths", "dir_path", "file_path")
	includes := in.strings("include")
	r.facts.Paths = slices.Concat(r.facts.Paths, roots, includes)
	if tool.Does == host.ReadFiles {
		roots, includes = append(roots, includes...), nil
	}
	for _, glob := range append(includes, in.strings("glob", "include_pattern")...) {
		if excluded, negated := strings.CutPrefix(glob, "!"); negated {
			filter.Exclude = append(filter.Exclude, excluded)
		} else if glob != "" {
			filter.Include = append(filter.Include, glob)
		}
	}
	if tool.Does == host.ListFiles {
		return
	}
	if tool.Does == host.SearchFiles {
		// The hosts search with ripgrep, in hidden files too. A glob overrides what git ignores.
		filter.SkipsIgnored = len(filter.Include) == 0 && !in.members.Get("no_ignore").Bool()
		if len(filter.Include) == 0 && slices.Contains(tool.Keys, "type") {
			filter.Include = strings.Fields(program.RipgrepTypeGlobs(in.take("type").Str))
		}
		if len(roots) == 0 {
			roots = []string{"."}
		}
	}
	for _, root := range roots {
		if r.facts.Effort.IsEmpty() {
			return
		}
		if tool.Does == host.ReadFiles && !r.system.Exists(paths.Join(r.dirs[0], root)) {
			root = paths.JoinVague(".", r.system.ExpandHome(root))
		}
		for _, path := range r.pathsFor(tool, root) {
			r.addRead(Files{Path: path, Tree: true, Filter: filter})
		}
	}
}

// toolPaths returns what a file tool's path may mean.
func (r *reader) toolPaths(given string) []string {
	if !r.facts.Effort.SpendEach(len(r.dirs), stepsForCode+stepsForByte*len(given)) {
		return []string{unknown.Mark}
	}
	spellings := []string{r.system.ExpandHome(given)}
	if strings.Contains(given, `\`) { // The tool may be on Windows.
		spellings = append(spellings, strings.ReplaceAll(spellings[0], `\`, "/"))
	}
	var all []string
	for _, spelling := range spellings {
		for _, dir := range r.dirs {
			if path := paths.Join(dir, cmp.Or(spelling, unknown.Mark)); !slices.Contains(all, path) {
				all = append(all, path)
			}
		}
	}
	return all
}
