package runtime_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
)

const costHead = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"

func costGate(keys string) string { return "enforcement: {gates: [{id: g, why: W., " + keys + "}]}\n" }

func costCall(tool string, input any) runtime.Request {
	data, _ := json.Marshal(input) // Maps of strings always encode.
	return runtime.Request{Tool: tool, Input: data}
}

func costCommand(command string) runtime.Request {
	return costCall("Bash", map[string]string{"command": command})
}

func costWrite(content string) runtime.Request {
	return costCall("Write", map[string]string{"file_path": "gated/new", "content": content})
}

func TestCostlyRequestsMeetANamedLimit(t *testing.T) {
	const work = "more work than the limit for one request"
	repeat := strings.Repeat
	guarded := "guardrails: {prohibited_actions: [git push --force, Never read .env]}\n" + costGate(`kind: pattern, pattern: TODO, paths: [gated]`)
	edits := make([]map[string]string, 5000)
	for i := range edits {
		edits[i] = map[string]string{"old_string": "text", "new_string": "word"}
	}
	for name, test := range map[string]struct {
		rules   string
		request runtime.Request
		effect  string
		says    string
	}{
		"a long here-document":        {guarded, costCommand("cat > gated/new <<'E'\n" + repeat("some text $a\n", 1_150_000) + "E\n"), "allow", ""},
		"a shift before a document":   {guarded, costCommand("echo $((1<<4))\ncat <<E\n" + repeat("some text\n", 30_000) + "E\n"), "allow", ""},
		"a long write":                {guarded, costWrite(repeat("some text\n", 1_500_000)), "allow", ""},
		"a file in base 64":           {guarded, costCall("upload", map[string]string{"data": "data:image/png;base64," + repeat("aBc/DROP+9xY", 1_000_000)}), "allow", ""},
		"a finding at its end":        {guarded, costWrite(repeat("some text\n", 1_500_000) + "TODO"), "deny", "line 1500001"},
		"code that looks like text":   {guarded, costCommand("echo '<<E'\n" + repeat("ls a;", 60_000) + "\nE\n"), "ask", "256 KiB"},
		"a long command of any tool":  {guarded, costCall("run", map[string]string{"command": repeat("ls a;", 60_000)}), "ask", "256 KiB"},
		"a long command as an action": {guarded, runtime.Request{Action: repeat("git a;", 50_000)}, "ask", "limits"},
		"a document in a loop":        {guarded, costCommand("for a in {1..60}; do for b in {1..60}; do cat <<'E'\n" + repeat("a", 100_000) + "\nE\ndone; done"), "ask", work},
		"a deed before the limit":     {guarded, costCommand("git push -f;" + repeat("touch {1..999};", 5000)), "deny", work},
		"many copies":                 {guarded, costCommand(repeat("cp gated/big gated/new;", 1000)), "ask", work},
		"many edits":                  {guarded, costCall("MultiEdit", map[string]any{"file_path": "gated/big", "edits": edits}), "ask", work},
		"many values":                 {guarded, costCall("x", map[string]any{"a": make([]int, 250_000)}), "ask", "250,000 keys and values"},
		"a search's glob":             {guarded, costCommand("rg --hidden x -g '" + repeat("{.,*}", 30) + "v'"), "deny", ".env"},
		"a long name":                 {guarded, runtime.Request{Tool: repeat("a", 1025)}, "deny", "1024 bytes"},
		"characters that swell":       {guarded, runtime.Request{Action: repeat("\ufdfa", 40_000)}, "deny", "1 MiB of words"},
		"many findings":               {guarded, costWrite(repeat("TODO\n", 100_001)), "deny", "100,000 findings"},
		"many escaped findings":       {costGate("kind: words, words: [bad], escape: ok, paths: [gated]"), costWrite(repeat("bad ok\n", 400_000) + "bad"), "deny", "100,000 findings"},
		"a large count":               {costGate(`kind: pattern, pattern: '[a-z]{1000}[^a]', paths: [gated]`), costWrite(repeat("a", 1_000_000)), "ask", work},
		"a large count in prose":      {costGate(`kind: pattern, pattern: '[a-z]{1000}[^a]'`), runtime.Request{Action: repeat("a", 1_000_000)}, "ask", work},
		"choices in choices": {
			costGate(`kind: schema, tools: [x], schema: {type: object, anyOf: [{properties: {a: {$ref: "#"}}}, {properties: {a: {$ref: "#"}}}]}`),
			costCall("x", json.RawMessage(repeat(`{"a":`, 40)+"1"+repeat("}", 40))), "ask", work,
		},
		"repeats that could match": {
			"guardrails: {prohibited_actions: [" + repeat("word ", 5000) + "end]}\n", runtime.Request{Action: repeat("words ", 9000) + "end"}, "ask", "limit for one search",
		},
		"repeats that cannot": {"guardrails: {prohibited_actions: [" + repeat("word ", 5000) + "end]}\n", runtime.Request{Action: repeat("word ", 9000)}, "allow", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, os.Mkdir(filepath.Join(dir, "gated"), 0o700))
			for file, text := range map[string]string{"employee.md": costHead + test.rules, ".env": "", "gated/big": repeat("some text\n", 100_000)} {
				require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600))
			}
			c, err := contract.Load(filepath.Join(dir, "employee.md"))
			require.NoError(t, err)
			emp, err := runtime.New(c)
			require.NoError(t, err)
			test.request.Cwd = dir
			decision := emp.Check(test.request)
			assert.Equal(t, test.effect, fmt.Sprint(decision.Effect))
			assert.Contains(t, fmt.Sprintf("%+v", decision.Reasons), test.says)
		})
	}
}

