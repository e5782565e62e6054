package program

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Tree is the files below a directory whose names match some globs.
type Tree struct {
	Dir   string
	Globs []string
}

// rewriteOperands marks the files that a formatter rewrites. Of a directory it
// takes only files in its own language, so that stays opaque, and is noted as a tree.
func rewriteOperands(c *Invocation) {
	language := strings.Fields(languageOf(c.Path[0]))
	addTree := func(dir string, globs ...string) {
		if len(globs) > 0 {
			c.Reformats = append(c.Reformats, Tree{cmp.Or(dir, "."), globs})
		}
	}
	if len(c.Operands) == 0 && slices.Contains([]string{"ruff", "eslint", "biome", "deno", "golangci-lint"}, c.Path[0]) {
		addTree(".", language...)
	}
	for i, operand := range c.Operands {
		if operand.Role != Read {
			continue
		}
		name := path.Base(operand.Value)
		isFile := len(path.Ext(name)) > 1 && path.Ext(name) != name && !strings.HasSuffix(operand.Value, "/")
		c.Operands[i].Role = Opaque
		if isFile {
			c.Operands[i].Role = Write
		} else {
			addTree(strings.TrimSuffix(operand.Value, "..."), language...)
		}
		if start, _, isGlob := strings.Cut(operand.Value, "*"); isGlob && isFile { // It expands that itself.
			addTree(path.Dir(start+"x"), name)
		}
	}
}

// languageOf returns the globs of a formatter's files. Those of data, such as lock files, are nearly always set apart.
func languageOf(formatter string) string {
	const scripts = "*.js *.jsx *.mjs *.cjs *.ts *.tsx *.mts *.cts"
	switch formatter {
	case "prettier":
		return scripts + " *.vue *.css *.scss *.less *.html *.md"
	case "eslint", "biome", "deno":
		return scripts
	case "black", "ruff", "isort":
		return "*.py *.pyi"
	case "gofmt", "gofumpt", "goimports", "golangci-lint", "go":
		return "*.go"
	case "shfmt":
		return "*.sh *.bash"
	}
	return ""
}

func rewritesWhenFixing(c *Invocation) {
	if c.Has("--write", "--fix") {
		rewriteOperands(c)
	}
}

func rewritesUnlessChecking(c *Invocation) {
	if !c.Has("--check", "--diff") {
		rewriteOperands(c)
	}
}
