package slip_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/employee/employee/internal/slip"
)

func expect(t *testing.T, check func(string) *slip.Slip, slips, honest []string) {
	t.Helper()
	for _, value := range slips {
		if found := check(value); assert.NotNil(t, found, "%q", value) {
			assert.NotEmpty(t, found.Hint, "%q", value)
		}
	}
	for _, value := range honest {
		assert.Nil(t, check(value), "%q", value)
	}
}

func TestDomain(t *testing.T) {
	expect(t, slip.Domain, []string{
		"“a.test”", "«a.test»", "`a.test`", "a–b.test", "a‑b.test", "a.test，", "a.test、b.test", "a..test", "a.test/,b.test", "https:/a.test", "https//a.test",
		"domain:a.test", "a.test:80,b.test", "10.0.0.0/33", "10.0.0.0/255.0.0.0", "192.168", "300.1.1.1", "10.0.0.1-10.0.0.9", "all",
	}, []string{
		"*", "ru", "localhost:80", "*.a.test", ".a.test", "a．test", "bücher.example", "例え.テスト", "col·legi.cat", "1password.com", "10.0.0.0/8", "::1", "[::1]:80",
		"::ffff:10.0.0.1", "fd00::/8", "http://10.0.0.1:80/2", "http://10.0.0.1/v1", "pg://u:p.w@db.test:5432/x", "https://a.test/x?y=1,2", "a.test:*",
	})
}

func TestNetworkAccess(t *testing.T) {
	expect(t, slip.NetworkAccess, []string{
		"“a.test”", "`a.test`", "<a.test>", "a.test，b.test", "a.test;b.test", "a.test b.test c.test", "a.test and b.test", "only a.test", "a.test – docs",
		"a.test（文档）", "api.*.test", "*a.test", "a–b.test", "10.0.*", "https:/a.test", "https://{tenant}.a.test", "‘localhost’",
	}, []string{
		"none", "internal-api", "a.test", "Docs only.", "Node.js documentation sites", "the “trusted” intranet", "内部服务，文档站点", "unix:///run/a.sock", "${API_HOST}",
	})
	expect(t, slip.Offline, []string{"“none”", "none.", "None (air-gapped)", "no", "offline", "No internet access"}, []string{"none", " None", "no social media"})
}

func TestTool(t *testing.T) {
	slips := []string{
		"“send”", "‘mcp__s__*’", "`send`", `"send"`, "a, b", "a,b", "a，b", "a|b", "a;b", "send_a send_b", "send–sms", "ｓend", "se\u200bnd", "mcp__s__＊", "{a,b", "[a", "{a, b}",
		"mcp__s__.*", "^send$", "send_(a|b)", "!send", "Bash(git:*)", "send_sms.",
	}
	honest := []string{"Bash", " git ", "mcp__s__*", "{a,b}_*", "github.*", "g++", "python3.12", "./bin/my tool", `C:\tools\x.exe`, "MCP:send", "a/b", "查询订单", "send?sms"}
	expect(t, slip.Tool, append(slips, "git push"), honest)
	expect(t, slip.Grant, slips, append(honest, "Google Sheets", "Jira (read only)", "Slack, but only for reading", "内部工具，只读"))
}

func TestPath(t *testing.T) {
	expect(t, slip.Path, []string{
		"‘src/**’", "!“src”", "`src`", "src/**, lib/**", "src，lib", "src/** lib/**", "*.py *.js", "a.py b.py", "**/*.{py, js}", "**/*.{py|js}", "src/[a", `src\**`, "C:/src/**",
		"~/src", "$HOME/src", "${ROOT}/src", "^src/", `.*\.py`, "src/.+", "**/*.(py|js)", "src/!(a)", "src/**.py", "pkg/*/", ".py", "app/[id]/**", "app/[...slug].tsx",
		"src／**", "src/＊", "my–app/**", "src\u200b/**", "src/**\n lib", "!",
	}, []string{
		"**", "src", "src/", "**/", "./*.py", "../shared/**", "/etc/**", "!**/*_test.go", "**/*.{py,js}", "{src/**,lib}", "**/.*", ".env", ".env.*", ".*.swp", "**/[Mm]akefile", "*.[ch]",
		"app/(auth)/**", "app/[[]id]/**", "routes/$id.tsx", "My Documents/**", "* copy.txt", "Node.js notes/**", "docs/2023–24/**", "资料（新）/**", "Bob’s notes/**", "a[,]b", "c++/**",
	})
}

