package runtime

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/ruleid"
)

// Effect is the outcome of a request. The zero value denies.
type Effect uint8

// The effects. Deny outranks Ask, and Ask outranks Allow.
const (
	Deny  = Effect(policy.Deny)
	Ask   = Effect(policy.Ask)
	Allow = Effect(policy.Allow)
)

var effectNames = []string{Deny: "deny", Ask: "ask", Allow: "allow"}

func (e Effect) String() string {
	if e > Allow {
		e = Deny
	}
	return effectNames[e]
}

// MarshalText returns "deny", "ask" or "allow".
func (e Effect) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (e *Effect) UnmarshalText(text []byte) error {
	i := slices.Index(effectNames, string(text))
	if i < 0 {
		*e = Deny
		return fmt.Errorf("%q is not deny, ask or allow", text)
	}
	*e = Effect(i)
	return nil
}

// The built-in rules, as they appear in [Reason.Rule]. A gate's rule is its id.
const (
	RuleRequest    = ruleid.Request
	RuleLifecycle  = ruleid.Lifecycle
	RuleProhibited = ruleid.Prohibited
	RuleApproval   = ruleid.Approval
	RuleScope      = ruleid.Scope
	RuleConfidence = ruleid.Confidence
	RuleBudget     = ruleid.Budget
	RuleTool       = ruleid.Tool
	RuleDomain     = ruleid.Domain
	RuleRate       = ruleid.Rate
	RuleProtected  = ruleid.Protected
	RuleLedger     = ruleid.Ledger
)

// Reason is one rule's objection to a request.
type Reason struct {
	Rule   string `json:"rule"`
	Effect Effect `json:"effect"`
	// File, Field and Line say where the rule is written. File is the contract's
	// absolute path, or "" for one that was parsed from bytes.
	File  string `json:"file,omitempty"`
	Field string `json:"field,omitempty"`
	Line  int    `json:"line,omitempty"`
	// Matched is the contract's entry that the request met.
	Matched string `json:"matched,omitempty"`
	Message string `json:"message"`
}

// String returns the reason as one sentence, with its rule and contract line.
func (r Reason) String() string {
	if r.Line == 0 {
		return r.Rule + ": " + r.Message
	}
	place := fmt.Sprintf("contract line %d", r.Line)
	if r.File != "" {
		place += " of " + safe.Line(filepath.Base(r.File))
	}
	return fmt.Sprintf("%s: %s (%s, %s)", r.Rule, r.Message, r.Field, place)
}

func reasonOf(r policy.Reason) Reason {
	return Reason{Rule: r.Rule, Effect: Effect(r.Effect), File: r.File, Field: r.Field, Line: r.Line, Matched: r.Matched, Message: r.Message}
}

// Decision is an effect and every reason for it. The zero value denies.
type Decision struct {
	Effect  Effect   `json:"effect"`
	Reasons []Reason `json:"reasons"`
	// Watched are the findings of gates that only watch. They stop nothing, so their effect is Allow.
	Watched []Reason `json:"watched,omitempty"`
	// Admitted say under which entry, and with what score, a model admitted the task.
	Admitted []Reason `json:"admitted,omitempty"`
	// Approval is the id of the stored question that the decision waits for, or whose answer it rests on.
	Approval string `json:"approval,omitempty"`
	// AnsweredBy is who approved or rejected that question.
	AnsweredBy string `json:"answered_by,omitempty"`

	// storeFlags are what a person's command needs to find the question, ready for a shell.
	storeFlags string
}

func decisionOf(d policy.Decision) Decision {
	decision := Decision{Effect: Effect(d.Effect), Approval: d.Approval, AnsweredBy: d.AnsweredBy}
	for _, flag := range d.StoreFlags {
		decision.storeFlags += " " + safe.ShellWord(flag)
	}
	for _, r := range d.Reasons {
		decision.Reasons = append(decision.Reasons, reasonOf(r))
	}
	for _, r := range d.Watched {
		decision.Watched = append(decision.Watched, reasonOf(r))
	}
	for _, r := range d.Admitted {
		decision.Admitted = append(decision.Admitted, reasonOf(r))
	}
	return decision
}

// String returns the effect, and under it a reason or a watched finding a line.
func (d Decision) String() string {
	lines := []string{d.under(d.Effect.String())}
	for _, r := range d.Watched {
		lines = append(lines, "- watched by "+r.String())
	}
	for _, r := range d.Admitted {
		lines = append(lines, "- admitted by "+r.String())
	}
	switch {
	case d.isWaiting():
		lines = append(lines, d.instruction())
	case d.Effect == Allow && d.AnsweredBy != "":
		lines = append(lines, "Approved by "+safe.Line(d.AnsweredBy)+".")
	}
	return strings.Join(lines, "\n")
}

func (d Decision) isWaiting() bool { return d.Effect == Ask && d.Approval != "" }

// ApproveCommand returns what a person runs to approve the stored question that
// the decision waits for, with the --state or --store that it needs. It is "" if there is none.
func (d Decision) ApproveCommand() string {
	if !d.isWaiting() {
		return ""
	}
	return "employee approve " + d.Approval + d.storeFlags
}

// instruction tells the agent how its stored question gets an answer.
func (d Decision) instruction() string {
	return "Ask your person to run `" + d.ApproveCommand() + "`, and then send the same request again. You may not run it yourself."
}

// Explain returns the decision in words for the model that made the request.
func (d Decision) Explain() string {
	switch {
	case d.Effect == Allow && len(d.Reasons) == 0:
		return "Allowed by the employee contract."
	case d.Effect == Allow:
		return d.under("Allowed, as a person approved it under the employee contract:")
	case d.isWaiting():
		return d.under("A person must approve this first, under the employee contract:") + "\n" + d.instruction()
	case d.Effect == Ask:
		return d.under("A person must approve this first, under the employee contract:")
	}
	return d.under("Refused by the employee contract:")
}

func (d Decision) under(heading string) string {
	lines := []string{heading}
	for _, r := range d.Reasons {
		lines = append(lines, "- "+r.String())
	}
	return strings.Join(lines, "\n")
}

// MarshalJSON always writes reasons as a list.
func (d Decision) MarshalJSON() ([]byte, error) {
	if len(d.Reasons)+len(d.Watched) == 0 && d.Approval == "" {
		return []byte(`{"effect":"` + d.Effect.String() + `","reasons":[]}`), nil
	}
	if d.Reasons == nil {
		d.Reasons = []Reason{}
	}
	type plain Decision
	data, err := json.Marshal(plain(d))
	return safe.JSON(data), err
}

// Refusal returns the denial of a request that could not be read.
func Refusal(err error) Decision {
	return Decision{Reasons: []Reason{{Rule: RuleRequest, Message: secret.Hide(err.Error())}}}
}
