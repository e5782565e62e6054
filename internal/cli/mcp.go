package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/employee/employee"
	"github.com/employee/employee/internal/adapter/mcpproxy"
)

func (a *app) mcpCommand() *cobra.Command {
	var session mcpproxy.Session
	cmd := &cobra.Command{
		Use:   "mcp [--name SERVER] -- COMMAND...",
		Short: "Run an MCP server behind the contract, on standard input and output",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("give the server's command after --")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if strings.Contains(session.Server+"_", "__") {
				return errors.New("--name cannot have two underscores in a row or end in one, as they part it from a tool's name")
			}
			session.Employee, err = a.follow(".", employee.Options{Approver: mcpproxy.Approver})
			if err != nil {
				return err
			}
			session.Command = args
			session.TaskID = cmp.Or(session.TaskID, "mcp-"+rand.Text()[:12])
			// A write to a client that has gone must fail, and not end us before the server.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			ctx, stop := interruptible()
			defer stop()
			return session.Run(ctx, a.Streams)
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().StringVar(&session.Server, "name", "", "call the tools mcp__`SERVER`__TOOL in the contract")
	cmd.Flags().StringVar(&session.TaskID, "task-id", "", "the `ID` of the task that costs count towards (default: one for this session)")
	return cmd
}
