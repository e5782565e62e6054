// Package call reads any host's tool call, once, into facts: the commands that
// it runs, the files that it reads and changes, the hosts that it contacts, and
// which of its text is code and which is data.
package call

import (
	"strings"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/shell"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/host"
)

// Facts are what a tool call would do. Their paths are absolute and not
// cleaned. Any of their text may have unknown parts.
type Facts struct {
	Tool Tool
	// Input is the JSON as it was given.
	Input string

	// Commands has a wrapper such as sudo, and after it the command that it runs.
	Commands []*Command
	Reads    []Files
	// Staged are the files that go into a git commit.
	Staged []Files
	// Changes are the writes and deletions, in order.
	Changes []Change
	// Elsewhere are the paths that are used on another machine, or in a container.
	Elsewhere []FarPath
	Hosts     []Host
	// Code is the text that something might run or act on, and that we could not follow.
	Code []Code
	// SQLFiles are the files on disk whose statements a database is handed.
	SQLFiles []SQLFile
	// Report is the result that a subagent hands back.
	Report string
	// Doubts say what could not be read.
	Doubts []string
	// Cut is set if a shell command met one of its limits.
	Cut bool

	// Texts are the call's wording: all of it but search patterns, replaced text,
	// content for files, and Paths.
	Texts []string
	// Paths are those of a file tool, as they were given.
	Paths []string

	// System is the machine that the call was read for, and Links follows its links.
	System system.System
	Links  *paths.Resolver
	// Globs expands wildcards against its files.
	Globs *paths.Expander
	// Effort counts the work on the call. Once it has refused any, the facts may be incomplete.
	Effort *effort.Meter

	// dirs are the directories that the call's relative paths may start from.
	dirs []string
	// shown are the outputs that the caller gets to see.
	shown []*shell.Stream
	// exported has the NAME=VALUE pairs that the call exports, by their names.
	exported map[string][]string
	// branches has what [Facts.BranchesAt] returns.
	branches map[*Command][]string
	// listings has the filter of each path that stands for what a program lists.
	listings map[string]program.Filter
	// lastChange has the place in Changes of the latest change to each file.
	lastChange map[string]int
	contents   map[int]content
}

// Tool is a tool's name and class.
type Tool struct {
	// Name is the full name, and Bare the same without an MCP server.
	Name, Bare string
	Class      host.Class
}

// ToolNamed returns a tool in the class that it has when its input is of the right shape.
func ToolNamed(name string) Tool {
	return Tool{Name: name, Bare: host.BareName(name), Class: host.ClassOf(name)}
}

// Delegates reports a tool that starts another agent, or gives one more work.
func (t Tool) Delegates() bool { return t.Class == host.Subagent || host.OwnTool(t.Name).Delegates }

// Command is one reading of a simple command.
type Command struct {
	*program.Invocation
	shell.Place
	// Environment has the NAME=VALUE pairs that it is started with.
	Environment []string
	// Variables names those of the environment whose values are in its words.
	Variables []string
	// Inputs are what is piped or substituted into it.
	Inputs []*shell.Stream
	// Parent is the wrapper, runner or shell that starts it, or nil.
	Parent   *Command
	Children []*Command
	// Indirect is set if a runner such as uv or npx picks the file to run.
	Indirect bool
	// Unsure is set if it is there only by a guess at an option that the table lacks.
	Unsure bool

	spans []*shell.Span
	stdin *shell.Stream
	// runFrom stands for what wrote the script file that it runs, earlier in the call.
	runFrom []*shell.Stream
	// staging is what stagingFilter has worked out.
	staging *program.Filter
	// number is its place in [Facts.Commands], from 1.
	number int
}

// Program returns the usual name of what the command starts.
func (c *Command) Program() string { return c.Path[0] }

// Wording returns the command's words without search patterns and content for files.
func (c *Command) Wording() []string {
	words := make([]string, 0, len(c.Words))
	for i, word := range c.Words {
		if i >= len(c.spans) || !c.spans[i].Omitted {
			words = append(words, word)
		}
	}
	return words
}

// Files are one file, or those of a tree.
type Files struct {
	Path string
	// Tree is set if all below a directory is taken, as far as Filter lets it.
	Tree   bool
	Filter program.Filter
	Unsure bool
}

// Host is a machine that is contacted.
type Host struct {
	// Name is in canonical form, or the unknown mark.
	Name   string
	Unsure bool
}

// Code is text that something might run or act on.
type Code struct {
	Text string
	// Role is program.Code, program.SQL or program.Opaque.
	Role program.Role
	// Command is the one that is handed it, or nil for a tool's own input.
	Command *Command
	// Key is the key of a tool's input that it stands under.
	Key string
}

// SQLFile is a file of statements, and the command that runs them.
type SQLFile struct {
	Path    string
	Command *Command
}

// Exported returns the NAME=VALUE pairs of one name that the call exports, anywhere in it.
func (f *Facts) Exported(name string) []string { return f.exported[name] }

// Unquoted returns the commands and code whose words the quoting hid from Texts.
func (f *Facts) Unquoted() []string {
	var lines []string
	add := func(line string) {
		// Looking through a long text for each command would take quadratic time.
		if len(f.Texts) == 0 || len(f.Texts[0]) > 4096 || !strings.Contains(f.Texts[0], line) {
			lines = append(lines, line)
		}
	}
	for _, cmd := range f.Commands {
		if !cmd.Unsure && !cmd.runsItsArguments() {
			add(strings.Join(cmd.Wording(), " "))
		}
	}
	for _, code := range f.Code {
		if code.Command != nil && code.Role != program.Opaque {
			add(code.Text)
		}
	}
	return lines
}

// runsItsArguments reports a command whose words are read again as another's.
func (c *Command) runsItsArguments() bool {
	return len(c.Runs) > 0 && c.Runs[0].Index > 0
}

// Listing returns the filter of a path that stands for what a command lists.
func (f *Facts) Listing(path string) (filter program.Filter, listed bool) {
	filter, listed = f.listings[path]
	return filter, listed
}

// Dirs returns the directories that the call's relative paths may start from.
func (f *Facts) Dirs() []string { return f.dirs }

// Listed returns the paths that stand for what the call's commands list.
func (f *Facts) Listed(yield func(string) bool) {
	for path := range f.listings {
		if !yield(path) {
			return
		}
	}
}
