package paths

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
)

func linkTo(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

var machine = system.Of(fstest.MapFS{
	"p/a.go": {}, "p/b.go": {}, "p/.env": {}, "p/sub/deep/c.go": {},
	"p/up": linkTo("sub/deep"), "p/dangling": linkTo("/else/new"), "p/loop": linkTo("loop"),
}, nil)

func marked(path string) string { return strings.ReplaceAll(path, "…", unknown.Mark) }

func TestSpellings(t *testing.T) {
	for path, want := range map[string]string{
		"/p/./a.go": "/p/a.go", "/p/up/c.go": "/p/up/c.go /p/sub/deep/c.go", "/p/dangling": "/p/dangling /else/new", "/p/loop": "/p/loop",
		"/p/up/../../a.go": "/a.go /p/a.go", "/p/gone/../up": "/p/up /p/sub/deep", "/../p": "/p", "/p/cafe\u0301": "/p/café",
		"/p/up/….go": "/p/up/….go /p/sub/deep/….go", "/p/sub/…/../x": "…/x", "C:/a/../b": "C:/b",
	} {
		assert.Equal(t, marked(want), strings.Join(NewResolver(machine).Spellings(marked(path)), " "), path)
	}
}

func TestJoin(t *testing.T) {
	for path, want := range map[string]string{"a/../b": "/p/a/../b", "/a": "/a", `C:\a\b`: "C:/a/b", "…/a": "…/a", "a:b": "/p/a:b"} {
		assert.Equal(t, marked(want), Join("/p", marked(path)))
	}
}

func TestExpandIsAsTheShells(t *testing.T) {
	for word, want := range map[string]string{
		"*.go": "/p/a.go /p/b.go", "[!a].go": "/p/b.go", "*nv": "/p/*nv", ".e*": "/p/.env", "s*/*/c.go": "/p/sub/deep/c.go", "/p/a.g?": "/p/a.go",
		"**/*.go": "/p/….go", "…/*.go": "…/….go", "[": "/p/[",
	} {
		assert.Equal(t, marked(want), strings.Join(NewExpander(machine).Expand("/p", marked(word)), " "), word)
	}
	assert.Equal(t, []string{marked("/p/….go")}, NewExpander(system.Elsewhere()).Expand("/p", "*.go"))
}

func TestGlobs(t *testing.T) {
	globs := NewGlobs(NewResolver(machine), []string{"/p", "/tree[1]"}, []string{"up", "cafe\u0301/*.go", "!**/*_test.go"})
	for path, want := range map[string]bool{
		"/p/up/x": true, "/p/sub/deep/x": true, "/tree[1]/up/a/b": true, "/p/café/a.go": true, "/p/…": true, "/p/café/….go": true,
		"/p/upper": false, "/tree1/up/a": false, "/p/up/a_test.go": false, "/p/café/….md": false, "/q/…": false,
	} {
		assert.Equal(t, want, globs.Match(marked(path)), path)
	}
}
