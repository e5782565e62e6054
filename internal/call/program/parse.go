package program

import (
	"slices"
	"strings"
)

// maxGuesses bounds the unlisted options that are each tried with a value.
const maxGuesses = 4

// Parse reads a command's words, of which there is at least one.
//
// The first reading takes each option that the table lacks to have no value.
// As such an option may have one, the other readings try that. What only they
// find is possible, and not certain.
func Parse(words []string) []*Invocation {
	first, unlisted := parse(words, nil)
	readings := []*Invocation{first}
	for _, at := range unlisted[:min(len(unlisted), maxGuesses)] {
		reading, _ := parse(words, []int{at})
		readings = append(readings, reading)
	}
	if len(unlisted) > 1 {
		reading, _ := parse(words, unlisted)
		readings = append(readings, reading)
	}
	return readings
}

// parser sorts words into subcommands, options and operands.
type parser struct {
	call *Invocation
	// rows runs from the program to the subcommand that was reached.
	rows     []*Program
	grammars []*grammar
	style    Style
	at       int
	// optionsEnded is set after "--", and after an operand in the Posix style.
	optionsEnded bool
	// guessed are the places of the unlisted options that take a value in this reading.
	guessed []int
	// unlisted are the places of the unlisted options that a value could follow.
	unlisted []int
}

// anyProgram is the row of a program or a subcommand that the table lacks.
var anyProgram = Program{Operands: "opaque...", Stdin: Code}

func parse(words []string, guessed []int) (*Invocation, []int) {
	name := NameOf(words[0])
	p := parser{call: &Invocation{Words: words, Separator: -1}, guessed: guessed}
	if row := find(name); row != nil {
		p.call.row, p.call.Known, p.call.HasSubcommands = row, true, row.Subcommands != nil
		p.enter(row, row.name())
	} else {
		p.enter(&anyProgram, name)
	}
	for p.at = 1; p.at < len(words); p.at++ {
		p.readWord(words[p.at])
	}
	p.call.ByDefault = p.enterDefault()
	p.finish()
	return p.call, p.unlisted
}

func (p *parser) row() *Program { return p.rows[len(p.rows)-1] }

func (p *parser) grammar() *grammar { return p.grammars[len(p.grammars)-1] }

func (p *parser) enter(row *Program, name string) {
	// A subcommand spells options as its program does, but ends them by its own rule.
	p.style = p.style&^Posix | row.Style
	p.rows = append(p.rows, row)
	p.grammars = append(p.grammars, row.grammar(p.style))
	p.call.Path = append(p.call.Path, name)
}

// enterDefault moves to the subcommand that is meant when none is named.
func (p *parser) enterDefault() bool {
	if p.row().Default == "" {
		return false
	}
	row := p.row().subcommand(p.row().Default)
	p.enter(row, row.name())
	return true
}

func (p *parser) readWord(word string) {
	switch {
	case p.optionsEnded || len(word) < 2 || word[0] != '-':
		p.readOperand(word)
	case word == "--":
		p.optionsEnded = true
		p.call.Separator = len(p.call.Operands)
	case word[1] == '-' || p.style&(Words|Cmdlet) != 0:
		p.readLongOption(word)
	default:
		p.readLetters(word)
	}
}

func (p *parser) readOperand(word string) {
	if p.enterSubcommand(word) {
		return
	}
	role := p.nextRole()
	if role == Assignment && !strings.Contains(word, "=") {
		role = Command
	}
	if p.takesTheRest(role) {
		p.startRun(role, p.at, word)
		return
	}
	mayBeValue := slices.Contains(p.unlisted, p.at-1)
	p.call.Operands = append(p.call.Operands, Argument{Value: word, Index: p.at, Unlisted: mayBeValue})
	if p.style&Posix != 0 {
		p.optionsEnded = true
	}
}

func (p *parser) enterSubcommand(word string) bool {
	row := p.row()
	if row.Subcommands == nil || len(p.call.Operands) > 0 {
		return false
	}
	if sub := row.subcommand(word); sub != nil {
		p.enter(sub, sub.name())
		return true
	}
	if p.enterDefault() {
		return p.enterSubcommand(word)
	}
	if row.Operands != "" {
		return false
	}
	p.call.Known = false
	p.enter(&anyProgram, word)
	return true
}

// roles returns those of the operands, without the first if an option stands for it.
func (p *parser) roles() (roles []Role, repeated int) {
	g := p.grammar()
	for option := range strings.FieldsSeq(p.row().Instead) {
		if p.call.Has(option) {
			return g.operands[1:], g.repeated - 1
		}
	}
	return g.operands, g.repeated
}

// nextRole is the role of the next operand, if all that are left repeat.
func (p *parser) nextRole() Role {
	roles, repeated := p.roles()
	place := len(p.call.Operands)
	switch {
	case repeated >= 0 && place >= repeated:
		return roles[repeated]
	case place < len(roles):
		return roles[place]
	}
	return Opaque
}

func (p *parser) takesTheRest(role Role) bool {
	roles, _ := p.roles()
	return role == Command || role == Script && roles[len(roles)-1] == Script
}

// startRun takes the words from a place to the end as a command or a script.
func (p *parser) startRun(role Role, at int, first string) {
	words := p.call.Words
	run := Run{Words: words[at:], Index: at}
	if words[at] != first { // It was attached to its option.
		run = Run{Words: append([]string{first}, words[at+1:]...)}
	}
	if role == Script {
		run = Run{Script: strings.Join(run.Words, " ")}
	}
	p.call.Runs = append(p.call.Runs, run)
	p.at = len(words)
}

// finish gives the operands their roles, now that their number is known.
func (p *parser) finish() {
	c, row := p.call, p.row()
	roles, repeated := p.roles()
	for i := range c.Operands {
		c.Operands[i].Role = roleAt(roles, repeated, i, len(c.Operands))
	}
	c.VerbsFollow = row.Subcommands != nil
	c.Stdin, c.Output, c.Starts, c.Builtin = row.Stdin, row.Output, row.Starts, row.Builtin
	for arg := range c.Arguments {
		switch arg.Role {
		case Include:
			c.Filter.Include = append(c.Filter.Include, arg.Value)
		case Exclude:
			c.Filter.Exclude = append(c.Filter.Exclude, arg.Value)
		}
	}
	for _, row := range p.rows {
		c.Network = c.Network || row.Network
	}
	for _, row := range p.rows {
		if row.Refine != nil {
			row.Refine(c)
		}
	}
}

// roleAt returns the role of the operand at a place, among so many.
func roleAt(roles []Role, repeated, place, count int) Role {
	if repeated >= 0 && place >= repeated {
		fromEnd := len(roles) - (count - place)
		return roles[max(fromEnd, repeated)]
	}
	if place < len(roles) {
		return roles[place]
	}
	return Opaque
}
