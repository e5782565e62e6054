package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/contract"
	employee "github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/ledger"
)

// workload is a feature through one interface. Its name has a %d for the size.
type workload struct {
	name    string
	size    int
	prepare func(n int) func() cost
}

// growth times each feature at a usual size, and at ten times that.
func (b *bench) growth() {
	for _, w := range slices.Concat(b.libraryWork(), b.commandWork(), b.runningWork(), b.fleetWork(), b.modelWork()) {
		if name := fmt.Sprintf(w.name, w.size); b.wants(name) {
			costs := medians(3, w.prepare(w.size), w.prepare(10*w.size))
			memory := "next to none"
			if costs[0].memory > 1000 { // Less is a pooled buffer, spread over many calls.
				memory = fmt.Sprintf("%.1fx", costs[1].memory/costs[0].memory)
			}
			row(name, costs[0].String(), costs[1].String(), fmt.Sprintf("%.1fx", costs[1].time/costs[0].time), memory)
		}
	}
}

func (b *bench) libraryWork() []workload {
	checks := func(req employee.Request) func() cost {
		c := must(contract.Load(b.write("library/employee.md", b.contract(3000)+gates)))
		emp := must(employee.New(c))
		req.Cwd = filepath.Dir(c.Path)
		return call(func(int) bool { return emp.Check(req).Effect == employee.Allow })
	}
	return []workload{
		{"`contract.Parse`, %d KB", 5, func(n int) func() cost {
			text := []byte(b.contract(n * 1000))
			return call(func(int) bool { return must(contract.Parse(text)) != nil })
		}},
		{"`New` and a first check, %d phrases", 1000, func(n int) func() cost {
			c := must(contract.Parse([]byte(prohibiting(b.phrases(n)))))
			return call(func(int) bool { return must(employee.New(c)).IsActionAllowed("read the guide") })
		}},
		{"`Prompt`, %d KB", 5, func(n int) func() cost {
			emp := compile(b.contract(n * 1000))
			return call(func(int) bool { return emp.Prompt(employee.PromptOptions{}) != "" })
		}},
		{"`InScope`, a task of %d KB", 10, func(n int) func() cost {
			emp, task := compile(b.contract(3000)), b.prose(n*1000)
			return call(func(int) bool { return emp.InScope(task).Verdict != "" })
		}},
		{"`Check`, %d shell commands", 2, func(n int) func() cost {
			return checks(employee.Request{Tool: "Bash", Input: []byte(`{"command":` + quoted(lines(b.many(n, b.command))) + `}`)})
		}},
		{"`Check`, %d shell commands", 400, func(n int) func() cost {
			return checks(employee.Request{Tool: "Bash", Input: []byte(`{"command":` + quoted(lines(b.many(n, b.command))) + `}`)})
		}},
		{"`Check`, a gated write of %d functions", 500, func(n int) func() cost {
			return checks(employee.Request{Tool: "Write", Input: []byte(`{"file_path":"a.go","content":` + quoted(b.goSource(n)) + `}`)})
		}},
		{"`Check`, a patch of %d hunks", 500, func(n int) func() cost {
			old, name := b.many(n, func() string { return b.prose(50) }), fmt.Sprint(n, ".txt")
			b.write("library/"+name, lines(old))
			patch := "*** Begin Patch\n*** Update File: " + name + "\n@@\n-" + strings.Join(old, "\n+new\n@@\n-") + "\n*** End Patch"
			return checks(employee.Request{Tool: "apply_patch", Input: []byte(`{"command":` + quoted(patch) + `}`)})
		}},
	}
}

