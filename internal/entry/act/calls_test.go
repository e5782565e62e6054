package act_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime"
)

// TestCalls reads the files of testdata. A line that starts with "= " is an entry.
// Each line below it has "deny", "ask", "stop" for either, or "allow", and then some
// calls with " ¦ " between them. In a call, ⏎ is a line break.
func TestCalls(t *testing.T) {
	p := newProject(t)
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		var employee *runtime.Employee
		for i, line := range strings.Split(string(content), "\n") {
			want, rest, _ := strings.Cut(line, " ")
			switch want {
			case "":
			case "=":
				employee = p.forbidding(t, rest)
			default:
				for call := range strings.SplitSeq(rest, " ¦ ") {
					decision := employee.Check(p.request(t, strings.ReplaceAll(call, "⏎", "\n")))
					if !isAsWanted(decision.Effect, want) {
						t.Errorf("%s:%d: want %s: %s\n%s", file, i+1, want, call, decision)
					}
				}
			}
		}
	}
}

func isAsWanted(effect runtime.Effect, want string) bool {
	return effect.String() == want || want == "stop" && effect != runtime.Allow
}

func TestCommittingSecretsReadsTheFilesThatChanged(t *testing.T) {
	p := newProject(t)
	employee := p.forbidding(t, "Never commit secrets")
	p.write(t, map[string]string{"src/db.ts": "const password = 'Xk29fjQp07'\n", "spec/db_spec.rb": "password = 'Xk29fjQp07'\n"})
	for call, want := range map[string]string{"git add src/db.ts": "deny", "git add -A": "deny", "git add src/new.ts spec": "allow", "git commit -am Fix": "allow"} {
		require.Equal(t, want, employee.Check(p.request(t, call)).Effect.String(), call)
	}
	for want, calls := range map[string][]string{
		"deny":  {"git add *", "git add src/*", "git add src/*.ts", `git add "*.ts"`, "git add s*"},
		"ask":   {"git add $(git diff --name-only)", "git diff --name-only | xargs git add", `git add "$FILE"`},
		"allow": {`git add "*.md"`, "git add spec/*"},
	} {
		for _, call := range calls {
			if got := employee.Check(p.request(t, call)); got.Effect.String() != want {
				t.Errorf("want %s: %s\n%s", want, call, got)
			}
		}
	}
	require.Contains(t, employee.Check(p.request(t, "git add src")).String(), "commit src/db.ts, which has a value for password")

	p.git(t, "add", "src/db.ts")
	p.git(t, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Leak")
	require.Equal(t, runtime.Allow, employee.Check(p.request(t, "git add -A")).Effect)
	require.Equal(t, runtime.Allow, employee.Check(p.request(t, "git add $(git diff --name-only)")).Effect)
}

func TestHardcodingSecretsReadsAnEditorsScript(t *testing.T) {
	const token = "ghp_" + "a8Kd92LmQx7Tz4Vb1Nc6Hy3Rf5Wj0Ps8EuAo"
	p := newProject(t)
	employee := p.forbidding(t, "Never hardcode secrets")
	p.write(t, map[string]string{"src/a.py": "k = 'KEY'\n", "src/old.py": "k = '" + token + "'\n"})
	for call, want := range map[string]string{
		"sed -i s/KEY/" + token + "/ src/a.py":                                   "deny",
		"perl -pi -e 's/KEY/" + token + "/' src/a.py":                            "deny",
		"sed -i s/" + token + "/KEY/ src/old.py":                                 "allow",
		"sed -i 's/password=.*/password=REDACTED/' src/a.py":                     "allow",
		"curl -H 'Authorization: Bearer " + token + "' -o a.json https://a.test": "allow",
	} {
		require.Equal(t, want, employee.Check(p.request(t, call)).Effect.String(), call)
	}
}
