package budget_test

import (
	"context"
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

func ExampleTracker_History() {
	ctx, tracker := context.Background(), budget.Unlimited()
	refund := budget.Charge{
		Task:   "ticket-7",
		Counts: budget.Counts{"refunds": "1", "refunded": "19.99"},
		Check: func(history budget.History) error {
			if history.Counts["refunds"] == "2" {
				return errors.New("no more than two refunds")
			}
			return nil
		},
	}
	for range 3 {
		fmt.Println(tracker.Spend(ctx, refund))
	}
	history, err := tracker.History(ctx, "ticket-7")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(history.Counts["refunded"])
	// Output:
	// <nil>
	// <nil>
	// no more than two refunds
	// 39.98
}
