package call

import (
	"errors"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/host"
)

// reader gathers the facts of one call.
type reader struct {
	facts  *Facts
	system system.System
	// dirs are the directories that the call's relative paths may start from.
	dirs  []string
	shell *shell.Reader

	// parent is the command whose arguments are being read as another.
	parent *Command
	// stale is set once the call may have changed files that it does not show.
	stale bool
	// links has the target of each link that the call itself makes.
	links map[string]string
	// consumed are the streams that are among the code already.
	consumed map[*shell.Stream]bool
}

// Read reads a call on a machine. Its relative paths may start from any of
// dirs, of which there is at least one. Empty input is an empty object.
func Read(sys system.System, tool, input string, dirs []string) (*Facts, error) {
	if strings.TrimSpace(input) == "" {
		input = "{}"
	}
	object, err := strictjson.Object(input)
	if err != nil {
		return nil, err
	}
	r := newReader(sys, dirs, &effort.Meter{})
	if hasTooManyValues(input) {
		r.facts.Tool, r.facts.Input, r.facts.Doubts = ToolNamed(tool), "{}", []string{tooManyValues}
		return r.facts, nil
	}
	r.facts.Effort.Hold(heldForRules)
	defer r.facts.Effort.Hold(0)
	r.facts.Tool = Tool{Name: tool, Bare: host.BareName(tool)}
	r.facts.Input = input
	members := strictjson.MembersOf(object)
	shapes := host.ToolsNamed(tool)
	if at := slices.IndexFunc(shapes, func(shape host.Tool) bool { return fits(shape, members) }); at >= 0 {
		r.readKnownTool(shapes[at], members)
	} else {
		r.readOtherTool(input, members)
	}
	return r.facts, nil
}

// ReadScript reads a shell command by itself. The error is for one that does not parse.
func ReadScript(sys system.System, source string, dirs []string) (*Facts, error) {
	return ReadScriptWithin(&effort.Meter{}, sys, source, dirs)
}

// ReadScriptWithin is [ReadScript] for a part of a request, whose meter it shares.
func ReadScriptWithin(meter *effort.Meter, sys system.System, source string, dirs []string) (*Facts, error) {
	r := newReader(sys, dirs, meter)
	return r.facts, r.readScript(source, dirs)
}

func newReader(sys system.System, dirs []string, meter *effort.Meter) *reader {
	facts := &Facts{System: sys, Links: paths.NewResolver(sys), Globs: paths.NewExpander(sys), Effort: meter, dirs: dirs}
	r := &reader{system: sys, dirs: dirs, facts: facts}
	r.shell = shell.NewReader(sys, r, meter)
	return r
}

func (r *reader) readScript(source string, dirs []string) error {
	err := r.shell.Read(source, dirs)
	r.facts.Texts = append(r.facts.Texts, r.shell.Wording(source))
	r.facts.Doubts = append(r.facts.Doubts, r.shell.Doubts...)
	r.facts.Cut = len(r.shell.Limits()) > 0 || errors.Is(err, shell.ErrTooLong)
	r.facts.shown, r.facts.exported = r.shell.Shown, r.shell.Exported
	return err
}
