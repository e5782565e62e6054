package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

func newRoot() *cobra.Command {
	return (&app{}).rootCommand()
}

func withSubcommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, subcommand := range cmd.Commands() {
		all = append(all, withSubcommands(subcommand)...)
	}
	return all
}

func TestEverySubcommandHasAGroup(t *testing.T) {
	root := newRoot()
	for _, cmd := range root.Commands() {
		assert.True(t, root.ContainsGroup(cmd.GroupID), "give %s a group in commandHelps", cmd.Name())
	}
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, cmd := range withSubcommands(newRoot()) {
		t.Run(cmd.CommandPath(), func(t *testing.T) {
			require.NotEmpty(t, cmd.Example, "give it an example in commandHelps")
			for example := range strings.Lines(cmd.Example) {
				assert.True(t, strings.HasPrefix(example, "  "+cmd.CommandPath()), "%s is another command's", example)
				assert.NoError(t, parse(shellWords(t, example)[1:]), example)
			}
		})
	}
}

// parse does all that cobra does with a command line, short of running it.
func parse(args []string) error {
	// Flags keep their values, so each line needs a tree of its own.
	cmd, rest, err := newRoot().Find(args)
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	if err := cmd.ValidateArgs(cmd.Flags().Args()); err != nil {
		return err
	}
	if err := cmd.ValidateRequiredFlags(); err != nil {
		return err
	}
	return cmd.ValidateFlagGroups()
}

// shellWords returns the arguments that a shell would make of one command.
func shellWords(t *testing.T, command string) []string {
	t.Helper()
	script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	require.NoError(t, err)
	require.Len(t, script.Stmts, 1)
	call, isCall := script.Stmts[0].Cmd.(*syntax.CallExpr)
	require.True(t, isCall, "%s is not one plain command", command)
	words, err := expand.Fields(nil, call.Args...)
	require.NoError(t, err)
	return words
}
