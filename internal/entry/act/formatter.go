package act

import (
	"strings"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/unknown"
)

// eachReformatted yields the files of a path that are in a directory which a formatter is given.
// They are unsure, as its own settings may leave them out.
func (f *Files) eachReformatted(c *Call, yield func(Hit) bool) bool {
	if _, isPath := f.Place.(*Glob); !isPath || f.Access&Alter == 0 || c.facts.System.Remote {
		return true
	}
	for _, cmd := range c.facts.Commands {
		asChange := func(hit Hit) bool {
			hit.What, hit.Command = "reformat"+strings.TrimPrefix(hit.What, Alter.verb()), cmd
			return yield(hit)
		}
		for _, tree := range cmd.Reformats {
			for _, dir := range cmd.Dirs {
				files := call.Files{Path: paths.Join(dir, tree.Dir), Tree: true, Unsure: true, Filter: program.Filter{Include: tree.Globs, SkipsIgnored: true}}
				if cmd.Remote || !c.spend(1, stepsForMention) || unknown.In(files.Path) || !c.facts.System.IsDir(files.Path) {
					continue
				}
				if !f.eachBelow(c, files, Alter, asChange) {
					return false
				}
			}
		}
	}
	return true
}
