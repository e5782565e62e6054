package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// format is the value of --format, which --json is short for.
type format struct {
	chosen  string
	choices []string
}

// formatFlag adds both flags. The first choice is the default.
func formatFlag(cmd *cobra.Command, choices ...string) *format {
	f := &format{choices[0], choices}
	cmd.Flags().Var(f, "format", "one of "+strings.Join(choices, ", "))
	cmd.Flags().BoolFunc("json", "the same as --format json", func(string) error { return f.Set("json") })
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
	return f
}

func (f *format) String() string { return f.chosen }

func (f *format) Type() string { return "NAME" }

func (f *format) Set(name string) error {
	if !slices.Contains(f.choices, name) {
		return errors.New("use one of " + strings.Join(f.choices, ", "))
	}
	f.chosen = name
	return nil
}
