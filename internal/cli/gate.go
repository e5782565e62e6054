package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/employee/employee"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime"
)

type gatedFile struct {
	Path    string           `json:"path"`
	Effect  runtime.Effect   `json:"effect"`
	Reasons []runtime.Reason `json:"reasons"`
	Watched []runtime.Reason `json:"watched,omitempty"`

	decision runtime.Decision
}

func (a *app) gateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gate PATH...",
		Short: "Run the contract's gates over files; exit 2 on a finding, or 3 if its gate asks",
		Args:  cobra.MinimumNArgs(1),
	}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	allowEmpty := cmd.Flags().Bool("allow-empty", false, "exit 0 if no gate reads any of the files, as for a list of changed files")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		emp, err := a.open(".", employee.Options{})
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(policy.GatesOf(emp.Contract()), policy.ReadsWholeFiles) {
			return errors.New("no gate of this contract reads files; give one paths")
		}
		results, faults := gateFiles(cmd.Context(), emp, args)
		if len(results) == 0 && faults == nil && !*allowEmpty {
			return nothingGated(emp.Contract())
		}
		worst := runtime.Allow
		for _, result := range results {
			worst = min(worst, result.Effect)
		}
		a.code = exitCodes[worst]
		if *asJSON {
			return errors.Join(faults, printJSON(a, results))
		}
		return errors.Join(faults, a.print(gateReport(results)))
	}
	return cmd
}

// nothingGated is an error, as a check of nothing must not pass.
func nothingGated(c *contract.Contract) error {
	return errors.New("no file was gated: no gate's paths have any of these files. Those paths are relative to " +
		safe.Line(policy.RootOf(c, c)) + ", and `employee explain` lists them. If that is no fault, give --allow-empty")
}

// gateFiles returns a result for each file under the roots that some gate reads.
// Its lists are never nil, so that JSON shows them as [].
func gateFiles(ctx context.Context, emp *runtime.Employee, roots []string) ([]gatedFile, error) {
	files, faults := filesUnder(roots)
	results := []gatedFile{}
	for _, path := range files {
		d, gated, err := emp.ReviewFile(ctx, path)
		faults = errors.Join(faults, err)
		if gated {
			reasons := append([]runtime.Reason{}, d.Reasons...)
			results = append(results, gatedFile{Path: path, Effect: d.Effect, Reasons: reasons, Watched: d.Watched, decision: d})
		}
	}
	return results, faults
}

func gateReport(results []gatedFile) string {
	var text strings.Builder
	refused := 0
	for _, result := range results {
		if result.Effect != runtime.Allow || len(result.Watched) > 0 {
			refused++
			text.WriteString(safe.Line(result.Path) + ": " + safe.Lines(result.decision.String()) + "\n")
		}
	}
	text.WriteString(english.Count(len(results), "file") + " gated, " + english.Count(refused, "file") + " with findings\n")
	return text.String()
}

// filesUnder lists files, and reports each path that it cannot read.
func filesUnder(roots []string) (files []string, faults error) {
	lister := fileLister{roots: roots, entered: map[string]bool{}}
	for len(lister.roots) > 0 {
		root := lister.roots[0]
		lister.roots = lister.roots[1:]
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // So that a link is entered.
		}
		faults = errors.Join(faults, filepath.WalkDir(root, lister.visit))
	}
	return lister.files, faults
}

// fileLister follows links, and enters each directory once.
type fileLister struct {
	// roots are yet to be walked.
	roots   []string
	entered map[string]bool
	files   []string
}

func (l *fileLister) visit(path string, entry fs.DirEntry, err error) error {
	switch {
	case err != nil:
		return err
	case entry.Name() == ".git" && entry.IsDir():
		return fs.SkipDir
	case entry.IsDir():
		return l.enter(path)
	case entry.Type()&fs.ModeSymlink != 0:
		l.follow(path)
	default:
		l.files = append(l.files, path)
	}
	return nil
}

func (l *fileLister) enter(dir string) error {
	absolute, err := filepath.Abs(dir)
	resolved := paths.Resolve(absolute)
	if l.entered[resolved] {
		return fs.SkipDir
	}
	l.entered[resolved] = true
	return err
}

func (l *fileLister) follow(link string) {
	info, err := os.Stat(link)
	if err != nil {
		return // A broken link has no content to gate.
	}
	if info.IsDir() {
		l.roots = append(l.roots, link)
	} else {
		l.files = append(l.files, link)
	}
}
