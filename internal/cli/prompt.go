package cli

import (
	"github.com/spf13/cobra"

	"github.com/employee/employee/runtime"
)

func (a *app) promptCommand() *cobra.Command {
	var options runtime.PromptOptions
	cmd := &cobra.Command{
		Use:   "prompt",
		Short: "Print the system prompt",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			emp, err := a.load()
			if err != nil {
				return err
			}
			return a.print(emp.Prompt(options))
		},
	}
	cmd.Flags().StringVar(&options.Task, "task", "", "add the gates whose mentions this `TEXT` says")
	return cmd
}
