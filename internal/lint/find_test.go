package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/lint"
)

// found returns the contracts under some paths, on which Find and the command must agree.
func found(t *testing.T, args ...string) []string {
	t.Helper()
	paths, err := lint.Find(args)
	require.NoError(t, err)
	var linted []string
	for _, file := range runJSON(t, "", args...) {
		linted = append(linted, file.File)
	}
	assert.Equal(t, paths, linted)
	for i, path := range paths {
		paths[i] = filepath.ToSlash(path)
	}
	return paths
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("links cannot be made here:", err)
	}
}

const fence = "```"

func TestADirectoryIsSearchedByNameAndByContent(t *testing.T) {
	fenced := "# Clerk\n\n" + fence + "yaml\n" + valid + fence + "\n"
	inDirWith(t, map[string]string{
		"a/EMPLOYEE.md":              "not a contract, but named as one",
		"a/clerk.employee.md":        "",
		"b/broken.yml":               "lifecycle: [",
		"b/clerk.json":               `{"lifecycle": {"status": "active"}}`,
		"b/clerk.yaml":               valid,
		"b/fenced.md":                fenced,
		"c/README.md":                valid,
		"README.md":                  fenced,
		"clerk.txt":                  valid,
		"guide.md":                   "Write this:\n\n" + fence + "yaml\n" + valid + fence + "\n",
		"package.json":               `{"scripts": {"lifecycle": "true"}}`,
		".git/employee.md":           valid,
		"node_modules/x/employee.md": valid,
	})
	assert.Equal(t, []string{
		"a/EMPLOYEE.md", "a/clerk.employee.md", "b/broken.yml", "b/clerk.json", "b/clerk.yaml", "b/fenced.md", "c/README.md",
	}, found(t, "."))
	assert.Equal(t, []string{"node_modules/x/employee.md"}, found(t, "node_modules"))
}

func TestANamedFileIsAlwaysLintedAndOnlyOnce(t *testing.T) {
	inDirWith(t, map[string]string{"employee.md": valid, "notes.md": "# Notes\n"})
	absolute, err := filepath.Abs("employee.md")
	require.NoError(t, err)
	assert.Equal(t, []string{"employee.md", "notes.md"}, found(t, ".", "./employee.md", absolute, "notes.md"))
}

func TestLinks(t *testing.T) {
	inDirWith(t, map[string]string{"real/clerk.md": valid, "team/notes.md": ""})
	link(t, "../real/clerk.md", "team/clerk.md")
	link(t, "gone", "team/employee.md")
	link(t, "gone", "team/other.md")
	link(t, "..", "team/loop")
	link(t, "real", "linked")

	assert.Equal(t, []string{"team/clerk.md", "team/employee.md"}, found(t, "team"))
	assert.Equal(t, 2, run("", "team").code)
	assert.Equal(t, []string{"linked/clerk.md"}, found(t, "linked"))
}

func TestManyFilesKeepTheirOrder(t *testing.T) {
	files := map[string]string{}
	var want []string
	for i := range 50 {
		name := fmt.Sprintf("%02d.employee.md", i)
		files[name] = valid
		want = append(want, name)
	}
	inDirWith(t, files)
	assert.Equal(t, want, found(t, "."))
}

func TestALinkedDirectoryIsSearchedOnce(t *testing.T) {
	inDirWith(t, map[string]string{
		"repo/.git/HEAD": "", "repo/agents/a.md": valid, "repo/shared/b.md": valid, "repo/shared/in/c.md": valid, "store/d.md": valid,
	})
	link(t, "../shared/in", "repo/agents/inner")
	link(t, "../shared", "repo/agents/team")
	link(t, "../shared", "repo/agents/twin")
	link(t, "../shared", "repo/agents/node_modules")
	link(t, "../agents", "repo/shared/back")
	link(t, "../../store", "repo/agents/result")

	assert.Equal(t, []string{"repo/agents/a.md", "repo/agents/inner/c.md", "repo/agents/team/b.md"}, found(t, "repo/agents"))
	assert.Equal(t, []string{"repo/agents/a.md", "repo/shared/b.md", "repo/shared/in/c.md"}, found(t, "repo"))
	assert.Equal(t, []string{"repo/agents/result/d.md"}, found(t, "repo/agents/result"))

	assert.Len(t, lint.Job{Paths: []string{"repo/agents"}}.Run().Skipped, 1)
	assert.Equal(t, 0, run("", "repo/agents").code)

	outcome, err := lint.Search{}.Run("repo/agents")
	require.NoError(t, err)
	require.Len(t, outcome.Skipped, 1)
	assert.ErrorContains(t, outcome.Skipped[0], "result was not searched")

	outcome, err = lint.Search{Excluded: []string{"repo/shared", "repo/agents/inner", "repo/agents/result"}}.Run("repo/agents")
	require.NoError(t, err)
	assert.Equal(t, lint.Found{Paths: []string{filepath.FromSlash("repo/agents/a.md")}}, outcome)
}
