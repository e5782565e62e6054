// Package gatekind is the table of the kinds of gate. A kind is one row, which
// says what it reads and how it is built, so that no other package names one.
package gatekind

import (
	"cmp"
	"time"

	"github.com/employee/employee/internal/base/process"
	"github.com/employee/employee/runtime/gate"
)

// Reads is what a gate is given to judge.
type Reads uint8

// What a gate can read.
const (
	// Text is a request's text or, for a gate with paths, the written files.
	Text Reads = iota
	// Files is the written files only.
	Files
	// Input is a tool's JSON input, or for a condition all of the request.
	Input
)

// Kind is one kind of gate. The zero Kind is that of a user's own predicate.
type Kind struct {
	Name gate.Kind
	// Key is the contract key that holds what the gate looks for, or "".
	Key   string
	Reads Reads
	// Suffix narrows the gate to the files whose names end so.
	Suffix string
	// WholeWords is set if the gate looks for words. It does not read a call's
	// paths, and it also screens prose in triage.
	WholeWords bool
	// ReadsAnyFile is set if a gate with no paths reads written content too.
	ReadsAnyFile bool
	// NeedsKeys is set if a value means something else under a key such as "password".
	NeedsKeys bool
	// WholeFile is set if the gate judges a file only once it is complete.
	WholeFile   bool
	RunsProgram bool
	// Finds says what the gate looks for, when Key is "".
	Finds string
	// Build makes the predicate, and runs nothing. It is nil in the zero Kind, and for a condition.
	Build func(Spec) (gate.Predicate, error)
}

// Spec is what a contract says about one gate.
type Spec struct {
	Pattern string
	Words   []string
	Schema  []byte
	// Script is a command for the shell. Command is a program and its arguments.
	Script  string
	Command []string
	// Timeout is 0 for the default.
	Timeout time.Duration
	// Dir is where a command runs.
	Dir string
}

const defaultTimeout = 10 * time.Second

// All lists the kinds, in the order of the JSON Schema's enum.
var All = []Kind{
	{
		Name:         gate.KindPattern,
		Key:          "pattern",
		ReadsAnyFile: true,
		Build:        func(s Spec) (gate.Predicate, error) { return gate.Pattern(s.Pattern) },
	},
	{
		Name:       gate.KindWords,
		Key:        "words",
		WholeWords: true,
		Build:      func(s Spec) (gate.Predicate, error) { return gate.Words(s.Words...), nil },
	},
	{
		Name:      gate.KindGoMoney,
		Reads:     Files,
		Suffix:    ".go",
		WholeFile: true,
		Finds:     "floats in Go source",
		Build:     func(Spec) (gate.Predicate, error) { return gate.GoMoney, nil },
	},
	{
		Name:  gate.KindSchema,
		Key:   "schema",
		Reads: Input,
		Build: func(s Spec) (gate.Predicate, error) { return gate.Schema(s.Schema) },
	},
	{
		Name:        gate.KindCommand,
		Key:         "command",
		RunsProgram: true,
		Build:       buildCommand,
	},
	{
		Name:         gate.KindSecrets,
		ReadsAnyFile: true,
		NeedsKeys:    true,
		Finds:        "tokens, private keys and passwords",
		Build:        func(Spec) (gate.Predicate, error) { return gate.Secrets, nil },
	},
	{
		Name:  gate.KindWhen,
		Key:   "when",
		Reads: Input,
	},
}

func buildCommand(s Spec) (gate.Predicate, error) {
	argv := s.Command
	if s.Script != "" {
		argv = process.Shell(s.Script)
	}
	return gate.Command(s.Dir, cmp.Or(s.Timeout, defaultTimeout), argv...), nil
}

// Named returns the kind that has a name.
func Named(name string) (Kind, bool) {
	for _, kind := range All {
		if string(kind.Name) == name {
			return kind, true
		}
	}
	return Kind{}, false
}
