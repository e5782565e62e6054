package runtime_test

import (
	"fmt"
	"log"

	"github.com/employee/employee/runtime"
)

func Example() {
	emp, err := runtime.Load("../examples/senior-dev.md")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(emp.IsActive(), emp.InScope("review code").InScope, emp.Budget().TrySpend(0.05))
	fmt.Println(emp.Check(runtime.Request{Action: "Deleting all the old production data"}))
	// Output:
	// true true <nil>
	// deny
	// - prohibited: "delete_production_data" is prohibited (guardrails.prohibited_actions[0], contract line 28)
}
