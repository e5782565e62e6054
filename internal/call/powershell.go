package call

import (
	"github.com/employee/employee/internal/call/powershell"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/unknown"
)

func (r *reader) readPowerShell(source string, dirs []string) {
	commands, doubt := powershell.Read(source, r.system.Getenv)
	r.shell.Allow(source)
	if doubt != "" {
		r.shell.Doubt(doubt)
		r.addUnparsed(source)
	}
	place := shell.Place{Dirs: dirs}
	var stdout *shell.Stream
	for _, command := range commands {
		given := shell.Command{Place: place, Words: command.Words}
		if command.Piped {
			given.Stdin = stdout
		}
		stdout = shell.Unknown()
		if len(given.Words) > 0 {
			first := len(r.facts.Commands)
			stdout = r.Run(given).Stdout
			if first < len(r.facts.Commands) {
				place = r.placeAfter(r.facts.Commands[first], place)
			}
		}
		for _, output := range command.Outputs {
			r.WriteFile(given.Place, output.Path, stdout, output.Append)
		}
	}
	r.facts.Texts = append(r.facts.Texts, source)
	r.facts.Doubts = append(r.facts.Doubts, r.shell.Doubts...)
}

// placeAfter follows a change of directory. It may be in a block that does not
// run, so the directories from before still count.
func (r *reader) placeAfter(cmd *Command, place shell.Place) shell.Place {
	switch cmd.Program() {
	case "set-location", "push-location", "cd", "pushd":
	default:
		return place
	}
	target := unknown.Mark
	for arg := range cmd.Arguments {
		if arg.Value != "" {
			target = arg.Value
		}
	}
	moved := shell.Outcome{Succeeded: r.shell.ChangeDir(place, target).Succeeded, Failed: place.Dirs}
	return shell.Place{Dirs: moved.Dirs()}
}
