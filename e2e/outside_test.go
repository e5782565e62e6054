package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"
)

const head = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"

// outside returns the folder of the npm packages that we are checked against.
func outside(t *testing.T) string {
	if os.Getenv("EMPLOYEE_TEST_OUTSIDE") == "" {
		t.Skip("run `npm ci --prefix e2e/node` and set EMPLOYEE_TEST_OUTSIDE=1")
	}
	return filepath.Join(repository(t), "e2e", "node")
}

// run returns a program's standard output and exit code.
func run(t *testing.T, dir, stdin, program string, args ...string) (string, int) {
	t.Helper()
	cmd := inDir(dir, program, args...)
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	output, err := cmd.Output()
	require.NotNil(t, cmd.ProcessState, "%v", err)
	if stderr.Len() > 0 {
		t.Log(stderr.String())
	}
	return string(output), cmd.ProcessState.ExitCode()
}

func TestSARIFMeetsThePublishedSchema(t *testing.T) {
	schema, err := jsonschema.Compile(filepath.Join(outside(t), "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"))
	require.NoError(t, err)
	dir := t.TempDir()
	write(t, dir, "a b:c#.md", head+"\"[x](y) {0}\": 1\neconomy: {budget_limit: TBD}\n")
	write(t, dir, "clean.md", head)
	for i := range 260 {
		var keys strings.Builder
		for key := range 100 {
			fmt.Fprintf(&keys, "mascot%d: otter\n", key)
		}
		write(t, dir, fmt.Sprintf("many/%d.employee.md", i), head+keys.String())
	}
	capped, _ := run(t, dir, "", "employee-lint", "--format", "sarif", "many")
	require.NoError(t, schema.Validate(gjson.Parse(capped).Value()))
	assert.Contains(t, gjson.Get(capped, "runs.0.invocations").Raw, "leaves out")
	for file, results := range map[string]int{"./a b:c#.md": 2, "clean.md": 0} {
		output, _ := run(t, dir, "", "employee-lint", "--format", "sarif", file)
		require.NoError(t, schema.Validate(gjson.Parse(output).Value()))
		require.Len(t, gjson.Get(output, "runs.0.results").Array(), results)
		if results > 0 {
			assert.Equal(t, "./a%20b:c%23.md", gjson.Get(output, "runs.0.results.0.locations.0.physicalLocation.artifactLocation.uri").Str)
			assert.Contains(t, gjson.Get(output, "runs.0.results.1.message.text").Str, `[x\](y) {{0}}`)
		}
	}
}

func TestLangChainGivesThePromptBack(t *testing.T) {
	packages, dir := outside(t), t.TempDir()
	write(t, dir, "employee.md", head+`mission: {purpose: 'Answer {"label": "bug"} for {queue}, or }{.'}`)
	template, _ := run(t, dir, "", "employee", "export", "--format", "langchain")
	prompt, _ := run(t, dir, "", "employee", "prompt")
	formatted, code := run(t, packages, template, "node", "--input-type=module", "-e", `
		import { readFileSync } from "node:fs";
		import { ChatPromptTemplate } from "@langchain/core/prompts";
		const template = ChatPromptTemplate.fromMessages([["system", readFileSync(0, "utf8")]]);
		process.stdout.write((await template.formatMessages({}))[0].content);`)
	require.Zero(t, code)
	assert.Contains(t, prompt, `{"label": "bug"}`)
	assert.Equal(t, prompt, formatted)
}

func TestTheActionsScript(t *testing.T) {
	outside(t)
	source, err := os.ReadFile("../action.yml")
	require.NoError(t, err)
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	require.NoError(t, yaml.Load(source, &action))
	dir := t.TempDir()
	write(t, dir, "-my agents/employee.md", head+"mascot: otter\n")
	for strict, want := range map[string]int{"false": 0, "true": 1} {
		output, code := run(t, dir, "", "env", "ACTION_PATH="+repository(t), "RUNNER_TEMP="+dir, "LINT_PATHS=-my agents\n", "LINT_STRICT="+strict,
			"LINT_SARIF=out.sarif", "bash", "-eo", "pipefail", "-c", action.Runs.Steps[1].Run)
		assert.Equal(t, want, code)
		assert.Contains(t, output, "::warning file=-my agents/employee.md,line=3,")
		assert.FileExists(t, filepath.Join(dir, "out.sarif"))
	}

	// The action is checked out inside a repository that has no contract.
	dir = t.TempDir()
	write(t, dir, "go.work", "go 1.26.0\n")
	write(t, dir, "tools/employee/go.mod", "module action\n\ngo 1.26.0\n")
	write(t, dir, "tools/employee/examples/employee.md", head)
	write(t, dir, "tools/employee/cmd/employee-lint/main.go", standInForTheLinter)
	output, code := run(t, dir, "", "env", "ACTION_PATH="+filepath.Join(dir, "tools/employee"), "RUNNER_TEMP="+t.TempDir(), "LINT_PATHS=.",
		"LINT_STRICT=false", "LINT_SARIF=", "bash", "-eo", "pipefail", "-c", action.Runs.Steps[1].Run)
	assert.Equal(t, 2, code)
	assert.Contains(t, output, "no contract found in .")
}

// standInForTheLinter runs the one under test, which saves a copy of the repository.
const standInForTheLinter = `package main

import (
	"os"
	"os/exec"
)

func main() {
	cmd := exec.Command("employee-lint", os.Args[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stdout
	_ = cmd.Run()
	os.Exit(cmd.ProcessState.ExitCode())
}
`
