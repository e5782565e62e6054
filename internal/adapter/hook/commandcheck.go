package hook

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/syntax"

	"github.com/employee/employee/internal/base/once"
	"github.com/employee/employee/internal/host"
)

// checkArguments returns why the hook would not start with them.
func (c Command) checkArguments(h *host.Host) error {
	flags := pflag.NewFlagSet(Program, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	pinned, inProject := flags.StringP("contract", "c", "", ""), flags.String(ContractFlag, "", "")
	timeout := flags.Duration("timeout", DefaultTimeout, "")
	for _, name := range []string{"state", "store", OnlyInFlag} {
		flags.String(name, "", "")
	}
	once.Flags(flags)
	switch err := flags.Parse(c.words[1:]); {
	case errors.Is(err, pflag.ErrHelp):
		return errors.New("it asks for help")
	case err != nil:
		return err
	case !slices.Equal(flags.Args(), []string{"hook", h.Name}):
		return errors.New("it has other words than `hook " + h.Name + "` and flags")
	case *pinned != "" && *inProject != "":
		return errors.New("it has both -c and --" + ContractFlag)
	case *timeout <= 0:
		return errors.New("its --timeout is not above zero")
	}
	return nil
}

// shellFlaws returns what the shell does to a hook's event, its answer or its exit code.
func shellFlaws(line string) (flaws []flaw) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 {
		return []flaw{fault("is not one plain command")}
	}
	statement := file.Stmts[0]
	if _, isCall := statement.Cmd.(*syntax.CallExpr); !isCall || statement.Negated || statement.Background {
		flaws = append(flaws, fault("is not one plain command"))
	}
	for _, redirect := range statement.Redirs {
		if redirect.N != nil && redirect.N.Value == "2" {
			flaws = append(flaws, gap("has its standard error redirected, so the host may miss that it failed, or why"))
		} else {
			flaws = append(flaws, fault("has its input or output redirected, so the host gets no answer"))
		}
	}
	return flaws
}
