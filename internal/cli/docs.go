package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/employee/employee/internal/base/atomicfile"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/docs/docpage"
	"github.com/employee/employee/internal/docs/site"
	"github.com/employee/employee/internal/lint"
)

func (a *app) docsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "docs [--check] PATH... | --html DIR CONTRACT...",
		Short: "Regenerate the prompts in Markdown pages, or write a staff directory",
		Args:  cobra.MinimumNArgs(1),
	}
	check := cmd.Flags().Bool("check", false, "write nothing, and exit 2 if a page is stale")
	htmlDir := cmd.Flags().String("html", "", "write a staff directory of the contracts to `DIR`")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	allowEmpty := cmd.Flags().Bool("allow-empty", false, "exit 0 if no page has a marker")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		pages, planErr := planDocs(*htmlDir, args)
		if *allowEmpty && errors.Is(planErr, docpage.ErrNoMarkers) {
			planErr = nil
		}
		type outcome struct {
			Path   string `json:"path"`
			Status string `json:"status"`
		}
		outcomes, text := []outcome{}, ""
		for _, page := range pages {
			status, err := apply(page, *check)
			if err != nil {
				planErr = errors.Join(planErr, err)
				continue
			}
			outcomes = append(outcomes, outcome{page.Path, status})
			if page.Stale {
				text += status + ": " + safe.Line(page.Path) + "\n"
			}
			if page.Stale && *check {
				a.code = exitRefused
			}
		}
		switch {
		case *asJSON:
			return errors.Join(planErr, printJSON(a, outcomes))
		case a.code == exitRefused:
			text += "Run the same command without --check to regenerate.\n"
		case text == "" && planErr == nil:
			text = english.Count(len(pages), "page") + " current\n"
		}
		return errors.Join(planErr, a.print(text))
	}
	return cmd
}

func planDocs(htmlDir string, paths []string) ([]docpage.Page, error) {
	if htmlDir == "" {
		return docpage.Plan(paths)
	}
	contracts, err := lint.Find(paths)
	if err != nil {
		return nil, err
	}
	return site.Plan(htmlDir, contracts)
}

func apply(page docpage.Page, check bool) (status string, err error) {
	switch {
	case !page.Stale:
		return "current", nil
	case check:
		return "stale", nil
	case page.Want == nil:
		return "removed", os.Remove(page.Path)
	}
	if err := os.MkdirAll(filepath.Dir(page.Path), 0o755); err != nil {
		return "", err
	}
	return "written", atomicfile.Write(page.Path, page.Want, 0o644)
}
