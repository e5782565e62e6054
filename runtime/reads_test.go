package runtime_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/gate"
)

func TestAPatternReadsNumbersSearchesAndContentThatItCanSee(t *testing.T) {
	admitAll(t, compile(t, runtime.Options{}, withGate(`kind: pattern, pattern: '4[0-9]{15}|^-5$'`)),
		`deny charge {"card":4111111111111111}`, `deny charge {"cards":[4.111111111111111e15]}`, `deny charge {"n":-5}`, `allow charge {"n":5}`,
		`deny WebSearch {"query":"4111111111111111"}`, `deny Write {"file_path":"/a.txt","content":"4111111111111111"}`,
		"deny echo 4111111111111111 > /a.txt", "allow generate > /a.txt", "allow sed -i s/a/b/ /a.txt", "allow grep 4111111111111111 a.txt")
}

func TestReadsSaysWhatAGateReads(t *testing.T) {
	const write, say = `Write {"file_path":"/a.txt","content":"zebra"}`, `say {"text":"zebra"}`
	admitAll(t, compile(t, runtime.Options{}, withGate("kind: pattern, pattern: zebra, reads: [requests]")), "allow "+write, "deny "+say)
	admitAll(t, compile(t, runtime.Options{}, withGate("kind: words, words: [zebra], reads: [files]")), "deny "+write, "allow "+say, "allow make > /a.txt")
	admitAll(t, compile(t, runtime.Options{}, withGate("kind: words, words: [zebra]")), "allow "+write, "deny "+say)
	admitAll(t, compile(t, runtime.Options{}, withGate("kind: words, words: [zebra], reads: [results]")), "allow "+write, "allow "+say)
}

func TestASecretsGate(t *testing.T) {
	old := filepath.Join(t.TempDir(), "old.py")
	require.NoError(t, os.WriteFile(old, []byte("password = 'Xk29fjQp07'\nx = 1\n"), 0o600))
	emp := compile(t, runtime.Options{}, withGate("kind: secrets"))
	admitAll(t, emp,
		`deny Write {"file_path":"/db.py","content":"URL = \"postgres://app:Xk29fjQp07@db.test/shop\""}`,
		`deny login {"user":{"password":"Xk29fjQp07"}}`, `deny login {"password":12345678}`, "deny curl -u ann:Xk29fjQp07 https://a.test",
		`allow Write {"file_path":"/db.py","content":"URL = os.environ[\"URL\"] # postgres://user:${PASSWORD}@host/db"}`,
		`deny http {"headers":[{"name":"X-Api-Key","value":"9f2c41d7be03"}]}`, `deny http {"headers":[{"value":"9f2c41d7be03","name":"X-Api-Key"}]}`,
		`deny http {"api_keys":["9f2c41d7be03"]}`, `deny http {"credentials":{"value":"9f2c41d7be03"}}`, `deny job {"argv":["curl","-u","bob:Xk29fjQp07"]}`,
		`allow http {"headers":[{"name":"X-Api-Key"},{"value":"9f2c41d7be03"}]}`, `allow get {"item_keys":["550e8400-e29b-41d4-a716-446655440000"]}`,
		`allow checkin {"boarding_pass":"LH400-23A"}`, `allow claim {"prior_authorization":"PA2027001"}`,
		`allow login {"password":"${PASSWORD}"}`, "allow git show 4b825dc642cb6eb9a060e54bf8d69288fbee4904",
		`allow Edit {"file_path":"`+old+`","old_string":"x = 1","new_string":"x = 2"}`, "allow cp "+old+" "+old+".bak")
	d := emp.Check(runtime.Request{Action: "log in with password=Xk29fjQp07"})
	assert.Contains(t, d.String(), "has a value for password")
	assert.NotContains(t, d.String(), "Xk29")
}

