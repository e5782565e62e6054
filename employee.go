// Package employee holds an AI agent to its employee.md, from a Go program.
//
// [Open] gives what the employee command has. Spend, history, approvals, the
// ledger and the log are stored where the command finds them, the agent cannot
// change those files, and a change to the contract takes effect within a second.
//
//	emp, err := employee.Open("employee.md")
//	if err != nil {
//		return err
//	}
//	defer emp.Close()
//	d, err := emp.Admit(ctx, employee.Request{Tool: "Bash", Input: input})
//	if d.Effect != employee.Allow {
//		// Tell the model d.Explain(), and do not run the call.
//	}
//
// [Lint], [Explain] and [Diff] read contracts as the commands of those names do.
//
// This package links the SQLite and PostgreSQL drivers. A program that stores
// nothing can import [runtime] alone, which links neither.
package employee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/employee/employee/budget/sqlstore"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/base/watch"
	"github.com/employee/employee/internal/state"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/gate"
	"github.com/employee/employee/scope"
	"github.com/employee/employee/scope/model"
)

type (
	// Request is what an agent is about to do.
	Request = runtime.Request
	// Decision is an effect and every reason for it. The zero value denies.
	Decision = runtime.Decision
	// Spend is a cost apart from a request.
	Spend = runtime.Spend
	// Usage is the tokens of one call to a model.
	Usage = runtime.Usage
)

// The effects of a [Decision].
const (
	Deny  = runtime.Deny
	Ask   = runtime.Ask
	Allow = runtime.Allow
)

// Employee is a [runtime.Employee] with its stored state. It is safe for concurrent use.
type Employee struct {
	*runtime.Employee
	stateDir string
	store    *sqlstore.Store
}

// Options say how a contract is opened. The zero value does as the command does.
type Options struct {
	// State is the command's --state: the directory under which each agent has its
	// own. The default is EMPLOYEE_STATE, else the user's state directory.
	State string
	// Store is the command's --store: a postgres:// URL. The default is
	// EMPLOYEE_STORE, else SQLite in the agent's state directory.
	Store string
	// Approver answers for a person when a request asks. Without one, or when it
	// returns [runtime.ErrUnanswered], the question is stored for `employee approve`.
	Approver func(context.Context, Request, Decision) (bool, error)
	// Gates are added to those that the contract declares.
	Gates []gate.Gate
	// Protect lists more paths that the agent cannot change. A bare file name
	// stands for that name in any directory.
	Protect []string
	// SkipCommands keeps the programs of command gates from running, for a
	// contract that is not trusted. Such a gate then denies what it would read.
	SkipCommands bool
	// Model returns the embedder for a contract's enforcement.scope_model. The default is [model.Open].
	Model func(name string) (scope.Embedder, error)
	// ReadOnce keeps the contract as it is now, for a process that decides one request and ends.
	ReadOnce bool
	// OnReload is called once for each change: with nil when a new version takes effect,
	// and with the cause when all is denied. The default writes a line to standard error.
	OnReload func(error)
	// Now is the clock of the contract's dates and periods. The default is time.Now.
	Now func() time.Time
}

// Open is [Options.Open] with the default options.
func Open(path string) (*Employee, error) { return Options{}.Open(path) }

// Open reads a contract, and follows its file as [runtime.Options.Follow] does.
// An invalid one gives a [*contract.InvalidError]. The state and the store are not
// touched until a request needs them, and a failure then denies that request.
func (o Options) Open(path string) (*Employee, error) {
	c, err := contract.Load(path)
	if err != nil {
		return nil, err
	}
	e := &Employee{}
	e.stateDir, err = runtime.StateDir(o.State, c)
	if err != nil {
		return nil, err
	}
	e.store, err = o.storeFor(c, e.stateDir)
	if err != nil {
		return nil, err
	}
	e.Employee, err = o.compile(c, e)
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (o Options) storeFor(c *contract.Contract, stateDir string) (*sqlstore.Store, error) {
	url := cmp.Or(o.Store, os.Getenv("EMPLOYEE_STORE"))
	if url == "" {
		poolsDir := state.PoolsDir(filepath.Dir(stateDir))
		return sqlstore.SQLiteWithPools(filepath.Join(stateDir, sqlstore.FileName), poolsDir), nil
	}
	return sqlstore.Postgres(url, c.Identity.AgentID)
}

func (o Options) compile(c *contract.Contract, e *Employee) (*runtime.Employee, error) {
	options := runtime.Options{
		Now: o.Now, Approver: o.Approver, Gates: o.Gates, SkipCommands: o.SkipCommands, OnReload: o.OnReload,
		StateDir: e.stateDir, Store: e.store, Protect: slices.Clone(o.Protect),
	}
	options.Model = o.Model
	if o.Model == nil {
		options.Model = model.Open
	}
	options.Protect = append(options.Protect, state.PoolsDir(filepath.Dir(e.stateDir)))
	if self, err := os.Executable(); err == nil {
		options.Protect = append(options.Protect, self)
	}
	if o.ReadOnce || !watch.CanFollow(c.Path) {
		return options.New(c)
	}
	if o.OnReload == nil {
		options.OnReload = reporter(c.Path)
	}
	following, err := options.Follow(c.Path)
	if err != nil {
		return nil, err
	}
	if following.Contract().Identity.AgentID != c.Identity.AgentID {
		return nil, errors.New("identity.agent_id changed while the contract was being opened; try again")
	}
	return following, nil
}

// reporter returns the default of [Options.OnReload].
func reporter(path string) func(error) {
	return func(fault error) {
		message := "reloaded the contract " + safe.Line(path)
		if fault != nil {
			message = secret.Hide(fault.Error())
		}
		fmt.Fprintln(os.Stderr, "employee:", message)
	}
}

// StateDir returns the agent's own directory, which has its ledger, log and verdicts.
func (e *Employee) StateDir() string { return e.stateDir }

// Close ends the store's connections. All that was spent is stored already.
func (e *Employee) Close() error { return e.store.Close() }
