package cli

import (
	"github.com/spf13/cobra"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/diff"
	"github.com/employee/employee/internal/docs/explain"
)

func (a *app) explainCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "explain",
		Short: "Say which clauses are enforced, and which are only prose",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			c, err := a.readContract()
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(a, explain.Of(c))
			}
			return a.print(explain.Of(c).Text(console.PaletteFor(a.Out)))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say how authority changed between two contracts; exit 2 if it widened",
		Args:  cobra.ExactArgs(2),
	}
	format := formatFlag(cmd, "text", "markdown", "json")
	strict := cmd.Flags().Bool("strict", false, "exit 3 if instructions in prose changed, and nothing widened")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		before, err := contract.Load(args[0])
		if err != nil {
			return err
		}
		after, err := contract.Load(args[1])
		if err != nil {
			return err
		}
		report := diff.Between(before, after)
		switch {
		case report.Widened:
			a.code = exitRefused
		case report.NeedsReview && *strict:
			a.code = exitAsk
		}
		switch format.chosen {
		case "json":
			return printJSON(a, report)
		case "markdown":
			return a.print(report.Markdown())
		}
		return a.print(report.Text(console.PaletteFor(a.Out)))
	}
	return cmd
}
