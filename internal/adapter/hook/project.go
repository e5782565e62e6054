package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/host"
)

// The flags that an installed hook has.
const (
	ContractFlag = "project-contract"
	OnlyInFlag   = "only-in"
)

// Entry is how the hook was registered. The zero value is one that pins its contract, or finds the nearest.
type Entry struct {
	// Contract is a path from the project's root, which is where the settings stand.
	Contract string
	// OnlyIn limits an entry of one person's to a project. A relative one is from the root of the work tree.
	OnlyIn string
}

// kind tells apart the entries that one call can meet.
func (e Entry) kind() string {
	switch {
	case e.OnlyIn != "":
		return "personal"
	case e.Contract != "":
		return "shared"
	}
	return "other"
}

// errElsewhere reports a session that a personal entry has nothing to say about.
var errElsewhere = errors.New("the session is in another project")

// project returns the root of the project that a session began in, or "" for an entry that needs none.
func (e Entry) project(h *host.Host, places []string) (string, error) {
	switch {
	case e.OnlyIn != "":
		return e.limitedProject(h, places[0])
	case e.Contract == "":
		return "", nil
	}
	for _, place := range places {
		if project := ProjectAbove(h, place); project != "" && isShared(h, project) {
			return project, nil
		}
	}
	return "", fmt.Errorf("no %s at or above %s has this hook, so its contract cannot be found", h.Settings, places[0])
}

// ProjectAbove returns the nearest directory whose settings have our hook, or "".
// An agent cannot make a nearer one, as such files are protected everywhere.
func ProjectAbove(h *host.Host, start string) string {
	dir, err := filepath.Abs(start)
	if err != nil {
		return ""
	}
	for !settingsMention(h, dir, "hook "+h.Name) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

func isShared(h *host.Host, dir string) bool { return settingsMention(h, dir, "--"+ContractFlag) }

// settingsMention does not parse them, as every call of the hook comes through here.
func settingsMention(h *host.Host, dir, text string) bool {
	data, err := os.ReadFile(filepath.Join(dir, h.Settings))
	return err == nil && bytes.Contains(data, []byte(text))
}

// limitedProject finds the entry's project in the work tree that a session began in.
// A tree whose branch lacks the settings is held by one that has them.
func (e Entry) limitedProject(h *host.Host, start string) (string, error) {
	start, err := paths.Abs(start)
	if err != nil {
		return "", err
	}
	start = paths.Resolve(start)
	dir, sys := filepath.ToSlash(e.OnlyIn), system.Local()
	if !paths.IsAbs(dir) {
		tree := repo.Find(sys, start)
		if tree == nil {
			return "", errElsewhere
		}
		dir = path.Join(tree.Root, dir)
	}
	trees := append([]string{dir}, repo.InOtherTrees(sys, dir)...)
	// A work tree may stand inside another, and then has the longer path.
	holders := slices.DeleteFunc(slices.Clone(trees), func(tree string) bool { return !paths.Within(start, tree) })
	if len(holders) == 0 {
		return "", errElsewhere
	}
	nearest := slices.MaxFunc(holders, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	for _, project := range append([]string{nearest}, trees...) {
		if isShared(h, project) {
			return filepath.FromSlash(project), nil
		}
	}
	return "", errElsewhere // The hook was taken out of the project.
}

// Shadows returns the paths on PATH at which a file would be run in the place of this program.
func Shadows() (shadows []string) {
	self, _ := os.Executable()
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			continue
		}
		shadows = append(shadows, filepath.Join(dir, Program+filepath.Ext(self)))
		if dir == filepath.Dir(self) {
			break
		}
	}
	return shadows
}
