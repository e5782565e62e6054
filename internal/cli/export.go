package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/employee/employee/internal/base/atomicfile"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/cli/export"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Print the contract as a skill, chat messages, a LangChain template or JSON",
		Args:  cobra.NoArgs,
	}
	format := formatFlag(cmd, "json", "skill", "messages", "langchain")
	skills := cmd.Flags().String("skills", "", "write the skill to `DIR`/NAME/SKILL.md, where its name needs it to be")
	withSecrets := cmd.Flags().Bool("with-secrets", false, "leave tokens, keys and passwords in the JSON")
	cmd.RunE = func(*cobra.Command, []string) error {
		write := export.Formats[format.chosen]
		if *withSecrets {
			write = export.WithSecrets
		}
		if *withSecrets && format.chosen != "json" {
			return errors.New("--with-secrets goes with --format json; a prompt never has them")
		}
		if *skills != "" && format.chosen != "skill" {
			return errors.New("--skills goes with --format skill")
		}
		emp, err := a.load()
		if err != nil {
			return err
		}
		text, err := write(emp)
		if err != nil || *skills == "" {
			return cmp.Or(err, a.print(text))
		}
		path := filepath.Join(*skills, export.SkillName(emp.Contract()), "SKILL.md")
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := atomicfile.Write(path, []byte(text), 0o644); err != nil {
			return err
		}
		return a.print("Wrote " + safe.Line(path) + "\n")
	}
	return cmd
}
