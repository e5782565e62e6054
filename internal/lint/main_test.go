package lint_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/lint/command"
	"github.com/employee/employee/internal/lint/report"
	"github.com/employee/employee/schema"
)

const (
	valid = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"
	// warned has the warning unknown-key on line 3, and broken the error choice on line 2.
	warned = valid + "colour: green\n"
	broken = "role: {title: Clerk, level: mid}\nlifecycle: {status: asleep}\n"
)

// inDirWith makes a new directory with these files the working directory.
func inDirWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
}

type outcome struct {
	code           int
	stdout, stderr string
}

func run(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := command.Main(args, console.Streams{In: strings.NewReader(stdin), Out: &stdout, Err: &stderr})
	return outcome{code, stdout.String(), stderr.String()}
}

type jsonFile struct {
	File             string
	Valid            bool
	Waived           int `json:"waived_count"`
	Errors, Warnings []struct{ Rule, Message string }
}

func (f jsonFile) rules() []string {
	var rules []string
	for _, finding := range append(f.Errors, f.Warnings...) {
		rules = append(rules, finding.Rule)
	}
	return rules
}

func runJSON(t *testing.T, stdin string, args ...string) []jsonFile {
	t.Helper()
	var files []jsonFile
	require.NoError(t, json.Unmarshal([]byte(run(stdin, append(args, "--format=json")...).stdout), &files))
	return files
}

func TestExitCodesAreTheSameInEveryFormat(t *testing.T) {
	inDirWith(t, map[string]string{"employee.md": valid, "warned.md": warned, "broken.md": broken, "none/notes.md": "# Notes\n"})
	for args, want := range map[string]int{
		"":                        0,
		"--strict":                0,
		"warned.md":               0,
		"warned.md --strict":      1,
		"warned.md --strict -q":   1,
		"broken.md":               1,
		"broken.md employee.md":   1,
		"none/notes.md":           1,
		"missing.md":              2,
		"missing.md broken.md":    2,
		"broken.md missing.md":    2,
		"none":                    2,
		"employee.md none":        2,
		"--no-such-flag":          2,
		"--version broken.md":     2,
		"--schema broken.md":      2,
		"--completion=no-such-sh": 2,
	} {
		for format := range report.Formats {
			got := run("", append(strings.Fields(args), "--format", format)...)
			assert.Equal(t, want, got.code, "%s as %s", args, format)
			assert.Equal(t, want == 2, got.stderr != "", "%s as %s: %s", args, format, got.stderr)
		}
	}
}

func TestTroubleIsNamed(t *testing.T) {
	inDirWith(t, map[string]string{"none/notes.md": "# Notes\n"})
	assert.Contains(t, run("").stderr, "employee.md cannot be read")
	assert.Contains(t, run("", "none").stderr, "no contract found in none")

	got := run("", "--format=xml")
	assert.Equal(t, 2, got.code)
	assert.Contains(t, got.stderr, `there is no format "xml"`)
}

func TestEachFormatPlacesAFinding(t *testing.T) {
	inDirWith(t, map[string]string{"a.md": broken})
	output := func(format string) string { return run("", "-f", format, "a.md").stdout }
	pick := func(format, paths string) string { return gjson.Get(output(format), paths).Raw }

	assert.Contains(t, output("text"), " 2 | lifecycle: {status: asleep}\n   |                     ^~~~~~\n")
	assert.Contains(t, output("text"), "1 contract checked: 1 error, 0 warnings\n")
	assert.Regexp(t, `^a\.md:2:21: error: .* \[choice\]\n$`, output("compact"))
	assert.Regexp(t, `^::error file=a\.md,line=2,col=21,endLine=2,endColumn=26,title=choice::.*\n$`, output("github"))
	assert.JSONEq(t, `["a.md",false,"choice",2]`, pick("json", "0.[file,valid,errors.0.rule,errors.0.line_number]"))
	assert.JSONEq(t, `["a.md","choice",2]`, pick("gitlab", "0.[location.path,check_name,location.lines.begin]"))
	assert.JSONEq(t, `["choice",2]`, pick("sarif", "runs.0.results.0.[ruleId,locations.0.physicalLocation.region.startLine]"))
}

func TestStandardInput(t *testing.T) {
	inDirWith(t, nil)
	assert.Equal(t, outcome{stdout: "<stdin>: ok\n"}, run(valid, "-f", "compact", "-"))
	assert.Equal(t, 1, run(broken, "-").code)
	assert.Equal(t, 1, run("", "-").code)
	assert.Len(t, runJSON(t, valid, "-", "-"), 1)
}

func TestStrictFailsAWarningWithoutChangingIt(t *testing.T) {
	for flag, wantValid := range map[string]bool{"--strict=false": true, "--strict": false} {
		file := runJSON(t, warned, "-", flag)[0]
		assert.Equal(t, wantValid, file.Valid, flag)
		assert.Empty(t, file.Errors, flag)
		assert.Len(t, file.Warnings, 1, flag)
	}
}

func TestQuietPrintsOnlyWhatFails(t *testing.T) {
	assert.Empty(t, run(warned, "-q", "-").stdout)
	assert.Contains(t, run(warned, "-q", "--strict", "-").stdout, "[unknown-key]")
	assert.Contains(t, run(broken, "-q", "-").stdout, "[choice]")
}

func TestFlagsThatOnlyPrint(t *testing.T) {
	inDirWith(t, nil)
	assert.Equal(t, outcome{stdout: schema.JSON()}, run("", "--schema"))
	for flag, says := range map[string]string{"--help": "Usage:", "--version": "employee-lint ", "--completion=bash": "__start_employee-lint"} {
		got := run("", flag)
		assert.Zero(t, got.code, flag)
		assert.Contains(t, got.stdout, says, flag)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestAReportThatCannotBeWrittenIsTrouble(t *testing.T) {
	var stderr strings.Builder
	code := command.Main([]string{"-"}, console.Streams{In: strings.NewReader(valid), Out: fullDisk{}, Err: &stderr})
	assert.Equal(t, 2, code)
	assert.Contains(t, stderr.String(), "the disk is full")
}

func TestTheWorkOfAContractsTestsIsBounded(t *testing.T) {
	costly := "    - {tool: Bash, input: {command: 'for a in {1..999}; do for b in {1..999}; do touch $a/$b; done; done'}, expect: ask}\n"
	got := run(valid+"enforcement:\n  tests:\n"+strings.Repeat(costly, 5000), "-", "--format", "compact")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stdout, "the limit of work for one contract")
}
