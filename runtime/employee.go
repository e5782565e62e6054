// Package runtime enforces an employee.md: it composes the agent's prompt and
// decides whether each request is allowed, needs a person, or is denied.
//
// A program that also needs the standard library's runtime gives one an alias:
//
//	import employee "github.com/employee/employee/runtime"
package runtime

import (
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/text"
	"github.com/employee/employee/scope"
)

// Employee is a compiled contract and its budget. It is safe for concurrent use.
type Employee struct {
	contract *contract.Contract
	now      func() time.Time
	budget   *budget.Tracker
	phrases  phrases
	scope    func() *scope.Matcher
	prompt   func() string
	secrets  func() *strings.Replacer
}

// Options say how an Employee runs. The zero value keeps all state in memory.
type Options struct {
	// Now is the clock. The default is time.Now.
	Now func() time.Time
}

// Load reads a contract and compiles it with the default options.
func Load(path string) (*Employee, error) { return Options{}.Load(path) }

// New compiles a contract with the default options.
func New(c *contract.Contract) (*Employee, error) { return Options{}.New(c) }

// Load reads a contract and compiles it.
func (o Options) Load(path string) (*Employee, error) {
	c, err := contract.Load(path)
	if err != nil {
		return nil, err
	}
	return o.New(c)
}

// New compiles a contract, which must not change afterwards.
func (o Options) New(c *contract.Contract) (*Employee, error) {
	if c == nil {
		return nil, errors.New("runtime: no contract")
	}
	e := &Employee{contract: c, now: o.Now, phrases: compilePhrases(c)}
	if e.now == nil {
		e.now = time.Now
	}
	e.budget = budget.NewTracker(budget.Limits{Total: c.Economy.BudgetLimit, PerTask: c.Guardrails.MaxSpendPerTask})
	e.scope = sync.OnceValue(func() *scope.Matcher {
		return scope.Compile(scope.Rules{In: c.Scope.InScope, Out: c.Scope.OutOfScope, Aliases: c.Enforcement.Aliases})
	})
	e.secrets = sync.OnceValue(func() *strings.Replacer { return secretsOf(c) })
	e.prompt = sync.OnceValue(func() string { return e.Prompt(PromptOptions{}) })
	return e, nil
}

// Contract returns the contract, for reading.
func (e *Employee) Contract() *contract.Contract { return e.contract }

// Budget returns the tracker that holds the contract's caps.
func (e *Employee) Budget() *budget.Tracker { return e.budget }

// IsActive reports whether the status is active and today is within the dates.
func (e *Employee) IsActive() bool { return e.inactiveField() == "" }

// InScope judges a task by the scope alone.
func (e *Employee) InScope(task string) scope.Result { return e.scope().Match(task) }

// IsActionAllowed reports whether an action is free of prohibited phrases. It
// is that one check: approvals, scope and the rest are in [Employee.Check].
func (e *Employee) IsActionAllowed(action string) bool {
	var d Decision
	d.Effect = Allow
	e.checkPhrases(&d, e.phrases.matcher.Find(action))
	return d.Effect != Deny && !text.Blank(action)
}
