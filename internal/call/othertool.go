package call

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/host"
)

// readOtherTool reads a tool that we do not know. Any of its strings may be code.
func (r *reader) readOtherTool(input string, members strictjson.Members) {
	r.readPossibleCommand(members)
	r.readStrings(input, "", false)
	name := r.facts.Tool.Bare
	deletes := soundsLike(name, "delete", "remove", "move", "rename")
	writes := deletes || soundsLike(name, "write", "edit", "replace", "append", "patch", "create", "update", "save", "copy")
	reads := host.ReadsResource(name) || soundsLike(name, "read", "view", "open", "cat", "get", "upload", "copy", "attach", "grep")
	if isToldToView(members) {
		reads = true
		writes = deletes || writes && !soundsLike(name, "edit") // An editor that is given no text changes nothing.
	}
	uploads := host.OwnTool(r.facts.Tool.Name).Uploads
	for s := range strictjson.Scalars(input) {
		switch {
		case s.IsKey || s.IsNumber || s.Text == "":
		case slices.Contains(uploads, s.Key):
			for _, path := range r.toolPaths(s.Text) {
				r.addRead(Files{Path: path})
			}
		case isEnvelope(s.Text):
			r.readEnvelope(s.Text, r.dirs[0])
		case isAddressKey(s.Key):
			r.readFileURL(s.Text)
		case plainKey(s.Key) == "downloadpath":
			for _, path := range r.toolPaths(s.Text) {
				r.addChange(Change{Path: path, Kind: Opaque})
			}
		case isPathKey(s.Key):
			for _, path := range r.toolPaths(s.Text) {
				if reads {
					r.addRead(Files{Path: path})
				}
				if writes {
					r.addChange(Change{Path: path, Kind: Opaque})
				}
				if deletes {
					r.addChange(Change{Path: path, Kind: Delete})
				}
			}
		}
	}
}

// isToldToView reports a tool that does several things, and is asked only to show a file.
func isToldToView(input strictjson.Members) bool {
	verb := valueUnder(input, "command", "action", "operation").Str
	return (verb == "view" || verb == "read") && hasOnlyKeys(input, []string{"command", "action", "operation", "path", "view_range"})
}

// readStrings reads every string of some JSON, which stands under a key or is
// the whole input. The values are one text after the tool's name, so that a
// tool "delete" with the argument "customer data" says both.
func (r *reader) readStrings(json, key string, isData bool) {
	f := r.facts
	var values []string
	if key == "" {
		values = []string{f.Tool.Name}
	}
	keys := map[string]bool{}
	for s := range strictjson.Scalars(json) {
		if s.IsKey && !keys[s.Text] {
			keys[s.Text] = true
			f.Texts = append(f.Texts, s.Text)
		}
		if s.IsKey || s.IsNumber || s.Text == "" {
			continue
		}
		values = append(values, s.Text)
		under := cmp.Or(s.Key, key)
		isFile := isEncoded(s.Text) && !isAddressKey(under)
		if isData || isFile {
			continue
		}
		if isMessageKey(under) { // It is searched for acts, but a URL in it is only mentioned.
			f.Code = append(f.Code, Code{Text: s.Text, Role: program.Opaque, Key: under})
			continue
		}
		r.addCode(Code{Text: s.Text, Role: program.Opaque, Key: under})
		if isAddressKey(under) && looksLikeAddress(s.Text) {
			r.addAddress(s.Text, false)
		}
	}
	if len(values) > 0 {
		f.Texts = append(f.Texts, strings.Join(values, "\n"))
	}
}

// isEncoded reports a file in base 64. It is too long for a path, and has no space or mark that code would need.
func isEncoded(text string) bool {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
	if len(text) <= paths.MaxLength {
		return false
	}
	if kind, data, found := strings.Cut(text[:100], ";base64,"); found && dataKind().MatchString(kind) {
		text = text[100-len(data):]
	}
	return strings.Trim(text, alphabet) == ""
}

var dataKind = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^data:[a-z]+/[a-z0-9.+-]+$`) })

func plainKey(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "")) }

func isAddressKey(key string) bool {
	return slices.Contains([]string{"url", "urls", "uri", "host", "hostname"}, plainKey(key))
}

// isMessageKey reports the keys of the text of a commit, an issue or a pull request.
func isMessageKey(key string) bool {
	return slices.Contains([]string{"title", "body", "description", "commitmessage", "committitle"}, plainKey(key))
}

func isPathKey(key string) bool {
	switch plainKey(key) {
	case "path", "paths", "file", "files", "filepath", "filename", "targetfile", "relativepath", "directory", "dirpath",
		"destination", "dest", "destinationpath", "newpath", "oldpath", "absolutepath":
		return true
	}
	return false
}

func soundsLike(name string, verbs ...string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(verbs, func(verb string) bool { return strings.Contains(name, verb) })
}
