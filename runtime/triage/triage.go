// Package triage sorts a queue of work for an agent. Code reads each item
// first, a model reads those that pass, and code reads the task that the model
// wrote. Whatever either reading stops goes to a person.
package triage

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/runtime"
)

// Route is where an item goes. Only Implement goes to the agent.
type Route string

// The routes.
const (
	Implement  Route = "implement"
	Close      Route = "close"
	NeedsHuman Route = "needs_human"
)

// Item is a ticket, a review finding or the like. Its text may be an outsider's.
type Item struct {
	ID, Title, Text string
}

// Result is where one item goes, and why.
type Result struct {
	Item   Item
	Route  Route
	Reason string
	// Task is the model's, and Brief is all that the agent needs. Both are set
	// for Implement only.
	Task, Brief string
	// Hits are what code found, in the item or else in the model's task.
	Hits []Hit
	// Cached is set if the verdict cost no call of the classifier.
	Cached bool
	// Err is a failure of the classifier, the cache or the ledger.
	Err error
}

// Hit is one rule's objection.
type Hit struct {
	runtime.Reason
	// InTask is set if the words are the model's, and not the item's.
	InTask bool
	// Context is the words around the match, which is in «guillemets».
	Context string
}

// Options say how a queue is sorted.
type Options struct {
	Classifier Classifier
	// StateDir keeps verdicts for a week; see [runtime.StateDir]. Without it, none are kept.
	StateDir string
	// Parallel bounds the classifier's calls at one time. The default is 4.
	Parallel int
	// Timeout bounds each call. The default is two minutes.
	Timeout time.Duration
	// Now is the cache's clock. The default is time.Now.
	Now func() time.Time
}

// Triage sorts items under one contract, and follows it if its Employee does.
// It is safe for concurrent use.
type Triage struct {
	emp     *runtime.Employee
	options Options
	latest  atomic.Pointer[version]
	cache   cache
	slots   chan struct{}
	flights singleflight.Group
}

// New prepares to sort items for an employee, whose ledger gets the firings.
func (o Options) New(emp *runtime.Employee) (*Triage, error) {
	if emp == nil || o.Classifier == nil || o.Parallel < 0 || o.Timeout < 0 {
		return nil, errors.New("triage: it needs an employee and a classifier, and no negative limit")
	}
	o.Parallel = cmp.Or(o.Parallel, 4)
	o.Timeout = cmp.Or(o.Timeout, 2*time.Minute)
	if o.Now == nil {
		o.Now = time.Now
	}
	return &Triage{emp: emp, options: o, cache: newCache(o.StateDir, o.Now), slots: make(chan struct{}, o.Parallel)}, nil
}

// window is how far reading may run ahead of the oldest item without a result.
const window = 256

// Run sorts items in parallel, and yields a result for each in their order.
// When ctx ends it takes no more, and those under way go to a person.
func (t *Triage) Run(ctx context.Context, items iter.Seq[Item]) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		t.cache.prune()
		queue := make(chan chan sorted, window+t.options.Parallel)
		go func() {
			defer close(queue)
			for item := range items {
				if ctx.Err() != nil {
					return
				}
				result := make(chan sorted, 1)
				go func() { result <- t.sortByNewest(ctx, item) }()
				queue <- result
			}
		}()
		wanted := true
		for {
			var result chan sorted
			select {
			case result = <-queue:
			case <-ctx.Done(): // The source of items may be blocked, and is not waited for.
				if len(queue) > 0 {
					result = <-queue
				}
			}
			if result == nil {
				return
			}
			// A result may have waited long for those before it.
			if r := <-result; wanted && !yield(t.confirm(ctx, r).Result) {
				wanted = false
				cancel()
			}
		}
	}
}

// Sort routes one item.
func (t *Triage) Sort(ctx context.Context, item Item) Result { return t.sortByNewest(ctx, item).Result }

// sorted is a result, and the version of the contract that it holds for.
type sorted struct {
	Result
	version *version
}

func (t *Triage) sortByNewest(ctx context.Context, item Item) sorted {
	return t.confirm(ctx, t.sortNow(ctx, item))
}

