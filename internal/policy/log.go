package policy

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// logRule says what the decision log keeps. No request breaks it, but under an
// audit one is denied if its line cannot be written.
type logRule struct{}

const (
	auditField       = "compliance.audit_required"
	retentionField   = "compliance.audit_retention_days"
	defaultRetention = 30
)

// retentionOf returns the longest that a layer states, or the default.
func retentionOf(c *contract.Contract) int {
	longest := 0
	for _, layer := range c.Layers() {
		longest = max(longest, layer.Compliance.AuditRetentionDays)
	}
	return cmp.Or(longest, defaultRetention)
}

// auditor returns the first layer that requires an audit, or nil.
func auditor(c *contract.Contract) *contract.Contract {
	if c.Compliance.AuditRequired {
		return c
	}
	for _, layer := range c.Ancestors() {
		if layer.Compliance.AuditRequired {
			return layer
		}
	}
	return nil
}

// IsAudited reports whether an agent's allowed requests are logged too.
func IsAudited(c *contract.Contract) bool { return auditor(c) != nil }

func (logRule) fields() []Field {
	const needsAdmit = "admit, a hook or the MCP proxy; check writes no log"
	return []Field{
		{
			Path:        auditField,
			Enforcement: Enforcement{ruleid.Ledger, "logs allowed requests too, and denies what it cannot log", needsAdmit},
			Grant:       Grant{isFalse, "allowed requests go unlogged"},
			IsSummed:    true,
			Compare: func(d *compare.Diff) {
				before, after := d.Texts()
				was, is := IsAudited(d.Before), IsAudited(d.After)
				switch {
				case was && !is:
					d.Add(compare.Widened, "turned off, so allowed requests go unlogged", before, after)
				case is && !was:
					d.Add(compare.Narrowed, "turned on", before, after)
				}
			},
		},
		{
			Path:        retentionField,
			Enforcement: Enforcement{ruleid.Ledger, "removes older lines from the decision log", needsAdmit},
			IsSummed:    true,
			Compare: func(d *compare.Diff) {
				before, after := retentionOf(d.Before), retentionOf(d.After)
				switch {
				case after < before:
					d.Add(compare.Widened, "shortened", strconv.Itoa(before), strconv.Itoa(after))
				case after > before:
					d.Add(compare.Narrowed, "lengthened", strconv.Itoa(before), strconv.Itoa(after))
				}
			},
		},
	}
}

func (logRule) check(*evaluation) {}

// prompt adds nothing, as the agent has no part in keeping the log.
func (logRule) prompt(*prompt.Prompt) {}

// LogOf returns the decision log that a contract keeps in a state directory.
func LogOf(c *contract.Contract, stateDir string) decisionlog.Log {
	return decisionlog.Log{Dir: stateDir, Days: retentionOf(c)}
}

// LogRefusal logs the denial of a request that could not be read.
func (p *Policy) LogRefusal(ctx context.Context, cause error) Decision {
	e := p.begin(ctx, Request{})
	e.addReason(Reason{Rule: ruleid.Request, Message: cause.Error()})
	e.isRequest = true
	return e.finish()
}

// log writes the evaluation's line, once, if it needs one. Under an audit, a
// request whose line cannot be written is denied. The given line has what only the caller knows.
func (e *evaluation) log(line decisionlog.Line) error {
	own := e.policy.Contract()
	isAudited := IsAudited(own)
	hasFindings := len(e.decision.Reasons)+len(e.decision.Watched) > 0
	needsLine := hasFindings || isAudited && e.isRequest
	if e.isLogged || !needsLine || e.policy.options.StateDir == "" {
		return nil
	}
	e.isLogged = true
	log := LogOf(own, e.policy.options.StateDir)
	e.fill(&line)
	if isAudited {
		line.AuditDays = log.Days
	}
	err := log.Append(&line)
	if err == nil || !isAudited {
		return nil
	}
	err = fmt.Errorf("the decision log cannot be written: %w", err)
	e.firings = &firings{} // The ledger has the passes already, and must hear of this too.
	e.decision.Failure = err
	e.addReasonIn(auditor(own), Reason{Rule: ruleid.Ledger, Field: auditField, Message: err.Error()})
	return err
}

