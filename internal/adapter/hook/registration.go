package hook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/atomicfile"
	"github.com/employee/employee/internal/host"
)

// registration is our hook in one settings file.
type registration struct {
	host *host.Host
	path string
	// onlyIn is set in a personal file, which may have entries for other projects too.
	onlyIn  string
	flags   []string
	timeout time.Duration
}

func (r registration) install() (Edit, error) {
	if r.host.Plugin != "" {
		return r.installPlugin()
	}
	return r.edit(func(s *settings) error {
		if r.host.SettingsVersion != "" && s.root.Find("/version") == nil {
			s.addMember(&s.root, "version", r.host.SettingsVersion, 1)
		}
		hooks, err := s.ensureMember(&s.root, "hooks", "{}", 1)
		if err != nil {
			return err
		}
		for _, e := range r.host.Events {
			if e.Optional && !slices.ContainsFunc(elements(hooks.Find("/"+e.Name)), r.hasOurs) {
				continue
			}
			list, err := s.ensureMember(hooks, e.Name, "[]", 2)
			if err != nil {
				return err
			}
			want := r.entry(e)
			ours := slices.DeleteFunc(slices.Clone(elements(list)), func(v hujson.Value) bool { return !r.hasOurs(v) })
			if len(ours) != 1 || compact(ours[0]) != want {
				r.removeOurs(list)
				s.addElement(list, want, 3)
			}
		}
		return nil
	})
}

// uninstall also removes the lists that held nothing else.
func (r registration) uninstall() (Edit, error) {
	if r.host.Plugin != "" {
		return r.uninstallPlugin()
	}
	return r.edit(func(s *settings) error {
		hooks := s.root.Find("/hooks")
		if hooks == nil {
			return nil
		}
		emptied := removeMembers(hooks, r.removeOurs)
		if emptied {
			removeMembers(&s.root, func(v *hujson.Value) bool { return v.Value == hooks.Value })
		}
		return nil
	})
}

// entry returns the JSON that an event's list gets.
func (r registration) entry(e host.Event) string {
	words := []string{Program, "hook", r.host.Name}
	for _, flag := range r.flags {
		words = append(words, quote(flag))
	}
	entry := r.host.Entry(e, strings.Join(words, " "), r.hostTimeout())
	data, _ := json.Marshal(entry) // It has only strings, numbers and booleans.
	return string(data)
}

// hostTimeout is in seconds. It leaves the hook time to block a call at its own deadline.
func (r registration) hostTimeout() int { return int(r.timeout.Seconds()) + 10 }

// check returns why the host could not use the file.
func (r registration) check() error {
	if r.host.Plugin != "" {
		return r.checkPlugin()
	}
	_, err := readSettings(r.path, r.host.AllowsComments)
	return err
}

// isOurs reports a hook that runs us for this host and this project, and runs nothing else.
func (r registration) isOurs(hook hujson.Value) bool {
	command := commandIn("", commandOf(hook))
	if !command.runsUsFor(r.host) {
		return false
	}
	// One with no limit, in the file at the project's own root, is from before there were limits.
	return r.onlyIn == "" || command.onlyIn == r.onlyIn || command.onlyIn == "" && r.onlyIn == "."
}

func (r registration) hasOurs(entry hujson.Value) bool {
	return r.isOurs(entry) || slices.ContainsFunc(elements(entry.Find("/hooks")), r.isOurs)
}

// removeOurs reports whether that emptied an event's list.
func (r registration) removeOurs(list *hujson.Value) bool {
	return removeElements(list, func(entry hujson.Value) bool {
		if r.isOurs(entry) {
			return true
		}
		// An entry that groups hooks goes when it held only ours.
		return removeElements(entry.Find("/hooks"), r.isOurs)
	})
}

// handlers returns our hooks in the file. One that the host could not read has none.
func (r registration) handlers() (found []host.Handler) {
	if r.host.Plugin != "" {
		return r.pluginHandlers()
	}
	s, err := readSettings(r.path, r.host.AllowsComments)
	if err != nil {
		return nil
	}
	for _, e := range r.host.Events {
		for group, entry := range elements(s.root.Find("/hooks/" + e.Name)) {
			hooks, groupJSON := elements(entry.Find("/hooks")), compact(entry)
			if hooks == nil {
				hooks, groupJSON = []hujson.Value{entry}, ""
			}
			for index, hook := range hooks {
				if r.isOurs(hook) {
					matcher := gjson.Get(compact(entry), "matcher").Str
					found = append(found, host.Handler{
						Event: e.Name, Group: group, Index: index, Matcher: matcher,
						JSON: compact(hook), GroupJSON: groupJSON, Command: commandOf(hook),
					})
				}
			}
		}
	}
	return found
}

// commands returns the distinct command lines of our hooks in the file.
func (r registration) commands() (lines []string) {
	for _, found := range r.handlers() {
		if !slices.Contains(lines, found.Command) {
			lines = append(lines, found.Command)
		}
	}
	return lines
}

// missingEvents returns those on which the file does not run us for every tool.
func (r registration) missingEvents() (missing []host.Event) {
	handlers := r.handlers()
	for _, e := range r.host.Events {
		isWhole := func(found host.Handler) bool { return found.Event == e.Name && matchesAll(found) }
		if !e.Optional && !slices.ContainsFunc(handlers, isWhole) {
			missing = append(missing, e)
		}
	}
	return missing
}

func matchesAll(found host.Handler) bool {
	return slices.Contains([]string{"", "*", ".*"}, found.Matcher)
}

// lacksVersion reports settings without the version that the host needs.
func (r registration) lacksVersion() bool {
	if r.host.SettingsVersion == "" {
		return false
	}
	s, err := readSettings(r.path, r.host.AllowsComments)
	return err == nil && s.root.Find("/version") == nil
}

func (r registration) edit(change func(*settings) error) (Edit, error) {
	edit := Edit{Path: r.path, IsPersonal: r.onlyIn != ""}
	s, err := readSettings(r.path, r.host.AllowsComments)
	before := ""
	if err == nil {
		before = s.root.String()
		err = change(s)
	}
	if err != nil {
		return edit, fmt.Errorf("%s was left as it is: %w", r.path, err)
	}
	if s.root.String() == before {
		return edit, nil
	}
	return r.write(s.root.Pack())
}

func (r registration) write(content []byte) (Edit, error) {
	edit := Edit{Path: r.path, IsPersonal: r.onlyIn != ""}
	if err := os.MkdirAll(filepath.Dir(r.path), 0o755); err != nil {
		return edit, err
	}
	earlier := r.commands()
	if err := atomicfile.Write(r.path, content, 0o644); err != nil {
		return edit, err
	}
	now := r.commands()
	edit.Changed = true
	edit.Replaced = slices.DeleteFunc(earlier, func(line string) bool { return slices.Contains(now, line) })
	return edit, nil
}
