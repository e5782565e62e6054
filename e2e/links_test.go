package e2e

import (
	"bytes"
	"cmp"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// TestDocsLinksResolve follows every relative link in the repository's Markdown, to its file and
// heading. scripts/check-install sets EMPLOYEE_TEST_LINKS to do the same in an unpacked archive.
func TestDocsLinksResolve(t *testing.T) {
	root := cmp.Or(os.Getenv("EMPLOYEE_TEST_LINKS"), "..")
	pages := markdownBelow(t, root)
	require.Contains(t, pages, filepath.Join(root, "README.md"))
	for path, page := range pages {
		for _, link := range page.links {
			target := path
			if link.Path != "" {
				target = filepath.Join(filepath.Dir(path), link.Path)
			}
			inside, err := filepath.Rel(root, target)
			require.NoError(t, err)
			assert.True(t, filepath.IsLocal(inside), "%s links to %s, which is outside %s", path, link, root)
			_, err = os.Stat(target)
			assert.NoError(t, err, "%s links to %s", path, link)
			if link.Fragment != "" {
				assert.Contains(t, pages[target].anchors, link.Fragment, "%s links to %s", path, link)
			}
		}
	}
}

func TestDocsAreAllInTheREADME(t *testing.T) {
	var linked []string
	for _, link := range readMarkdown(t, "../README.md").links {
		linked = append(linked, filepath.Join("..", link.Path))
	}
	for path := range markdownBelow(t, "../docs") {
		assert.Contains(t, linked, path)
	}
}

// markdownPage has a page's relative links, and the anchors of its headings.
type markdownPage struct {
	links   []*url.URL
	anchors []string
}

func markdownBelow(t *testing.T, root string) map[string]markdownPage {
	t.Helper()
	notOurs := []string{".git", ".venv", "dist", "node_modules", "testdata"}
	pages := map[string]markdownPage{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(notOurs, entry.Name()):
			return filepath.SkipDir
		case filepath.Ext(path) == ".md":
			pages[path] = readMarkdown(t, path)
		}
		return nil
	})
	require.NoError(t, err)
	return pages
}

func readMarkdown(t *testing.T, path string) markdownPage {
	t.Helper()
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	var page markdownPage
	addLink := func(destination []byte) {
		link, err := url.Parse(string(destination))
		require.NoError(t, err, path)
		if !link.IsAbs() {
			page.links = append(page.links, link)
		}
	}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			addLink(node.Destination)
		case *ast.Image:
			addLink(node.Destination)
		case *ast.Heading:
			page.anchors = append(page.anchors, anchorOf(node.Lines().Value(source)))
		}
		return ast.WalkContinue, nil
	})
	require.NoError(t, err)
	return page
}

// anchorOf names a heading as GitHub does.
func anchorOf(heading []byte) string {
	words := notInAnchor.ReplaceAll(bytes.ToLower(heading), nil)
	return strings.ReplaceAll(string(words), " ", "-")
}
