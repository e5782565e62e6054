package main

import (
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"github.com/cedar-policy/cedar-go"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	employee "github.com/employee/employee/runtime"
	"github.com/employee/employee/schema"
)

func (b *bench) lintPeers() {
	schemaFile := b.write("schema.json", schema.JSON())
	// The native program, without the Node.js launcher in front of it.
	sourcemeta := must(filepath.Abs("node_modules/@sourcemeta/jsonschema/build/github-releases/jsonschema-" + runtime.GOOS + "-" +
		map[string]string{"amd64": "x86_64", "arm64": "arm64"}[runtime.GOARCH]))
	compare := func(name string, target float64, rounds int, files ...string) {
		costs := medians(rounds, process(0, "", append([]string{"employee-lint"}, files...)...),
			process(0, "", append([]string{"jv", "-f", schemaFile}, files...)...), process(0, "", append([]string{sourcemeta, "validate", schemaFile}, files...)...))
		versus(name, target, ", "+costs[0].megabytes(), costs, "jv", "Sourcemeta")
	}
	if name := "Lint one 3 KB contract"; b.wants(name) {
		compare(name, 0.5, 101, b.write("one.yaml", b.contract(3000)))
	}
	if name := "Lint 10,000 contracts of 5 KB"; b.wants(name) {
		files := make([]string, 10_000)
		for i := range files {
			files[i] = b.write(fmt.Sprintf("fleet/%d.yaml", i), b.contract(5000))
		}
		compare(name, 1, 3, files...)
	}
}

// sharedBase compares agents that extend a base with the same agents alone.
func (b *bench) sharedBase() {
	const name = "Lint 1,000 agents that share a base"
	if !b.wants(name) {
		return
	}
	b.write("shared/base.yaml", "enforcement: {base: true}\nguardrails:\n"+list("prohibited_actions", b.phrases(20))+list("blocked_domains", []string{"paste.example"})+
		"scope:\n"+list("out_of_scope", b.many(5, func() string { return b.coined() + " " + b.pick(things) })))
	for i := range 1000 {
		text := b.contract(3000)
		b.write(fmt.Sprintf("alone/%d.yaml", i), text)
		b.write(fmt.Sprintf("shared/%d.yaml", i), strings.Replace(text, "spec:\n", "spec:\n  extends: [base.yaml]\n", 1))
	}
	costs := medians(9, process(0, "", "employee-lint", b.path("shared")), process(0, "", "employee-lint", b.path("alone")))
	versus(name, 1.2, "", costs, "1,000 that do not")
}

func compile(text string) *employee.Employee {
	return must(employee.New(must(contract.Parse([]byte(text)))))
}

func (b *bench) libraryPeers() {
	const variety = 256
	phrases, actions := b.phrases(10), b.many(variety, func() string { return b.prose(60) })
	checks := func(phrases []string) func() cost {
		emp := compile(prohibiting(phrases))
		return call(func(i int) bool {
			return emp.Check(employee.Request{Action: actions[i%variety]}).Effect == employee.Allow
		})
	}
	allocated := func(c cost) string { return fmt.Sprintf(", allocates %.0f B", c.memory) }
	if name := "Check, 60-byte action, 10 phrases"; b.wants(name) {
		costs := medians(9, checks(phrases), celCheck(phrases, actions), cedarCheck(phrases, actions))
		versus(name, 0.3, allocated(costs[0]), costs, "cel-go", "cedar-go")
	}
	if name := "Check, 10,000 phrases"; b.wants(name) {
		versus(name, 2, "", medians(9, checks(b.phrases(10_000)), checks(phrases)), "10 phrases")
	}
	if name := "Check a call, with a `when` gate"; b.wants(name) {
		refunds := b.many(variety, func() string {
			return fmt.Sprintf(`{"order":"A-%d","reason":%s,"amount":%d.%02d}`, b.IntN(1e6), quoted(b.prose(40)), b.IntN(100), b.IntN(100))
		})
		under := func(gates string) func() cost {
			emp := compile(head + gates)
			return call(func(i int) bool {
				return emp.Check(employee.Request{Tool: "refund", Input: []byte(refunds[i%variety]), Cwd: b.dir}).Effect == employee.Allow
			})
		}
		costs := medians(9, under("enforcement: {gates: [{id: big, why: No., kind: when, tools: [refund], when: input.amount > 100}]}\n"), under(""))
		const mostAdded = 1000 // Nanoseconds.
		target := math.Floor(100*(costs[1].time+mostAdded)/costs[1].time) / 100
		versus(name, target, ", of which the gate "+cost{time: costs[0].time - costs[1].time}.String(), costs, "without it")
	}
	if name := "InScope, 10 entries"; b.wants(name) {
		emp := compile(head + "scope:\n" + list("in_scope", b.duties(6)) + list("out_of_scope", b.phrases(4)))
		versus(name, 1, "", medians(9, call(func(i int) bool { return emp.InScope(actions[i%variety]).Verdict != "" }), cedarCheck(phrases, actions)), "cedar-go")
	}
	if name := "TrySpend in memory"; b.wants(name) {
		tracker, prices := must(budget.New(1e15)), make([]float64, variety)
		for i := range prices {
			prices[i] = float64(1+b.IntN(50_000)) / 10_000
		}
		var mu sync.Mutex
		var total float64
		costs := medians(9, call(func(i int) bool { return tracker.TrySpend(prices[i%variety]) == nil }), call(func(i int) bool {
			mu.Lock()
			defer mu.Unlock()
			total += prices[i%variety]
			return total > 0
		}))
		versus(name, 6, allocated(costs[0]), costs, "a mutex and an add")
	}
}

// The peers do only a case-insensitive substring search, from a compiled policy.
func celCheck(phrases, actions []string) func() cost {
	tests := make([]string, len(phrases))
	for i, phrase := range phrases {
		tests[i] = "action.contains(" + quoted(phrase) + ")"
	}
	env := must(cel.NewEnv(cel.Variable("action", cel.StringType)))
	tree, issues := env.Compile(strings.Join(tests, " || "))
	check(issues.Err())
	program := must(env.Program(tree, cel.EvalOptions(cel.OptOptimize)))
	return call(func(i int) bool {
		hit, _, err := program.Eval(map[string]any{"action": strings.ToLower(actions[i%len(actions)])})
		return err == nil && hit.Value() == false
	})
}

func cedarCheck(phrases, actions []string) func() cost {
	tests := make([]string, len(phrases))
	for i, phrase := range phrases {
		tests[i] = `context.action like "*` + phrase + `*"`
	}
	policies := must(cedar.NewPolicySetFromBytes("", []byte(
		"permit(principal, action, resource); forbid(principal, action, resource) when { "+strings.Join(tests, " || ")+" };")))
	return call(func(i int) bool {
		decision, _ := cedar.Authorize(policies, nil, cedar.Request{Context: cedar.NewRecord(cedar.RecordMap{"action": cedar.String(strings.ToLower(actions[i%len(actions)]))})})
		return decision == cedar.Allow
	})
}
