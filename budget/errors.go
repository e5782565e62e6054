package budget

import (
	"errors"
	"fmt"
)

var (
	// ErrInvalidAmount reports NaN, an infinity, a negative, an unknown amount,
	// or an amount or total above 10^20.
	ErrInvalidAmount = errors.New("invalid amount")
	// ErrBudgetExceeded reports a spend that would pass a cap. The error is an
	// [*ExceededError].
	ErrBudgetExceeded = errors.New("budget exceeded")
	// ErrInactive reports a charge while [Config.Active] is false.
	ErrInactive = errors.New("the agent is not active")
	// ErrRateExceeded reports a call that would pass the rate limit.
	ErrRateExceeded = errors.New("rate limit reached")
	// ErrCurrencyChanged reports stored spend in another currency.
	ErrCurrencyChanged = errors.New("the currency has changed")
	// ErrHoldConflict reports a hold's id that was used otherwise before.
	ErrHoldConflict = errors.New("the hold's id is taken")
	// ErrNotTakenBack reports a charge that stays counted although its Confirm failed.
	ErrNotTakenBack = errors.New("the cost stays counted, as it could not be taken back")
	// ErrUnknownHold reports an id that was never reserved.
	ErrUnknownHold = errors.New("there is no such hold")
)

var errUnknownAmount = fmt.Errorf("%w: it is unknown, because the budget's store could not be read", ErrInvalidAmount)

// ExceededError says which cap a spend would pass. If it would pass several, the
// error joins one for each: the total, the per-task cap, then [Config.Caps] in order.
type ExceededError struct {
	// Spent includes open holds.
	Requested, Spent, Limit Amount
	// Held is the part of Spent that is in open holds.
	Held Amount
	// PerTask tells the per-task cap from the total.
	PerTask bool
	// Cap points into [Config.Caps]. It is nil for the total and the per-task cap.
	Cap *Cap
}

func (e *ExceededError) Error() string {
	name := "the limit"
	if e.PerTask {
		name = "the per-task cap"
	}
	limit := fmt.Sprintf("%s of %s", name, e.Limit)
	holds := "the open holds"
	if e.Cap != nil && e.Cap.Pool != "" {
		limit += fmt.Sprintf(" on the pool %q", e.Cap.Pool)
		holds = "each member's open holds"
	}
	if e.Held.IsZero() {
		return fmt.Sprintf("%v: %s on top of %s already spent would pass %s", ErrBudgetExceeded, e.Requested, e.Spent, limit)
	}
	return fmt.Sprintf("%v: %s on top of %s already spent and %s held would pass %s; `employee budget` lists %s",
		ErrBudgetExceeded, e.Requested, e.Spent.Sub(e.Held), e.Held, limit, holds)
}

func (e *ExceededError) Unwrap() error { return ErrBudgetExceeded }

// perTaskError returns the part of a refusal that is about the per-task cap, or nil.
func perTaskError(refusal error) *ExceededError {
	if joined, isJoined := refusal.(interface{ Unwrap() []error }); isJoined {
		for _, part := range joined.Unwrap() {
			if exceeded := perTaskError(part); exceeded != nil {
				return exceeded
			}
		}
	}
	if exceeded, ok := errors.AsType[*ExceededError](refusal); ok && exceeded.PerTask {
		return exceeded
	}
	return nil
}
