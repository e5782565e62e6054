package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/watch"
	"github.com/employee/employee/internal/policy"
)

const (
	// lookInterval is how long a look at the files is trusted. With watch.Quiet it stays under a second.
	lookInterval = 200 * time.Millisecond
	// longestWait bounds how long a call waits for files that keep changing.
	longestWait = 3 * watch.Quiet
)

// Follow is [Options.Load] for an Employee that follows its file. A change takes
// effect within a second, and spend, holds and history carry over. While the file
// is missing or invalid, everything is denied: see [Employee.Err].
//
// It starts no goroutine. A call looks at the file if none has for a fifth of a
// second, and one that finds a change waits half a second for it to settle. What
// is not a regular file, such as a pipe, is read once.
func (o Options) Follow(path string) (*Employee, error) {
	if !watch.CanFollow(path) {
		return o.Load(path)
	}
	f, err := newFollower(o, path)
	if err != nil {
		return nil, err
	}
	return &Employee{follower: f, approver: o.Approver}, nil
}

// Snapshot returns the Employee under the version of its contract that holds now,
// for reading several things from one version. It returns the same pointer until
// that changes. Do not keep it: ask again for each piece of work.
func (e *Employee) Snapshot() *Employee {
	if e.follower == nil {
		return e
	}
	return e.follower.current()
}

// Err returns why an Employee that follows its file denies everything, or nil.
// It wraps the cause, such as a [*contract.InvalidError] or [io/fs.ErrNotExist].
func (e *Employee) Err() error { return e.current().Fault() }

func (e *Employee) deniesEverything() bool { return e.Err() != nil }

// lookAgain trusts no earlier look. It is for the end of a wait for a person,
// who may have changed the contract just before answering.
func (e *Employee) lookAgain() {
	if e.follower != nil {
		e.follower.lookAgain()
	}
}

// follower keeps an Employee in step with its files.
type follower struct {
	path    string
	options Options
	// policyOptions are the same for every version, so that all count in one store.
	policyOptions policy.Options
	budget        *budget.Tracker

	latest atomic.Pointer[look]
	// turn is held by the one call that looks at the files.
	turn chan struct{}
	// lastValid is the last version that was in force. It belongs to whoever has the turn.
	lastValid *policy.Policy
}

// look is what the files held, and the version that was made of it.
type look struct {
	reading watch.Reading
	version *Employee
	// ended is when the look was over, which is well after its reading if a large contract was compiled.
	ended time.Time
}

func (l *look) isFresh() bool { return time.Since(l.ended) < lookInterval }

func newFollower(o Options, path string) (*follower, error) {
	// Relative paths are pinned now, before the process can change directory.
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if o.StateDir != "" {
		o.StateDir, err = filepath.Abs(o.StateDir)
		if err != nil {
			return nil, err
		}
	}
	f := &follower{path: absolute, options: o, policyOptions: o.forPolicy(), turn: make(chan struct{}, 1)}
	f.policyOptions.Newest = func() *policy.Policy { return f.current().policy }
	if o.Store == nil {
		f.policyOptions.Store = budget.Memory()
	}
	if err := f.start(path); err != nil {
		return nil, err
	}
	f.budget = f.lastValid.Budget().Following(func() *budget.Tracker { return f.current().policy.Budget() })
	return f, nil
}

// start makes the first version. It reads the files before and after, as later
// looks must compare them with the very bytes that were compiled.
func (f *follower) start(path string) error {
	const attempts = 4
	files := []string{f.path}
	for range attempts {
		reading := watch.Read(files, contract.MaxSize)
		c, err := contract.Load(path)
		if err != nil {
			return err
		}
		f.lastValid, err = f.compile(c)
		if err != nil {
			return err
		}
		files = f.lastValid.Files()
		if reading.Untouched(watch.Read(files, contract.MaxSize)) {
			f.latest.Store(&look{reading: reading, version: f.options.employeeOf(f.lastValid), ended: time.Now()})
			return nil
		}
	}
	return &unusableError{path: f.path, cause: errUnsettled}
}

func (f *follower) compile(c *contract.Contract) (*policy.Policy, error) {
	compiled, err := policy.Compile(c, f.policyOptions)
	if err != nil {
		return nil, err
	}
	return compiled, f.options.checkUsable(compiled)
}

// current returns the version that holds now.
func (f *follower) current() *Employee {
	if latest := f.latest.Load(); latest.isFresh() {
		return latest.version
	}
	return f.lookUnless((*look).isFresh)
}

