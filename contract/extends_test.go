package contract_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
)

const (
	agent = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"
	base  = "enforcement: {base: true}\n"
)

func extends(names string) string { return "spec: {extends: [" + names + "]}\n" }

// inDirWith makes a new directory with these files the working directory. "-> x" is a link.
func inDirWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			require.NoError(t, os.Symlink(target, path))
		} else {
			require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		}
	}
}

func layersOf(t *testing.T, loader *contract.Loader, path string) (names []string) {
	t.Helper()
	c, err := loader.Load(path)
	require.NoError(t, err)
	for _, layer := range c.Layers() {
		names = append(names, c.NameOf(layer))
	}
	return names
}

func TestASharedBaseIsReadOnceAndComesLast(t *testing.T) {
	inDirWith(t, map[string]string{
		"a.md": agent + extends("x/one.yaml, two.json"), "b.md": agent + extends("link.yaml"), "link.yaml": "-> top.yaml",
		"x/one.yaml": base + extends("../top.yaml"), "two.json": `{"enforcement":{"base":true},"spec":{"extends":["top.yaml"]}}`,
		"top.yaml": base + "lifecycle: {end_date: 2999-01-01}\nrole: {department: Sales}",
	})
	reads := 0
	loader := &contract.Loader{ReadFile: func(path string) ([]byte, error) {
		reads++
		return contract.ReadFile(path)
	}}
	assert.Equal(t, []string{"a.md", "x/one.yaml", "two.json", "top.yaml"}, layersOf(t, loader, "a.md"))
	assert.Equal(t, []string{"b.md", "top.yaml"}, layersOf(t, loader, "b.md"))
	assert.Equal(t, 5, reads)
}

func TestParentsAreFoundFromWhereAFileReallyIs(t *testing.T) {
	inDirWith(t, map[string]string{
		"employee.md": "-> real/a.md", "base.yaml": base, "real/a.md": agent + extends("base.yaml"), "real/base.yaml": base + "economy: {currency: EUR}",
		"short": "-> real/deep", "real/deep/b.md": agent + extends("../base.yaml"),
	})
	for _, path := range []string{"employee.md", "short/b.md"} {
		c, err := contract.Load(path)
		require.NoError(t, err)
		assert.Equal(t, "EUR", c.Currency(), path)
	}
}

func TestFaultsOfInheritance(t *testing.T) {
	const euros = base + "economy: {currency: EUR, budget_limit: 1}"
	for _, c := range []struct{ own, parent, want string }{
		{extends("nothing.yaml"), base, "a.md:3:18: spec.extends[0] names \"nothing.yaml\", and there is no such file"},
		{extends("company"), base, "is not the name of a file"},
		{extends("https://example.test/b.yaml"), base, "is a URL"},
		{extends("dir.yaml"), base, "is not a regular file"},
		{extends("a.md"), base, "in a cycle"},
		{extends("b.yaml"), base + extends("a.md"), "a.md:3:18: spec.extends[0] leads back to this file"},
		{extends("b.yaml"), base + extends("b.yaml"), "b.yaml:2:18: spec.extends[0] leads back to this file"},
		{extends("b.yaml"), base + "guardrails: {prohibited_action: [x y]}", "b.yaml:2:14:"},
		{extends("b.yaml"), "guardrails: {max_spend_per_task: 1}", "role is missing"},
		{extends("b.yaml") + "economy: {currency: USD}", euros, `is "USD", but b.yaml counts in "EUR"`},
		{extends("b.yaml, dollars.yaml"), euros, "has two currencies"},
		{"spec: {extends: [b.yaml], name: employee.md}", base, "spec.version is missing"},
		{"economy: {budget_limit: 1}\nenforcement: {pool: p}", base, "is read only in a base"},
		{extends("b.yaml"), "enforcement: {base: true, pool: p}", "has no size"},
		{extends("b.yaml"), "enforcement: {base: true, pool: My Pool}", "lower-case"},
		{"enforcement: {root: ~/work}", base, "must be a plain path"},
	} {
		inDirWith(t, map[string]string{"a.md": agent + c.own, "b.yaml": c.parent, "dir.yaml/x": "", "dollars.yaml": strings.Replace(euros, "EUR", "USD", 1)})
		_, err := contract.Load("a.md")
		assert.ErrorContains(t, err, c.want, c.own)
	}
}

