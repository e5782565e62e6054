package budget_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/employee/employee/budget"
)

func ExampleTracker_TrySpend() {
	tracker, err := budget.New(0.3)
	if err != nil {
		log.Fatal(err)
	}
	for range 4 {
		fmt.Println(errors.Is(tracker.TrySpend(0.1), budget.ErrBudgetExceeded), tracker.Spent())
	}
	// Output:
	// false 0.1
	// false 0.2
	// false 0.3
	// true 0.3
}
