package gate

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/employee/employee/internal/base/process"
	"github.com/employee/employee/internal/base/safe"
)

// ErrCommandSkipped is the error of a [Command] under [WithoutCommands].
var ErrCommandSkipped = errors.New("its command is not run here")

type withoutCommandsKey struct{}

// WithoutCommands returns a context under which no [Command] runs its program,
// even one that another predicate wraps.
func WithoutCommands(ctx context.Context) context.Context {
	return context.WithValue(ctx, withoutCommandsKey{}, true)
}

// Command runs a program in dir, with the text on its standard input and the
// file's path in EMPLOYEE_GATE_PATH. Each line that it prints is a finding,
// which may start with "LINE:" or "FILE:LINE:".
//
// It exits 0, or 1 with findings and nothing on standard error. Any other end,
// and a time-out, is an error. A pipeline's exit code hides a crash before its
// last command, so there anything on standard error is an error too.
func Command(dir string, timeout time.Duration, argv ...string) Predicate {
	return (&commandCheck{dir: dir, timeout: timeout, argv: argv}).find
}

type commandCheck struct {
	dir     string
	timeout time.Duration
	argv    []string
}

func (c *commandCheck) find(ctx context.Context, in Input) ([]Finding, error) {
	if ctx.Value(withoutCommandsKey{}) != nil {
		return nil, ErrCommandSkipped
	}
	if err := spend(ctx, 1, stepsForProgram+len(in.Text)); err != nil {
		return nil, err
	}
	result, err := process.Run(ctx, process.Job{
		Argv:    c.argv,
		Dir:     c.dir,
		Env:     []string{"EMPLOYEE_GATE_PATH=" + in.Path},
		Stdin:   in.Text,
		Timeout: c.timeout,
	})
	findings := parseFindings(result.Stdout)
	exitedWithFindings := result.ExitCode == 1 && len(findings) > 0 && result.Stderr == ""
	if err != nil && !exitedWithFindings {
		return nil, err
	}
	if result.Stderr != "" && c.isPipeline() {
		lastLine := result.Stderr[strings.LastIndexByte(result.Stderr, '\n')+1:]
		return nil, fmt.Errorf("its pipeline wrote to standard error: %s", safe.Quote(lastLine))
	}
	return findings, nil
}

// isPipeline looks at the last argument, which is where a shell takes its script.
func (c *commandCheck) isPipeline() bool {
	if len(c.argv) == 0 {
		return false
	}
	script := c.argv[len(c.argv)-1]
	return strings.Contains(strings.ReplaceAll(script, "||", ""), "|")
}

func parseFindings(output string) []Finding {
	var findings []Finding
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if len(findings) > maxFindings {
			break
		}
		if line != "" {
			findings = append(findings, parseFinding(line))
		}
	}
	return findings
}

// parseFinding takes a line number from the first or the second field.
func parseFinding(line string) Finding {
	rest := strings.TrimPrefix(line, "line ")
	for range 2 {
		field, after, found := strings.Cut(rest, ":")
		number, err := strconv.Atoi(field)
		if found && err == nil && number > 0 {
			return Finding{Line: number, Message: strings.TrimSpace(after)}
		}
		rest = after
	}
	return Finding{Message: line}
}