func (f *follower) lookAgain() {
	now := time.Now()
	f.lookUnless(func(l *look) bool { return l.reading.Time.After(now) })
}

// lookUnless looks at the files if the latest look is not recent enough, and reports a change.
func (f *follower) lookUnless(isRecent func(*look) bool) *Employee {
	before, after := f.refresh(isRecent)
	if after != before && f.options.OnReload != nil {
		f.options.OnReload(after.Err())
	}
	return after
}

// refresh looks at the files, unless another call did while this one waited for its turn.
func (f *follower) refresh(isRecent func(*look) bool) (before, after *Employee) {
	f.turn <- struct{}{}
	defer func() { <-f.turn }()
	latest := f.latest.Load()
	if isRecent(latest) {
		return latest.version, latest.version
	}
	next := &look{reading: latest.reading.Again(), version: latest.version}
	if !next.reading.SameContent(latest.reading) || f.mayBeMended(latest) {
		next = f.reload(latest, next.reading)
	}
	next.ended = time.Now()
	f.latest.Store(next)
	return latest.version, next.version
}

// mayBeMended reports whether a fault has gone although the files that we know of
// are the same. It may have been in a file that the contract names, or in the system.
func (f *follower) mayBeMended(latest *look) bool {
	fault := latest.version.Err()
	if fault == nil {
		return false
	}
	if errors.Is(fault, errUnsettled) {
		return true
	}
	_, err := f.load()
	return err == nil
}

var errUnsettled = errors.New("it is still being written")

// reload makes a version of the files once they have settled. A file that is half
// written can be a valid contract with fewer rules.
func (f *follower) reload(latest *look, reading watch.Reading) *look {
	deadline := time.Now().Add(longestWait)
	for {
		var settled bool
		reading, settled = reading.Settle(deadline)
		if !settled {
			return &look{reading: reading, version: f.refusing(latest.version, errUnsettled)}
		}
		if latest.version.Err() == nil && reading.SameContent(latest.reading) {
			return &look{reading: reading, version: latest.version}
		}
		compiled, err := f.load()
		switch {
		case err == nil && !slices.Equal(compiled.Files(), reading.Paths()):
			reading = watch.Read(compiled.Files(), contract.MaxSize) // These must settle too.
		case !reading.Untouched(reading.Again()): // What was loaded may not be what had settled.
		case err != nil:
			return &look{reading: reading, version: f.refusing(latest.version, err)}
		default:
			f.lastValid = compiled
			return &look{reading: reading, version: f.options.employeeOf(compiled)}
		}
	}
}

// load compiles the files as they are now.
func (f *follower) load() (*policy.Policy, error) {
	if !watch.CanFollow(f.path) {
		return nil, cmp.Or(watch.Read([]string{f.path}, 0).Err(), errUnsettled)
	}
	c, err := contract.Load(f.path)
	if err != nil {
		return nil, err
	}
	was, is := f.lastValid.Contract().Identity.AgentID, c.Identity.AgentID
	if is != was {
		return nil, fmt.Errorf("identity.agent_id has changed from %s to %s, and this process counts spend and history under the old one; "+
			"restart it, or change the id back", safe.Quote(was), safe.Quote(is))
	}
	return f.compile(c)
}

// refusing returns a version that denies everything. It is the present one if that already gives the same cause.
func (f *follower) refusing(present *Employee, cause error) *Employee {
	fault := &unusableError{path: f.path, cause: cause}
	if was := present.Err(); was != nil && was.Error() == fault.Error() {
		return present
	}
	return f.options.employeeOf(f.lastValid.Refusing(fault))
}

// unusableError says on one line why a followed contract cannot be used.
type unusableError struct {
	path  string
	cause error
}

func (e *unusableError) Error() string {
	why := e.cause.Error()
	if invalid, isInvalid := errors.AsType[*contract.InvalidError](e.cause); isInvalid && len(invalid.Errors) > 0 {
		why = filepath.Base(invalid.Path) + ":" + invalid.Errors[0].String()
		if more := len(invalid.Errors) - 1; more > 0 {
			why += fmt.Sprintf(", and %d more that employee-lint shows", more)
		}
	}
	return safe.Line("the contract " + e.path + " cannot be used, so everything is denied: " + why)
}

func (e *unusableError) Unwrap() error { return e.cause }
