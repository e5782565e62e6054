// Package approval describes the questions that wait in a store for a person.
//
// A request that needs approval, and that nobody can be asked about on the spot,
// is stored as an [Approval]. A person answers it through an [Inbox]. The same
// request, sent again, is then allowed once, or denied. Package sqlstore has the stores.
package approval

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
)

// DefaultTimeout is how long a question or an answer lasts if the contract has no approval_timeout.
const DefaultTimeout = 24 * time.Hour

// The limits on what an agent can make a store keep.
const (
	// MaxOpen is how many questions of one agent can wait at a time.
	MaxOpen = 100
	// MaxAnswered is how many answers can stand, neither used nor lapsed, before no more is asked.
	MaxAnswered = 1000
	// MaxSize is the most bytes of a request and its reasons. No part is cut, as a person must see it all.
	MaxSize = 256 << 10
)

// The most bytes of an [Answer].
const (
	maxBy  = 256
	maxWhy = 2000
)

var (
	// ErrUnknown reports an id that the store does not have.
	ErrUnknown = errors.New("there is no such approval")
	// ErrLapsed reports an approval whose time has passed.
	ErrLapsed = errors.New("the approval has lapsed")
	// ErrAnswered reports a question that has its answer already.
	ErrAnswered = errors.New("the approval is answered already")
	// ErrSpent reports a charge whose approval was used by another, or has lapsed.
	ErrSpent = errors.New("the approval no longer stands")
	// ErrLimit reports a question that is not stored, as it would pass a limit.
	ErrLimit = errors.New("the question is not stored")
)

// State is how far an approval has come.
type State string

// The states.
const (
	Open     State = "open"
	Approved State = "approved"
	Rejected State = "rejected"
	// Used is an approval that has let its request through.
	Used State = "used"
	// Lapsed is a question or an answer whose time has passed.
	Lapsed State = "lapsed"
)

// Approval is a stored question, with its answer if it has one. Its JSON is part of the stored format.
type Approval struct {
	ID string `json:"id"`
	// Agent is the agent_id or, lacking one, the contract's path.
	Agent string `json:"agent"`
	State State  `json:"state"`
	// Request is all that the answer is bound to, as a line of a stream has it, with its secrets hidden.
	Request json.RawMessage `json:"request"`
	// Hidden names the values of the request in which something was hidden.
	Hidden  []string `json:"hidden,omitempty"`
	Reasons []Reason `json:"reasons"`
	// Cost is what using the approval spends, as a decimal in Currency, or "" for nothing.
	Cost     string    `json:"cost,omitempty"`
	Currency string    `json:"currency,omitempty"`
	Asked    time.Time `json:"asked"`
	// Lapses is one timeout after the question was asked, or after it was answered.
	Lapses   time.Time `json:"lapses"`
	Answered time.Time `json:"answered,omitzero"`
	// By is who answered, and Why is their reason for a rejection.
	By  string `json:"by,omitempty"`
	Why string `json:"why,omitempty"`
}

// Reason is why a rule asked. It has the JSON of a decision's.
type Reason struct {
	Rule    string `json:"rule"`
	Effect  string `json:"effect"`
	File    string `json:"file,omitempty"`
	Field   string `json:"field,omitempty"`
	Line    int    `json:"line,omitempty"`
	Matched string `json:"matched,omitempty"`
	Message string `json:"message"`
}

// Answer is what a person says. The zero value of Approve rejects.
type Answer struct {
	Approve bool
	// By is who answers, and is required. The caller vouches for it.
	By string
	// Why is told to the agent with a rejection.
	Why string
}

// StateAt returns the state at some time, by which it may have lapsed.
func (a *Approval) StateAt(now time.Time) State {
	if a.State != Used && !now.Before(a.Lapses) {
		return Lapsed
	}
	return a.State
}

// Record gives an open question its answer, which then lasts as long as the question could have.
func (a *Approval) Record(answer Answer, now time.Time) error {
	switch {
	case strings.TrimSpace(answer.By) == "":
		return errors.New("an answer needs the name of who gives it")
	case len(answer.By) > maxBy:
		return fmt.Errorf("the name is longer than %d bytes, which is the limit", maxBy)
	case len(answer.Why) > maxWhy:
		return fmt.Errorf("the reason is longer than %d bytes, which is the limit", maxWhy)
	}
	if err := a.CheckOpen(now); err != nil {
		return err
	}
	timeout := a.Lapses.Sub(a.Asked)
	a.State = Rejected
	if answer.Approve {
		a.State = Approved
	}
	a.By, a.Why = answer.By, answer.Why
	a.Answered = now.UTC()
	a.Lapses = a.Answered.Add(timeout)
	return nil
}

// CheckOpen returns [ErrLapsed] or [ErrAnswered] if the question can no longer be answered.
func (a *Approval) CheckOpen(now time.Time) error {
	answered := a.Answered.Format(time.RFC3339)
	switch a.StateAt(now) {
	case Open:
		return nil
	case Lapsed:
		return fmt.Errorf("%w: %s ran out at %s; have the agent send its request again", ErrLapsed, a.ID, a.Lapses.Format(time.RFC3339))
	case Used:
		return fmt.Errorf("%w: %s was approved by %q at %s, and has been used", ErrAnswered, a.ID, a.By, answered)
	}
	return fmt.Errorf("%w: %s was %s by %q at %s", ErrAnswered, a.ID, a.State, a.By, answered)
}
