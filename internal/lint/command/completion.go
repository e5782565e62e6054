package command

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var shells = []string{"bash", "fish", "powershell", "zsh"}

// asksForCompletions is true of a call from a completion script.
func asksForCompletions(args []string) bool {
	return len(args) > 1 && (args[0] == cobra.ShellCompRequestCmd || args[0] == cobra.ShellCompNoDescRequestCmd)
}

// complete answers such a call. Cobra does only this, as its subcommands would
// hide directories of the same names.
func complete(out io.Writer, flags *pflag.FlagSet, formats, args []string) error {
	cmd := &cobra.Command{Use: "employee-lint", Args: cobra.ArbitraryArgs, Run: func(*cobra.Command, []string) {}}
	cmd.CompletionOptions.DisableDefaultCmd = true
	cmd.Flags().AddFlagSet(flags)
	for flag, values := range map[string][]string{"format": formats, "completion": shells} {
		if err := cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)); err != nil {
			return err
		}
	}
	cmd.SetArgs(args)
	cmd.SetOut(out)
	cmd.SetErr(io.Discard)
	return cmd.Execute()
}

func writeCompletionScript(out io.Writer, shell string) error {
	cmd := &cobra.Command{Use: "employee-lint"}
	switch shell {
	case "bash":
		return cmd.GenBashCompletionV2(out, true)
	case "fish":
		return cmd.GenFishCompletion(out, true)
	case "powershell":
		return cmd.GenPowerShellCompletionWithDesc(out)
	case "zsh":
		return cmd.GenZshCompletion(out)
	}
	return fmt.Errorf("there is no completion for %q; name bash, fish, powershell or zsh", shell)
}
