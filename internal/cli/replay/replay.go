// Package replay decides recorded requests again, under a contract as it is now.
// It keeps budgets and history in memory, and writes nothing.
package replay

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/scope/model"
)

// Options say how to replay.
type Options struct {
	// RunCommands lets command gates run their programs.
	RunCommands bool
	// Protect lists the paths that the agent could not change, and ProtectInHooks those that only a hook adds.
	Protect, ProtectInHooks []string
}

// Replay decides steps in the order in which it is given them.
type Replay struct {
	contract *contract.Contract
	options  Options
	// policies share the store, the disk and the clock.
	policies map[variant]*policy.Policy
	store    budget.Store
	disk     *disk
	// started is the time of a step that has none, and latest the latest time of one that has.
	started, latest time.Time
	now             time.Time
	// gaps has the tasks whose history lacks a request that was or might be admitted.
	gaps map[string]bool
	// holds counts the questions whose answers are not in the log.
	holds int
	notes notes
}

// variant is how the contract is read for a step, so that no rule stops it for being a recording.
type variant struct {
	// ignoresStart is for a transcript from before the contract began.
	ignoresStart bool
	// ignoresRate is for a step whose time is unknown, or out of order.
	ignoresRate bool
	isHooked    bool
}

// New compiles the contract.
func New(c *contract.Contract, options Options) (*Replay, error) {
	r := &Replay{
		contract: c, options: options, policies: map[variant]*policy.Policy{}, store: budget.Memory(),
		disk: &disk{files: system.Local().Files, step: &Step{}}, started: time.Now(), gaps: map[string]bool{},
	}
	_, err := r.policyOf(variant{})
	return r, err
}

func (r *Replay) policyOf(v variant) (*policy.Policy, error) {
	if p := r.policies[v]; p != nil {
		return p, nil
	}
	options := policy.Options{
		Now: func() time.Time { return r.now }, System: system.Local(), Store: r.store, Protect: r.options.Protect, SkipCommands: !r.options.RunCommands,
		Model: model.Open, IgnoreStart: v.ignoresStart, IgnoreRate: v.ignoresRate, IgnoreUncommitted: true,
	}
	options.System.Files = r.disk
	if v.isHooked {
		options.Protect = slices.Concat(options.Protect, r.options.ProtectInHooks)
	}
	p, err := policy.Compile(r.contract, options)
	r.policies[v] = p
	return p, err
}

func (r *Replay) variantFor(step *Step) variant {
	isYetToStart := func(c *contract.Contract) bool { return c.Lifecycle.From != nil && r.now.Before(*c.Lifecycle.From) }
	// Processes that run at once write their lines a little out of order.
	isInOrder := !step.Time.IsZero() && r.latest.Sub(step.Time) < time.Minute
	return variant{
		ignoresStart: step.InTranscript && slices.ContainsFunc(r.contract.Layers(), isYetToStart),
		ignoresRate:  r.policies[variant{}].Limits().CallsPerMinute > 0 && !isInOrder,
		isHooked:     step.InTranscript || step.wasStoppedBy(func(reason decisionlog.Reason) bool { return reason.Rule == ruleid.Protected }),
	}
}

// Outcome is what became of a step.
type Outcome struct {
	*Step
	// Now is the new decision. It means nothing if there is a Doubt, which says why it cannot be told.
	Now   decisionlog.Decision
	Doubt string
}

// Was returns the verdict in the log. A request from elsewhere counts as allowed.
func (o *Outcome) Was() string {
	if o.Logged == nil {
		return decisionlog.Allow
	}
	return o.Logged.Verdict()
}

// Changed reports a verdict that is known to differ.
func (o *Outcome) Changed() bool { return o.Doubt == "" && o.Now.Verdict() != o.Was() }

// Decide decides a step, which must hold a request.
func (r *Replay) Decide(ctx context.Context, step *Step) (Outcome, error) {
	r.now = cmp.Or(step.Time, r.started)
	v := r.variantFor(step)
	if step.Time.After(r.latest) {
		r.latest = step.Time
	}
	p, err := r.policyOf(v)
	if err != nil {
		return Outcome{}, err
	}
	r.disk.step, r.disk.readNewer = step, false
	isPartial := step.Logged != nil && step.Logged.AuditDays == 0
	if isPartial {
		r.noteGap(p, step)
	}
	d := r.admit(ctx, p, step)
	outcome := Outcome{Step: step, Now: d.Logged()}
	outcome.Doubt = r.doubtOf(ctx, p, step, &d)
	if outcome.Doubt != "" && leavesGap(step, &d) {
		r.noteGap(p, step)
	}
	r.notes.add(r.contract, step, v, &d)
	return outcome, nil
}

// admit gives a question the answer that it had. A transcript's calls ran, so they count as approved.
func (r *Replay) admit(ctx context.Context, p *policy.Policy, step *Step) policy.Decision {
	request := policy.Request(step.Request)
	switch {
	case step.wasAdmitted():
		return p.Admit(ctx, request, func(context.Context, policy.Decision) (bool, error) { return true, nil }, "")
	case step.Lost != "": // It was stopped then, and nothing shows that it would not be now.
		return p.Check(ctx, &request)
	case step.Logged != nil && step.Logged.Held:
		r.holds++
		return p.Admit(ctx, request, nil, strconv.Itoa(r.holds))
	}
	return p.Admit(ctx, request, nil, "")
}

// leavesGap reports an undecidable request that the history may wrongly be without.
func leavesGap(step *Step, d *policy.Decision) bool {
	wasStopped := step.Logged != nil && !step.wasAdmitted()
	isScript := step.InTranscript && step.Lost != ""
	return isScript || !wasStopped && d.Effect != policy.Allow
}

func (r *Replay) noteGap(p *policy.Policy, step *Step) {
	if p.KeepsHistory() {
		r.gaps[step.Request.TaskID] = true
	}
}

// HideSecrets returns text without secrets, the contract's own among them.
func (r *Replay) HideSecrets(text string) string { return r.policies[variant{}].HideSecrets(text) }
