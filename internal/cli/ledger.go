package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/atomicfile"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/cli/firings"
	"github.com/employee/employee/internal/docs/htmlpage"
	"github.com/employee/employee/internal/policy/redact"
	"github.com/employee/employee/runtime/ledger"
)

func (a *app) ledgerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ledger",
		Short: "Report how often each rule fired, with advice",
		Args:  cobra.NoArgs,
	}
	format := formatFlag(cmd, "text", "json", "prometheus")
	html := cmd.Flags().String("html", "", "write a page with charts by week to `FILE`")
	cmd.MarkFlagsMutuallyExclusive("html", "json", "format")
	compact := cmd.Flags().Bool("compact", false, "first replace passes and old findings with their counts")
	var since time.Time
	sinceFlag(cmd, "count", &since)
	cmd.RunE = func(*cobra.Command, []string) error {
		c, dir, err := a.readContractAndStateDir()
		if err != nil {
			return err
		}
		report := firings.Report{Agent: redact.For(c)(c.Name()), Path: filepath.Join(dir, ledger.FileName), Since: since, Now: time.Now()}
		if *compact {
			if err := ledger.Compact(report.Path, report.Now); err != nil {
				return fmt.Errorf("the ledger cannot be compacted: %w", err)
			}
		}
		report.Summary, err = a.summarize(report.Path, since)
		if err != nil {
			return err
		}
		report.KeepAdviceFor(gateIDs(c))
		switch {
		case *html != "":
			return a.writeLedgerPage(*html, report)
		case format.chosen == "json":
			return printJSON(a, report.JSON())
		case format.chosen == "prometheus":
			return a.print(report.Prometheus())
		}
		return a.print(report.Text())
	}
	return cmd
}

func gateIDs(c *contract.Contract) []string {
	var ids []string
	for _, layer := range c.Layers() {
		for _, g := range layer.Enforcement.Gates {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

func (a *app) summarize(path string, since time.Time) (ledger.Summary, error) {
	lines, err := ledger.Open(path)
	if err != nil {
		return ledger.Summary{}, err
	}
	defer lines.Close()
	progress := console.NewProgress(a.Err)
	defer progress.Clear()
	return ledger.Summarize(&progressReader{Reader: lines, doing: "Reading the ledger", size: lines.Size(), progress: progress}, since)
}

func (a *app) writeLedgerPage(path string, report firings.Report) error {
	have, err := os.ReadFile(path)
	if err == nil && len(have) > 0 {
		kind := htmlpage.KindOf(have)
		if kind != htmlpage.Ledger {
			return fmt.Errorf("%s %s, and would be overwritten; choose another file", path, kind.Origin())
		}
	}
	page, err := report.HTML()
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, page, 0o644); err != nil {
		return err
	}
	return a.print("Wrote " + safe.Line(path) + "\n")
}

func sinceFlag(cmd *cobra.Command, verb string, since *time.Time) {
	cmd.Flags().Func("since", verb+" from `WHEN`: a date, a time, or an age such as 12h, 30d or 8w", func(value string) (err error) {
		*since, err = parseSince(value, time.Now())
		return err
	})
}

func parseSince(value string, now time.Time) (time.Time, error) {
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if at, err := time.Parse(layout, value); err == nil {
			return at, nil
		}
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		digits, hasUnit := strings.CutSuffix(value, unit)
		if n, err := strconv.ParseUint(digits, 10, 20); hasUnit && err == nil {
			return now.UTC().AddDate(0, 0, -days*int(n)), nil
		}
	}
	if age, err := time.ParseDuration(value); err == nil && age >= 0 {
		return now.Add(-age), nil
	}
	return time.Time{}, errors.New("write a date such as 2027-01-31, or an age such as 12h, 30d or 8w")
}
