// Command executor asks a contract before each step of a scripted agent. Run it
// from the repository's root:
//
//	go run ./examples/executor
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/runtime"
)

func main() {
	emp, err := runtime.Load("examples/support-agent.md")
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range []runtime.Request{
		{Task: "Answer the customer's question about sizes", Cost: new(budget.MustParse("0.1"))},
		{Action: "Close her account"},
		{Action: "Exporting the whole customer list"},
	} {
		// Admit is Check, and then it spends if the step is allowed.
		d, err := emp.Admit(context.Background(), step)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s%s: %s\n", step.Task, step.Action, d)
	}
	fmt.Println("spent", emp.Budget().Spent())
}