func (e *evaluation) fill(line *decisionlog.Line) {
	line.Time = e.timeForLog().UTC()
	line.ID = strings.ToLower(rand.Text()[:16])
	line.Kind = e.kind()
	line.TaskID = e.request.TaskID
	line.Decision = e.decision.Logged()
	if line.Kind == decisionlog.Text || line.Kind == decisionlog.Result {
		e.withholdText(line.Reasons)
		e.withholdText(line.Watched)
	}
	if line.Kind != decisionlog.Text {
		e.addRequest(line)
	}
	line.Redact(e.policy.HideSecrets)
}

func (e *evaluation) noteBeginning() {
	if IsAudited(e.policy.Contract()) {
		e.began = e.policy.options.Now()
	}
}

// timeForLog dates an allowed request before its commit, and a refused one after its
// decision. So a refusal is later than the requests that it rests on, even in a race.
func (e *evaluation) timeForLog() time.Time {
	if e.decision.Effect == Allow && !e.began.IsZero() {
		return e.began
	}
	return e.policy.options.Now()
}

func (e *evaluation) kind() decisionlog.Kind {
	isCall := !text.Blank(e.request.Tool)
	switch {
	case e.isSpend:
		return decisionlog.Spend
	case !e.isRequest && isCall:
		return decisionlog.Result
	case !e.isRequest:
		return decisionlog.Text
	case !e.isDeciding, isCall && e.facts == nil:
		return decisionlog.Unreadable
	}
	return decisionlog.Request
}

func (e *evaluation) addRequest(line *decisionlog.Line) {
	request := e.request
	if request.Tool != "" || request.Action != "" {
		// A replay runs in another directory. If ours is unknown, the reasons say so.
		request.Cwd, _ = paths.Abs(request.Cwd)
	}
	if request.Cost != nil && request.Cost.IsUnknown() {
		request.Cost = nil
		line.Cut = append(line.Cut, "cost")
	}
	var err error
	if line.Kind != decisionlog.Unreadable {
		line.Request, err = request.MarshalJSON()
	}
	if line.Request == nil || err != nil { // Secrets cannot be found in what cannot be read.
		readable := Request{Task: request.Task, Action: request.Action, Tool: request.Tool, TaskID: request.TaskID}
		line.Request, _ = readable.MarshalJSON() // Strings can always be encoded.
		if len(request.Input) > 0 {
			line.Cut = append(line.Cut, "input")
		}
		if len(request.Context) > 0 {
			line.Cut = append(line.Cut, "context")
		}
	}
}

// withholdText replaces the messages that may quote a text with the contract's own words.
func (e *evaluation) withholdText(reasons []decisionlog.Reason) {
	for i := range reasons {
		r := &reasons[i]
		if r.Rule == ruleid.Lifecycle || r.Rule == ruleid.Ledger {
			continue
		}
		r.Message = cmp.Or(r.Matched, "the text did not pass")
		if g := e.policy.gateNamed(r.Rule); g != nil {
			r.Message = prompt.OneLine(g.Why)
		}
	}
}

// Logged returns the decision in the form that the log has.
func (d *Decision) Logged() decisionlog.Decision {
	return decisionlog.Decision{
		Effect: d.Effect.String(), Reasons: loggedReasons(d.Reasons), Watched: loggedReasons(d.Watched), Approval: d.Approval, AnsweredBy: d.AnsweredBy,
	}
}

func loggedReasons(reasons []Reason) []decisionlog.Reason {
	logged := make([]decisionlog.Reason, len(reasons))
	for i, r := range reasons {
		logged[i] = decisionlog.Reason{
			Rule: r.Rule, Effect: r.Effect.String(), File: r.File, Field: r.Field, Line: r.Line, Matched: r.Matched, Message: r.Message,
		}
	}
	return logged
}

// gateNamed returns the gate that has an id, or nil.
func (p *Policy) gateNamed(id string) *mountedGate {
	for _, l := range p.layers {
		for _, g := range l.gates.gates {
			if g.ID == id {
				return g
			}
		}
	}
	return nil
}
