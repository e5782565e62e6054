package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/employee/employee"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/scope/model"
)

const conditions = head + `enforcement:
  prices: {m: {input: 3, output: 15}}
  gates:
    - {id: three, why: Only three., kind: when, tools: [refund], when: 'calls("refund") >= 3'}
    - {id: keys, why: No secrets., kind: secrets, reads: [requests, files, results]}
`

// runningWork is what an executor asks of a running agent.
func (b *bench) runningWork() []workload {
	stream := func(text string, n int, line func() string) func() cost {
		return process(0, b.own("requests", lines(b.many(n, line))), "employee", "admit", "--stream", "-c", b.own("a.md", text))
	}
	refund := func() string {
		return fmt.Sprintf(`{"tool":"refund","input":{"amount":%d},"task_id":"t%d"}`, b.IntN(100), b.Int())
	}
	const asks = head + "guardrails: {required_approval: [refund]}\n"
	return []workload{
		{"`admit --stream`, %d calls with a history in SQLite", 100, func(n int) func() cost { return stream(conditions, n, refund) }},
		{"`admit --stream`, %d records of tokens", 100, func(n int) func() cost {
			return stream(conditions+"economy: {budget_limit: 1000000}\n", n, func() string {
				return fmt.Sprintf(`{"op":"record","usage":{"model":"m","input":%d,"output":%d}}`, b.IntN(9000), b.IntN(900))
			})
		}},
		{"`admit --stream`, a result of %d KB read for secrets", 500, func(n int) func() cost {
			return stream(conditions, 1, func() string {
				return `{"op":"review","tool":"fetch","input":{},"text":` + quoted(b.prose(n*1000)) + `}`
			})
		}},
		{"`admit --stream`, %d stored questions", 50, func(n int) func() cost { return stream(asks, n, refund) }},
		{"`approvals`, %d open ones", 50, func(n int) func() cost {
			path := b.own("a.md", asks)
			state := filepath.Join(filepath.Dir(path), "state")
			process(0, b.own("requests", lines(b.many(n, refund))), "employee", "admit", "--stream", "-c", path, "--state", state)()
			return process(0, "", "employee", "approvals", "--state", state)
		}},
		{"`employee.Open` and a first check, %d KB", 3, func(n int) func() cost {
			path := b.own("a.md", b.contract(n*1000))
			return call(func(int) bool {
				emp := must(employee.Open(path))
				return emp.IsActionAllowed("read the guide") && emp.Close() == nil
			})
		}},
	}
}

func (b *bench) fleetWork() []workload {
	fleet := func(n int, limit string) string {
		dir := b.coined() + b.coined()
		b.write(dir+"/base.yaml", "enforcement: {base: true, pool: all}\neconomy: {currency: USD, budget_limit: "+limit+"}\n")
		for i := range n {
			b.write(fmt.Sprintf("%s/%d.yaml", dir, i), strings.Replace(b.contract(3000), "spec:\n", "spec:\n  extends: [base.yaml]\n", 1))
		}
		return b.path(dir)
	}
	return []workload{
		{"`staff`, %d agents in a pool", 40, func(n int) func() cost { return process(0, "", "employee", "staff", fleet(n, "5000")) }},
		{"`diff`, two directories of %d agents", 40, func(n int) func() cost {
			return process(2, "", "employee", "diff", fleet(n, "5000"), fleet(n, "6000"))
		}},
	}
}

// modelWork is left out on a machine that has not fetched the model.
func (b *bench) modelWork() []workload {
	if _, err := model.Open(contract.DefaultModel); err != nil {
		return nil
	}
	task := func(words int) string {
		return strings.Join(b.many(words, func() string { return b.pick(subjects) }), " ")
	}
	return []workload{
		{"`InScope` by meaning, a task of %d words", 10, func(n int) func() cost {
			emp, tasks := must(runtime.Options{Model: model.Open}.Load(b.own("a.md", b.modelled(10)))), b.many(64, func() string { return task(n) })
			return call(func(i int) bool { return strings.Contains(emp.InScope(tasks[i%len(tasks)]).Reason, "by meaning") })
		}},
		{"`check` by meaning, %d entries", 10, func(n int) func() cost {
			return process(3, "", "employee", "check", "-c", b.own("a.md", b.modelled(n)), "--task", "bake a lemon cake")
		}},
	}
}

func (b *bench) modelled(entries int) string {
	return head + "scope:\n" + list("in_scope", b.duties(entries)) + "enforcement:\n  scope_model: default\n"
}
