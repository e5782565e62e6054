package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/runtime"
)

func checkWait(cmd *cobra.Command, wait time.Duration) error {
	isStream, _ := cmd.Flags().GetBool("stream")
	switch {
	case wait < 0:
		return errors.New("--wait cannot be negative")
	case wait > 0 && isStream:
		return errors.New("--wait would hold up every line of a stream; send the request again once it is answered")
	}
	return nil
}

// admitWaiting admits a request, and again each time that its stored question ends.
// If the time is up first, or a signal comes, the question stays open and is the decision.
func (a *app) admitWaiting(ctx context.Context, emp *runtime.Employee, req runtime.Request, limit time.Duration) (runtime.Decision, error) {
	waiting, stop := interruptible()
	defer stop()
	waiting, cancel := context.WithTimeout(waiting, limit)
	defer cancel()
	d, failure := emp.Admit(ctx, req)
	for d.Effect == runtime.Ask && d.Approval != "" {
		fmt.Fprintf(a.Err, "employee: waiting up to %v for a person to run `%s`\n", limit, safe.Log(d.ApproveCommand()))
		unreadable := emp.AwaitAnswer(waiting, d.Approval)
		if unreadable != nil && waiting.Err() != nil {
			break
		}
		d, failure = emp.Admit(ctx, req)
		if unreadable != nil { // The decision says what is wrong with the store, if anything still is.
			break
		}
	}
	return d, failure
}
