package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/lint"
)

var codeBlock = regexp.MustCompile("(?ms)^```(console|\\w+ file=\\S+)\n(.*?)^```$")

// TestDocs runs each page's console blocks in a scratch directory, after
// writing its "file=NAME" blocks there. UPDATE=1 rewrites the output.
func TestDocs(t *testing.T) {
	reference, err := filepath.Glob("../docs/*.md")
	require.NoError(t, err)
	guides, err := filepath.Glob("../docs/guides/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, guides)
	for _, path := range slices.Concat(reference, guides, []string{"../README.md"}) {
		t.Run(strings.TrimPrefix(path, "../"), func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			require.NoError(t, err)
			dir := t.TempDir()
			if slices.Contains(guides, path) {
				// A guide starts from nothing, so it gets no examples.
				assert.NotContains(t, string(page), "```go\n", "give Go code a file=NAME, and run it")
			} else {
				require.NoError(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../examples")))
			}
			if strings.Contains(string(page), "```go file=") {
				writeGoModule(t, dir)
			}
			ids := &approvalIDs{}
			current := codeBlock.ReplaceAllStringFunc(string(page), func(block string) string {
				parts := codeBlock.FindStringSubmatch(block)
				if _, name, isFile := strings.Cut(parts[1], "file="); isFile {
					write(t, dir, name, parts[2])
					return block
				}
				return "```console\n" + replay(dir, parts[2], ids) + "```"
			})
			if os.Getenv("UPDATE") != "" {
				require.NoError(t, os.WriteFile(path, []byte(current), 0o600))
			} else {
				assert.Equal(t, current, string(page), "run UPDATE=1 go test ./e2e")
			}
		})
	}
}

// writeGoModule makes dir a module that uses this checkout. It takes our own
// requirements, where a reader would run go mod tidy, so that it needs no network.
func writeGoModule(t *testing.T, dir string) {
	t.Helper()
	const module = "github.com/employee/employee"
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile("../" + name)
		require.NoError(t, err)
		write(t, dir, name, string(content))
	}
	_, code := run(t, dir, "", "go", "mod", "edit", "-module", "executor", "-require", module+"@v0.0.0", "-replace", module+"="+repository(t))
	require.Zero(t, code)
}

// plainGit lets a page commit, whatever the settings of whoever runs the test.
var plainGit = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=docs", "GIT_AUTHOR_EMAIL=docs@example.com",
	"GIT_COMMITTER_NAME=docs", "GIT_COMMITTER_EMAIL=docs@example.com",
}

func replay(dir, session string, ids *approvalIDs) string {
	var out strings.Builder
	for line := range strings.Lines(session) {
		if command, found := strings.CutPrefix(line, "$ "); found {
			cmd := inDir(dir, "bash", "-c", ids.toReal(command))
			cmd.Env = append(cmd.Env, plainGit...)
			output, _ := cmd.CombinedOutput() // A refusal's exit code is part of what is shown.
			shown := strings.TrimRight(strings.ReplaceAll(ids.toShown(string(output)), dir, "/project"), "\n")
			out.WriteString(line + strings.TrimPrefix(shown+"\n", "\n"))
		}
	}
	return out.String()
}

// inDir returns a command that runs in dir, and keeps its state there.
func inDir(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "EMPLOYEE_STATE="+filepath.Join(dir, ".state"), "EMPLOYEE_STORE=", "GORACE=atexit_sleep_ms=0")
	// Installing a hook may write to the user's own settings.
	cmd.Env = append(cmd.Env, "CLAUDE_CONFIG_DIR="+filepath.Join(dir, ".home/.claude"), "GEMINI_CLI_HOME="+filepath.Join(dir, ".home"), "CODEX_HOME="+filepath.Join(dir, ".home/.codex"))
	cmd.Env = append(cmd.Env, "COPILOT_HOME="+filepath.Join(dir, ".home/.copilot"))
	return cmd
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func TestEveryRuleIsShownAtWork(t *testing.T) {
	page, err := os.ReadFile("../docs/rules.md")
	require.NoError(t, err)
	sections := strings.Split(string(page), "\n## ")[1:]
	assert.Len(t, sections, len(lint.Rules))
	for _, section := range sections {
		id, text, _ := strings.Cut(section, "\n")
		require.Contains(t, lint.Rules, id)
		assert.Contains(t, text, lint.Rules[id])
		assert.Contains(t, text, "["+id+"]")
	}
}