func TestACommandCanGetTheWholeRequest(t *testing.T) {
	emp := compile(t, runtime.Options{}, withGate(`kind: command, stdin: request, command: 'grep -o "\"input\":{\"n\":1.10},\"context\":{\"a\":1}" || true'`))
	req := runtime.Request{Tool: "pay", Input: []byte("{\n\"n\": 1.10}"), Context: []byte(`{"a":1}`)}
	assert.Equal(t, runtime.Deny, emp.Check(req).Effect)
	req.Context = nil
	assert.Equal(t, runtime.Allow, emp.Check(req).Effect)
}

func TestAGateThatWatchesRecordsAndStopsNothing(t *testing.T) {
	for _, keys := range []string{
		`kind: when, when: 'does("git push")'`, `kind: when, when: input.missing`, "kind: words, words: [push]", "kind: command, command: exit 7",
		"kind: schema, schema: {required: [a]}", "kind: pattern, pattern: x, paths: ['/**']",
	} {
		dir := t.TempDir()
		emp := compile(t, runtime.Options{StateDir: dir}, withGate(keys+", effect: watch"))
		d, err := emp.Admit(t.Context(), step("git push > /a.txt"))
		require.NoError(t, err)
		assert.Equal(t, runtime.Allow, d.Effect, keys)
		assert.Empty(t, d.Reasons, keys)
		assert.Contains(t, d.String(), "allow\n- watched by g: No.", keys)
		_, ledger := findings(t, dir)
		assert.Contains(t, ledger, `"rule":"g","outcome":"watched"`, keys)
		assert.NotContains(t, emp.SystemPrompt(), "No.", keys)
		assert.Nil(t, emp.ToolSchema("Bash"), keys)
	}
}

func TestMiddlewareWithholdsAResult(t *testing.T) {
	emp := compile(t, runtime.Options{}, withGate("kind: secrets, reads: [results], tools: [lookup, cat], escape: fine"))
	through := func(call, content string, err error) runtime.Result {
		result, _ := emp.Middleware(func(context.Context, runtime.Request) (runtime.Result, error) {
			return runtime.Result{Content: content}, err
		})(t.Context(), step(call))
		return result
	}
	for _, content := range []string{
		`[{"name":"DB_PASSWORD","value":"Xk29fjQp07"}]`, `{"passwords":["","Xk29fjQp07"]}`,
		"password=Xk29fjQp07 fine", `{"password":"Xk29fjQp07"}`, `{"text":"{\"pass\\u0077ord\":\"Xk29fjQp07\"}"}`,
	} {
		result := through("lookup {}", content, nil)
		assert.True(t, result.IsError, content)
		assert.Contains(t, result.Content, "The call ran, but its result was withheld")
		assert.NotContains(t, result.Content, "Xk29")
	}
	assert.True(t, through("sudo cat a", "password=Xk29fjQp07", nil).IsError)
	assert.True(t, through("lookup {}", "", errors.New("cannot reach db://a:Xk29fjQp07@h")).IsError)
	assert.Equal(t, runtime.Result{Content: "hello"}, through("lookup {}", "hello", nil))
	assert.False(t, through("other {}", "password=Xk29fjQp07", nil).IsError)
}

func TestAGateFromGoIsHeldToWhatItCanRead(t *testing.T) {
	c, err := contract.Parse([]byte(head))
	require.NoError(t, err)
	for want, g := range map[string]gate.Gate{
		"more than files":    {Check: gate.GoMoney, Reads: []gate.Source{gate.Results}},
		"would do nothing":   {Check: gate.Secrets, Paths: []string{"a/**"}, Reads: []gate.Source{gate.Requests}},
		"something other":    {Check: gate.Secrets, Reads: []gate.Source{"result"}},
		"both Ask and Watch": {Check: gate.Secrets, Ask: true, Watch: true},
		"only a contract":    {Check: gate.Secrets, Kind: gate.KindWhen},
	} {
		g.ID = "g"
		_, err := runtime.Options{Gates: []gate.Gate{g}}.New(c)
		assert.ErrorContains(t, err, want)
	}
}
