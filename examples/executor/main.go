// Command executor asks a contract before each step of a scripted agent. Run it
// from the repository's root:
//
//	go run ./examples/executor
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/employee/employee"
	"github.com/employee/employee/budget"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	// A real agent leaves State out, and so keeps its spend from one run to the next.
	state, err := os.MkdirTemp("", "executor")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(state) }()

	emp, err := employee.Options{State: state}.Open("examples/support-agent.md")
	if err != nil {
		return err
	}
	defer emp.Close()
	for _, step := range []employee.Request{
		{Task: "Answer the customer's question about sizes", Cost: new(budget.MustParse("0.1"))},
		{Action: "Close her account"},
		{Action: "Exporting the whole customer list"},
	} {
		// Admit is Check, and then it spends if the step is allowed.
		d, err := emp.Admit(context.Background(), step)
		if err != nil {
			return err
		}
		fmt.Printf("%s%s: %s\n", step.Task, step.Action, d.Effect)
		for _, reason := range d.Reasons {
			fmt.Println("-", reason)
		}
	}
	fmt.Println("spent", emp.Budget().Spent())
	return nil
}
