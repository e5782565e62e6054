package tree

import (
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
)

var files = fstest.MapFS{
	"shop/.git/HEAD":    {},
	"shop/.gitignore":   {Data: []byte("dist/\n*.log\n")},
	"shop/.env":         {},
	"shop/a.go":         {},
	"shop/dist/a.js":    {},
	"shop/src/b.go":     {},
	"shop/src/test.log": {},
}

func always(string) bool { return true }

// taken completes a walk, and returns the files that it takes.
func taken(walker *Walker, walk Walk) (names string, complete bool) {
	var list []string
	if walk.Enters == nil {
		walk.Enters = always
	}
	walk.Wants = always
	walk.Take = func(file string) bool {
		list = append(list, strings.TrimPrefix(file, "/shop/"))
		return true
	}
	complete = walker.Do(walk)
	return strings.Join(list, " "), complete
}

func TestFilters(t *testing.T) {
	for _, test := range []struct {
		root   string
		filter program.Filter
		want   string
	}{
		{"/shop", program.Filter{}, ".env .git .gitignore a.go dist/a.js src/b.go src/test.log"},
		{"/shop", program.Filter{SkipsIgnored: true}, ".env .gitignore a.go src/b.go"},
		{"/shop/src", program.Filter{SkipsIgnored: true}, "src/b.go"},
		{"/shop", program.Filter{SkipsHidden: true, Shallow: true}, "a.go"},
		{"/shop", program.Filter{SkipsHidden: true, Include: []string{".env"}}, ".env"},
		{"/shop", program.Filter{Include: []string{"*.go"}}, "a.go src/b.go"},
		{"/shop", program.Filter{Include: []string{"src/*.go"}}, "src/b.go"},
		{"/shop/src", program.Filter{Include: []string{unknown.Mark}}, "src/b.go src/test.log"},
		{"/shop", program.Filter{Exclude: []string{".*", "src/", "a.go/", unknown.Mark}}, "a.go dist/a.js"},
		{"/shop", program.Filter{OnlyTracked: true}, ""},
		{"/missing", program.Filter{}, ""},
	} {
		names, complete := taken(NewWalker(system.Of(files, nil), &effort.Meter{}), Walk{Root: test.root, Filter: test.filter})
		assert.Equal(t, test.want, names, "%+v", test)
		assert.True(t, complete)
	}
}

func TestCallerSteersTheWalk(t *testing.T) {
	walker := NewWalker(system.Of(files, nil), &effort.Meter{})
	names, _ := taken(walker, Walk{Root: "/shop", Enters: func(dir string) bool { return dir == "/shop/dist" }})
	assert.Equal(t, ".env .git .gitignore a.go dist/a.js", names)

	count := 0
	takeOne := func(string) bool {
		count++
		return false
	}
	assert.True(t, walker.Do(Walk{Root: "/shop", Enters: always, Wants: always, Take: takeOne}))
	assert.Equal(t, 1, count)
}

func TestTooManyEntries(t *testing.T) {
	many := fstest.MapFS{"shop/z/last": {}}
	for i := range MaxEntries {
		many["shop/"+strconv.Itoa(i)] = &fstest.MapFile{}
	}
	_, complete := taken(NewWalker(system.Of(many, nil), &effort.Meter{}), Walk{Root: "/shop"})
	assert.False(t, complete)
}

func TestEachSearchHasItsOwnBound(t *testing.T) {
	walker := NewWalker(system.Of(files, nil), &effort.Meter{})
	walker.visits = maxVisits
	_, complete := taken(walker, Walk{Root: "/shop"})
	assert.False(t, complete)
	walker.StartSearch()
	_, complete = taken(walker, Walk{Root: "/shop"})
	assert.True(t, complete)
}
