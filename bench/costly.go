package main

import (
	"fmt"
	"strings"
)

// costly times input that is within the limits on size, and as costly as we know how to make it.
func (b *bench) costly() {
	repeat := strings.Repeat
	guarded := prohibiting([]string{"git push --force", "Never read .env", "Never edit gen/", "delete_production_data"}) + gates
	gated := func(keys string) string { return head + "enforcement: {gates: [{id: g, why: W., " + keys + "}]}\n" }
	contract := func(text string) string { return b.write("costly.md", text) }
	hook := func(rules, tool, input string) func() cost {
		return capped(0, b.write("costly/event", b.hookEvent(tool, input)), "employee", "hook", "claude", "-c", contract(rules))
	}
	command := func(text string) func() cost { return hook(guarded, "Bash", `{"command":`+quoted(text)+`}`) }
	write := func(rules, content string) func() cost {
		return hook(rules, "Write", `{"file_path":"a.txt","content":`+quoted(content)+`}`)
	}
	page := func(body string) func() cost {
		return capped(0, "", "employee", "docs", "--html", b.path("costly/site"), contract(head+"---\n"+body))
	}
	for _, c := range []struct {
		name    string
		prepare func() func() cost
	}{
		{"A gated write of 15 MB, allowed", func() func() cost { return write(guarded, repeat("some honest words here\n", 650_000)) }},
		{"A quoted here-document of 15 MB, allowed", func() func() cost {
			return command("cat > a.txt <<'E'\n" + repeat("some honest words $here\n", 625_000) + "E\n")
		}},
		{"A shift before a here-document of 300 KB, allowed", func() func() cost {
			return command("echo $((1<<4))\ncat <<E\n" + repeat("some text\n", 30_000) + "E\n")
		}},
		{"15 MB of code that looks like a here-document", func() func() cost { return command("echo '<<E'\n" + repeat("ls a;", 3e6) + "\nE\n") }},
		{"The same, given to an MCP server's tool", func() func() cost {
			return hook(guarded, "mcp__box__bash", `{"command":`+quoted("echo '<<E'\n"+repeat("ls a;", 3e6)+"\nE\n")+`}`)
		}},
		{"A here-document of 15 MB of `$a`", func() func() cost { return command("cat <<E\n" + repeat("$a ", 5e6) + "\nE\n") }},
		{"A here-document of 15 MB of `$(a)`", func() func() cost { return command("cat <<E\n" + repeat("$(a)", 3_750_000) + "\nE\n") }},
		{"`cd a && touch x` 2,400 times", func() func() cost { return command(repeat("cd a && touch x && ", 2400) + "true") }},
		{"15 MB appended to a gated file in 1,000 parts", func() func() cost {
			return command(repeat("cat >> a.txt <<E\n"+repeat("some honest words here\n", 650)+"E\n", 1000))
		}},
		{"A here-document of 5 MB in a loop of 3,600 rounds", func() func() cost {
			return command("for a in {1..60}; do for b in {1..60}; do python3 <<'E'\n" + repeat("some text\n", 5e5) + "E\ndone; done")
		}},
		{"A tool's input of three million strings", func() func() cost { return hook(guarded, "x", `{"a":[`+repeat(`"a",`, 3e6)+`"a"]}`) }},
		{"A tool's input of a million keys", func() func() cost {
			var keys strings.Builder
			for i := range 1_000_000 {
				fmt.Fprintf(&keys, `"k%d":1,`, i)
			}
			return hook(guarded, "x", "{"+keys.String()+`"a":1}`)
		}},
		{"A tool's input of 15 MB of `<`", func() func() cost { return hook(guarded, "x", `{"a":"`+repeat("<", 15e6)+`"}`) }},
		{"A tool's input of 15 MB of Korean", func() func() cost { return hook(guarded, "x", `{"a":"`+repeat("한 ", 3_750_000)+`"}`) }},
		{"A shell command of 15 MB of connection strings", func() func() cost { return command("echo " + repeat("uid=a;pwd={a ", 1_150_000)) }},
		{"A shell command of 15 MB of passwords, put to a person", func() func() cost { return command("echo " + repeat("password=hunter2x9 ", 790_000)) }},
		{"A task of 15 MB of Greek, under 20 bases", func() func() cost {
			var bases []string
			for i := range 20 {
				bases = append(bases, fmt.Sprintf("costly/%d.yaml", i))
				b.write(bases[i], "enforcement: {base: true}\nguardrails: {prohibited_actions: [wire money]}\n")
			}
			request := b.write("costly/request", `{"task":"`+repeat("ά", 7_500_000)+`"}`+"\n")
			return capped(0, request, "employee", "check", "--stream", "-c", contract(head+"spec: {extends: ["+strings.Join(bases, ", ")+"]}\n"))
		}},
		{"A gate's glob of `{a,*}` 30 times", func() func() cost {
			return capped(1, "", "employee-lint", contract(gated(`kind: go-money, paths: ["`+repeat("{a,*}", 30)+`"]`)))
		}},
		{"An entry of 100,000 repeated words, and a like action", func() func() cost {
			request := b.write("costly/request", `{"action":"`+repeat("word ", 2e5)+`"}`+"\n")
			return capped(0, request, "employee", "check", "--stream", "-c", contract(prohibiting([]string{repeat("word ", 1e5) + "end"})))
		}},
		{"A gate whose command is `yes`", func() func() cost { return write(gated(`kind: command, command: ["yes"], paths: ["**"]`), "a") }},
		{"A gate with two million findings", func() func() cost { return write(guarded, repeat("TODO\n", 2e6)) }},
		{"A pattern with a count of 1,000, on 1 MB", func() func() cost {
			return write(gated(`kind: pattern, pattern: '[a-z]{1000}[^a]', paths: ["**"]`), repeat("a", 1e6))
		}},
		{"A schema with choices 40 levels deep", func() func() cost {
			const choice = `{properties: {a: {$ref: "#"}}}`
			rules := gated(`kind: schema, tools: [x], schema: {type: object, anyOf: [` + choice + `, ` + choice + `]}`)
			return hook(rules, "x", repeat(`{"a":`, 40)+"1"+repeat("}", 40))
		}},
		{"A page of a table with 1,500 columns and 3,000 short rows", func() func() cost {
			return page(repeat("|a", 1500) + "|\n" + repeat("|-", 1500) + "|\n" + repeat("a\n", 3000))
		}},
		{"A page of 200 KB of `[a](`", func() func() cost { return page(repeat("[a](", 50_000)) }},
		{"A page of 200 KB of `*a_`", func() func() cost { return page(repeat("*a_ ", 50_000)) }},
	} {
		if b.wants("costly: " + c.name) {
			cost := medians(1, c.prepare())[0]
			row(c.name, cost.String(), cost.megabytes())
		}
	}
}
