// Package resource tells which files and hosts the URI of an MCP resource stands for.
package resource

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/internal/call/system"
)

// Targets are what a request reaches.
type Targets struct {
	// Dirs are where the server may resolve a relative path.
	Dirs []string

	paths []string
	uris  []string
}

// AddURI adds a resource. A server gives a scheme of its own any meaning, so such
// a URI is a file only if that file is there.
func (t *Targets) AddURI(uri string) {
	uri = cleaned(uri)
	scheme, rest, hasScheme := strings.Cut(uri, ":")
	switch {
	case !hasScheme || strings.Contains(scheme, "/") || filepath.VolumeName(uri) != "":
		t.paths = append(t.paths, spellings(uri)...)
	case strings.EqualFold(scheme, "file"):
		t.paths = append(t.paths, filePaths(rest)...)
	case isWeb(uri):
		t.uris = append(t.uris, uri)
	default:
		candidates := slices.Concat(filePaths(rest), spellings(strings.TrimLeft(rest, "/")))
		files := slices.DeleteFunc(candidates, func(path string) bool { return !t.isFile(path) })
		t.paths = append(t.paths, files...)
		if len(files) == 0 {
			t.uris = append(t.uris, uri)
		}
	}
}

// AddArgument adds a prompt's argument if it names a file or a URI. Any other is
// only text for a template.
func (t *Targets) AddArgument(name, value string) {
	name = strings.ToLower(name)
	value = strings.TrimSpace(value)
	isFileURI := strings.HasPrefix(strings.ToLower(value), "file:/")
	isURI := strings.Contains(value, "://") && !strings.ContainsAny(value, " \t\r\n")
	isNamedAsPath := strings.HasSuffix(name, "path") || strings.HasSuffix(name, "file") || strings.HasSuffix(name, "filename")
	switch {
	case value == "" || strings.Contains(value, "\n"):
	case isFileURI || isURI:
		t.AddURI(value)
	case isNamedAsPath || t.isFile(value):
		t.paths = append(t.paths, value)
	}
}

// Paths returns the files among the targets, in each spelling that a server may read.
func (t *Targets) Paths() []string {
	return slices.Compact(slices.Sorted(slices.Values(t.paths)))
}

// Input returns the targets as the input of the tool host.ResourceRead.
func (t *Targets) Input() json.RawMessage {
	var input struct {
		URL   string   `json:"url,omitempty"`
		Paths []string `json:"paths,omitempty"`
		URIs  []string `json:"uri,omitempty"`
	}
	isOnePage := len(t.paths) == 0 && len(t.uris) == 1 && isWeb(t.uris[0])
	if isOnePage {
		input.URL = t.uris[0]
	} else {
		input.Paths = t.Paths()
		input.URIs = t.uris
	}
	data, _ := json.Marshal(input) // Strings always encode.
	return data
}

func (t *Targets) isFile(path string) bool {
	path = system.Local().ExpandHome(path)
	return slices.ContainsFunc(t.Dirs, func(dir string) bool {
		if filepath.IsAbs(path) {
			dir = ""
		}
		info, err := os.Stat(filepath.Join(dir, path))
		return err == nil && !info.IsDir()
	})
}

// cleaned drops what the URL parsers of JavaScript and Python drop.
func cleaned(uri string) string {
	uri = strings.TrimFunc(uri, func(r rune) bool { return r <= ' ' })
	return strings.Map(func(r rune) rune {
		if r == '\t' || r == '\n' || r == '\r' {
			return -1
		}
		return r
	}, uri)
}

func isWeb(uri string) bool {
	scheme, _, _ := strings.Cut(uri, ":")
	return strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")
}

// filePaths reads what follows a scheme. In file://a/b, some servers take a for a
// machine and others for a directory, so both count.
func filePaths(rest string) []string {
	rest, hasAuthority := strings.CutPrefix(rest, "//")
	authority, path, hasPath := strings.Cut(rest, "/")
	switch {
	case !hasAuthority || !hasPath || authority == "." || authority == "~":
		return spellings(rest)
	case authority == "" || strings.EqualFold(authority, "localhost"):
		return spellings("/" + path)
	}
	return slices.Concat(spellings(rest), spellings("/"+path))
}

// spellings returns a path with and without its query and fragment, and each of
// those with and without its escapes. Not every server parses a URI.
func spellings(path string) []string {
	if trimmed := strings.TrimPrefix(path, "/"); filepath.VolumeName(trimmed) != "" {
		path = trimmed
	}
	written := []string{path}
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		written = append(written, path[:end])
	}
	var all []string
	for _, spelling := range written {
		if spelling != "" {
			all = append(all, spelling, unescaped(spelling))
		}
	}
	return slices.Compact(all)
}

// unescaped keeps a percent sign that starts no escape, as Python's parser does.
func unescaped(path string) string {
	var out strings.Builder
	for {
		at := strings.IndexByte(path, '%')
		if at < 0 || at+3 > len(path) {
			return out.String() + path
		}
		decoded, err := url.PathUnescape(path[at : at+3])
		if err != nil {
			out.WriteString(path[:at+1])
			path = path[at+1:]
			continue
		}
		out.WriteString(path[:at] + decoded)
		path = path[at+3:]
	}
}
