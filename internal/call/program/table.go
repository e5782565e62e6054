package program

import (
	"strings"
	"sync"
)

// table lists the families of programs, each of which has a file of its own.
var table = [][]Program{
	builtins, fileTools, textTools, searchTools, archivers, networkTools, systemTools, cmdlets,
	wrappers, interpreters, gitTools, packageManagers, containerTools, cloudTools, databaseTools, developerTools,
}

// transparent are the families whose arguments show every file that they change.
var transparent = [][]Program{builtins, fileTools, textTools, searchTools}

func (p *Program) isTransparent() bool {
	for _, family := range transparent {
		for i := range family {
			if p == &family[i] {
				return true
			}
		}
	}
	return false
}

var byName = sync.OnceValue(func() map[string]*Program {
	index := make(map[string]*Program, 512)
	for _, family := range table {
		for i := range family {
			for name := range strings.FieldsSeq(family[i].Names) {
				index[name] = &family[i]
			}
		}
	}
	return index
})

// NameOf returns the program that a command's first word starts: "git" for
// /usr/bin/git or GIT.EXE, and "vite" for vite@5.
func NameOf(word string) string {
	if !strings.HasPrefix(word, "@") { // An npm scope is part of the name.
		word = word[strings.LastIndexAny(word, `/\`)+1:]
	}
	if at := strings.LastIndexByte(word, '@'); at > 0 {
		word = word[:at]
	}
	word = strings.ToLower(word)
	for _, suffix := range [...]string{".exe", ".cmd", ".bat"} {
		word = strings.TrimSuffix(word, suffix)
	}
	return word
}

// UsualName is [NameOf] by the table's first name for the program: "python" for python3.12.
func UsualName(word string) string {
	name := NameOf(word)
	if p := find(name); p != nil {
		return p.name()
	}
	return name
}

// HasSubcommand reports whether the table has a subcommand of a program. With
// "" it reports whether the program has any.
func HasSubcommand(name, subcommand string) bool {
	p := find(name)
	return p != nil && p.Subcommands != nil && (subcommand == "" || p.subcommand(subcommand) != nil)
}

// Knows reports whether the table has a program of this name.
func Knows(name string) bool { return find(name) != nil }

// find also takes a name with a version, such as python3.12.
func find(name string) *Program {
	if p := byName()[name]; p != nil {
		return p
	}
	if name == "" || name[len(name)-1] > '9' { // Most misses are plain words.
		return nil
	}
	return byName()[strings.TrimRight(name, "0123456789.")]
}

func (p *Program) name() string {
	name, _, _ := strings.Cut(p.Names, " ")
	return name
}

func (p *Program) subcommand(word string) *Program {
	for i := range p.Subcommands {
		for name := range strings.FieldsSeq(p.Subcommands[i].Names) {
			if name == word {
				return &p.Subcommands[i]
			}
		}
	}
	return nil
}

// grammar is a row's text fields, read. Rows are read on first use, as a hook
// call meets only a few.
type grammar struct {
	own, shared options
	operands    []Role
	// repeated is the place in operands of the role that repeats, or -1.
	repeated int
}

var grammars sync.Map // *Program to *grammar

func (p *Program) grammar(style Style) *grammar {
	if g, read := grammars.Load(p); read {
		return g.(*grammar)
	}
	g := &grammar{own: readOptions(p.Options, style), shared: readOptions(p.Shared, style), repeated: -1}
	for name := range strings.FieldsSeq(p.Operands) {
		name, repeats := strings.CutSuffix(name, "...")
		if repeats {
			g.repeated = len(g.operands)
		}
		g.operands = append(g.operands, mustBeRole(name))
	}
	grammars.Store(p, g)
	return g
}
