package call

import (
	"path"
	"strings"

	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/unknown"
)

// maxCopied bounds the files of a call's directories that are listed one by one.
const maxCopied = 2000

// readCopy works out where each source lands.
func (r *reader) readCopy(cmd *Command, copied program.Copy) {
	if cmd.Remote {
		for _, source := range copied.Sources {
			r.noteIfElsewhere(cmd.Place, source, FarRead)
			if copied.Move {
				r.noteIfElsewhere(cmd.Place, source, FarDelete)
			}
		}
		r.noteIfElsewhere(cmd.Place, copied.Target, FarWrite)
		return
	}
	u := use{command: cmd, unsure: cmd.Unsure}
	for _, dir := range cmd.Dirs {
		place := cmd.Place
		place.Dirs = []string{dir}
		var sources []string
		for _, word := range copied.Sources {
			if copied.Foreign {
				sources = append(sources, word[strings.LastIndexByte(word, ':')+1:])
			} else {
				sources = append(sources, r.pathsOf(place, word)...)
			}
		}
		targets := r.pathsOf(place, copied.Target)
		for _, target := range targets {
			for _, source := range sources {
				if !r.facts.spendOnPath(source) {
					return
				}
				r.transfer(source, r.landing(copied, source, target, len(sources)), copied, u)
			}
			if copied.Link && len(sources) == 1 && !paths.IsAbs(copied.Sources[0]) {
				r.noteLink(r.landing(copied, sources[0], target, 1), copied.Sources[0], cmd)
			}
		}
		if len(targets) == 0 && !copied.Foreign { // It goes to a device.
			for _, source := range sources {
				r.addRead(Files{Path: source, Tree: true, Filter: cmd.Filter, Unsure: u.unsure})
			}
		}
		if len(sources) == 0 && len(copied.Sources) > 0 { // It comes from one.
			r.changeFiles(place, copied.Target, Change{Kind: Opaque}, u)
		}
	}
}

// landing returns the path that one of so many sources gets.
func (r *reader) landing(copied program.Copy, source, target string, sources int) string {
	inside := copied.Place == program.Inside || sources > 1 || strings.HasSuffix(target, "/") || r.system.IsDir(target)
	spills := copied.Place == program.AsRsync && strings.HasSuffix(source, "/")
	if !inside || spills || copied.Place == program.Onto {
		return target
	}
	return target + "/" + paths.Vague(path.Base(source))
}

// noteLink is for a symbolic link, whose relative target starts from the link's own directory.
func (r *reader) noteLink(link, target string, cmd *Command) {
	if cmd.Has("--symbolic") && !cmd.Has("--relative") {
		r.links[paths.Clean(link)] = paths.Join(path.Dir(paths.Clean(link)), target)
	}
}

// transfer notes one copy, move or link.
func (r *reader) transfer(source, target string, copied program.Copy, u use) {
	change := Change{Command: u.command, Unsure: u.unsure}
	if copied.Foreign {
		r.bring(change, "", target)
		return
	}
	// What a move or a link takes is not shown, but can be read under its new name.
	read := Files{Path: source, Tree: !copied.Move && !copied.Link, Unsure: u.unsure}
	if u.command != nil {
		read.Filter = u.command.Filter
	}
	r.addRead(read)
	if copied.Link {
		r.link(change, source, target)
		return
	}
	change.Moved = copied.Move
	r.bring(change, source, target)
	if copied.Move {
		r.addChange(Change{Path: source, Kind: Delete, Moved: true, Command: u.command, Unsure: u.unsure})
	}
}

func (r *reader) link(change Change, source, target string) {
	change.Path, change.Kind = target, Opaque
	r.addChange(change)
	// A later write through the link would land in its source.
	change.Path, change.Kind = source, Link
	r.addChange(change)
	if r.links == nil {
		r.links = map[string]string{}
	}
	r.links[paths.Clean(target)] = source
}

// bring notes the files that arrive at target. The source is "" if it is on another machine.
func (r *reader) bring(change Change, source, target string) {
	change.Path = target
	written := r.facts.lastChangeTo(source) > 0
	switch {
	case source != "" && r.system.IsDir(source):
		r.bringTree(change, source, target)
	case source != "" && (written || r.system.Exists(source)):
		if !r.stale {
			change.Kind, change.From = Copy, source
		}
		r.addChange(change)
	default:
		r.addChange(change)
		if path.Ext(target) == "" || r.system.IsDir(target) { // It may be a directory by then.
			change.Path, change.Wholesale = target+"/"+unknown.Mark, true
			r.addChange(change)
		}
	}
}

func (r *reader) bringTree(change Change, source, target string) {
	entries, err := r.system.Files.ReadDir(source)
	if err != nil || len(r.facts.Changes)+len(entries) > maxCopied || !r.shell.Spend(len(entries)) {
		change.Path = target + "/" + unknown.Mark
		r.addChange(change)
		return
	}
	for _, entry := range entries {
		from, to := source+"/"+entry.Name(), target+"/"+entry.Name()
		if entry.IsDir() {
			r.bringTree(change, from, to)
			continue
		}
		file := change
		file.Path = to
		if !r.stale {
			file.Kind, file.From = Copy, from
		}
		r.addChange(file)
	}
	if len(entries) == 0 || r.stale { // More may be in it by then.
		change.Path, change.Wholesale = target+"/"+unknown.Mark, true
		r.addChange(change)
	}
}