func TestCostlyContractsMeetANamedLimit(t *testing.T) {
	repeat := strings.Repeat
	braces := `"` + repeat("{a,*}", 30) + `"`
	for _, test := range []struct{ rules, says string }{
		{costGate("kind: go-money, paths: [" + braces + "]"), "1,024 alternatives"},
		{costGate("kind: go-money, tools: [" + braces + "]"), "1,024 alternatives"},
		{"permissions: {tool_access: [" + braces + "]}\n", "1,024 alternatives"},
		{"enforcement: {costs: {" + braces + ": 1}}\n", "1,024 alternatives"},
		{"enforcement: {tools: {a: [" + braces + "]}}\n", "1,024 alternatives"},
		{costGate("kind: go-money, paths: [" + repeat("a*", 513) + "]"), "1,024 bytes"},
		{"permissions: {tool_access: [" + repeat("a*, ", 1025) + "]}\n", "1,024 globs of tools"},
		{costGate("kind: pattern, pattern: '" + repeat("a{1000}", 201) + "'"), "200,000 characters of patterns"},
		{costGate("kind: schema, tools: [x], schema: {enum: [" + repeat("1, ", 4000) + "]}"), "4,000 values"},
		{"---\n" + repeat("- a\n", 70_000), "200,000 lines"},
	} {
		file := filepath.Join(t.TempDir(), "employee.md")
		require.NoError(t, os.WriteFile(file, []byte("---\n"+costHead+test.rules), 0o600))
		_, err := contract.Load(file)
		assert.ErrorContains(t, err, test.says)
	}
}

func withThirtyBases(t *testing.T, entry string) workspace {
	t.Helper()
	var names, files []string
	for i := range 30 {
		name := fmt.Sprintf("%d.yaml", i)
		names = append(names, name)
		files = append(files, name, base+"guardrails: {prohibited_actions: ["+entry+"]}")
	}
	return withBase(t, "", base+"spec: {extends: ["+strings.Join(names, ", ")+"]}", files...)
}

func TestLongProseIsNotReadByEveryLayerWithoutEnd(t *testing.T) {
	w := withThirtyBases(t, "wire money")
	long := strings.Repeat("a", 4_200_000)

	for _, request := range []runtime.Request{{Action: long}, {Task: long}} {
		d := w.Check(request)
		assert.Equal(t, runtime.Ask, d.Effect)
		assert.Contains(t, d.Explain(), "more work than the limit for one request")
	}
	assert.Equal(t, runtime.Deny, w.Check(runtime.Request{Action: long + " wire money"}).Effect)
	assert.Equal(t, runtime.Allow, w.Check(runtime.Request{Action: long[:100_000]}).Effect)
}

func TestLongProseThatIsScreenedInPartDoesNotPass(t *testing.T) {
	w := withThirtyBases(t, "wire money")
	long := strings.Repeat("a", 4_200_000)

	sightings, err := w.Screen(t.Context(), long, "")
	require.NoError(t, err)
	require.Len(t, sightings, 1)
	assert.Contains(t, sightings[0].Message, "more work than the limit for one request")

	sightings, err = w.Screen(t.Context(), long[:100_000], "")
	require.NoError(t, err)
	assert.Empty(t, sightings)
}

func TestLayersShareTheWorkOfReadingAnActionAsACommand(t *testing.T) {
	w := withThirtyBases(t, "Never force push")
	step := "touch " + strings.Repeat("{a,b}", 8) + "; "

	d := w.Check(runtime.Request{Action: "git status; " + strings.Repeat(step, 80)})
	assert.Equal(t, runtime.Ask, d.Effect)
	assert.Contains(t, d.Explain(), "more work than the limit for one request")
	assert.Equal(t, runtime.Allow, w.Check(runtime.Request{Action: "git status; " + step}).Effect)
}
