package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/employee/employee"
	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/adapter/stream"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/cli/staff"
	"github.com/employee/employee/runtime"
)

// budgetReport is the balance, and what a subcommand did to it.
type budgetReport struct {
	budget.Balance
	// Recorded is the cost that record booked.
	Recorded *budget.Amount `json:"recorded,omitempty"`
	Overrun  budget.Amount  `json:"overrun,omitzero"`

	// settled is the cost of a settlement.
	settled budget.Amount
}

// budgetChange is a subcommand's work. It notes in the report what it did.
type budgetChange func(ctx context.Context, emp *runtime.Employee, spend runtime.Spend, report *budgetReport) (runtime.Receipt, error)

// budgetFlags are those of all the subcommands. Each has only some.
type budgetFlags struct {
	asJSON                bool
	id, task, usage, pool string
}

func (a *app) budgetCommand() *cobra.Command {
	var flags budgetFlags
	command := func(use, short string, change budgetChange) *cobra.Command {
		most := strings.Count(use, " ")
		cmd := &cobra.Command{Use: use, Short: short, Args: cobra.RangeArgs(most-strings.Count(use, "["), most)}
		if strings.Contains(use, "[AMOUNT]") {
			cmd.Flags().StringVar(&flags.usage, "usage", "", `tokens in place of an amount, as `+"`JSON`"+`: {"model","input","output","cache_read","cache_write"}`)
		}
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			spend, err := flags.spend(use, args)
			if err != nil {
				return err
			}
			return a.runBudget(cmd.Context(), change, spend, flags.asJSON)
		}
		return cmd
	}
	reserve := command("reserve ID [AMOUNT]", "Hold an estimate under an id of your own; exit 2 if it does not fit", reserveCost)
	record := command("record [AMOUNT]", "Book what is already spent, even past a cap", recordCost)
	record.Flags().StringVar(&flags.id, "id", "", "an `ID` of your own, which makes a retry safe")
	for _, cmd := range []*cobra.Command{reserve, record} {
		cmd.Flags().StringVar(&flags.task, "task-id", "", "the `ID` of the task that it counts towards")
	}
	root := command("budget", "Show the stored balance, or change it", nil)
	root.PersistentFlags().BoolVar(&flags.asJSON, "json", false, "print JSON, with amounts as decimal strings")
	reset := command("reset", "Forget all of this agent's spend, holds, history and approvals", flags.reset)
	reset.Flags().StringVar(&flags.pool, "pool", "", "forget what all members have spent from the pool `NAME` instead")
	reset.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("pool") && flags.pool == "" { // An unset variable must not reset the agent.
			return errors.New("--pool is empty")
		}
		return nil
	}
	root.AddCommand(reserve, record, reset,
		command("settle ID [AMOUNT]", "Replace a hold with its real cost", settleCost),
		command("release ID", "End a hold whose work never ran", releaseHold),
	)
	return root
}

// spend reads the arguments that a subcommand's usage line names.
func (f *budgetFlags) spend(use string, args []string) (runtime.Spend, error) {
	spend := runtime.Spend{ID: f.id, TaskID: f.task}
	if strings.Contains(use, " ID") {
		spend.ID, args = args[0], args[1:]
		if spend.ID == "" {
			return spend, errors.New("a hold needs an id")
		}
	}
	switch {
	case !strings.Contains(use, "AMOUNT"):
		return spend, nil
	case (len(args) > 0) == (f.usage != ""):
		return spend, errors.New("give either an AMOUNT or --usage")
	case len(args) > 0:
		amount, err := budget.Parse(args[0])
		spend.Cost = &amount
		return spend, err
	}
	var err error
	spend.Usage, err = stream.ParseUsage(f.usage)
	if err != nil {
		return spend, fmt.Errorf("--usage cannot be read: %w", err)
	}
	return spend, nil
}

func reserveCost(ctx context.Context, emp *runtime.Employee, spend runtime.Spend, _ *budgetReport) (runtime.Receipt, error) {
	return emp.Reserve(ctx, spend)
}

