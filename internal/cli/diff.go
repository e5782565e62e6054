package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/cli/revision"
	"github.com/employee/employee/internal/diff"
	"github.com/employee/employee/internal/lint"
)

// comparison is the report on one agent, or on many.
type comparison interface {
	Text(console.Palette) string
	Markdown() string
	Outcome() (widened, needsReview bool)
}

func (a *app) diffCommand() *cobra.Command {
	const short = "Say how authority changed; exit 2 if it widened"
	cmd := &cobra.Command{
		Use:   "diff {OLD NEW | --base REV [PATH]}",
		Short: short,
		Long:  short + ".\n\nOLD and NEW are two contracts, or two directories of them. With --base, the contracts\nunder PATH, or under this directory, are compared with a git revision.",
		Args:  cobra.MaximumNArgs(2),
	}
	format := formatFlag(cmd, "text", "markdown", "json")
	strict := cmd.Flags().Bool("strict", false, "exit 3 if instructions in prose changed, and nothing widened")
	base := cmd.Flags().String("base", "", "compare the work tree with the git revision `REV`")
	excluded := cmd.Flags().StringArray("exclude", nil, "pass over a `PATH` in the new directory, and its like in the old; may be repeated")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var report comparison
		var err error
		switch hasBase := cmd.Flags().Changed("base"); {
		case hasBase && len(args) == 0:
			report, err = a.diffWithGit(*base, cmp.Or(a.contractPath, "."), *excluded)
		case hasBase && len(args) == 1:
			report, err = a.diffWithGit(*base, args[0], *excluded)
		case !hasBase && len(args) == 2:
			report, err = a.diffPaths(args[0], args[1], *excluded)
		default:
			err = errors.New("give OLD and NEW, or --base REV and at most one path")
		}
		if err != nil {
			return err
		}
		switch widened, needsReview := report.Outcome(); {
		case widened:
			a.code = exitRefused
		case needsReview && *strict:
			a.code = exitAsk
		}
		switch format.chosen {
		case "json":
			return printJSON(a, report)
		case "markdown":
			return a.print(report.Markdown())
		}
		return a.print(report.Text(console.PaletteFor(a.Out)))
	}
	return cmd
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (a *app) diffPaths(oldPath, newPath string, excluded []string) (comparison, error) {
	if isDir(oldPath) != isDir(newPath) {
		return nil, fmt.Errorf("give two contracts or two directories, as only one of %s and %s is a directory", oldPath, newPath)
	}
	if !isDir(oldPath) {
		return diff.BetweenFiles(oldPath, newPath)
	}
	after, err := treeOf(newPath, lint.Search{Excluded: excluded})
	if err != nil {
		return nil, err
	}
	oldExcluded := slices.Clone(excluded)
	for i, path := range excluded {
		absolute, _ := filepath.Abs(path) // treeOf has found the working directory.
		if relative, err := filepath.Rel(after.Dir, absolute); err == nil {
			oldExcluded[i] = filepath.Join(oldPath, relative)
		}
	}
	before, err := treeOf(oldPath, lint.Search{Excluded: oldExcluded})
	if err == nil {
		err = align(&before, &after)
	}
	if err != nil {
		return nil, err
	}
	a.nameSkipped(slices.Concat(before.skipped, after.skipped))
	return a.diffTrees(before.Tree, after.Tree)
}

func (a *app) diffWithGit(rev, path string, excluded []string) (comparison, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	spelt := path
	dir, name := path, ""
	if !isDir(path) {
		dir, name = filepath.Split(path)
	}
	dir = filepath.FromSlash(paths.Resolve(dir)) // As git gives it.
	path = filepath.Join(dir, name)
	old, err := revision.Extract(dir, rev)
	if err != nil {
		return nil, err
	}
	defer old.Remove()                                             //nolint:errcheck // It is in the temporary directory.
	if linked := withLinksBelow(old.Top, spelt); old.Has(linked) { // A link on the way may have led elsewhere then.
		path = linked
	}
	ignored, err := old.Ignored()
	if err != nil {
		return nil, err
	}
	after, err := treeOf(path, lint.Search{Excluded: excluded, Ignored: ignored, Top: old.Top})
	if err != nil {
		return nil, err
	}
	a.nameSkipped(after.skipped)
	// The old side adds contracts to the new, whose parents it may then have to borrow.
	for {
		before, err := treeIn(old, path, excluded)
		if err == nil {
			err = align(&before, &after)
		}
		if err != nil {
			return nil, err
		}
		hasBorrowed, err := a.borrowParents(old, after.Tree, ignored)
		if err != nil {
			return nil, err
		}
		if !hasBorrowed {
			refuseLive(old, before.Files)
			return a.diffTrees(before.Tree, after.Tree)
		}
	}
}

