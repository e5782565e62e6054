// Package revision writes out the contracts of a git revision, so that they can be read as any others.
package revision

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/lint"
)

// Copy is the contracts of one revision, in a temporary directory.
type Copy struct {
	// Top is the root of the work tree.
	Top string
	dir string
}

// Extract copies a revision of the repository that a directory is in. It uses
// git's plumbing alone, so no hook or filter runs and no attribute hides a file.
func Extract(dir, rev string) (*Copy, error) {
	top, err := git(dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	c := &Copy{Top: filepath.FromSlash(strings.TrimRight(top, "\n"))}
	tree, err := git(c.Top, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{tree}")
	if err != nil {
		return nil, fmt.Errorf("git has no revision %s; a shallow clone may need to fetch it", safe.Quote(rev))
	}
	c.dir, err = os.MkdirTemp("", "employee-diff-")
	if err != nil {
		return nil, err
	}
	if err := c.extractTree(c.Top, strings.TrimSpace(tree)); err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return c, nil
}

// Remove deletes the copy.
func (c *Copy) Remove() error { return os.RemoveAll(c.dir) }

// PathOf returns where an absolute path is in the copy. It keeps the whole path,
// so that a parent outside the repository has a place too.
func (c *Copy) PathOf(path string) string {
	return filepath.Join(c.dir, path[len(filepath.VolumeName(path)):])
}

// Has reports whether a path of the work tree leads to something in the copy itself.
func (c *Copy) Has(path string) bool {
	target, err := filepath.EvalSymlinks(c.PathOf(path))
	return err == nil && paths.Within(filepath.ToSlash(target), filepath.ToSlash(paths.Resolve(c.dir)))
}

// Borrow copies a file that git ignores, or that is outside the repository, as it is now. It reports whether it did.
func (c *Copy) Borrow(path string, ignored []string) (bool, error) {
	isIgnored := slices.ContainsFunc(ignored, func(above string) bool { return paths.Within(filepath.ToSlash(path), filepath.ToSlash(above)) })
	if _, err := os.Lstat(c.PathOf(path)); err == nil || !isIgnored && c.IsLive(path) {
		return false, nil
	}
	data, err := contract.ReadFile(path)
	if err != nil {
		return false, err
	}
	return true, c.write(path, data, false)
}

// IsLive reports whether a path leads into the work tree, as an absolute one may from the copy.
func (c *Copy) IsLive(path string) bool {
	return paths.Within(filepath.ToSlash(paths.Resolve(path)), filepath.ToSlash(paths.Resolve(c.Top)))
}

// Ignored returns the files and directories of the work tree that git ignores.
func (c *Copy) Ignored() ([]string, error) {
	list, err := git(c.Top, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	var ignored []string
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == 0 }) {
		ignored = append(ignored, filepath.Join(c.Top, name))
	}
	return ignored, err
}

// The modes of a tree's entries that are not plain files.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

type blob struct {
	path, id string
	isLink   bool
}

func (c *Copy) extractTree(repository, tree string) error {
	list, err := git(repository, "ls-tree", "-r", "-z", "--full-tree", tree)
	if err != nil {
		return err
	}
	var blobs []blob
	for line := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == 0 }) {
		about, name, _ := strings.Cut(line, "\t")
		fields, path := strings.Fields(about), filepath.Join(repository, name)
		switch {
		case len(fields) != 3:
			return fmt.Errorf("git ls-tree printed %s", safe.Quote(line))
		case fields[0] == submoduleMode:
			if err := c.extractSubmodule(path, fields[2]); err != nil {
				return err
			}
		case fields[0] == linkMode || lint.MayBeContract(name):
			blobs = append(blobs, blob{path, fields[2], fields[0] == linkMode})
		}
	}
	return c.extractBlobs(repository, blobs)
}

// extractSubmodule passes over one that is not checked out, as the work tree then has none of its files either.
func (c *Copy) extractSubmodule(dir, commit string) error {
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		return nil //nolint:nilerr // It is not checked out.
	}
	if err := c.extractTree(dir, commit); err != nil {
		return fmt.Errorf("the submodule %s cannot be read at %s; fetch that commit: %w", safe.Line(dir), commit, err)
	}
	return nil
}

func (c *Copy) extractBlobs(repository string, blobs []blob) error {
	var ids strings.Builder
	for _, b := range blobs {
		ids.WriteString(b.id + "\n")
	}
	cmd := command(repository, "cat-file", "--batch")
	cmd.Stdin = strings.NewReader(ids.String())
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	output := bufio.NewReader(stdout)
	for _, b := range blobs {
		data, err := readBlob(output)
		if err == nil && (b.isLink || lint.IsContract(b.path, data)) {
			err = c.write(b.path, data, b.isLink)
		}
		if err != nil {
			_ = cmd.Process.Kill() // It may still be writing.
			_ = cmd.Wait()
			return fmt.Errorf("%s cannot be read from git: %w", safe.Line(b.path), err)
		}
	}
	return cmd.Wait()
}

// readBlob reads "ID blob SIZE", the content and a line end. It keeps no more than a contract can have.
func readBlob(output *bufio.Reader) ([]byte, error) {
	var id, kind string
	var size int64
	if _, err := fmt.Fscanln(output, &id, &kind, &size); err != nil {
		return nil, errors.New("its content is missing")
	}
	content := io.LimitReader(output, size)
	data, err := contract.Read(content)
	if err == nil {
		_, err = io.Copy(io.Discard, content)
	}
	if err == nil {
		_, err = output.Discard(1)
	}
	return data, err
}

// write stays inside the copy, whatever links the revision has.
func (c *Copy) write(path string, data []byte, isLink bool) error {
	root, err := os.OpenRoot(c.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	name, err := filepath.Rel(c.dir, c.PathOf(path))
	if err == nil {
		err = root.MkdirAll(filepath.Dir(name), 0o700)
	}
	switch {
	case err != nil:
		return err
	case isLink:
		return root.Symlink(string(data), name)
	}
	return root.WriteFile(name, data, 0o600)
}

func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...) //nolint:noctx // It ends by itself, and with us on a signal.
	cmd.Dir = dir
	// In a hook of git's these are set, and would send a submodule's commands to its parent.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	return cmd
}

func git(dir string, args ...string) (string, error) {
	output, err := command(dir, args...).Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		return "", errors.New("git: " + safe.Excerpt(strings.TrimSpace(string(failed.Stderr)), 300))
	}
	return string(output), err
}
