package runtime

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Effect is the outcome of a request. The zero value denies.
type Effect uint8

// The effects. Deny outranks Ask, and Ask outranks Allow.
const (
	Deny Effect = iota
	Ask
	Allow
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
	if *e = Effect(max(i, 0)); i < 0 {
		return fmt.Errorf("%q is not deny, ask or allow", text)
	}
	return nil
}

// The built-in rules, as they appear in [Reason.Rule]. A gate's rule is its id.
const (
	RuleRequest    = "request"
	RuleLifecycle  = "lifecycle"
	RuleProhibited = "prohibited"
	RuleApproval   = "approval"
	RuleScope      = "scope"
	RuleConfidence = "confidence"
	RuleBudget     = "budget"
	RuleTool       = "tool"
	RuleDomain     = "domain"
	RuleRate       = "rate"
	RuleProtected  = "protected"
	RuleLedger     = "ledger"
)

// Reason is one rule's objection to a request.
type Reason struct {
	Rule   string `json:"rule"`
	Effect Effect `json:"effect"`
	// Field and Line say where the contract has the rule.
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
	return fmt.Sprintf("%s: %s (%s, contract line %d)", r.Rule, r.Message, r.Field, r.Line)
}

// Decision is an effect and every reason for it. The zero value denies.
type Decision struct {
	Effect  Effect   `json:"effect"`
	Reasons []Reason `json:"reasons"`
}

// String returns the effect, and under it a reason a line.
func (d Decision) String() string {
	lines := []string{d.Effect.String()}
	for _, r := range d.Reasons {
		lines = append(lines, "- "+r.String())
	}
	return strings.Join(lines, "\n")
}

// MarshalJSON always writes reasons as a list.
func (d Decision) MarshalJSON() ([]byte, error) {
	if len(d.Reasons) == 0 {
		return []byte(`{"effect":"` + d.Effect.String() + `","reasons":[]}`), nil
	}
	type plain Decision
	return json.Marshal(plain(d))
}

// Refusal returns the denial of a request that could not be read.
func Refusal(err error) Decision {
	return Decision{Reasons: []Reason{{Rule: RuleRequest, Message: err.Error()}}}
}