func (b *bench) commandWork() []workload {
	folder := func(n int, pattern string, content func() string) string {
		name := b.coined() + b.coined()
		for i := range n {
			b.write(name+"/"+fmt.Sprintf(pattern, i), content())
		}
		return b.path(name)
	}
	usual := func() string { return b.contract(3000) + gates }
	gated := b.write("employee.md", usual())
	run := func(stdin string, args ...string) func() cost {
		return process(0, stdin, append([]string{"employee"}, args...)...)
	}
	requests := func(n int, more string) string {
		return b.own("requests", lines(b.many(n, func() string {
			return b.pick([]string{`{"action":` + quoted(b.prose(60)), `{"tool":"Bash","input":{"command":` + quoted(b.command()) + `}`}) + more + "}"
		})))
	}
	sized := func(command ...string) workload {
		return workload{"`" + strings.Join(command, " ") + "`, %d KB", 30, func(n int) func() cost {
			return run("", append(command, "-c", b.own("a.md", b.contract(n*1000)))...)
		}}
	}
	return []workload{
		{"`employee-lint`, %d files", 500, func(n int) func() cost { return process(0, "", "employee-lint", folder(n, "%d.md", usual)) }},
		{"`employee-lint`, %d KB of entries", 100, func(n int) func() cost { return process(0, "", "employee-lint", b.own("a.md", b.contract(n*1000))) }},
		{"`employee-lint -f sarif`, %d unknown keys", 5000, func(n int) func() cost {
			return process(0, "", "employee-lint", "-f", "sarif", b.own("a.md", head+lines(b.many(n, func() string { return fmt.Sprint("x", b.Int(), ": 1") }))))
		}},
		sized("prompt"), sized("explain"), sized("export", "--json"),
		{"`diff`, %d KB", 30, func(n int) func() cost {
			return process(2, "", "employee", "diff", b.own("a.md", b.contract(n*1000)), b.own("b.md", b.contract(n*1000)))
		}},
		{"`docs --check`, %d pages", 50, func(n int) func() cost {
			dir := folder(n, "%d.md", func() string {
				return "---\ncontract: " + b.own("a.md", usual()) + "\n---\n" + b.prose(2000) + "\n\n<!-- employee:prompt -->\n<!-- /employee:prompt -->\n"
			})
			run("", "docs", dir)()
			return run("", "docs", "--check", dir)
		}},
		{"`docs --html`, %d contracts", 50, func(n int) func() cost {
			return run("", "docs", "--html", b.path(b.coined()), folder(n, "%d.md", usual))
		}},
		{"`gate`, %d files", 200, func(n int) func() cost {
			return run("", "gate", "-c", gated, folder(n, "%d.go", func() string { return b.goSource(30) }))
		}},
		{"`check --stream`, %d requests", 10_000, func(n int) func() cost { return run(requests(n, ""), "check", "--stream", "-c", gated) }},
		{"`check --stream`, one action of %d KB", 1000, func(n int) func() cost {
			return run(b.own("request", `{"action":`+quoted(b.prose(n*1000))+"}"), "check", "--stream", "-c", gated)
		}},
		{"`admit --stream`, %d requests", 2000, func(n int) func() cost { return run(requests(n, ""), "admit", "--stream", "-c", gated) }},
		{"`admit --stream`, %d spends in SQLite", 100, func(n int) func() cost { return run(requests(n, `,"cost":0.000001`), "admit", "--stream", "-c", gated) }},
		{"`hook`, a gated write of %d functions", 500, func(n int) func() cost {
			return run(b.own("event", b.hookEvent("Write", `{"file_path":"a.go","content":`+quoted(b.goSource(n))+`}`)), "hook", "claude", "-c", gated)
		}},
		{"`ledger`, %d lines", 100_000, func(n int) func() cost {
			at := time.Now().AddDate(0, -6, 0).UTC()
			file := b.own("a/ledger.jsonl", lines(b.many(n, func() string {
				at = at.Add(180 * 24 * time.Hour / time.Duration(n))
				return string(must(json.Marshal(ledger.Record{Time: at, Rule: b.pick(things), Outcome: ledger.Outcome(b.pick([]string{"passed", "passed", "blocked"})), Run: b.coined()})))
			})))
			return run("", "ledger", "-c", b.own("a.md", head+"identity: {agent_id: a}"), "--state", filepath.Dir(filepath.Dir(file)))
		}},
		{"`log`, %d lines", 10_000, func(n int) func() cost {
			file := b.own("a/decisions.jsonl", b.decisions(n))
			return run("", "log", "-c", b.own("a.md", head+"identity: {agent_id: a}"), "--state", filepath.Dir(filepath.Dir(file)))
		}},
		{"`replay`, a transcript of %d calls", 10_000, func(n int) func() cost {
			return process(2, "", "employee", "replay", "-c", b.starter(), b.own("session.jsonl", b.transcript(n)))
		}},
		{"`triage`, %d cached items", 200, func(n int) func() cost {
			items := b.own("items", lines(b.many(n, func() string {
				return `{"id":1,"title":` + quoted(b.prose(40)) + `,"text":` + quoted(b.prose(600)) + `}`
			})))
			return run(items, "triage", "--json", "-c", gated, "--classifier", `echo '{"verdict":"implement","task":"Read it."}'`)
		}},
	}
}
