package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/runtime"
)

// budgetReport is the balance, and what a settlement did to its hold.
type budgetReport struct {
	budget.Balance
	Overrun budget.Amount `json:"overrun,omitzero"`
}

// budgetChange is a subcommand's work. Its first argument is a hold's id, and
// its second has been read as the amount.
type budgetChange func(ctx context.Context, emp *runtime.Employee, id string, amount budget.Amount) (budget.Hold, error)

func (a *app) budgetCommand() *cobra.Command {
	var asJSON bool
	var task string
	command := func(use, short string, change budgetChange) *cobra.Command {
		return &cobra.Command{
			Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " ")),
			RunE: func(cmd *cobra.Command, args []string) error { return a.runBudget(cmd.Context(), args, change, asJSON) },
		}
	}
	reserve := command("reserve ID AMOUNT", "Hold an estimate under an id of your own; exit 2 if it does not fit",
		func(ctx context.Context, emp *runtime.Employee, id string, amount budget.Amount) (budget.Hold, error) {
			return budget.Hold{}, emp.Budget().Spend(ctx, budget.Charge{Task: task, Cost: amount, Hold: id})
		})
	reserve.Flags().StringVar(&task, "task-id", "", "the `ID` of the task that it counts towards")
	root := command("budget", "Show the stored balance, or change it", nil)
	root.PersistentFlags().BoolVar(&asJSON, "json", false, "print JSON, with amounts as decimal strings")
	root.AddCommand(reserve,
		command("settle ID AMOUNT", "Replace a hold with its real cost",
			func(ctx context.Context, emp *runtime.Employee, id string, amount budget.Amount) (budget.Hold, error) {
				return emp.Budget().Settle(ctx, id, amount)
			}),
		command("release ID", "End a hold whose work never ran",
			func(ctx context.Context, emp *runtime.Employee, id string, _ budget.Amount) (budget.Hold, error) {
				return emp.Budget().Release(ctx, id)
			}),
		command("reset", "Forget all of this agent's spend, holds and history",
			func(ctx context.Context, emp *runtime.Employee, _ string, _ budget.Amount) (budget.Hold, error) {
				return budget.Hold{}, emp.Budget().Reset(ctx)
			}),
	)
	return root
}

func (a *app) runBudget(ctx context.Context, args []string, change budgetChange, asJSON bool) (err error) {
	var id string
	var amount budget.Amount
	if len(args) > 0 {
		id = args[0]
		if id == "" {
			return errors.New("a hold needs an id")
		}
	}
	if len(args) > 1 {
		amount, err = budget.Parse(args[1])
		if err != nil {
			return err
		}
	}
	emp, err := a.open(".", runtime.Options{})
	if err != nil {
		return err
	}
	var hold budget.Hold
	if change != nil {
		hold, err = change(ctx, emp, id, amount)
	}
	if errors.Is(err, budget.ErrBudgetExceeded) || errors.Is(err, budget.ErrInactive) {
		a.complain(err)
		a.code = exitRefused
	} else if err != nil {
		return err
	}
	report := budgetReport{Overrun: hold.Overrun()}
	report.Balance, err = emp.Budget().Balance(ctx)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(a, report)
	}
	return a.print(report.text(hold))
}

func (r budgetReport) text(settled budget.Hold) string {
	var out strings.Builder
	if !r.Overrun.IsZero() {
		fmt.Fprintf(&out, "Settled in full at %s, which is %s above its hold of %s.\n", settled.Cost, r.Overrun, settled.Amount)
	}
	show := func(amount *budget.Amount) string {
		if amount == nil {
			return "no cap"
		}
		return strings.TrimSpace(amount.String() + " " + r.Currency)
	}
	limit := show(r.Limit)
	if r.Period != budget.Forever && r.Limit != nil {
		limit += " a " + string(r.Period)
	}
	fmt.Fprintf(&out, "limit      %s\nspent      %s\nheld       %s\nremaining  %s\n", limit, show(&r.Spent), show(&r.Held), show(r.Remaining))
	for _, hold := range r.Holds {
		fmt.Fprintf(&out, "open hold  %s: %s since %s\n", safe.Line(hold.ID), show(&hold.Amount), hold.Since.Format(time.RFC3339))
	}
	return out.String()
}
