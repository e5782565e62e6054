package main

import (
	"fmt"
	"os"
	"strings"
)

// capped is a process that dies if it needs more than 512 MiB.
func capped(code int, stdin string, argv ...string) func() cost {
	// Go's own death exits 2 as well, so it is told to abort.
	return process(code, stdin, append([]string{"sh", "-c", `ulimit -c 0; ulimit -d 524288 && GOTRACEBACK=crash exec "$@"`, "sh"}, argv...)...)
}

// limits times the refusal of input far past each stated limit.
func (b *bench) limits() {
	var bomb strings.Builder
	bomb.WriteString(head + "custom_fields:\n  a0: &a0 [x, x]\n")
	for i := 1; i < 40; i++ {
		fmt.Fprintf(&bomb, "  a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	plain := b.write("limits/employee.md", prohibiting([]string{"rm -rf"}))
	lint := func(text string) func() cost { return capped(1, "", "employee-lint", b.write("limits/a.md", text)) }
	hook := func(code int, event string) func() cost {
		return capped(code, b.write("limits/event", event), "employee", "hook", "claude", "-c", plain)
	}
	command := func(text string) func() cost { return hook(0, b.hookEvent("Bash", `{"command":`+quoted(text)+`}`)) }
	for _, c := range []struct {
		name    string
		prepare func() func() cost
	}{
		{"A contract without end", func() func() cost { return capped(1, "/dev/zero", "employee-lint", "-") }},
		{"A contract a million levels deep", func() func() cost { return lint(head + "a: " + strings.Repeat("[", 1e6)) }},
		{"A contract of 900,000 nodes", func() func() cost { return lint(head + "a: [" + strings.Repeat("a,", 9e5) + "]") }},
		{"An alias bomb", func() func() cost { return lint(bomb.String()) }},
		{"A body a million quotations deep, read as text", func() func() cost {
			return capped(0, "", "employee-lint", b.write("limits/a.md", head+"---\n"+strings.Repeat(">", 1e6)))
		}},
		{"A request without end", func() func() cost { return capped(2, "/dev/zero", "employee", "hook", "claude", "-c", plain) }},
		{"A request ten million levels deep", func() func() cost { return hook(2, b.hookEvent("x", strings.Repeat("[", 1e7))) }},
		{"A shell command of 15 MB", func() func() cost { return command(strings.Repeat("ls x;", 3e6)) }},
		{"The same after a here-document", func() func() cost { return command("cat <<E\nE\n" + strings.Repeat("ls x;", 3e6)) }},
		{"A request stream's line of 100 MB", func() func() cost {
			return capped(0, b.write("limits/line", strings.Repeat("x", 1e8)), "employee", "check", "--stream", "-c", plain)
		}},
		{"A gated file of 1 GB", func() func() cost {
			check(os.Truncate(b.write("limits/a.txt", ""), 1e9))
			return capped(1, "", "employee", "gate", "-c", b.write("limits/gated.md", head+gates), b.path("limits/a.txt"))
		}},
		{"An amount of a million digits", func() func() cost { return lint(head + "economy: {budget_limit: " + strings.Repeat("9", 1e6) + "}") }},
		{"A shell command 100,000 levels deep", func() func() cost { return command(strings.Repeat("$(", 1e5)) }},
		{"A shell command that expands without end", func() func() cost { return command("echo " + strings.Repeat("{a,b}", 5e4)) }},
	} {
		if b.wants(c.name) {
			cost := medians(1, c.prepare())[0]
			row(c.name, cost.String(), cost.megabytes())
		}
	}
}
