package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/cli/starter"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [FILE | --from SOURCE...]",
		Short: "Write a starter contract",
		Long: "Write a starter contract.\n\n" +
			"With --from, it also has the rules of the files that you name. Every argument is then\n" +
			"a source, and the contract is written to -c FILE or employee.md.",
	}
	from := cmd.Flags().StringArray("from", nil, "take the rules of each `SOURCE`: a Markdown or text file, or Claude Code's settings")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if cmd.Flags().Changed("from") {
			return a.initFrom(slices.Concat(*from, args))
		}
		if err := cobra.MaximumNArgs(1)(cmd, args); err != nil {
			return fmt.Errorf("%w; to take rules from files, put --from before them", err)
		}
		path := cmp.Or(append(args, a.contractPath, "employee.md")...)
		if err := starter.Write(path); err != nil {
			return err
		}
		return a.print("Wrote " + safe.Line(path) + ". Edit it, then run employee-lint and employee explain.\n")
	}
	return cmd
}

func (a *app) initFrom(sources []string) error {
	path := cmp.Or(a.contractPath, "employee.md")
	summary, err := starter.WriteFrom(path, sources)
	if err != nil {
		return err
	}
	return a.print(describeSummary(path, summary))
}

func describeSummary(path string, s starter.Summary) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Wrote %s. Took %s and %s, and left %s as prose.\n", safe.Line(path),
		english.Count(s.Prohibitions, "prohibition"), english.Count(s.Approvals, "approval"), english.Count(s.Prose, "rule"))
	notes := []struct {
		count int
		text  string
	}{
		{s.Partial, "Taken, but enforced only in part"},
		{s.Conditional, "Under approvals, as only a person can judge the condition"},
		{s.Covered, "Dropped, as another rule covers the same acts"},
		{s.Relaxed, "Starter prohibitions that now ask, as your rules allow them at times"},
	}
	for _, note := range notes {
		if note.count > 0 {
			fmt.Fprintf(&out, "  %s: %d\n", note.text, note.count)
		}
	}
	for _, source := range s.WithoutRules {
		fmt.Fprintf(&out, "  Found nothing that forbids or asks in %s\n", safe.Line(source))
	}
	if s.Prose > 0 {
		out.WriteString("Prose is under scope.constraints: it reaches the prompt, but nothing enforces it.\n")
	}
	out.WriteString("Read it, then run employee-lint, and employee explain to see what each rule stops.\n")
	return out.String()
}
