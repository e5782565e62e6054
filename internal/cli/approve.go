package cli

import (
	"cmp"
	"errors"
	"os"
	"os/user"

	"github.com/spf13/cobra"

	"github.com/employee/employee/approval"
	"github.com/employee/employee/internal/adapter/question"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
)

func (a *app) approveCommand() *cobra.Command {
	return a.answerCommand("approve", "Let the request of a stored question through, once", &approval.Answer{Approve: true})
}

func (a *app) rejectCommand() *cobra.Command {
	var answer approval.Answer
	cmd := a.answerCommand("reject", "Deny the request of a stored question", &answer)
	cmd.Flags().StringVar(&answer.Why, "why", "", "the `TEXT` that the agent is told")
	return cmd
}

func (a *app) answerCommand(name, short string, answer *approval.Answer) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name + " ID",
		Short: short,
		Long:  short + ".\n\nIt needs no contract, but the agent's --state or --store. Exit 0: the answer is recorded.",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("give one id; `employee approvals` lists the open ones")
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&answer.By, "by", "", "the `NAME` of who answers (default: the system's user)")
	asJSON := cmd.Flags().Bool("json", false, "print the approval as JSON")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("by") {
			answer.By = userName()
		}
		if answer.By == "" {
			return errors.New("it is not known who answers; give a name with --by")
		}
		answer.Why = secret.Hide(answer.Why)
		inbox, err := a.openInbox()
		if err != nil {
			return err
		}
		defer inbox.Close()
		answered, err := inbox.Answer(cmd.Context(), args[0], *answer)
		switch {
		case err != nil:
			return withAdvice(err)
		case *asJSON:
			return printJSON(a, lineOf(&answered))
		}
		return a.print(receiptOf(&answered))
	}
	return cmd
}

// userName falls back on the environment, as a container's user may have no entry in the system's list.
func userName() string {
	if current, err := user.Current(); err == nil && current.Username != "" {
		return current.Username
	}
	return cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"))
}

func receiptOf(answered *approval.Approval) string {
	call, _ := question.Call(answered)
	by := safe.Line(answered.By)
	if answered.State == approval.Approved {
		return "Approved by " + by + ": " + call + "\nIt is allowed once, when the agent sends it again.\n"
	}
	return "Rejected by " + by + ": " + call + "\n"
}
