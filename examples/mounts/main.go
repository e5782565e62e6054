// Command mounts holds a scripted writer to one rule, "money is integer cents",
// at each of the five mounts. Run it from the repository's root:
//
//	go run ./examples/mounts
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/employee/employee/runtime"
)

const (
	path    = "billing/fee.go"
	floaty  = "package billing\n\nfunc Fee(cents int64) int64 { return int64(float64(cents) * 0.03) }\n"
	precise = "package billing\n\nfunc Fee(cents int64) int64 { return cents * 3 / 100 }\n"
)

// write stands in for a model that gets it right once it has been told why.
func write(_ context.Context, feedback string) (string, error) {
	if strings.Contains(feedback, "integer cents") {
		return precise, nil
	}
	return floaty, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx, emp := context.Background(), must(runtime.Load("examples/billing-dev.md"))

	fmt.Println("1. The prompt carries the rule for a task about fees:")
	for line := range strings.Lines(emp.Prompt(runtime.PromptOptions{Task: "add a card fee"})) {
		if strings.HasPrefix(line, "- Money is integer cents.") {
			fmt.Print(line)
		}
	}

	fmt.Println("\n2. The tool's schema has no room for a fraction:")
	fmt.Println(string(emp.ToolSchema("mcp__catalogue__set_price")))

	fmt.Println("\n3. Middleware stops the write:")
	tool := emp.Middleware(func(context.Context, runtime.Request) (runtime.Result, error) {
		return runtime.Result{Content: "written"}, nil
	})
	input := must(json.Marshal(map[string]string{"file_path": path, "content": floaty}))
	fmt.Println(must(tool(ctx, runtime.Request{Tool: "Write", Input: input, Cwd: "examples"})).Content)

	fmt.Println("\n4. A retry feeds the finding back:")
	outcome := must(emp.Retry(ctx, runtime.Retry{Path: path, Attempts: 3, Write: write}))
	fmt.Println("passed:", outcome.Passed, "on attempt", outcome.Attempts)

	fmt.Println("\n5. The parent never sees a subagent's bad result:")
	subagent := emp.Boundary(path, func(ctx context.Context, _ runtime.Request) (runtime.Result, error) {
		text, err := write(ctx, "")
		return runtime.Result{Content: text}, err
	})
	fmt.Println(must(subagent(ctx, runtime.Request{Task: "write the fee function"})).Content)
}
