package hook

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/atomicfile"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/host"
)

// Program is how the settings name us. A path would hold on one machine only.
const Program = "employee"

// DefaultTimeout leaves room for a store's and a gate's own limits, and is well
// below the 60 seconds after which the hastiest host lets a call run.
const DefaultTimeout = 20 * time.Second

// Installation is our hook in one project.
type Installation struct {
	Host *host.Host
	// Dir is absolute, with its links resolved.
	Dir string
	// Flags follow the host's name in the hook's command.
	Flags []string
	// Timeout is the hook's own deadline. The host is told to wait longer.
	Timeout time.Duration
}

// Path returns the settings file that a team shares.
func (i Installation) Path() string { return filepath.Join(i.Dir, filepath.FromSlash(i.Host.Settings)) }

func (i Installation) shared() registration {
	return registration{host: i.Host, path: i.Path(), flags: i.Flags, timeout: i.Timeout}
}

// personal returns the places for an entry that holds when the host is started below the
// project's root. The first is the one to use. It returns none if the host needs none.
func (i Installation) personal() (places []registration) {
	if !i.Host.IgnoresRootBelow {
		return nil
	}
	add := func(path, onlyIn string) {
		r := i.shared()
		r.path, r.onlyIn = path, filepath.ToSlash(onlyIn)
		r.flags = append(slices.Clone(i.Flags), "--"+OnlyInFlag, r.onlyIn)
		places = append(places, r)
	}
	if tree := i.repository(); tree != nil && i.Host.LocalSettings != "" && !tree.Index().Tracks(i.Host.LocalSettings) {
		below, _ := filepath.Rel(tree.Root, i.Dir) // It is inside.
		add(filepath.Join(tree.MainRoot(), i.Host.LocalSettings), below)
	}
	if path := i.Host.UserSettings(); path != "" && paths.Resolve(path) != filepath.ToSlash(i.Path()) {
		add(path, i.Dir)
	}
	return places
}

func (i Installation) repository() *repo.Repo {
	return repo.Find(system.Local(), filepath.ToSlash(i.Dir))
}

// Edit is what became of one settings file.
type Edit struct {
	Path string
	// IsPersonal is set for a file that is not to be committed.
	IsPersonal, Changed bool
	// Replaced are the command lines of ours that it no longer has.
	Replaced []string
}

// Install adds the hook, or brings it up to date, and keeps all else.
func (i Installation) Install() ([]Edit, error) {
	shared, err := i.shared().install()
	if err != nil {
		return nil, err
	}
	edits := []Edit{shared}
	places := i.personal()
	if len(places) == 0 {
		return edits, nil
	}
	personal, err := places[0].install()
	if err == nil && !paths.IsAbs(places[0].onlyIn) {
		err = keepOutOfGit(i.repository(), i.Host.LocalSettings)
	}
	if err != nil {
		return edits, fmt.Errorf("nothing is enforced yet in a session that starts in a subdirectory: %w", err)
	}
	return append(edits, personal), nil
}

// keepOutOfGit has this clone ignore a file, and changes nothing that others share.
func keepOutOfGit(tree *repo.Repo, name string) error {
	data, err := os.ReadFile(tree.ExcludeFile())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if slices.Contains(strings.Fields(string(data)), "/"+name) {
		return nil
	}
	if len(data) > 0 && !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, '\n')
	}
	if err := os.MkdirAll(filepath.Dir(tree.ExcludeFile()), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(tree.ExcludeFile(), append(data, "/"+name+"\n"...), 0o644)
}

// Uninstall removes the hook from every file that has it, and returns those.
func (i Installation) Uninstall() (edits []Edit, _ error) {
	for _, r := range append([]registration{i.shared()}, i.personal()...) {
		if r.onlyIn != "" && len(r.handlers()) == 0 {
			continue
		}
		edit, err := r.uninstall()
		if err != nil {
			return edits, err
		}
		if edit.Changed {
			edits = append(edits, edit)
		}
	}
	return edits, nil
}

func isInstalled(h *host.Host, dir string) bool {
	return dir != "" && slices.ContainsFunc(Installation{Host: h, Dir: dir}.shared().handlers(), func(found host.Handler) bool { return found.Event == h.Events[0].Name })
}

// seesEveryCall reports whether the project gives each of a host's calls to a hook of
// ours under some contract. A hook that was narrowed or written by hand does not count.
func seesEveryCall(h *host.Host, dir, contract string) bool {
	return slices.ContainsFunc(Installation{Host: h, Dir: dir}.shared().handlers(), func(found host.Handler) bool {
		isWhole := found.Event == h.Events[0].Name && found.Matcher == "" && gjson.Get(found.JSON, "failClosed").Bool()
		return isWhole && paths.Resolve(commandIn(dir, found.Command).Contract) == paths.Resolve(contract)
	})
}