func TestLeftOut(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"src/**", "!src/**"}: true, {"src/a/*.go", "!./src"}: true, {"src/**", "!**"}: true,
		{"src/**", "!src/a/**"}: false, {"src2/**", "!src"}: false, {"**", "!**/*_test.go"}: false, {"../a/**", "!**"}: false,
	} {
		assert.Equal(t, want, slip.LeftOut(pair[0], pair[1]), pair)
	}
}

func TestPattern(t *testing.T) {
	expect(t, slip.Pattern, []string{
		"*.py", "a\nb", `a\nb`, `a[\r\n]+b`, `\r$`, "\bx", "$HOME", "a|cost $5", "2^8", "“TODO”", "`TODO`", `r"\d+"`, "/todo/i", "/TODO/", `/\bx\b/`, `\\bTODO\\b`, `a\\s+b`, `console\\.log`,
		"SELECT * FROM", "key_*_id", "[:digit:]+", "TODO, FIXME", "TODO｜FIXME", "push –force", "TO\u200bDO",
	}, []string{
		"", "TODO", `\$HOME`, `(^|\s)x($|\n)`, `^\s*$`, `a\n?`, `[^\n]+`, `[\s\S]`, "^a$|^b$", `a$\s*`, `(?m)^a$`, "/etc/", "/(tmp|var)/", "[/]API/", `"password"`, "[“”]", "“[^”]*”", "“.*”", "—", `\w—\w`,
		"[\u200b]", "\u200b", `C:\\Users\\.*`, `\\bin\\sh`, `\\\\server`, `[[:digit:]]`, `[_[:alpha:]]`, `a \* b`, `x{1,3}`, "密码，口令", "`.*`", `/\*.*\*/`,
	})
}

func TestWord(t *testing.T) {
	expect(t, slip.Word,
		[]string{"--", "deploy, publish", "deploy，publish", "部署、发布", "a|b", "depl*", `\bdeploy\b`},
		[]string{"deploy", "“deploy”", "**deploy**", "wire transfer", "don't", "1,000 dollars", "over 1,000 dollars", "C++", "f*ck", "deploy,"})
}

func TestEscape(t *testing.T) {
	expect(t, slip.Escape, []string{"“gate: allow”", "allow\n", "gate:\u00a0allow"}, []string{"gate: allow", "# noqa, really", "⚠️ ok", "it’s fine"})
}

func TestCommand(t *testing.T) {
	expect(t, slip.Script,
		[]string{"grep -n “TODO” || true", "‘./check.sh’", "grep –n x", "grep\u00a0x", "a ｜ b"},
		[]string{`grep -n "“"`, "grep -n '–x'", "./检查.sh", "x # the “old” way", `grep \“a`, "echo a — b"})
	expect(t, slip.Argument, []string{"“TODO”", "–n"}, []string{"-n", "—", "[“”]"})
	expect(t, slip.Program, []string{"python check.py", "`check`"}, []string{"python", "./my check.sh"})
}

func TestEntry(t *testing.T) {
	expect(t, slip.Entry, []string{
		"git push –force", "Never run `git push —force`", "^git push", "git push.*--force", "/git push --force/", `\.env$`, `edit src/.*\.py`, "delete_.*", "git (push|pull)",
		"git push|git pull", "Bash(git push:*", "bash(git push:*)", "Bash (git push:*)",
	}, []string{
		"rm –rf", "rm -rf .*", ".env.*", "*.test.*", "curl|sh", "curl * | sh", "Bash(curl|sh)", "Bash(git push:*)", "Read (or print) secrets", `edit C:\Users\me\.ssh`, "spend over 100$", "/etc/",
		"Never deploy — ever", "Never deploy—ever", "No borres —nunca— los datos", "Never use `.*-` in a pattern", "Never push to main; name branches (feat|fix)/topic", "禁止删除数据，除非得到批准。",
	})
	expect(t, slip.Scope, []string{"*", "---"}, []string{"refunds", "退款", "401(k)"})
}

