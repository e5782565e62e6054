package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Every made-up secret is this over and over, so that even a part of one is found.
const leak = "Zq9w"

var leaked = regexp.MustCompile(`(?i).{0,60}(zq9w|zqnine|abab1212).{0,20}`)

// withLeaks spells out «S» as a short secret, «L» as a long one and «W» as a wallet.
var withLeaks = strings.NewReplacer(
	"«S»", strings.Repeat(leak, 3), "«L»", strings.Repeat(leak, 10), "«W»", "0x"+strings.Repeat("abab1212", 5), "«PEM»", "PRIVATE KEY-----",
)

const leakyContract = `---
identity: {agent_id: "ghp_«L»", description: "Signs in with ghp_«L»", wallet: "«W»"}
role: {title: Clerk, level: mid}
lifecycle: {status: active}
mission: {purpose: "Read postgres://app:«S»/x@db.test/shop"}
scope:
  in_scope: ["query Server=db;User Id=app;Password=«S»;"]
  constraints: ["Call https://«L»@git.test/a.git", "Pay only «W»", "Use API key: «S»f", "The password is «S»g"]
  dependencies: ["Driver=x; Uid=sa; Pwd={«S»;«S»}", "Uid=sa;Password=«S»&«S»;Server=a"]
permissions:
  network_access: ["https://api.test/v1?api_key=«S»", "https://b.test/?token=«S»"]
guardrails:
  prohibited_actions: ["Never run ` + "`deploy --token «S»`" + ` or share sk-ant-«L» with anybody at all"]
economy: {wallets: {outbound: "«W»"}}
integration:
  mcp_servers: [{name: a, endpoint: "https://mcp.test/sse?token=«S»", capabilities: [read]}]
  webhooks:
    - {event: done, method: POST, url: "https://hooks.slack.com/services/T01/B02/«L»"}
    - {event: done, method: POST, url: "https://ci.test/notify/«S»/run"}
  services: [{name: db, type: database, connection_string: "Host=db.test;Pwd=«S»"}]
custom_fields:
  api_key: «S»a
  password: Zq9w
  api_key_prod: «S»h
  db: {password: "Zq9w Horse Battery 9"}
  tokens: [«S»b]
  secrets: {stripe: «S»c}
  env: [{name: DB_PASSWORD, value: «S»d}]
  signing: |
    -----BEGIN «PEM»
    «L»
    «L»
    -----END «PEM»
enforcement:
  gates:
    - {id: scan, why: "Ask xoxb-«S» first.", kind: command, command: "API_TOKEN=«S» cat"}
    - {id: args, why: Scans., kind: command, tools: [never], command: [scan, --api-key, «S»e]}
    - {id: user, why: Asks., kind: command, tools: [never], command: [curl, -u, "bob:«S»i"]}
    - {id: key, why: Keyed., kind: when, tools: [Bash], when: 'input.api_key != "«S»j"'}
colour: red # The key is AKIAZQ9WZQ9WZQ9WZQ9W.
---
# Access
Send "Authorization: Bearer «L»".

| API key | «S»k |

-----BEGIN RSA «PEM»
«L»
-----END RSA «PEM»
`

func TestStarsLeaveTheRulesAlone(t *testing.T) {
	rules := []string{"Never deploy to production.", "Never write to orders2027prod.", "Refund up to 1500.00.", "Prior authorization: 72-hour turnaround."}
	file := filepath.Join(t.TempDir(), "employee.md")
	require.NoError(t, os.WriteFile(file, []byte(`role: {title: Clerk, level: mid}
lifecycle: {status: active}
custom_fields: {db_password: production, credentials: {database: orders2027prod}, day_pass: 1500.00}
scope: {constraints: ["`+strings.Join(rules, `", "`)+`"]}
`), 0o600))
	prompt, err := exec.CommandContext(t.Context(), "employee", "prompt", "-c", file).Output()
	require.NoError(t, err)
	for _, rule := range rules {
		assert.Contains(t, string(prompt), rule)
	}
}

// A file that does not load is not reviewed, and its errors quote its lines and values.
func TestNoErrorOnAnyLineShowsASecret(t *testing.T) {
	slips := []*strings.Replacer{
		strings.NewReplacer("\n", ": [\n"),
		strings.NewReplacer("  ", "\t"),
		strings.NewReplacer("\n", " \x01\n"),
		strings.NewReplacer(": ", ": !tag "),
		strings.NewReplacer("{", "{a: 1, a: 2, "),
		strings.NewReplacer(`"http`, `"ht tp`),
		strings.NewReplacer("https://", ""),
		strings.NewReplacer("{event: done, method: POST, url: ", "", `"}`, `"`),
		strings.NewReplacer("POST", "SEND", "url:", "URL:", "kind: ", "kind: x", "type: ", "type: x"),
	}
	dir := t.TempDir()
	lines := strings.SplitAfter(leakyContract, "\n")
	for i := range lines { // A secret that one line gives away is hidden on all, so each has its own.
		lines[i] = withLeaks.Replace(strings.ReplaceAll(lines[i], "«S»", fmt.Sprint(leak, i, "x", leak)))
	}
	var files []string
	for number, line := range lines {
		for i, slip := range slips {
			name := fmt.Sprintf("line%d-slip%d.md", number+1, i)
			broken := slices.Concat(lines[:number], []string{slip.Replace(line)}, lines[number+1:])
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(strings.Join(broken, "")), 0o600))
			files = append(files, name)
		}
	}
	cmd := exec.CommandContext(t.Context(), "employee-lint", files...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "https://ci.test/notify/****")
	assert.Empty(t, leaked.FindAllString(string(output), -1))
}