func TestTheLimitsOfInheritance(t *testing.T) {
	files := map[string]string{"0.yaml": base, "big.yaml": base + "# " + strings.Repeat("x", contract.MaxSize-100)}
	var all []string
	for i := range 40 {
		files[fmt.Sprint(i+1, ".yaml")] = base + extends(fmt.Sprint(i, ".yaml"))
		files[fmt.Sprint("flat", i, ".yaml")] = base
		all = append(all, fmt.Sprint("flat", i, ".yaml"))
	}
	inDirWith(t, files)
	for names, want := range map[string]string{
		"7.yaml": "", "8.yaml": "generations", "40.yaml": "generations", "3.yaml, 8.yaml": "generations",
		strings.Join(all[:31], ", "): "", strings.Join(all[:32], ", "): "more than 32 files", "big.yaml": "larger than 2 MiB",
	} {
		require.NoError(t, os.WriteFile("a.md", []byte(agent+extends(names)), 0o600))
		_, err := contract.Load("a.md")
		if want == "" {
			require.NoError(t, err, names)
		} else {
			assert.ErrorContains(t, err, want, names)
		}
	}
}

func TestABaseIsFoundByASearch(t *testing.T) {
	assert.True(t, contract.Declared([]byte("enforcement:\n  base: true\n")))
	assert.True(t, contract.Declared([]byte(`{"enforcement":{"base":true}}`)))
	assert.False(t, contract.Declared([]byte("enforcement: strict\nimage:\n  base: true\n")))
}

func TestAContractWithoutALifecycleIsStillFound(t *testing.T) {
	for _, text := range []string{
		"spec: {extends: [base.yaml]}\nrole: {title: a}\nlifecyle: {status: active}\n", "identity:\n  agent_id: a\nrole:\n  title: a\n",
		`{"role": {"title": "a"}, "economy": {"budget_limit": 1}}`,
	} {
		assert.True(t, contract.Declared([]byte(text)), text)
	}
	for _, text := range []string{`{"extends": "./tsconfig.json"}`, "job:\n  extends: .base\n  role: {name: a}\n", "role: admin\nagent_id: 7\n"} {
		assert.False(t, contract.Declared([]byte(text)), text)
	}
}

func TestAFileThatOnlyExtendsAnotherIsFound(t *testing.T) {
	for _, text := range []string{
		"spec: {extends: [base.yaml]}\n",
		"spec: {extends: [base.yaml}\n",
		"spec: {extends: base.yaml}\n",
		"identity: {agent_id: a}\nspec:\n  name: employee.md\n# Ours.\n  extends:\n  - ../team.md\neconomy: {}\n",
		"---\nspec:\n  extends: ['a b.yml']\n---\n# Clerk\n",
		"# Clerk\n\n```yaml\nspec: {extends: [base.yaml]}\n```\n",
		"{\n\t\"spec\": {\n\t\t\"extends\": [\"base.json\"]\n\t}\n}",
		"{spec: {extends: [base.yaml]}}",
	} {
		assert.True(t, contract.Declared([]byte(text)), text)
	}
	for _, text := range []string{
		"spec:\n  extends: [base.yaml]\napiVersion: example.test/v1\nkind: Profile\n",
		`{"apiVersion": "example.test/v1", "spec": {"extends": ["base.yaml"]}}`,
		"spec:\n  extends: .ruby\n  artifacts: {paths: [report.json]}\n",
		"spec:\n  extends: [.ruby, .db]\n",
		"spec:\n  extends: {file: common.yml, service: web}\n",
		"spec:\n  template:\n    extends: [base.yaml]\n",
		"services:\n  spec:\n    extends: base.yaml\n",
		"spec: test/**\nextends: [./base.yaml]\n",
		"extends: ['spectral:oas', ./rules.yaml]\n",
		`{"extends": "./tsconfig.json", "include": ["spec"]}`,
		"Write this:\n\n```yaml\nspec: {extends: [base.yaml]}\n```\n",
	} {
		assert.False(t, contract.Declared([]byte(text)), text)
	}
}