// sortNow starts again if the contract changes while the item waits for the classifier to be free.
func (t *Triage) sortNow(ctx context.Context, item Item) sorted {
	for {
		v := t.current()
		r := t.sortUnder(ctx, v, item)
		if !errors.Is(r.Err, errOutdated) {
			return sorted{r, v}
		}
	}
}

// confirm sorts an item again if the contract has changed since. One that goes to a person stays there.
func (t *Triage) confirm(ctx context.Context, s sorted) sorted {
	const attempts = 3
	for attempt := 0; s.Route != NeedsHuman && t.isOutdated(s.version); attempt++ {
		if attempt == attempts {
			s.Result = Result{Item: s.Item, Route: NeedsHuman, Reason: "the contract kept changing while the item was sorted"}
			break
		}
		wasCached := s.Cached
		s = t.sortNow(ctx, s.Item)
		s.Cached = s.Cached && wasCached
	}
	return s
}

func (t *Triage) sortUnder(ctx context.Context, v *version, item Item) Result {
	r := Result{Item: item, Route: NeedsHuman}
	prose := item.Title + "\n" + item.Text
	if len(prose) > strictjson.MaxSize {
		r.Reason = "the item is " + strictjson.ErrTooLarge.Error()
		return r
	}
	if !v.passes(ctx, &r, prose, false) {
		return r
	}
	kept, cached := t.cache.load(item, v.rules)
	if cached && kept.Route == Implement {
		passed := v.passes(ctx, &r, kept.Task, true)
		rulesChanged := kept.Rules != v.rules.version
		if !passed && rulesChanged && r.Err == nil {
			// Told today's rules, the model may word the task better. It gets one try.
			cached = false
			r.Hits, r.Reason = nil, ""
		}
	}
	verdict := kept.Verdict
	r.Cached = cached
	if !cached {
		var err error
		verdict, err = t.ask(ctx, v, item)
		if verdict.Route == "" {
			r.Reason, r.Err = secret.Hide(err.Error()), err
			return r
		}
		if verdict.Route == Implement {
			v.passes(ctx, &r, verdict.Task, true)
		}
		r.Err = errors.Join(r.Err, err)
	}
	if len(r.Hits) > 0 {
		return r
	}
	r.Route, r.Reason = verdict.Route, "the model's verdict"
	if r.Route == Implement {
		r.Task, r.Brief = secret.Hide(verdict.Task), v.brief(item, verdict.Task)
	}
	return r
}

// passes is code's reading. It fills in the result with whatever stops the prose.
func (v *version) passes(ctx context.Context, r *Result, prose string, inTask bool) bool {
	sightings, err := v.emp.Screen(ctx, prose, r.Item.ID, v.fallback...)
	var reasons []string
	for _, s := range sightings {
		r.Hits = append(r.Hits, Hit{s.Reason, inTask, excerpt(prose, s.Start, s.End)})
		reasons = append(reasons, s.String())
	}
	r.Reason = strings.Join(reasons, "; ")
	r.Err = err
	if inTask && len(reasons) > 0 {
		r.Reason = "the model's task " + safe.Quote(prose) + " is stopped by " + r.Reason
	}
	return len(sightings) == 0
}

// excerpt returns a match on one line, with some words either side.
func excerpt(prose string, start, end int) string {
	const reach = 40
	prose = withoutSecrets(prose)
	from, to := max(0, start-reach), min(len(prose), end+reach)
	marked := prose[:min(len(prose), 2*reach)]
	if end == 0 {
		from, to = 0, len(marked)
	} else {
		marked = prose[from:start] + "«" + safe.Shorten(prose[start:end], 200) + "»" + prose[end:to]
	}
	// A word that is cut off goes whole.
	words := strings.Fields(strings.ToValidUTF8(marked, ""))
	if from > 0 && !strings.Contains(words[0], "«") {
		words[0] = "…"
	}
	if last := len(words) - 1; to < len(prose) && last > 0 && !strings.Contains(words[last], "»") {
		words[last] = "…"
	}
	return safe.Line(strings.Join(words, " "))
}

// withoutSecrets has a star for each byte of a secret, so that offsets hold.
func withoutSecrets(prose string) string {
	masked := []byte(prose)
	for _, f := range secret.Find(prose) {
		copy(masked[f.Start:], strings.Repeat("*", f.End-f.Start))
	}
	return string(masked)
}
