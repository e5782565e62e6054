// Package runtime enforces an employee.md: it composes the agent's prompt and
// decides whether each request is allowed, needs a person, or is denied.
//
// It links no database driver. For stored state, start from the package at the
// module's root. A program that also needs the standard library's runtime gives one an alias:
//
//	import guard "github.com/employee/employee/runtime"
package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime/gate"
	"github.com/employee/employee/scope"
)

// Employee is a compiled contract and its budget. It is safe for concurrent use.
type Employee struct {
	policy   *policy.Policy
	approver func(context.Context, Request, Decision) (bool, error)
	// prompt is built on first use.
	prompt func() string
	// follower is set if the Employee follows its file. It then has no policy or prompt of its own.
	follower *follower
}

// Options say how an Employee runs. The zero value keeps the budget in memory
// and keeps no ledger.
type Options struct {
	// Now is the clock. The default is time.Now.
	Now func() time.Time
	// Approver answers for a person when a request asks. Without one, ask stays ask.
	Approver func(context.Context, Request, Decision) (bool, error)
	// Gates are added to those that the contract declares.
	Gates []gate.Gate
	// StateDir is where the ledger is kept; see [StateDir]. The agent cannot change it.
	// It does not keep the budget, so a contract with a cap then needs a Store too.
	StateDir string
	// Store keeps the budget and each task's history outside the process.
	Store budget.Store
	// Protect lists more paths that the agent cannot change. A bare file name
	// stands for that name in any directory.
	Protect []string
	// SkipCommands keeps the programs of command gates from running, for a
	// contract that is not trusted. Such a gate then denies what it would read.
	SkipCommands bool
	// Model returns the embedder for a contract's enforcement.scope_model, which is "default" or the absolute
	// path of a folder. Give it model.Open from package scope/model, or return an embedder of your own.
	// Without it, a contract that names a model is an error. See also [WordsOnly].
	Model func(name string) (scope.Embedder, error)
	// OnReload is for [Options.Follow]. It is called once for each change: with nil
	// when a new version takes effect, and with the cause when all is denied.
	OnReload func(error)
}

// WordsOnly is an [Options.Model] for a program that judges no task, such as one that writes
// the prompt. It opens no model, so a task that one would admit goes to a person.
func WordsOnly(string) (scope.Embedder, error) { return nil, nil } //nolint:nilnil // Nil is no embedder.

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

// New compiles a contract, which must not change afterwards. One that was built
// or changed in Go is validated as a file would be.
func (o Options) New(c *contract.Contract) (*Employee, error) {
	if c == nil {
		return nil, errors.New("runtime: no contract")
	}
	compiled, err := policy.Compile(c, o.forPolicy())
	if err != nil {
		return nil, err
	}
	if err := o.checkUsable(compiled); err != nil {
		return nil, err
	}
	return o.employeeOf(compiled), nil
}

func (o Options) forPolicy() policy.Options {
	return policy.Options{
		Now: o.Now, Gates: o.Gates, StateDir: o.StateDir, Store: o.Store, Protect: o.Protect, SkipCommands: o.SkipCommands, Model: o.Model,
	}
}

func (o Options) employeeOf(compiled *policy.Policy) *Employee {
	e := &Employee{policy: compiled, approver: o.Approver}
	e.prompt = sync.OnceValue(func() string { return e.Prompt(PromptOptions{}) })
	return e
}

// checkUsable refuses a base, a model that cannot be opened, and options that seem to keep the spend and do not.
func (o Options) checkUsable(compiled *policy.Policy) error {
	if c := compiled.Contract(); c.Enforcement.Base {
		return fmt.Errorf("%s is a base, and no agent; use a contract that names it under spec.extends", safe.Line(cmp.Or(c.Path, "the contract")))
	}
	if o.Model == nil && compiled.Contract().ScopeModel() != "" {
		return errors.New("runtime: the contract has a scope_model, and this package links none; set Options.Model to model.Open from package scope/model, or use employee.Open")
	}
	limits := compiled.Limits()
	needsStore := limits.CapsMoney() || limits.CallsPerMinute > 0 || compiled.KeepsHistory()
	if needsStore && o.StateDir != "" && o.Store == nil {
		return errNoStore
	}
	return nil
}

var errNoStore = errors.New("runtime: the contract has a cap or a rule on history, and Options.StateDir keeps only the ledger, so each run would start from zero; " +
	"set Options.Store to sqlstore.SQLite(filepath.Join(dir, sqlstore.FileName)), to sqlstore.SQLiteWithPools under a pool, or to budget.Memory() if that is what you want")

// current returns the policy that holds now.
func (e *Employee) current() *policy.Policy { return e.Snapshot().policy }

// Contract returns the contract, for reading. While [Employee.Err] is set, it is the last valid one.
func (e *Employee) Contract() *contract.Contract { return e.current().Contract() }

// Budget returns the tracker that holds the contract's caps. If the Employee
// follows its file, so does the tracker.
func (e *Employee) Budget() *budget.Tracker {
	if e.follower != nil {
		return e.follower.budget
	}
	return e.policy.Budget()
}

// Context returns a context that ends after max_execution_time, if there is one.
func (e *Employee) Context(parent context.Context) (context.Context, context.CancelFunc) {
	limit := e.current().Limits().ExecutionTime
	if limit == 0 {
		return context.WithCancel(parent)
	}
	return context.WithTimeoutCause(parent, limit, errors.New("the contract's max_execution_time of "+limit.String()+" has passed"))
}
