package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/budget/sqlstore"
	"github.com/employee/employee/internal/adapter/question"
	"github.com/employee/employee/internal/state"
)

// followPoll is how often --follow looks for new questions.
const followPoll = 500 * time.Millisecond

// approvalLine is an approval as --json prints it.
type approvalLine struct {
	// Call is the request in one short line, and IsCut is set if that leaves something out.
	Call  string `json:"call"`
	IsCut bool   `json:"call_is_cut,omitempty"`
	approval.Approval
}

func lineOf(a *approval.Approval) approvalLine {
	call, isWhole := question.Call(a)
	return approvalLine{Call: call, IsCut: !isWhole, Approval: *a}
}

func (a *app) approvalsCommand() *cobra.Command {
	const short = "List the questions that wait for a person, or show all of one"
	cmd := &cobra.Command{
		Use:   "approvals [ID]",
		Short: short,
		Long:  short + ".\n\nIt has those of every agent in the state directory or the store, and needs no contract.",
		Args:  cobra.MaximumNArgs(1),
	}
	asJSON := cmd.Flags().Bool("json", false, "print a line of JSON for each, with its whole request")
	follow := cmd.Flags().Bool("follow", false, "keep running, and print each new one as it is asked")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *follow && len(args) > 0 {
			return errors.New("--follow lists every question, and takes no id")
		}
		inbox, err := a.openInbox()
		if err != nil {
			return err
		}
		defer inbox.Close()
		ctx, stop := interruptible()
		defer stop()
		switch {
		case len(args) > 0:
			return a.showApproval(ctx, inbox, args[0], *asJSON)
		case *follow:
			return a.followApprovals(ctx, inbox, *asJSON)
		}
		return a.listApprovals(ctx, inbox, *asJSON)
	}
	return cmd
}

// openInbox returns the inbox of the PostgreSQL store that the user named, or else of the state directory.
func (a *app) openInbox() (*sqlstore.Inbox, error) {
	if url := cmp.Or(a.storeURL, os.Getenv("EMPLOYEE_STORE")); url != "" {
		return sqlstore.PostgresInbox(url)
	}
	root, err := state.Root(a.stateRoot)
	if err != nil {
		return nil, err
	}
	return sqlstore.SQLiteInbox(root), nil
}

func (a *app) showApproval(ctx context.Context, inbox approval.Inbox, id string, asJSON bool) error {
	found, err := inbox.Approval(ctx, id)
	switch {
	case err != nil:
		return withAdvice(err)
	case asJSON:
		return printJSON(a, lineOf(&found))
	}
	return a.print(question.Whole(&found))
}

// withAdvice says what to do about an id that was not found.
func withAdvice(err error) error {
	if errors.Is(err, approval.ErrUnknown) {
		return fmt.Errorf("%w; give the agent's --state or --store, and see `employee approvals` for the open ones", err)
	}
	return err
}

// listApprovals prints what it could read even if some agent's store fails.
func (a *app) listApprovals(ctx context.Context, inbox approval.Inbox, asJSON bool) error {
	open, failure := inbox.Approvals(ctx)
	for i := range open {
		if err := a.printApproval(&open[i], asJSON); err != nil {
			return err
		}
	}
	switch {
	case failure != nil || asJSON:
		return failure
	case len(open) == 0:
		return a.print("No questions are open.\n")
	}
	return a.print("Answer with `employee approve ID` or `employee reject ID --why TEXT`.\n")
}

func (a *app) printApproval(open *approval.Approval, asJSON bool) error {
	if asJSON {
		return printJSON(a, lineOf(open))
	}
	return a.print(question.Brief(open) + "\n")
}

// followApprovals prints each question once, until it is interrupted. It outlasts
// a store that fails for a while, and reports each failure once.
func (a *app) followApprovals(ctx context.Context, inbox approval.Inbox, asJSON bool) error {
	printed := map[string]bool{}
	var lastFailure string
	for ctx.Err() == nil {
		open, failure := inbox.Approvals(ctx)
		stillOpen := make(map[string]bool, len(open))
		for i := range open {
			id := open[i].ID
			if !printed[id] {
				if err := a.printApproval(&open[i], asJSON); err != nil {
					return err
				}
			}
			printed[id] = true
			stillOpen[id] = true
		}
		switch {
		case failure == nil: // Only a whole list says which ids can be forgotten.
			printed = stillOpen
			lastFailure = ""
		case failure.Error() != lastFailure && ctx.Err() == nil:
			a.complain(failure)
			lastFailure = failure.Error()
		}
		select {
		case <-time.After(followPoll):
		case <-ctx.Done():
		}
	}
	return nil
}