func recordCost(ctx context.Context, emp *runtime.Employee, spend runtime.Spend, report *budgetReport) (runtime.Receipt, error) {
	receipt, err := emp.Record(ctx, spend)
	if receipt.Decision.Effect == runtime.Allow {
		report.Recorded = &receipt.Cost
	}
	return receipt, err
}

func settleCost(ctx context.Context, emp *runtime.Employee, spend runtime.Spend, report *budgetReport) (runtime.Receipt, error) {
	receipt, err := emp.Settle(ctx, spend)
	report.settled, report.Overrun = receipt.Cost, receipt.Overrun
	return receipt, err
}

func releaseHold(ctx context.Context, emp *runtime.Employee, spend runtime.Spend, _ *budgetReport) (runtime.Receipt, error) {
	return emp.Release(ctx, spend.ID)
}

func (f *budgetFlags) reset(ctx context.Context, emp *runtime.Employee, _ runtime.Spend, _ *budgetReport) (runtime.Receipt, error) {
	done := runtime.Receipt{Decision: runtime.Decision{Effect: runtime.Allow}}
	if f.pool != "" {
		return done, emp.Budget().ResetPool(ctx, f.pool)
	}
	return done, emp.Budget().Reset(ctx)
}

func (a *app) runBudget(ctx context.Context, change budgetChange, spend runtime.Spend, asJSON bool) error {
	emp, err := a.open(".", employee.Options{})
	if err != nil {
		return err
	}
	var report budgetReport
	if change != nil {
		receipt, err := change(ctx, emp, spend, &report)
		if err := cmp.Or(err, a.reportRefusal(receipt.Decision)); err != nil {
			return err
		}
	}
	report.Balance, err = emp.Budget().Balance(ctx)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(a, report)
	}
	return a.print(report.text(emp.Contract()))
}

// reportRefusal prints what the contract refuses. A mistake, such as an id that is taken, it returns as an error.
func (a *app) reportRefusal(d runtime.Decision) error {
	for _, reason := range d.Reasons {
		isByContract := reason.Rule == runtime.RuleLifecycle || reason.Field != "" && reason.Field != "economy.currency"
		if !isByContract {
			return errors.New(reason.Message)
		}
		a.complain(errors.New(reason.Message))
		a.code = exitRefused
	}
	return nil
}

func (r budgetReport) text(c *contract.Contract) string {
	var out strings.Builder
	if !r.Overrun.IsZero() {
		fmt.Fprintf(&out, "Settled in full at %s, which is %s above its hold of %s.\n", r.settled, r.Overrun, r.settled.Sub(r.Overrun))
	}
	if r.Recorded != nil {
		fmt.Fprintf(&out, "Recorded %s.\n", r.Recorded)
	}
	show := func(amount *budget.Amount) string {
		if amount == nil {
			return "no cap"
		}
		return strings.TrimSpace(amount.String() + " " + r.Currency)
	}
	limit := show(r.Limit)
	if r.Limit == nil && len(r.Caps) > 0 {
		limit = "none of its own"
	}
	if r.Period != budget.Forever && r.Limit != nil {
		limit += " a " + string(r.Period)
	}
	fmt.Fprintf(&out, "limit      %s\nspent      %s\nheld       %s\nremaining  %s\n", limit, show(&r.Spent), show(&r.Held), show(r.Remaining))
	for _, inherited := range staff.CapsOf(c, &r.Balance) {
		switch {
		case inherited.Pool != "":
			fmt.Fprintf(&out, "pool       %s: %s, by %s\n", inherited.Pool, inherited.Text(r.Currency), safe.Line(inherited.File))
		case inherited.File != "":
			fmt.Fprintf(&out, "cap        %s, by %s\n", inherited.Text(r.Currency), safe.Line(inherited.File))
		}
	}
	for _, hold := range r.Holds {
		fmt.Fprintf(&out, "open hold  %s: %s since %s\n", safe.Line(hold.ID), show(&hold.Amount), hold.Since.Format(time.RFC3339))
	}
	return out.String()
}