func TestNoOutputHasASecret(t *testing.T) {
	dir := t.TempDir()
	contract := withLeaks.Replace(leakyContract)
	inputs := map[string]string{
		"employee.md": contract,
		"plain.md":    "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n",
		"rotated.md":  strings.NewReplacer(leak+leak, leak+"7"+leak, "abab1212\"", "abab1213\"").Replace(contract),
		"broken.md":   strings.NewReplacer("name: db,", "name: db, name: db, password: zqnine,", "wallet: \"0x", "wallet: \"0x0", "  api_key:", "  api_key: a\n  api_key:").Replace(contract),
		"syntax.md":   strings.Replace(contract, "    "+leak, "\t"+leak, 1),
	}
	for name, content := range inputs {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	page := "<!-- employee:prompt -->\n<!-- /employee:prompt -->\n<!-- employee:explain -->\n<!-- /employee:explain -->\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "page.md"), []byte(page), 0o600))

	input := withLeaks.Replace(`{"command":"deploy --token «S»; curl https://ann:«S»@other.test/?key=«L»"}`)
	event := `{"hook_event_name":"PreToolUse","session_id":"s","tool_name":"Bash","tool_input":` + input + `}`
	for _, run := range []struct{ command, stdin, shows string }{
		{"employee prompt", "", "Read postgres://app:********@db.test/shop"},
		{"employee explain", "", "API_TOKEN=******** cat"},
		{"employee explain --json", "", "custom_fields.api_key"},
		{"employee export --format json", "", `"api_key": "********"`},
		{"employee export --format skill", "", "Signs in with"},
		{"employee export --format messages", "", "Bearer"},
		{"employee export --format langchain", "", "Bearer"},
		{"employee docs page.md", "", "page.md"},
		{"employee docs --html site employee.md", "", "clerk.html"},
		{"employee diff plain.md employee.md", "", "integration.webhooks"},
		{"employee diff employee.md plain.md --format markdown", "", "identity.wallet"},
		{"employee diff employee.md rotated.md --json", "", "custom_fields.api_key"},
		{"employee-lint employee.md", "", "custom_fields.secrets.stripe has a secret"},
		{"employee-lint --format json employee.md", "", "a comment has a secret: an AWS access key"},
		{"employee-lint --format sarif employee.md broken.md", "", "the Markdown body has a secret: a private key"},
		{"employee-lint --format github employee.md broken.md", "", "::error"},
		{"employee-lint --format gitlab employee.md broken.md", "", "duplicate-key"},
		{"employee-lint broken.md", "", "connection_string"},
		{"employee-lint syntax.md", "", "[syntax]"},
		{"employee prompt -c broken.md", "", "not a valid contract"},
		{"employee admit --stream", `{"tool":"Bash","input":` + input + `,"task_id":"` + withLeaks.Replace("ghp_«L»") + `"}`, `"rule":"prohibited"`},
		{"employee hook claude", event, "Refused"},
		{"employee hook claude", `{"hook_event_name":"SessionStart"}`, "You are"},
		{"employee hook install codex", "", "Installed"},
		{"employee mcp -- cat", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"run","arguments":` + input + "}}\n", "Refused"},
		{"employee triage --classifier cat --json", withLeaks.Replace(`{"id":1,"title":"Deploy with password=«S»","text":"-----BEGIN «PEM»\n«L» deploy «L»\n"}`), "needs_human"},
		{"employee triage --classifier cat", withLeaks.Replace(`{"id":1,"title":"Deploy with password=«S»","text":"-----BEGIN «PEM»\n«L» deploy «L»\n"}`), "Deploy with"},
		{"employee ledger --html ledger.html", "", "Wrote"},
	} {
		words := strings.Fields(run.command)
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(run.stdin)
		cmd.Env = append(os.Environ(), "EMPLOYEE_STATE="+filepath.Join(dir, "state"))
		output, _ := cmd.CombinedOutput() // Many refuse. What each shows proves that it ran.
		shown := string(output)
		assert.Contains(t, shown, run.shows, run.command)
		if run.command == "employee export --format json" { // A program may need to pay the wallets.
			shown = strings.ReplaceAll(shown, withLeaks.Replace("«W»"), "")
		}
		assert.Empty(t, leaked.FindAllString(shown, -1), run.command)
	}

	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || inputs[entry.Name()] != "" {
			return err
		}
		content, err := os.ReadFile(path)
		assert.Empty(t, leaked.FindAllString(string(content), -1), path)
		return err
	}))
}
