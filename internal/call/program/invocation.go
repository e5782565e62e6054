package program

import (
	"slices"
	"strings"
)

// Invocation is one reading of a command's words.
type Invocation struct {
	// Words are the command as it was given.
	Words []string
	// Path is the program and its subcommands, by their usual names.
	Path []string
	// Known is set if the table has the program and the subcommand.
	Known bool
	// HasSubcommands is set if the program's first operand says what it does.
	HasSubcommands bool

	// VerbsFollow is set if the operands are more subcommands, which the table does not list.
	VerbsFollow bool
	// ByDefault is set if the last of Path is not spelt out, and nothing follows it.
	ByDefault bool

	Options, Operands []Argument
	// Implied are uses that no one argument spells out, such as the file of curl -O.
	Implied []Argument
	Copies  []Copy
	Runs    []Run
	Filter  Filter
	// Reformats are the trees in which a formatter may rewrite files.
	Reformats []Tree
	// Content is the text that the command spells out to print or save.
	Content *string
	// Doubt says why a part of the command could not be read.
	Doubt string

	// These start as the row has them.
	Stdin            Role
	Output           Output
	Starts           Start
	Network, Builtin bool

	// Separator is how many operands stand before "--", or -1 if there is none.
	Separator int

	row *Program
}

// Argument is an option with its value, or an operand.
type Argument struct {
	// Option is its last spelling in the table, or as given if the table lacks it.
	Option string
	Value  string
	Role   Role
	// Index is the word that holds the value, or 0 for one that is implied.
	Index int
	// Unlisted marks an option that the table lacks, and the word that may be its value.
	Unlisted bool
}

// IsDryRun reports the option --dry-run, unless its value turns it off.
func (a Argument) IsDryRun() bool {
	return a.Option == "--dry-run" && slices.Contains([]string{"", "true", "client", "server"}, a.Value)
}

// Copy brings files to a target.
type Copy struct {
	Sources []string
	Target  string
	Place   Place
	// Move removes the sources. Link makes the target a link to them.
	Move, Link bool
	// Foreign is set if the sources are on another machine, or in a container.
	Foreign bool
}

// Place is where a copy lands.
type Place uint8

// The places.
const (
	// AsCp is inside the target if that is a directory, and else on it.
	AsCp Place = iota
	Inside
	Onto
	// AsRsync is AsCp, but a source that ends in a slash stands for what is in it.
	AsRsync
)

// Run is a command or a shell script that a program starts.
type Run struct {
	Words  []string
	Script string
	// Index is where Words stand among the program's own, or 0 if they were rewritten.
	Index int
	// Placeholder, in Words, stands for each name that the program lists or is given on
	// its input. With Appends, those names follow Words.
	Placeholder string
	Appends     bool
	// BesideName is set if it runs in the directory of each name.
	BesideName bool
}

// Filter narrows the files that a program takes from a tree.
type Filter struct {
	// Include and Exclude are globs. One with no slash is for a name at any depth.
	Include, Exclude []string
	// SkipsHidden leaves out names that start with a dot, and SkipsIgnored what git ignores.
	SkipsHidden, SkipsIgnored bool
	// OnlyTracked leaves out the files that git does not track.
	OnlyTracked bool
	// Shallow takes what is directly in a directory, and nothing deeper.
	Shallow bool
}

// Is reports whether the path starts with some words, such as "git push".
func (c *Invocation) Is(path string) bool {
	at := 0
	for word := range strings.SplitSeq(path, " ") {
		if at == len(c.Path) || c.Path[at] != word {
			return false
		}
		at++
	}
	return true
}

// Has reports whether any of the options is given.
func (c *Invocation) Has(options ...string) bool {
	return slices.ContainsFunc(c.Options, func(arg Argument) bool { return slices.Contains(options, arg.Option) })
}

// ChangesNothing reports a dry run, or a call for help. An option of that name
// which the program's row lacks may be a file to it, and does not count.
func (c *Invocation) ChangesNothing() bool {
	return slices.ContainsFunc(c.Options, func(arg Argument) bool {
		// The tools of BSD take --help after an operand for another operand.
		asksForHelp := arg.Option == "--help" || arg.Option == "--version"
		helps := asksForHelp && len(c.Runs) == 0 && (len(c.Operands) == 0 || c.HasSubcommands && arg.Option == "--help")
		return helps || !arg.Unlisted && arg.IsDryRun()
	})
}

// Transparent reports whether the arguments show every file that the program changes.
func (c *Invocation) Transparent() bool { return c.row != nil && c.row.isTransparent() }

// Values returns the values of the options, in order.
func (c *Invocation) Values(options ...string) []string {
	var values []string
	for _, arg := range c.Options {
		if slices.Contains(options, arg.Option) {
			values = append(values, arg.Value)
		}
	}
	return values
}

// Value returns the last value of the options, or "".
func (c *Invocation) Value(options ...string) string {
	for _, arg := range slices.Backward(c.Options) {
		if slices.Contains(options, arg.Option) {
			return arg.Value
		}
	}
	return ""
}

// OperandValues returns the operands as text.
func (c *Invocation) OperandValues() []string {
	values := make([]string, len(c.Operands))
	for i, operand := range c.Operands {
		values[i] = operand.Value
	}
	return values
}

// Arguments yields the options, the operands and what is implied.
func (c *Invocation) Arguments(yield func(Argument) bool) {
	for _, list := range [...][]Argument{c.Options, c.Operands, c.Implied} {
		for _, arg := range list {
			if !yield(arg) {
				return
			}
		}
	}
}

// imply notes a use that no one argument spells out.
func (c *Invocation) imply(role Role, values ...string) {
	for _, value := range values {
		c.Implied = append(c.Implied, Argument{Value: value, Role: role})
	}
}

// addOption notes an option that the command means in another spelling.
func (c *Invocation) addOption(option string) {
	c.Options = append(c.Options, Argument{Option: option})
}

// recast gives the operands of one role another.
func (c *Invocation) recast(from, to Role) {
	for i := range c.Operands {
		if c.Operands[i].Role == from {
			c.Operands[i].Role = to
		}
	}
}