func TestSchema(t *testing.T) {
	const old = `"$schema":"http://json-schema.org/draft-07/schema#",`
	inKey := func(schema string) string { return `{"properties":{"a":` + schema + `}}` }
	for schema, want := range map[string]string{
		inKey(`{"format":"e-mail"}`):                                         "properties/a/format",
		inKey(`{"type":"integer","format":"date"}`):                          "properties/a/format",
		inKey(`{"prefixItems":[{}],"additionalItems":false}`):                "properties/a/additionalItems",
		inKey(`{"type":"string","maximum":5}`):                               "properties/a/maximum",
		inKey(`{"type":"array","anyOf":[{"maxLength":5}]}`):                  "properties/a/anyOf/0/maxLength",
		inKey(`{"required":true}`):                                           "properties/a/required",
		inKey(`{"nullable":true}`):                                           "properties/a/nullable",
		inKey(`{"maxContains":1}`):                                           "properties/a/maxContains",
		inKey(`{"contentMediaType":"image/png"}`):                            "properties/a/contentMediaType",
		inKey(`{"not":{"enum":["“prod”"]}}`):                                 "properties/a/not/enum/0",
		inKey(`{"not":{"pattern":"$HOME"}}`):                                 "properties/a/not/pattern",
		inKey(`{"maximum":1,"maximum":9}`):                                   "properties/a/maximum",
		`{"maximum":5}`:                                                      "maximum",
		`{"id":{"maximum":5}}`:                                               "id",
		`{"then":{"required":["a"]}}`:                                        "then",
		`{"if":{"required":["a"]}}`:                                          "if",
		`{"properties":{"“a”":{}}}`:                                          "properties/“a”",
		`{"properties":{"additionalProperties":false}}`:                      "properties/additionalProperties",
		`{"required":["amount"],"properties":{"amout":{}}}`:                  "properties/amout",
		`{` + old + `"dependentRequired":{"a":["b"]}}`:                       "dependentRequired",
		`{` + old + `"properties":{"a":{"$ref":"#","maximum":5}}}`:           "properties/a/maximum",
		`{` + old + `"$ref":"#/definitions/a","definitions":{"a":{}}}`:       "",
		`{` + old + `"type":"array","items":[{}],"additionalItems":false}`:   "",
		`{"$defs":{"n":{"maximum":5}},"x-note":{"b":1},"const":{"b":1}}`:     "",
		`{"properties":{"format":{},"required":{},"if":{}},"title":"T"}`:     "",
		`{"if":{"required":["a"]},"else":false,"dependencies":{"a":["b"]}}`:  "",
		inKey(`{"type":["integer","string"],"maximum":5,"format":"email"}`):  "",
		inKey(`{"$ref":"#","maximum":5,"pattern":"a\\nb"}`):                  "",
		inKey(`{"type":"array","items":{"maxLength":5},"uniqueItems":true}`): "",
		`true`: "",
	} {
		var got []string
		for _, found := range slip.Schema([]byte(schema)) {
			got = append(got, strings.Join(found.Path, "/"))
			assert.NotEmpty(t, found.Hint, schema)
		}
		assert.Equal(t, want, strings.Join(got, " "), schema)
	}
}

func FuzzAnySlipHasAMessage(f *testing.F) {
	for _, seed := range []string{"", "!", "\xff\u200b", "[", `a\`, "“", "(", "r'", "/", `é\`, `{"required":[""],"properties":{"":1,"é":2}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		for _, check := range []func(string) *slip.Slip{
			slip.Domain, slip.NetworkAccess, slip.Offline, slip.Tool, slip.Grant, slip.Label, slip.Path, slip.Pattern,
			slip.Word, slip.Escape, slip.Script, slip.Argument, slip.Program, slip.Entry, slip.Scope,
		} {
			if found := check(value); found != nil {
				assert.NotEmpty(t, found.Message)
			}
		}
		for _, found := range slip.Schema([]byte(value)) {
			assert.NotEmpty(t, found.Message)
		}
	})
}
