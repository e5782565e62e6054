package approval_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/budget/sqlstore"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func Example() {
	ctx := context.Background()
	root := must(os.MkdirTemp("", "state"))
	defer func() { _ = os.RemoveAll(root) }()

	// The agent asks.
	store := sqlstore.SQLite(filepath.Join(root, "clerk", sqlstore.FileName))
	defer store.Close()
	c := must(contract.Parse([]byte(`
role: {title: Clerk, level: mid}
lifecycle: {status: active}
guardrails: {required_approval: [order stamps]}`)))
	emp := must(runtime.Options{Store: store}.New(c))
	req := runtime.Request{Action: "order stamps"}
	fmt.Println(must(emp.Admit(ctx, req)).Effect)

	// A person answers, perhaps in another program.
	inbox := sqlstore.SQLiteInbox(root)
	defer inbox.Close()
	open := must(inbox.Approvals(ctx))
	must(inbox.Answer(ctx, open[0].ID, approval.Answer{Approve: true, By: "dana"}))

	// The request passes once.
	fmt.Println(must(emp.Admit(ctx, req)).Effect)
	fmt.Println(must(emp.Admit(ctx, req)).Effect)
	// Output:
	// ask
	// allow
	// ask
}
