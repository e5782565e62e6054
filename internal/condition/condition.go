// Package condition compiles and evaluates the expression of a `when` gate.
//
// The language and its parser are expr-lang/expr's. The tree is evaluated here,
// as expr's own machine has floats for numbers, nil for a missing key, false for
// a comparison of unlike types, and no bound on time.
package condition

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/expr-lang/expr/ast"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/effort"
)

// Condition is a compiled expression. It is safe for concurrent use.
type Condition struct {
	// Entries are those that does and did name.
	Entries []Entry
	// Counters are what its history needs to know of each admitted request.
	Counters []Counter
	// Tools are the texts that it may ask [Request.IsTool] about.
	Tools []string
	// These say what else it needs.
	ReadsInput, ReadsContext, ReadsClock, ReadsCost bool

	root expression
	tree ast.Node
}

// Entry is the text of an entry, and where it stands in the expression.
type Entry struct {
	Text string
	Span
}

// Span is a stretch of an expression, in characters from 0.
type Span struct{ Start, End int }

// Answer says whether a request does what an entry names.
type Answer uint8

// The answers.
const (
	No Answer = iota
	Maybe
	Yes
)

// Request is what a condition is asked about.
type Request interface {
	// Tool returns the tool's name with and without its server, or "".
	Tool() (name, bare string)
	// IsTool reports whether the tool is one that a name, a glob, a class or a label stands for.
	IsTool(name string) bool
	// Input and Context return a JSON object, or "" for none.
	Input() string
	Context() string
	Cost() budget.Amount
	// Now returns the time in the contract's zone.
	Now() time.Time
	Does(entry string) Answer
	History() (budget.History, error)
}

// ErrUnsure reports a result that turns on what a call may or may not do.
var ErrUnsure = errors.New("it turns on what this call or an earlier one only may have done")

// Holds evaluates the condition, and counts its work on a meter. An error means that it cannot tell.
func (c *Condition) Holds(request Request, meter *effort.Meter) (bool, error) {
	if meter.IsEmpty() {
		return false, effort.ErrSpent
	}
	r := runs.Get().(*run)
	r.request = request
	holds, err := r.underEachGuess(c.root)
	meter.SpendEach(r.steps, effortPerStep)
	*r = run{}
	runs.Put(r)
	return holds, err
}

var runs = sync.Pool{New: func() any { return new(run) }}

// run is one evaluation.
type run struct {
	request Request
	steps   int
	// item and index are those of the innermost predicate.
	item  value
	index int
	// variables are the values of let, from the outermost.
	variables []value
	// doubts names the facts that could go either way, and guess has a bit for each.
	doubts []string
	guess  uint
}

// maxSteps bounds the work of one evaluation, at well under a second and 100 MB.
const maxSteps = 40_000_000

// What some kinds of work count as. A step is about the search of one byte.
const (
	stepsPerNode = 10
	stepsPerItem = 60
	// effortPerStep converts to the steps of package effort.
	effortPerStep = 8
)

var errTooMuchWork = errors.New("it is past the limit on the work of one condition")

func (r *run) spend(steps int) error {
	r.steps += steps
	if r.steps > maxSteps {
		return errTooMuchWork
	}
	return nil
}

const maxDoubts = 6

// underEachGuess is true if the sure facts make it so, and false only if no reading of the doubtful ones does.
func (r *run) underEachGuess(root expression) (bool, error) {
	holds, err := root.boolean(r)
	for r.guess = 1; !holds && err == nil && r.guess < 1<<len(r.doubts); r.guess++ {
		var mayHold bool
		mayHold, err = root.boolean(r)
		if err == nil && (mayHold || len(r.doubts) > maxDoubts) {
			err = ErrUnsure
		}
	}
	return holds, err
}

// assumes returns the current guess at a doubtful fact.
func (r *run) assumes(fact string) bool {
	for i, known := range r.doubts {
		if known == fact {
			return r.guess&(1<<i) != 0
		}
	}
	r.doubts = append(r.doubts, fact)
	return false
}

// expression is a compiled node.
type expression struct {
	eval func(*run) (value, error)
	// kinds are those that its value can have.
	kinds kind
	node  ast.Node
}

// as evaluates the expression, whose value must be of some kinds.
func (e expression) as(r *run, wanted kind) (value, error) {
	v, err := e.eval(r)
	if err == nil && v.kind&wanted == 0 {
		err = fmt.Errorf("%s is %s, not %s", e.node, v.kind, wanted)
	}
	return v, err
}

func (e expression) boolean(r *run) (bool, error) {
	v, err := e.as(r, boolean)
	return v.truth, err
}
