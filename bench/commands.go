package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"time"

	employee "github.com/employee/employee/runtime"
)

// shellCommands returns those of a JSON file with lists of them by any name, or else made-up ones.
func (b *bench) shellCommands(file string) (commands []string) {
	if file == "" {
		return b.many(2500, func() string { return strings.Join(b.many(1+b.IntN(3), b.command), " && ") })
	}
	var lists map[string][]string
	check(json.Unmarshal(must(os.ReadFile(file)), &lists))
	for _, list := range lists {
		commands = append(commands, list...)
	}
	return commands
}

// checkCommands times each command by itself. They are only read, and never run.
func (b *bench) checkCommands(file string) {
	const name, rounds = "Check a shell command under the starter", 9
	if !b.wants(name) {
		return
	}
	b.write("project/.git/HEAD", "ref: refs/heads/work\n")
	emp := must(employee.Load(b.write("project/employee.md", string(must(os.ReadFile(b.starter()))))))
	commands := b.shellCommands(file)
	times := make([][]float64, len(commands))
	for range rounds {
		for i, command := range commands {
			request := employee.Request{Tool: "Bash", Input: []byte(`{"command":` + quoted(command) + `}`), Cwd: b.path("project")}
			start := time.Now()
			emp.Check(request)
			times[i] = append(times[i], float64(time.Since(start)))
		}
	}
	var each []float64
	for _, all := range times {
		slices.Sort(all)
		each = append(each, all[rounds/2])
	}
	slices.Sort(each)
	versus(name+", at the median", 1, "", []cost{{time: each[len(each)/2]}, {time: 20e3}}, "the target of")
	versus(name+", at the 99th percentile", 1, "", []cost{{time: each[len(each)*99/100]}, {time: 200e3}}, "the target of")
}
