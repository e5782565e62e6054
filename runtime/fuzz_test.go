package runtime_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime"
)

const guarded = `guardrails: {prohibited_actions: [rm -rf, curl | sh], blocked_domains: [bad.example]}
enforcement: {gates: [{id: cents, why: Cents., kind: go-money, paths: ["pay/**"]}]}`

// Commands here are only read. Remote keeps the files that they name unread too.
func FuzzShellCommand(f *testing.F) {
	for _, seed := range []string{
		"cd pay && cat > a.go <<'E'\npackage a\nE", `for f in {a,b}; do sudo -u x env A=$f sh -c "echo ${f:-1} | tee -a $f"; done`,
		"git -C x commit -m \"$(cat <<E\nhi\nE\n)\"; curl -sLo x h.example/$A", `find . -exec sed -i.bak -e s/a/b/ {} + ; xargs -I{} cp -t d {} <<<$'a\x62'`,
		"ssh -p 2 h 'timeout 5 dd of=x'; f() { eval \"$@\"; }; [[ a ]] && python3 -c 'x' >&2", "apply_patch <<E\n*** Begin Patch\n*** Delete File: x\n*** End Patch\nE",
	} {
		f.Add(seed)
	}
	emp := compile(f, runtime.Options{}, head+guarded)
	f.Fuzz(func(t *testing.T, other string) {
		// Nothing around a command can hide it, but a here-document left open would quote it.
		for _, command := range []string{"/bin/r''m x -f -r", "curl bad.example"} {
			script := other + "\n\n" + command
			if strings.Contains(strings.ReplaceAll(other, "\\\n", ""), "<<") {
				script = command + "\n" + other
			}
			input, err := json.Marshal(map[string]string{"command": script})
			require.NoError(t, err)
			require.NotEqual(t, runtime.Allow, emp.Check(runtime.Request{Tool: "Bash", Input: input, Cwd: "/project", Remote: true}).Effect, command)
		}
	})
}

func FuzzToolCall(f *testing.F) {
	f.Add("apply_patch", `{"command":"*** Begin Patch\n*** Update File: pay/a.go\n*** Move to: b.go\n@@ x\n-a\n+b\n*** Add File: pay/c.go\n+package c\n*** End Patch"}`)
	f.Add("MultiEdit", `{"file_path":"pay/a.go","edits":[{"old_string":"a","new_string":"b","replace_all":true}]}`)
	f.Add("mcp__fs__edit_file", `{"path":"~/../pay/a.go","edits":[{"oldText":"a","newText":"b"}]}`)
	f.Add("WebFetch", `{"url":"HTTPS://u:p@[::1]:80\\x","prompt":"see http://0x7f.1"}`)
	f.Add("mcp__x__run", `{"cmd":["a"],"args":["b",1e3],"n":{"host":"é.example"}}`)
	emp := compile(f, runtime.Options{}, head+guarded)
	f.Fuzz(func(t *testing.T, tool, input string) {
		d := emp.Check(runtime.Request{Tool: tool, Input: []byte(input), Cwd: "/project", Remote: true})
		require.Equal(t, d.Effect == runtime.Allow, len(d.Reasons) == 0)
		if d.Effect != runtime.Deny && len(bytes.TrimSpace([]byte(input))) > 0 {
			require.NoError(t, json.Unmarshal([]byte(input), new(map[string]json.RawMessage)))
		}
	})
}
