package approval

import (
	"context"
	"time"
)

// Inbox is a person's side of a store. Never give one to the agent.
type Inbox interface {
	// Approvals returns the open questions, the oldest first.
	Approvals(ctx context.Context) ([]Approval, error)
	// Approval returns one in any state, or [ErrUnknown].
	Approval(ctx context.Context, id string) (Approval, error)
	// Answer records an answer, or gives [ErrUnknown], [ErrLapsed] or [ErrAnswered].
	Answer(ctx context.Context, id string, answer Answer) (Approval, error)
}

// Store keeps one agent's approvals. It is also that agent's budget store, and
// loads and saves an approval with a charge, so that one transaction has both.
type Store interface {
	Inbox
	// Standing returns the approval that a question has, or one without an ID. It changes nothing.
	Standing(ctx context.Context, q Question) (Approval, error)
	// Ask is Standing, but stores a question that has none as the draft, which it
	// gives its id, state and times. Past a limit it gives [ErrLimit].
	Ask(ctx context.Context, q Question, draft Approval) (Approval, error)
	// Flags returns the arguments with which the employee command finds the store. They have no password.
	Flags() []string
}

// Question is what an answer is bound to.
type Question struct {
	// Request is a digest of the agent and the whole request, and Reasons has one for each reason.
	Request string
	Reasons []string
	// Timeout is the contract's as it is now. It also cuts short what was stored under a longer one.
	Timeout time.Duration
	// Now is the time, unless the store has a clock of its own.
	Now time.Time
}
