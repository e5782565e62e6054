package hook

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
)

// Command is what a hook's command line says. Its paths are absolute if its project is known.
type Command struct {
	Program string
	// Contract is "" for a hook that finds the nearest one.
	Contract, State, Store string
	// Timeout is 0 if the line gives none.
	Timeout time.Duration

	// name is that of the program without its directory, and words is all of the line.
	name   string
	words  []string
	onlyIn string
	// isPinned is set if the contract is given with -c.
	isPinned bool
}

// commandIn reads a shell line of a project's settings. One that is not a single command gives the zero value.
func commandIn(project, line string) Command {
	facts, err := call.ReadScript(system.Elsewhere(), line, []string{unknown.Mark})
	if err != nil || len(facts.Commands) == 0 || len(facts.Changes) > 0 {
		return Command{}
	}
	// A second command is unsure only if it is another reading of the first.
	if slices.ContainsFunc(facts.Commands[1:], func(cmd *call.Command) bool { return !cmd.Unsure }) {
		return Command{}
	}
	words := facts.Commands[0].Words
	value := func(flags ...string) string {
		for i, word := range words {
			name, attached, hasValue := strings.Cut(word, "=")
			switch {
			case !slices.Contains(flags, name):
			case hasValue:
				return attached
			case i+1 < len(words):
				return words[i+1]
			}
		}
		return ""
	}
	timeout, _ := time.ParseDuration(value("--timeout")) // checkArguments reports a bad one.
	return Command{
		Program: words[0], Store: value("--store"), Timeout: max(timeout, 0), isPinned: value("-c", "--contract") != "",
		Contract: InProject(project, value("--"+ContractFlag, "-c", "--contract")), State: InProject(project, value("--state")),
		name: facts.Commands[0].Program(), words: words, onlyIn: value("--" + OnlyInFlag),
	}
}

// decidesAs reports whether two hooks go by the same contract, and keep their state in the same place.
func (c Command) decidesAs(other Command) bool {
	return c.Contract == other.Contract && c.State == other.State && c.Store == other.Store
}

// InProject resolves a path of a hook's command line. It leaves "" as it is.
func InProject(project, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(project, path)
}

// runsUsFor also knows this very program under another name.
func (c Command) runsUsFor(h *host.Host) bool {
	at := slices.Index(c.words, "hook")
	if at <= 0 || !slices.Contains(c.words[at:], h.Name) {
		return false
	}
	self, _ := os.Executable()
	return c.name == Program || c.Program == filepath.ToSlash(self)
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
