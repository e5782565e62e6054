package repo

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/base/effort"
)

func (s scratch) selects(takes Selection, name string) bool {
	takes.Dir = s.dir
	return s.repo().FirstSelected(takes, s.dir+"/"+name, new(effort.Meter), func(string) bool { return true }) != ""
}

func TestSelectionAgreesWithADryRunOfGitClean(t *testing.T) {
	s := newScratch(t)
	s.write(".gitignore", "*.log\nbuild/\n")
	s.write("src/a", "")
	s.write("src/kept.log", "")
	s.git("add", "--force", ".")
	s.git("init", "nested")
	files := strings.Fields("new a.log src/a src/kept.log src/new src/a.log loose/new loose/a.log build/a src/build/a nested/a")
	for _, name := range files {
		s.write(name, "")
	}
	for options, takes := range map[string]Selection{
		"":             {Untracked: true, SparesDirs: true},
		".":            {Untracked: true},
		"-d":           {Untracked: true},
		"-x":           {Untracked: true, Ignored: true, SparesDirs: true},
		"-dx":          {Untracked: true, Ignored: true},
		"-dX":          {Ignored: true},
		"-d -e loose":  {Untracked: true, Excludes: []string{"loose"}},
		"-dx -e a.log": {Untracked: true, Ignored: true, Excludes: []string{"a.log"}},
		"-dX -e new":   {Ignored: true, Excludes: []string{"new"}},
		"-X":           {Ignored: true, SparesDirs: true},
	} {
		listed := strings.Fields(s.git(append([]string{"clean", "--dry-run"}, strings.Fields(options)...)...))
		for _, name := range files {
			goes := slices.ContainsFunc(listed, func(word string) bool {
				return word == name || strings.HasSuffix(word, "/") && strings.HasPrefix(name, word)
			})
			assert.Equal(t, goes, s.selects(takes, name), "%s: %s", options, name)
		}
	}
}

func TestAFileIsModifiedOnlyIfItsContentIs(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		s := newScratch(t, "--object-format="+format)
		s.fill(2)
		s.write("m", "n")
		for _, name := range []string{"a", "m"} {
			require.NoError(t, os.Chtimes(s.dir+"/"+name, time.Time{}, time.Unix(1, 0)))
			assert.Equal(t, name == "m", s.selects(Selection{Modified: true}, name), format)
		}
	}
}
