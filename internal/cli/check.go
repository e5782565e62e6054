package cli

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/employee/employee"
	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/adapter/stream"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/runtime"
)

var exitCodes = [...]int{runtime.Allow: exitDone, runtime.Ask: exitAsk, runtime.Deny: exitRefused}

// decider answers one request. An error comes with a denial.
type decider func(*runtime.Employee, context.Context, runtime.Request) (runtime.Decision, error)

func (a *app) checkCommand() *cobra.Command {
	return a.requestCommand("check", "Decide a request, and change nothing",
		func(emp *runtime.Employee, ctx context.Context, req runtime.Request) (runtime.Decision, error) {
			return emp.CheckContext(ctx, req), nil
		})
}

func (a *app) admitCommand() *cobra.Command {
	var wait time.Duration
	cmd := a.requestCommand("admit", "Decide a request, spend its cost if it is allowed, and record it",
		func(emp *runtime.Employee, ctx context.Context, req runtime.Request) (runtime.Decision, error) {
			if wait > 0 {
				return a.admitWaiting(ctx, emp, req, wait)
			}
			return emp.Admit(ctx, req)
		})
	cmd.Flags().DurationVar(&wait, "wait", 0, "if it needs approval, wait up to `DURATION` for a person's answer")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return checkWait(cmd, wait) }
	return cmd
}

func (a *app) requestCommand(name, short string, decide decider) *cobra.Command {
	var req runtime.Request
	var asJSON, isStream bool
	fields := requestFlags(&req)
	cmd := &cobra.Command{
		Use:   name,
		Short: short,
		Long:  short + ".\n\nExit 0: allowed. 2: denied. 3: needs approval. With --stream, each line has its own decision and the exit is 0.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			given := false
			fields.VisitAll(func(f *pflag.Flag) { given = given || f.Changed })
			if isStream && given {
				return errors.New("--stream reads requests from standard input, and takes none from flags")
			}
			open := a.open
			if isStream || cmd.Flags().Changed("wait") {
				open = a.follow
			}
			emp, err := open(".", employee.Options{})
			if err != nil {
				return err
			}
			if isStream {
				server := stream.Server{Employee: emp}
				if name == "admit" {
					server.Admit = func(ctx context.Context, req runtime.Request) (runtime.Decision, error) { return decide(emp, ctx, req) }
				}
				return server.Serve(cmd.Context(), a.In, a.Out)
			}
			d, failure := decide(emp, cmd.Context(), req)
			a.code = exitCodes[d.Effect]
			if failure != nil {
				a.complain(failure)
			}
			if asJSON {
				return printJSON(a, d)
			}
			return a.print(safe.Log(d.String()) + "\n")
		},
	}
	cmd.Flags().AddFlagSet(fields)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the decision as JSON")
	cmd.Flags().BoolVar(&isStream, "stream", false, "read a JSON request a line, and write a decision a line")
	return cmd
}

func requestFlags(req *runtime.Request) *pflag.FlagSet {
	flags := pflag.NewFlagSet("request", pflag.ContinueOnError)
	// Were the last of two --action flags to win, the first would go unchecked.
	once := func(name, usage string, set func(string) error) {
		flags.Func(name, usage, func(value string) error {
			if flags.Changed(name) {
				return errors.New("it is given twice")
			}
			return set(value)
		})
	}
	text := func(name, usage string, field *string) {
		once(name, usage, func(value string) error {
			*field = value
			return nil
		})
	}
	text("task", "the work, as `TEXT`", &req.Task)
	text("action", "one step, as `TEXT`", &req.Action)
	text("tool", "the `NAME` of the tool that is called", &req.Tool)
	once("input", "the tool's input, a `JSON` object", func(value string) error {
		req.Input = []byte(value)
		return nil
	})
	once("context", "facts for when gates, a `JSON` object", func(value string) error {
		req.Context = []byte(value)
		return nil
	})
	text("cwd", "the `DIR` that the call's paths are relative to", &req.Cwd)
	text("task-id", "the `ID` of the task that the cost counts towards", &req.TaskID)
	once("cost", "the `AMOUNT` that it costs", func(value string) error {
		cost, err := budget.Parse(value)
		req.Cost = &cost
		return err
	})
	once("confidence", "the agent's confidence, a `NUMBER` from 0 to 1", func(value string) error {
		confidence, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return errors.New("it is not a number")
		}
		req.Confidence = &confidence
		return nil
	})
	return flags
}
