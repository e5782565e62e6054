package employee_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/employee/employee"
	"github.com/employee/employee/budget"
)

// TestMain keeps the examples out of the state and the store of whoever runs them.
func TestMain(m *testing.M) {
	state, err := os.MkdirTemp("", "employee")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(state) }()
	for name, value := range map[string]string{"EMPLOYEE_STATE": state, "EMPLOYEE_STORE": ""} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func ExampleOpen() {
	emp, err := employee.Open("testdata/clerk.md")
	if err != nil {
		panic(err)
	}
	defer emp.Close()

	for _, req := range []employee.Request{
		{Action: "look up the order", Cost: new(budget.MustParse("0.25"))},
		{Action: "issue refund"},
		{Tool: "Bash", Input: []byte(`{"command":"git push --force"}`)},
	} {
		d, err := emp.Admit(context.Background(), req)
		if err != nil {
			panic(err)
		}
		fmt.Println(d.Effect)
	}
	// Output:
	// allow
	// ask
	// deny
}

func ExampleOptions_Open() {
	emp, err := employee.Options{
		Approver: func(_ context.Context, req employee.Request, _ employee.Decision) (bool, error) {
			fmt.Println("may the agent", req.Action+"? yes")
			return true, nil
		},
	}.Open("testdata/clerk.md")
	if err != nil {
		panic(err)
	}
	defer emp.Close()

	d, err := emp.Admit(context.Background(), employee.Request{Action: "issue refund"})
	fmt.Println(d.Effect, err)
	// Output:
	// may the agent issue refund? yes
	// allow <nil>
}

func ExampleLint() {
	results, err := employee.Lint("testdata/clerk.md")
	if err != nil {
		panic(err)
	}
	for _, r := range results {
		fmt.Println(r.Path, r.Valid(), r.Diagnostics)
	}
	// Output: testdata/clerk.md true []
}

func ExampleExplain() {
	x, err := employee.Explain("testdata/clerk.md")
	if err != nil {
		panic(err)
	}
	for _, clause := range x.Clauses {
		for _, v := range clause.Verdicts {
			fmt.Printf("%s: %q\n", v.Entry, v.Stops)
		}
	}
	// Output:
	// Never force push: ["force push"]
	// issue refund: []
}

func ExampleDiff() {
	comparison, err := employee.Diff("testdata/clerk.md", "testdata/raised.md")
	if err != nil {
		panic(err)
	}
	for _, c := range comparison.Changes {
		fmt.Println(c.Direction, c.Field, c.What, "from", c.Old, "to", c.New)
	}
	// Output: widened economy.budget_limit raised from 10 to 50
}
