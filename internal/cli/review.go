package cli

import (
	"github.com/spf13/cobra"

	"github.com/employee/employee/internal/base/console"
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
