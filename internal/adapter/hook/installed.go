package hook

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/unknown"
)

// Installed returns what the shared entry says, with its paths as they hold in this clone.
func (i Installation) Installed() (command Command, found bool) {
	for _, line := range i.shared().commands() {
		// A user's settings have the personal entries of other projects.
		if given := commandIn("", line); given.onlyIn == "" {
			return i.localized(given), true
		}
	}
	return Command{}, false
}

// localized moves into this clone the paths that were written for another. It drops those that mean nothing here.
func (i Installation) localized(c Command) Command {
	// An absolute path under our own flag is to a contract that was meant to be outside the project.
	if c.isPinned && (paths.IsAbs(c.Contract) || unknown.In(c.Contract)) {
		root, name := i.splitAtClone(c.Contract)
		switch {
		case name != "" && (!exists(c.Contract) || settingsMention(i.Host, root, "hook "+i.Host.Name)):
			if state, isInClone := paths.Below(c.State, root); isInClone {
				c.State = state
			}
			c.State = stateOnThisMachine(c)
			c.Contract = name
		case !exists(c.Contract):
			c.State = stateOnThisMachine(c)
		}
	}
	c.Contract, c.State = InProject(i.Dir, c.Contract), InProject(i.Dir, c.State)
	if c.isPinned && !exists(c.Contract) {
		c.Contract = ""
	}
	return c
}

// stateOnThisMachine returns "" for a directory of the machine that the hook was installed on, if that is another.
func stateOnThisMachine(c Command) string {
	if paths.IsAbs(c.State) && !exists(c.State) && !exists(c.Contract) {
		return ""
	}
	return c.State
}

// splitAtClone returns the longest end of a path that is a file of this project, and what stands before it.
func (i Installation) splitAtClone(path string) (root, name string) {
	for rest, more := path, true; more; {
		_, rest, more = strings.Cut(rest, "/")
		if more && rest != "" && exists(filepath.Join(i.Dir, rest)) {
			return strings.TrimSuffix(path, "/"+rest), rest
		}
	}
	return "", ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