// withLinksBelow resolves an absolute path only until it is in a directory.
func withLinksBelow(top, path string) string {
	isInside := func(path string) bool { return paths.Within(filepath.ToSlash(path), filepath.ToSlash(top)) }
	if above := filepath.Dir(path); above != path {
		if dir := withLinksBelow(top, above); isInside(dir) {
			return filepath.Join(dir, filepath.Base(path))
		}
	}
	return paths.Resolve(path)
}

// nameSkipped keeps a search from passing over agents in silence.
func (a *app) nameSkipped(links []error) {
	for _, link := range links {
		a.complain(link)
	}
}

// borrowParents lets the old contracts find the parents that git does not have. It reports whether there was a new one.
func (a *app) borrowParents(old *revision.Copy, after diff.Tree, ignored []string) (hasBorrowed bool, err error) {
	for _, file := range after.Files {
		if file.Err != nil {
			continue
		}
		for _, parent := range file.Contract.Ancestors() {
			isBorrowed, err := old.Borrow(parent.Path, ignored)
			if err != nil {
				return false, err
			}
			if isBorrowed {
				hasBorrowed = true
				a.complain(fmt.Errorf("%s is not in git, so a change to it does not show", safe.Line(parent.Path)))
			}
		}
	}
	return hasBorrowed, nil
}

// treeIn is treeOf for a path of the work tree, as it is in a revision.
func treeIn(old *revision.Copy, path string, excluded []string) (searchedTree, error) {
	if _, err := os.Lstat(old.PathOf(path)); err != nil {
		return searchedTree{}, nil //nolint:nilerr // The revision has no contract there.
	}
	search := lint.Search{Top: old.PathOf(old.Top)}
	for _, name := range excluded {
		absolute, _ := filepath.Abs(name) // The caller has found the working directory.
		search.Excluded = append(search.Excluded, old.PathOf(filepath.FromSlash(paths.Resolve(absolute))))
	}
	return treeOf(old.PathOf(path), search)
}

// refuseLive gives an error to each file of a revision that was not read from that alone.
func refuseLive(old *revision.Copy, files []diff.File) {
	for i := range files {
		file := &files[i]
		if file.Err == nil && slices.ContainsFunc(file.Contract.Layers(), func(c *contract.Contract) bool { return old.IsLive(c.Path) }) {
			file.Err = errors.New("it reaches a file by an absolute path, which leads to the work tree and not to the revision")
		}
	}
}

func (a *app) diffTrees(before, after diff.Tree) (comparison, error) {
	// What loads on neither side gives no authority, and may be a page that only looks like a contract.
	after.Files = slices.DeleteFunc(after.Files, func(is diff.File) bool {
		staysInvalid := is.Err != nil && slices.ContainsFunc(before.Files, func(was diff.File) bool { return was.Path == is.Path && was.Err != nil })
		if staysInvalid {
			a.complain(errors.New(safe.Line(is.Path) + " is not a valid contract on either side, and was passed over"))
		}
		return staysInvalid
	})
	if len(after.Files) == 0 && !slices.ContainsFunc(before.Files, func(was diff.File) bool { return was.Err == nil }) {
		return nil, errors.New("no valid contract found in " + after.Dir)
	}
	var faults []error
	for _, file := range after.Files {
		isSame := func(known error) bool { return known.Error() == file.Err.Error() }
		if file.Err != nil && !slices.ContainsFunc(faults, isSame) { // Many may have one invalid parent.
			faults = append(faults, file.Err)
		}
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	for i := range before.Files {
		file := &before.Files[i]
		if invalid, isInvalid := errors.AsType[*contract.InvalidError](file.Err); isInvalid {
			file.Err = fmt.Errorf("it was not valid, at %s:%s", filepath.Base(invalid.Path), invalid.Errors[0])
		}
	}
	return diff.BetweenTrees(before, after), nil
}
