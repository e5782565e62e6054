package runtime

import "context"

// Refuse is [Refusal] for a request that was meant for [Employee.Admit]. It
// records the denial in the ledger and the decision log.
func (e *Employee) Refuse(ctx context.Context, cause error) Decision {
	return decisionOf(e.current().LogRefusal(ctx, cause))
}
