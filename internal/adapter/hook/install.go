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
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
)

// Installation is our hook in one project.
type Installation struct {
	Host *host.Host
	Dir  string
	// Command is the program and arguments that the host is to run.
	Command []string
	// Timeout is the hook's own deadline. The host is told to wait longer.
	Timeout time.Duration
}

// Path returns the settings file.
func (i Installation) Path() string { return filepath.Join(i.Dir, filepath.FromSlash(i.Host.Settings)) }

// Install adds the hook, or brings it up to date, and keeps all else.
func (i Installation) Install() (changed bool, err error) {
	return i.edit(func(s *settings) error {
		if i.Host.SettingsVersion != "" && s.root.Find("/version") == nil {
			s.addMember(&s.root, "version", i.Host.SettingsVersion, 1)
		}
		hooks, err := s.ensureMember(&s.root, "hooks", "{}", 1)
		if err != nil {
			return err
		}
		for _, e := range i.Host.Events {
			if e.Optional && !slices.ContainsFunc(elements(hooks.Find("/"+e.Name)), i.hasOurs) {
				continue
			}
			list, err := s.ensureMember(hooks, e.Name, "[]", 2)
			if err != nil {
				return err
			}
			want := i.entry(e)
			ours := slices.DeleteFunc(slices.Clone(elements(list)), func(v hujson.Value) bool { return !i.hasOurs(v) })
			if len(ours) != 1 || compact(ours[0]) != want {
				i.removeOurs(list)
				s.addElement(list, want, 3)
			}
		}
		return nil
	})
}

// Uninstall removes the hook, and the lists that held nothing else.
func (i Installation) Uninstall() (changed bool, err error) {
	return i.edit(func(s *settings) error {
		hooks := s.root.Find("/hooks")
		if hooks == nil {
			return nil
		}
		emptied := removeMembers(hooks, i.removeOurs)
		if emptied {
			removeMembers(&s.root, func(v *hujson.Value) bool { return v.Value == hooks.Value })
		}
		return nil
	})
}

// entry returns the JSON that an event's list gets.
func (i Installation) entry(e host.Event) string {
	words := make([]string, len(i.Command))
	for n, word := range i.Command {
		words[n] = quote(word)
	}
	entry := i.Host.Entry(e, strings.Join(words, " "), int(i.Timeout.Seconds())+10)
	data, _ := json.Marshal(entry) // It has only strings, numbers and booleans.
	return string(data)
}

// quote keeps a word whole in a shell. It also parts a $ from the name after
// it, as a host may expand variables in its settings whatever the quoting.
func quote(word string) string {
	word = filepath.ToSlash(word)
	if word != "" && strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789-_./:") == "" {
		return word
	}
	return "'" + strings.NewReplacer("'", `'\''`, "$", "$''").Replace(word) + "'"
}

// commandOf returns a hook's command line. With args, the host uses no shell.
func commandOf(hook hujson.Value) string {
	fields := gjson.Parse(compact(hook))
	line := fields.Get("command").Str
	if args := fields.Get("args"); args.IsArray() {
		line = quote(line)
		for _, arg := range args.Array() {
			line += " " + quote(arg.Str)
		}
	}
	return line
}

// isOurs reports a hook that runs us for this host, and runs nothing else.
func (i Installation) isOurs(hook hujson.Value) bool {
	words, program := onlyCommand(commandOf(hook))
	at := slices.Index(words, "hook")
	if at <= 0 || !slices.Contains(words[at:], i.Host.Name) {
		return false
	}
	isThisProgram := len(i.Command) > 0 && words[0] == filepath.ToSlash(i.Command[0])
	return program == "employee" || isThisProgram
}

// onlyCommand returns the words and the program of a shell line that is one command, and else nothing.
func onlyCommand(line string) (words []string, program string) {
	facts, err := call.ReadScript(system.Elsewhere(), line, []string{unknown.Mark})
	if err != nil || len(facts.Commands) == 0 || len(facts.Changes) > 0 {
		return nil, ""
	}
	// A second command is unsure only if it is another reading of the first.
	if slices.ContainsFunc(facts.Commands[1:], func(cmd *call.Command) bool { return !cmd.Unsure }) {
		return nil, ""
	}
	return facts.Commands[0].Words, facts.Commands[0].Program()
}

func (i Installation) hasOurs(entry hujson.Value) bool {
	return i.isOurs(entry) || slices.ContainsFunc(elements(entry.Find("/hooks")), i.isOurs)
}

// removeOurs reports whether that emptied an event's list.
func (i Installation) removeOurs(list *hujson.Value) bool {
	return removeElements(list, func(entry hujson.Value) bool {
		if i.isOurs(entry) {
			return true
		}
		// An entry that groups hooks goes when it held only ours.
		return removeElements(entry.Find("/hooks"), i.isOurs)
	})
}

func isInstalled(h *host.Host, dir string) bool {
	i := Installation{Host: h, Dir: dir}
	s, err := readSettings(i.Path(), true)
	return dir != "" && err == nil && slices.ContainsFunc(elements(s.root.Find("/hooks/"+h.Events[0].Name)), i.hasOurs)
}

// seesEveryCall reports whether the project gives each of a host's calls to a hook of
// ours under some contract. A hook that was narrowed or written by hand does not count.
func seesEveryCall(h *host.Host, dir, contract string) bool {
	i := Installation{Host: h, Dir: dir}
	s, err := readSettings(i.Path(), true)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(elements(s.root.Find("/hooks/"+h.Events[0].Name)), func(entry hujson.Value) bool {
		fields := gjson.Parse(compact(entry))
		isWhole := !fields.Get("matcher").Exists() && fields.Get("failClosed").Bool()
		return isWhole && i.isOurs(entry) && strings.Contains(commandOf(entry)+" ", " -c "+quote(contract)+" ")
	})
}

// Commands returns the distinct command lines of our hooks in the settings.
func (i Installation) Commands() (lines []string) {
	s, err := readSettings(i.Path(), true)
	if err != nil {
		return nil
	}
	for v := range s.root.All() {
		if v.Value.Kind() == '{' && i.isOurs(*v) && !slices.Contains(lines, commandOf(*v)) {
			lines = append(lines, commandOf(*v))
		}
	}
	return lines
}

func (i Installation) edit(change func(*settings) error) (bool, error) {
	s, err := readSettings(i.Path(), i.Host.AllowsComments)
	before := ""
	if err == nil {
		before = s.root.String()
		err = change(s)
	}
	if err != nil {
		return false, fmt.Errorf("%s was left as it is: %w", i.Path(), err)
	}
	if s.root.String() == before {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(i.Path()), 0o755); err != nil {
		return false, err
	}
	return true, atomicfile.Write(i.Path(), s.root.Pack(), 0o644)
}
